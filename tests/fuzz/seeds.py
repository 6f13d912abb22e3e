"""Seeds and the dictionary, from the project's own files, tests and source."""
import base64
import hashlib
import importlib
import json
import os
import re
import subprocess
import struct
import sys
import zlib
from pathlib import Path
from typing import Any, Iterator

import recording_seeds

ROOT = Path(__file__).resolve().parents[2]
LONGEST_INPUT = 24000
SEPARATOR = b"\f"
# The files that a seed names are swapped for those in the scratch folder.
STAND_INS = {"png": "picture.png", "jpg": "picture.png", "webp": "picture.png", "glb": "model.glb",
             "gltf": "model.glb", "looks.json": "club.looks.json"}
RECORDED_TESTS = ["scene_format", "scene_errors", "overlays", "probes", "shaders", "imports", "three", "gltf",
                  "gltf_animation", "gltf_errors", "look_command", "look_shots", "check", "golden", "recording_input",
                  "recording_overrides"]
SHARDED_COMMANDS = ["render small.json --phase all --ring 3 --region 0,0,8,8",
                    "compare small.json", "compare small.json --look dim --against phase --frames 2 --interval 1",
                    "check gate.json", "check gate.json --set lamp=0",
                    "solve small.json --vary lamp=0..1:0.5 --maximize meanLuma --where warmCoverage<99",
                    "solve small.json --vary lamp=0..1:0.5 --vary grade.gamma=1..2:1 --target meanLuma=50"]
C_STRING = re.compile(r'"((?:[^"\\\n]|\\.)*)"')


def add(folder: Path, target: str, *files: bytes) -> None:
    content = SEPARATOR.join(files)
    if len(content) <= LONGEST_INPUT:
        (folder / target).mkdir(parents=True, exist_ok=True)
        (folder / target / hashlib.sha1(content).hexdigest()).write_bytes(content)


def parse(path: Path) -> dict[str, Any]:
    """Empty for a file that is missing or no JSON object."""
    if not path.is_file():
        return {}
    try:
        text = re.sub(C_STRING.pattern + r"|//.*", lambda found: found[0] * (found[0][0] == '"'), path.read_text())
        content = json.loads(text)
    except (OSError, ValueError, RecursionError):
        return {}
    return content if isinstance(content, dict) else {}


def compact(content: dict[str, Any]) -> bytes:
    text = json.dumps(content, separators=(",", ":")) if content else ""
    for ending, name in STAND_INS.items():
        text = re.sub(rf'"[^"]+\.{ending}"', f'"{name}"', text)
    return text.encode()


def add_suite(folder: Path, path: Path, suite: dict[str, Any]) -> None:
    scene = {}
    for shot in suite["shots"].values():
        if isinstance(shot, dict) and isinstance(shot.get("scene"), str):
            scene = parse(path.parent / shot["scene"])
            shot["scene"] = "input-scene.json"
    add(folder, "suite", compact(suite), compact(scene))


def add_recording(folder: Path, file: bytes) -> None:
    try:
        content = recording_seeds.as_input(*cli_module("recordings").unpack(file))
    except (OSError, ValueError, EOFError, struct.error, zlib.error):
        content = file  # it was damaged on purpose
    add(folder, "recording", content)
    add(folder, "replay", content)


def add_file(folder: Path, path: Path) -> None:
    """Gives a file to the target that reads its kind."""
    if path.stat().st_size > 4 * LONGEST_INPUT:
        return
    content = parse(path)
    if path.suffix == ".frame":
        add_recording(folder, path.read_bytes())
    elif path.suffix in (".glb", ".gltf"):
        add(folder, "gltf", path.read_bytes())
    elif path.name.endswith(".golden.json"):
        add(folder, "golden", compact(content))
    elif isinstance(content.get("looks"), dict) or "baseline" in content:
        add(folder, "looks", compact(content), compact(parse(path.with_suffix(".edits.json"))))
    elif isinstance(content.get("shots"), dict):
        add_suite(folder, path, content)
    elif "metadata" in content or "scene" in content:
        add(folder, "three", compact(content))
    elif content:
        add(folder, "scene", compact(content))
        if isinstance(content.get("looks"), str) and content["looks"].endswith(".looks.json"):
            if (path.parent / content["looks"]).is_file():
                add_file(folder, path.parent / content["looks"])


def strings_in(pattern: str) -> Iterator[str]:
    for path in sorted(ROOT.glob(pattern)):
        yield from C_STRING.findall(path.read_text())


def cli_module(name: str) -> Any:
    sys.path.append(str(ROOT / "tests/cli"))
    return importlib.import_module(name)


def add_samples(folder: Path) -> None:
    """A small scene for each shape, material and kind of object that the tests list."""
    samples = cli_module("schema_samples")
    meshes = [{"geometry": each, "material": {}} for each in samples.GEOMETRIES]
    meshes += [{"geometry": samples.BOX, "material": each} for each in samples.MATERIALS]
    for each in [*samples.OBJECTS, *({"type": "mesh", **keys} for keys in meshes)]:
        add(folder, "scene", compact({"lookmeter": 1, "objects": [each]}))
    figures = parse(ROOT / "tests/data/shapes/figures.json")
    for case in figures["cases"]:
        shapes = [shape for shape in figures["shapes"] if shape["uuid"] in case["geometry"].get("shapes", ())]
        add(folder, "three", compact({
            "metadata": {"version": 4.7, "type": "Object"}, "geometries": [{"uuid": "g", **case["geometry"]}],
            "shapes": shapes, "materials": [{"uuid": "m", "type": "MeshBasicMaterial"}],
            "object": {"type": "Mesh", "geometry": "g", "material": "m"}}))


def add_texture_files(folder: Path) -> None:
    made = cli_module("texture_files")
    rgba = (made.np.indices((10, 12, 4)).sum(axis=0) // 3).astype(made.HALF)
    files = [made.radiance(rgba), made.radiance(rgba, packed=False), made.openexr(made.named(rgba, "Y"), parts=2),
             made.ktx2(97, [rgba, rgba[:5, :6]]), made.ktx2(97, [rgba], scheme=2), made.ktx2(37, [rgba.astype("u1")])]
    files += [made.openexr_by_library(rgba, name, tile) for name in made.COMPRESSIONS for tile in (None, 8)]
    for file in files:
        add(folder, "texels", file)


def small_model() -> bytes:
    model = cli_module("gltf_builder").Model()
    model.animation(model.node(name="panel", mesh=model.mesh()), "translation", [0, 1], [[0, 0, 0], [1, 0, 0]])
    return bytes(model.glb())


def shard_report(program: Path, scratch: Path, command: str, shard: str) -> bytes:
    """With a small picture in place of each that travels in it."""
    done = subprocess.run([program, *command.split(), "--shard", shard, "--json", "-o", "out"], cwd=scratch,
                          check=True, capture_output=True)
    small = base64.b64encode((scratch / "picture.png").read_bytes())
    return re.sub(rb"iVBORw0KGgo[\w+/=]+", small, json.dumps(json.loads(done.stdout), separators=(",", ":")).encode())


def add_shards(folder: Path, program: Path, scratch: Path) -> None:
    for command in SHARDED_COMMANDS:
        for shards in (["1/1"], ["1/2", "2/2"]):
            add(folder, "report", *(shard_report(program, scratch, command, shard) for shard in shards))


def gather(folder: Path, program: Path, scratch: Path) -> None:
    add_shards(folder, program, scratch)
    add_samples(folder)
    add_texture_files(folder)
    for page in recording_seeds.all_pages(cli_module("recordings")):
        add_recording(folder, bytes(page))
    add_file(folder, scratch / "gate.golden.json")
    for pattern in ("scenes/*.json", "golden/**/*.json", "examples/*/suite*.json", "src/cli/starter/*.json",
                    "tests/fuzz/*/*.json"):
        for path in ROOT.glob(pattern):
            add_file(folder, path)
    for text in strings_in("tests/unit/test_expr*.c"):
        add(folder, "expression", text.replace('\\"', '"').encode())
    for text in strings_in("scenes/*.json"):
        if text.startswith("="):
            add(folder, "expression", b"f(two) + f(p)", re.sub(r"\b[a-z][\w.]*\b(?!\()", "x", text[1:]).encode())
    subprocess.run([sys.executable, "-m", "pytest", "-q", "-p", "record",
                    *(f"tests/cli/test_{name}.py" for name in RECORDED_TESTS)], cwd=ROOT, check=True,
                   env={**os.environ, "PYTHONPATH": str(Path(__file__).parent), "FUZZ_SEEDS": str(folder),
                        "LOOKMETER": str(program)})


def dictionary(sources: list[str]) -> str:
    """Each short word that those folders of src/ spell in quotes."""
    words = {text for source in sources for text in strings_in(f"src/{source}" + ("" if "." in source else ".c"))}
    return "".join(f'"{word}"\n' for word in sorted(words) if re.fullmatch(r"[-\w.#=<>!&|?:()*]{1,40}", word, re.A))
