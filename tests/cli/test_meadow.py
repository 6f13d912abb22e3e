"""scenes/meadow.json shows its fault and its repair, from the causes that its comments give."""
import numpy as np
import pytest

LUMA = [0.2126, 0.7152, 0.0722]


@pytest.fixture
def meadow(root):
    return root / "scenes/meadow.json"


def shots(lookmeter, meadow, fixed, *arguments):
    return lookmeter.report("render", meadow, "--set", f"fixed={fixed}", "--no-images", *arguments)["shots"]


def test_the_ember_is_cool_then_warm_at_about_the_same_luma_in_every_shot(lookmeter, meadow):
    every = ("--phase", "all", "--viewport", "all", "--pixel-ratio", 1)
    faults, repairs = shots(lookmeter, meadow, 0, *every), shots(lookmeter, meadow, 1, *every)
    assert [shot["name"] for shot in repairs] == ["rest_desktop", "rest_phone", "call_desktop", "call_phone"]
    for fault, repair in zip(faults, repairs):
        before, after = fault["measures"]["ember"], repair["measures"]["ember"]
        assert before["rMinusB"] < 0
        assert after["rMinusB"] > 40
        assert after["luma"] == pytest.approx(before["luma"], rel=0.05)
        assert repair["warnings"] == []


def test_the_fault_is_cool_at_every_radius_round_the_brightest_pixel(lookmeter, meadow):
    measures = shots(lookmeter, meadow, 0, "--ring", "6,10,24,48")[0]["measures"]
    for radius in (6, 10, 24, 48):
        assert measures[f"ring{radius}"]["center"] == pytest.approx(measures["ember"]["center"], abs=1.5)
        assert measures[f"ring{radius}"]["rMinusB"] < 0


@pytest.mark.parametrize("fixed, landed", [(0, (228.7, 206.0, 165.6)), (1, (237.1, 165.6, 73.3))])
def test_the_halo_adds_the_colour_that_aces_makes_of_its_own(lookmeter, meadow, fixed, landed):
    """The landed colours are #ffc98a and #ff8f38 through three.js's ACES and the sRGB curve."""
    def ember(*arguments):
        ring = shots(lookmeter, meadow, fixed, "--size", "320x180", *arguments)[0]["measures"]["ember"]
        return np.array([ring[channel] for channel in "rgb"])

    added = ember() - ember("--set", "haloOpacity=0")
    assert added == pytest.approx(np.array(landed) * (added @ LUMA) / (np.array(landed) @ LUMA), abs=1)


def test_the_pool_is_orange_in_the_fault_and_follows_the_firefly(lookmeter, meadow):
    def pool(height):
        pixels = lookmeter.picture(meadow, "--size", "320x180", "--set", "fixed=0", "--set", "haloOpacity=0",
                                   "--set", "flash=1", "--set", f"height={height}")
        return np.nonzero(pixels[..., 0] - pixels[..., 2] >= 60)

    (high_rows, columns), (low_rows, _) = pool(1.2), pool(0.5)
    assert len(columns) > 100
    assert low_rows.mean() > high_rows.mean() + 5
    # The firefly is 0.9 m left of the middle, 6 m from a camera whose 180 rows span 40 degrees.
    assert columns.mean() == pytest.approx(160 - 0.9 / (6 * np.tan(np.radians(20))) * 90, abs=6)
