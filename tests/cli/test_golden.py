"""The project's own suites, in golden/."""
import pytest
from conftest import ROOT
from gate_support import failures

SUITES = sorted(path for path in (ROOT / "golden").glob("*.json") if not path.name.endswith(".golden.json"))


@pytest.mark.parametrize("path", SUITES, ids=lambda path: path.stem)
def test_the_suite_passes(lookmeter, path):
    lookmeter.run("check", path)


def test_the_meadow_fails_with_its_fault(lookmeter, root):
    report = lookmeter.report("check", root / "golden/meadow.json", "--set", "fixed=0", status=1)
    assert "the halo is warm" in failures(report)


def test_the_club_fails_when_a_look_goes_dark(lookmeter, root):
    report = lookmeter.report("check", root / "golden/club.json", "--only", "club/slow-blues", "--set",
                              "grade.gamma=0.6", status=1)
    assert "club/slow-blues matches its golden numbers" in failures(report)


def test_parity_notices_a_camera_that_is_slightly_out(lookmeter, root):
    report = lookmeter.report("check", root / "golden/parity.json", "--set", "camera.fov=40.5", status=1)
    assert len(failures(report)) == len(report["shots"]) == 4
