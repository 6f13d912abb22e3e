"""What needs GL says where to get it, and a folder of captures is gated by its screenshots."""
import json
import shutil

import pytest
from builds import native, speckled
from gate_support import card_scene, greys, suite
from processes import contents


@pytest.mark.parametrize("command", ["render scene.json", "check suite.json --update -o out", "init",
                                     "diff scene.json a.png"])
def test_drawing_is_refused_with_the_places_that_can(lookmeter, command):
    suite(lookmeter, {"picture": {"image": greys(lookmeter, "a.png", 100)}, "card": {"scene": card_scene(lookmeter)}})
    before = contents(lookmeter.folder)
    said = lookmeter.run(*command.split(), status=3).stderr
    assert all(word in said for word in ["needs GL", "Linux", "WSL", "container"])
    assert contents(lookmeter.folder) == before


def test_the_screenshots_of_a_mixed_suite_can_be_checked_alone(lookmeter):
    suite(lookmeter, {"picture": {"image": greys(lookmeter, "a.png", 100)}, "card": {"scene": card_scene(lookmeter)}})
    native(lookmeter.folder, "check", "suite.json", "--update")
    lookmeter.run("check", "suite.json", "--only", "picture")


def test_init_takes_the_screenshots_of_captures_and_says_so(lookmeter, root):
    (lookmeter.folder / "captures").mkdir()
    shutil.copy(root / "tests/data/frame-1/neon.frame", lookmeter.folder / "captures/page.frame")
    speckled(1).save(lookmeter.folder / "captures/page.png")
    assert "gates only screenshots" in lookmeter.run("init", "captures").stdout
    [shot] = json.loads(native(lookmeter.folder, "check", "--json").stdout)["shots"]
    assert shot["image"] == "golden/../captures/page.png"
    speckled(2).save(lookmeter.folder / "captures/page.png")
    assert "The page changed, not the scene" in lookmeter.run("check", status=1).stdout


def test_a_review_starts(lookmeter):
    suite(lookmeter, {"a": {"image": greys(lookmeter, "a.png", 100)}})
    native(lookmeter.folder, "check", "suite.json", "--update")
    assert "nothing to review" in lookmeter.run("check", "suite.json", "--review").stdout
