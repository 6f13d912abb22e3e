"""Paths and line ends as Windows has them, on the drives that windows.mjs lays over a folder."""
import json
import re
import shutil
from pathlib import Path

import pytest
from builds import native
from gate_support import greys, suite
from processes import contents

PRELOAD = Path(__file__).with_name("windows.mjs").as_uri()


@pytest.fixture
def windows(lookmeter):
    r"""Runs a command in C:\my app\site. The mean luma of each picture says which one was read."""
    for level, name in enumerate(["C/my app/site/é.png", "C/my app/shots/a.png", "C/my app/shots/b[1].png",
                                  "D/shots/d.png", "UNC/server/share/shots/u.png"], 1):
        greys(lookmeter, name, 20 * level)

    def run(*arguments, cwd=r"C:\my app\site", **options):
        env = {"NODE_OPTIONS": f"--import={PRELOAD}", "WINDOWS_DISKS": str(lookmeter.folder), "WINDOWS_CWD": cwd}
        return lookmeter.run(*arguments, env=env, **options)
    return run


def lumas(done):
    return {shot["name"]: shot["measures"]["meanLuma"] for shot in json.loads(done.stdout)["shots"]}


def test_every_spelling_of_a_path(windows):
    spellings = {r".\é.png": ("./é.png", 20), r"..\shots\a.png": ("../shots/a.png", 40),
                 r"C:\my app\shots\b[1].png": ("C:/my app/shots/b[1].png", 60), "C:é.png": ("C:./é.png", 20),
                 r"\my app\shots\a.png": ("/my app/shots/a.png", 40), r"D:\shots\d.png": ("D:/shots/d.png", 80),
                 r"\\server\share\shots\u.png": ("//server/share/shots/u.png", 100),
                 r"\\?\C:\my app\site\é.png": ("C:/my app/site/é.png", 20),
                 r"\\?\UNC\server\share\shots\..\shots\u.png": ("//server/share/shots/../shots/u.png", 100)}
    assert lumas(windows("measure", *spellings, "--json")) == dict(spellings.values())


def test_wildcards_that_cmd_leaves_alone(windows):
    assert lumas(windows("measure", r"..\shots\b[1]*", r"D:\*\?.png", r"\\server\share\shots\*.png", "--json")) == {
        "../shots/b[1].png": 60, "D:/shots/d.png": 80, "//server/share/shots/u.png": 100}
    windows("diff", r"..\shots\*.png", status=1)
    assert "*.jpg" in windows("measure", "*.jpg", status=2).stderr


@pytest.mark.parametrize("typed, place", [(r"out\new" + "\\", "C/my app/site/out/new"), (r"D:\out\new", "D/out/new"),
                                          (r"\\server\share\out", "UNC/server/share/out")])
def test_output_lands_in_its_folder_and_nowhere_else(lookmeter, windows, typed, place):
    before = contents(lookmeter.folder)
    windows("measure", r"..\shots\a.png", "--annotate", "-o", typed)
    added = contents(lookmeter.folder).keys() - before.keys()
    assert {name for name in added if not place.startswith(name)} == {
        f"{place}/a.annotated.png", f"{place}/a.false-color.png"}


def test_an_input_is_not_replaced_under_another_spelling(windows):
    refused = windows("diff", "é.png", r"..\shots\a.png", "-o", r"C:\my app\site\é.png", status=2)
    assert "would replace" in refused.stderr


@pytest.mark.parametrize("cwd, folder, written", [
    (r"C:\my app\site", "C/my app/site", ["../../shots/a.png", "D:/shots/d.png", "//server/share/shots/u.png"]),
    (r"\\server\share", "UNC/server/share", ["C:/my app/shots/a.png", "D:/shots/d.png", "../shots/u.png"])])
def test_init_writes_relative_paths_unless_the_drive_is_another(lookmeter, windows, cwd, folder, written):
    windows("init", r"C:\my app\shots\a.png", r"D:\shots\d.png", r"\\server\share\shots\u.png", cwd=cwd)
    assert re.findall(r'"image": "(.*?)"', (lookmeter.folder / folder / "golden/shots.json").read_text()) == written


@pytest.mark.parametrize("writer", ["windows", "linux"])
def test_goldens_pass_on_the_other_system_after_git_changed_their_line_ends(lookmeter, windows, root, writer):
    site = lookmeter.folder / "C/my app/site"
    shutil.copy(root / "tests/data/frame-1/neon.frame", site / "é.frame")
    suite(lookmeter, {"one": {"image": r"..\é.png"}, "all": {"image": r"..\..\sh*\*.png"},
                      "like": {"image": r"..\é.png", "reference": r"..\..\site\é.png"}}, site / "golden/suite.json")
    systems = [lambda *words, **options: windows("check", r"golden\suite.json", *words, **options),
               lambda *words, **options: native(site, "check", "golden/suite.json", *words, **options)]
    first, second = systems if writer == "windows" else systems[::-1]
    first("--update")
    texts = [path for path in (site / "golden").rglob("*") if path.is_file() and path.suffix != ".png"]
    assert len(texts) > 2  # the suite, its goldens and a digest
    for path in texts:
        path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    before = contents(site)
    assert lumas(second("--json")) == {"one": 20, "all/shots/a": 40, "all/shots/b[1]": 60, "like": 20}
    second("--update")
    assert contents(site) == before
    greys(lookmeter, "C/my app/shots/a.png", 90)
    second(status=1)
