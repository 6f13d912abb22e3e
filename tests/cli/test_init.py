"""`init`, run in an empty folder far from the checkout."""
import json
import shutil

import pytest
from gate_support import card_scene, failures, greys


def files(lookmeter):
    return {path: path.read_bytes() for path in lookmeter.folder.rglob("*") if path.is_file()}


def test_the_starter_passes_at_once_and_can_fail(lookmeter):
    assert lookmeter.run("init").stderr == ""
    report = lookmeter.report("check")
    assert report["passed"] and not report["warnings"] and not any(shot["warnings"] for shot in report["shots"])
    assert "the lamp glows warm" in failures(lookmeter.report("check", "--set", "lamp=0", status=1))


@pytest.mark.parametrize("taken", ["scenes/starter.json", "golden/starter.json", "golden/starter.golden.json"])
def test_nothing_is_overwritten(lookmeter, taken):
    lookmeter.write(taken, "mine")
    before = files(lookmeter)
    assert taken in lookmeter.run("init", status=2).stderr
    assert files(lookmeter) == before


@pytest.mark.parametrize("name", ["end.png", 'my "shots"/1 [a].golden.png', "golden/true.png", "shots.png"])
def test_a_suite_around_a_screenshot(lookmeter, name):
    lookmeter.folder /= "here"
    lookmeter.run("init", lookmeter.folder / greys(lookmeter, name, 100))
    lookmeter.folder = lookmeter.folder.rename(lookmeter.folder.with_name("moved"))
    lookmeter.run("check")
    greys(lookmeter, name, 40)
    assert [check["passed"] for check in lookmeter.report("check", status=1)["checks"]] == 3 * [False]


def test_a_suite_around_a_scene_has_each_phase(lookmeter, root):
    card_scene(lookmeter, "game.json", phases={"day": {}, "the end": {"params": {"ink": "#646464"}}})
    shutil.copy(root / "golden/parity/blending.json", lookmeter.folder / "day.json")
    lookmeter.run("init", "game.json", "day.json")
    lookmeter.run("check", "golden/shots.json")
    shots = json.loads((lookmeter.folder / "golden/shots.golden.json").read_text())["shots"]
    assert list(shots) == ["day", "day_2", "the_end"]
    assert [shots[name]["measures"]["meanLuma"] for name in ["day", "the_end"]] == [100, 50]


@pytest.mark.parametrize("name", ["gone.glb", "broken.json", "broken.png", "."])
def test_a_bad_file_leaves_nothing(lookmeter, name):
    lookmeter.write("broken.json", "{")
    lookmeter.write("broken.png", "")
    lookmeter.run("init", name, status=2)
    assert not (lookmeter.folder / "golden").exists()


def test_a_blank_picture_gets_a_suite_but_no_golden(lookmeter, root):
    assert "blank-frame" in lookmeter.run("init", root / "tests/data/reports/blank.png", status=1).stdout
    assert [path.name for path in (lookmeter.folder / "golden").iterdir()] == ["blank.json"]
