"""No suite, golden or update is lost or passed over."""
import json
import os
import shutil
import subprocess

import pytest
from conftest import PROGRAM
from gate_support import card_scene, failures, greys, suite


def files(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_goldens_of_the_first_release_pass_on_what_they_hold(lookmeter, root):
    """There, `score` has no picture, and that of `clear` lies over black."""
    shutil.copytree(root / "tests/data/format-1", lookmeter.folder, dirs_exist_ok=True)
    shutil.copy(root / "tests/data/reports/ink-on-clear.png", lookmeter.folder / "clear.png")
    shutil.copy(root / "tests/data/reports/score-120.png", lookmeter.folder / "score.png")
    assert "1 golden has no picture" in lookmeter.run("check", "suite.json").stdout
    assert "--update` would add it" in lookmeter.report("check", "suite.json")["checks"][0]["message"]
    lookmeter.run("check", "suite.json", "--update")
    assert "no picture" not in lookmeter.run("check", "suite.json").stdout
    shutil.copy(root / "tests/data/reports/ink-lost.png", lookmeter.folder / "clear.png")
    shutil.copy(root / "tests/data/reports/score-999.png", lookmeter.folder / "score.png")
    assert {"score matches its picture", "clear matches its picture"} <= set(
        failures(lookmeter.report("check", "suite.json", status=1)))


def test_updates_side_by_side_all_land(lookmeter):
    names = "abcdef"
    suite(lookmeter, {name: {"image": greys(lookmeter, f"{name}.png", 100, (400, 400))} for name in names})
    runs = [subprocess.Popen([PROGRAM, "check", "suite.json", "--update", "--only", name], cwd=lookmeter.folder,
                             stdout=subprocess.DEVNULL) for name in names]
    assert [run.wait(100) for run in runs] == [0] * len(names)
    lookmeter.run("check", "suite.json")


@pytest.mark.parametrize("where", ["/dev/full", "a closed pipe"])
def test_an_update_that_cannot_be_told_changes_nothing(lookmeter, where):
    suite(lookmeter, {"a": {"image": greys(lookmeter, "a.png", 100)}})
    lookmeter.run("check", "suite.json", "--update")
    greys(lookmeter, "a.png", 50)
    before = files(lookmeter.folder)
    unread, output = os.pipe()
    os.close(unread)
    with open(where if where.startswith("/") else output, "wb") as stdout:
        done = subprocess.run([PROGRAM, "check", "suite.json", "--update", "--junit", "j.xml"], cwd=lookmeter.folder,
                              stdout=stdout)
    assert done.returncode == 3 and files(lookmeter.folder) == before


def test_an_update_spares_a_golden_picture_that_is_a_reference(lookmeter):
    shots = {"a": {"image": greys(lookmeter, "a.png", 100)}}
    suite(lookmeter, shots)
    lookmeter.run("check", "suite.json", "--update")
    suite(lookmeter, {**shots, "b": {"image": greys(lookmeter, "b.png", 100), "reference": "./suite.golden/a.png"}})
    lookmeter.run("check", "suite.json", "--update")
    greys(lookmeter, "a.png", 50)
    before = files(lookmeter.folder)
    for only in [[], ["--only", "a"]]:
        assert "reference" in lookmeter.run("check", "suite.json", "--update", *only, status=2).stderr
    assert "would replace" in lookmeter.run("check", "suite.json", "--junit", "suite.golden/a.png", status=2).stderr
    assert files(lookmeter.folder) == before


@pytest.mark.parametrize("name", ["B.JSON", "B.jsonc", "deep/er/b.json"])
def test_every_suite_in_the_folder_is_run(lookmeter, name):
    shots = {"s": {"image": str(lookmeter.folder / greys(lookmeter, "a.png", 100))}}
    suite(lookmeter, shots, "golden/a.json")
    card_scene(lookmeter, "golden/deep/scene.json")
    lookmeter.run("check", "--update", "-o", "golden/out")
    suite(lookmeter, shots, f"golden/{name}", expect="s.meanLuma > 200")
    assert "s.meanLuma > 200" in failures(lookmeter.report("check", "--update", status=1))
    assert list(failures(lookmeter.report("check", status=1))) == ["s.meanLuma > 200"]

    (lookmeter.folder / "golden" / name).unlink()
    assert "suite of these goldens is gone" in lookmeter.run("check", status=2).stderr


def test_a_broken_suite_in_a_subfolder_is_named(lookmeter):
    suite(lookmeter, {"s": {"image": "../" + greys(lookmeter, "a.png", 100)}}, "golden/a.json")
    lookmeter.write("golden/deep/b.json", '{"lookmeter": 1, "shots": {')
    assert "golden/deep/b.json" in lookmeter.run("check", "--update", status=2).stderr


def test_a_glob_does_not_find_the_golden_pictures(lookmeter):
    greys(lookmeter, "shots/a.png", 100)
    suite(lookmeter, {"s": {"image": "*/*.png"}})
    lookmeter.run("check", "suite.json", "--update")
    assert [shot["name"] for shot in lookmeter.report("check", "suite.json")["shots"]] == ["s/shots/a"]


@pytest.mark.native
def test_an_average_is_compared_at_the_goldens_frame(lookmeter):
    """The card is bright for the first `lit` seconds of two. Which frame is nearest the mean turns on that."""
    card_scene(lookmeter, cycle=2, params={"lit": 1.1, "ink": "=time < lit ? '#c8c8c8' : '#282828'"})
    suite(lookmeter, {"a": {"scene": "scene.json", "average": True, "frames": 20}}, tolerance={"*": 50, "picture": 0})
    lookmeter.run("check", "suite.json", "--update")
    time = json.loads((lookmeter.folder / "suite.golden.json").read_text())["shots"]["a"]["pictureTime"]
    assert time < 0.9 and lookmeter.pixels("suite.golden/a.png").max() == 200
    [shot] = lookmeter.report("check", "suite.json", "--set", "lit=0.9")["shots"]
    assert (shot["picture"]["time"], shot["picture"]["changedCoverage"]) == (time, 0)


@pytest.mark.parametrize("level, least", [(245, "120"), (100, "50"), (11, "5.5")])
def test_init_writes_plain_numbers(lookmeter, level, least):
    lookmeter.run("init", greys(lookmeter, "a.png", level))
    assert f'"a.meanLuma >= {least}"' in (lookmeter.folder / "golden/a.json").read_text()


@pytest.mark.native
def test_names_that_are_not_utf8_stay_apart_in_a_glob_and_are_refused_by_init(lookmeter):
    names = [greys(lookmeter, os.fsdecode(name), level) for name, level in [(b"caf\xe8.png", 50), (b"caf\xe9.png", 90)]]
    suite(lookmeter, {"s": {"image": "caf*.png"}})
    lookmeter.run("check", "suite.json", "--update")
    shots = lookmeter.report("check", "suite.json", "-o", "out")["shots"]
    assert {shot["name"]: shot["measures"]["meanLuma"] for shot in shots} == {"s/caf\\xe8": 50, "s/caf\\xe9": 90}
    assert "rename it" in lookmeter.run("init", names[0], status=2).stderr
    assert not (lookmeter.folder / "golden").exists()
