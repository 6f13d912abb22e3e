"""scenes/valley.json shows each of its faults, and golden/valley.json catches each by intent, not only by drift."""
import pytest

BRIGHT = "the end is at least 0.9 as bright as the drive"
FAULTS = {"emptyShot": "the end shows at least four porches", "scrim": BRIGHT, "void": "the sky has no hole",
          "noHeadroom": "the glows keep their colour", "plateEdge": "the end card can be read"}


@pytest.fixture
def valley(root):
    return root / "scenes/valley.json"


def failures(lookmeter, root, setting):
    report = lookmeter.report("check", root / "golden/valley.json", "--set", setting, status=1)
    return [check["name"] for check in report["checks"] if not check["passed"]]


def overlook(lookmeter, valley, *arguments):
    return lookmeter.report("render", valley, "--phase", "overlook", "--no-images", *arguments)["shots"][0]["measures"]


def test_the_repaired_valley_passes_with_no_warning(lookmeter, root):
    report = lookmeter.report("check", root / "golden/valley.json")
    assert report["passed"] and [shot["warnings"] for shot in report["shots"]] == [[], []]


def test_with_every_fault_the_end_is_too_dark(lookmeter, root):
    assert BRIGHT in failures(lookmeter, root, "fixed=0")


@pytest.mark.parametrize("fault", FAULTS)
def test_each_fault_alone_fails_an_expectation(lookmeter, root, fault):
    assert FAULTS[fault] in failures(lookmeter, root, f"{fault}=1")


def test_painted_glows_clip_far_less_than_additive_ones(lookmeter, valley):
    painted, additive = (overlook(lookmeter, valley, "--pixel-ratio", 0.5, "--set", f"noHeadroom={on}")
                         for on in (0, 1))
    assert additive["clippedCoverage"] > 0.3 and painted["clippedCoverage"] < additive["clippedCoverage"] / 20


def test_the_overlook_stands_clear_and_sees_the_same_near_porches_at_any_size(lookmeter, valley):
    full, small = (overlook(lookmeter, valley, "--pixel-ratio", ratio)["porches"] for ratio in (1, 0.1))
    assert [item["index"] for item in small["items"][:4]] == [item["index"] for item in full["items"][:4]]
    assert min(item["fraction"] for item in full["items"][:4]) > 0.5
    assert small["fraction"] == pytest.approx(full["fraction"], abs=0.02)
    # A ring reports its radius, which here is a height in metres.
    clearance = "camera.position.y - heightAt('terrain', camera.position.x, camera.position.z)"
    suite = {"lookmeter": 1, "golden": False, "expect": ["end.overGround.radius >= 8", "end.overAnchor.radius >= 18"],
             "shots": {"end": {"scene": str(valley), "phase": "overlook", "pixelRatio": 0.1, "probes": {
                 "overGround": {"type": "ring", "at": [640, 360], "radius": f"={clearance}"},
                 "overAnchor": {"type": "ring", "at": [640, 360], "radius": "=camera.position.y - house(anchor).y"}}}}}
    lookmeter.run("check", lookmeter.write("suite.json", suite))
