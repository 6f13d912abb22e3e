"""The manual's commands work as written, the output that it shows is theirs, and its links lead somewhere."""
import base64
import json
import os
import re
import shutil
import struct
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = Path(os.environ.get("LOOKMETER", ROOT / "build/lookmeter")).resolve()
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").rglob("*.md"))]
# Blocks that build, install or drive a browser. CI's other steps run those.
ELSEWHERE = re.compile(r"^(make|sudo|npx|node|git|scripts/)", re.M)
COMMAND = re.compile(r"^(?:.*<<'END'\n(?:.*\n)*?END|(?:.*\\\n)*.+)$", re.M)


def name_of(page):
    return str(page.relative_to(ROOT))


def commands_on(page):
    blocks = re.findall(r"^```sh\n(.*?)^```", page.read_text(), re.M | re.S)
    return [command for block in blocks if not ELSEWHERE.search(block) for command in COMMAND.findall(block)]


def output_shown_on(page):
    """The lines of each `text` block that comes straight after an `sh` block. They may be an excerpt, and wrapped."""
    pairs = re.findall(r"^```sh\n([^`]*)```\n\n```text\n(.*?)^```", page.read_text(), re.M | re.S)
    return [line for block, shown in pairs if not ELSEWHERE.search(block) for line in shown.splitlines()]


def wording_of(text):
    """Without its layout, or its figures, whose last digits depend on the version of Mesa."""
    return " ".join(re.sub(r"[\d.]*\d", "0", text).split())


def triangle_model():
    """One triangle that the animation Run moves along x."""
    data = struct.pack("<17f", 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 1, 0, 0, 0, 1, 0, 0)
    floats = {"bufferView": 0, "componentType": 5126}
    return json.dumps({
        "asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "buffers": [{"byteLength": 68, "uri": "data:;base64," + base64.b64encode(data).decode()}],
        "bufferViews": [{"buffer": 0, "byteLength": 68}],
        "accessors": [{**floats, "count": 3, "type": "VEC3", "min": [0, 0, 0], "max": [1, 1, 0]},
                      {**floats, "byteOffset": 36, "count": 2, "type": "SCALAR", "min": [0], "max": [1]},
                      {**floats, "byteOffset": 44, "count": 2, "type": "VEC3"}],
        "animations": [{"name": "Run", "samplers": [{"input": 1, "output": 2}],
                        "channels": [{"sampler": 0, "target": {"node": 0, "path": "translation"}}]}]})


@pytest.fixture(scope="session")
def desk(tmp_path_factory):
    """The project's examples, and stand-ins for the files that the manual takes a reader to have."""
    folder = tmp_path_factory.mktemp("desk")
    for name in ("scenes", "golden"):
        shutil.copytree(ROOT / name, folder / name)
    shots = {"before": ["--set", "fixed=0"], "after": [], "shot": [], "phone": ["--viewport", "phone"]}
    for name, options in shots.items():
        subprocess.run([PROGRAM, "render", "scenes/meadow.json", *options, "-o", f"{name}.png"], cwd=folder, check=True,
                       capture_output=True)
    shutil.copy(ROOT / "golden/parity/materials.json", folder / "scene.json")
    for name in ("model.glb", "fox.glb"):
        (folder / name).write_text(triangle_model())
    return folder


@pytest.mark.parametrize("page", [page for page in PAGES if commands_on(page)], ids=name_of)
def test_commands(page, desk, tmp_path):
    folder = tmp_path / "desk"
    if commands_on(page)[0].split("#")[0].strip() == "lookmeter init":
        folder.mkdir()
    else:
        shutil.copytree(desk, folder)
    for name, text in re.findall(r"Save this as `([\w.]+)`:\n\n```json\n(.*?)```", page.read_text(), re.S):
        (folder / name).write_text(text)
    env = {**os.environ, "PATH": f"{PROGRAM.parent}:{os.environ['PATH']}"}
    printed = ""
    for command in commands_on(page):
        done = subprocess.run(["bash", "-c", command], cwd=folder, env=env, capture_output=True, text=True, timeout=600)
        expected = re.search(r"# exits with (\d)", command)
        assert done.returncode == (int(expected[1]) if expected else 0), f"{command}\n{done.stdout}\n{done.stderr}"
        printed += done.stdout + done.stderr
        if "--vary eyeAlong" in command:
            scene = (ROOT / "scenes/valley.json").read_text()
            found = re.findall(r'"eye\w+": -?\d+', done.stdout)
            assert len(found) == 3 and all(f"{value}," in scene for value in found), "the valley has another camera"
    assert [line for line in output_shown_on(page) if wording_of(line) not in wording_of(printed)] == [], printed


def anchors_of(page):
    text = re.sub(r"^```.*?^```", "", page.read_text(), flags=re.M | re.S)
    return {re.sub(r"[^\w\- ]", "", title.lower()).replace(" ", "-") for title in re.findall(r"^#+ (.*)", text, re.M)}


def links_on(page):
    for link in re.findall(r"\]\(([^)\s]+)\)", page.read_text()):
        if "://" not in link:
            path, _, anchor = link.partition("#")
            yield link, (page.parent / path).resolve() if path else page, anchor


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_links(page):
    assert [link for link, target, anchor in links_on(page)
            if not target.exists() or (anchor and anchor not in anchors_of(target))] == []


def test_the_readme_leads_to_every_page():
    assert set(PAGES[1:]) - {target for _, target, _ in links_on(PAGES[0])} == set()
