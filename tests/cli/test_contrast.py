"""The contrast probe. Expected ratios come from the formula of WCAG 2."""
import json
import random

import numpy as np
import pytest
from PIL import Image
from reports import codes
from test_probes import patch, write_scene

WHITE, NAVY = (255, 255, 255), (0, 0, 100)
TITLE = {"name": "title", "type": "text", "text": "HHH", "position": [4, 10], "size": 20, "color": "#ffffff"}
OF_TITLE = {"legible": {"type": "contrast", "overlay": "title"}}


def wcag(first, second):
    def luminance(rgb):
        linear = [c / 255 / 12.92 if c / 255 <= 0.04045 else ((c / 255 + 0.055) / 1.055) ** 2.4 for c in rgb]
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]
    low, high = sorted([luminance(first), luminance(second)])
    return pytest.approx((high + 0.05) / (low + 0.05), rel=1e-4)


def shoot(lookmeter, overlays, *arguments, objects=(), probes=OF_TITLE, **keys):
    path = write_scene(lookmeter, list(objects), probes, overlays=overlays, **keys)
    return lookmeter.report("render", path, "--no-images", *arguments)["shots"][0]


def ratio(shot):
    return shot["measures"]["legible"]["ratio"]


@pytest.mark.parametrize("behind, expected, faint", [("#000000", 21, 0), ("#767676", 4.54, 0), ("#777777", 4.48, 1)])
def test_the_well_known_ratios_and_the_warning(lookmeter, behind, expected, faint):
    shot = shoot(lookmeter, [TITLE], background=behind)
    assert ratio(shot) == pytest.approx(expected, abs=0.005)
    assert codes(shot).count("low-contrast") == faint
    assert codes(shoot(lookmeter, [TITLE], background=behind, probes={})).count("low-contrast") == faint


@pytest.mark.parametrize("pixel_ratio", [1, 2])
def test_the_worst_pixel_behind_the_text_decides(lookmeter, pixel_ratio):
    objects = [patch("under", (150, 150, 150), 20, 20, 2, 2), patch("apart", WHITE, 20, 40, 8, 8)]
    assert ratio(shoot(lookmeter, [TITLE], "--pixel-ratio", pixel_ratio, objects=objects)) == wcag(WHITE, (150,) * 3)


def test_plates_scrims_and_opacity_count(lookmeter):
    veil = {"type": "rect", "color": "#000000", "opacity": 0.6}
    assert ratio(shoot(lookmeter, [veil, TITLE], background="#ffffff")) == wcag(WHITE, (102,) * 3)
    assert ratio(shoot(lookmeter, [TITLE, veil])) == wcag((102,) * 3, (0, 0, 40))
    assert ratio(shoot(lookmeter, [{**TITLE, "opacity": 0.2}])) == wcag((51, 51, 131), NAVY)


def test_a_colour_in_a_rectangle_is_judged_without_the_text_there(lookmeter):
    dice = random.Random(3)
    ink, colors = (250, 220, 90), [tuple(dice.randrange(200) for _ in "rgb") for _ in range(8)]
    stripes = [patch(f"stripe{i}", color, 8 * i, 0, 8, 48) for i, color in enumerate(colors)]
    probes = {"legible": {"type": "contrast", "color": "#fadc5a", "rect": [8, 0, 40, 48]}}
    expected = min((wcag(ink, color) for color in colors[1:6]), key=lambda near: near.expected)
    assert ratio(shoot(lookmeter, [TITLE], objects=stripes, probes=probes)) == expected


def test_a_null_says_why_and_only_a_slip_is_warned_of(lookmeter):
    lamp = [patch("lamp", WHITE, 0, 0, 4, 4)]
    for shot in shoot(lookmeter, [{**TITLE, "visible": False}], objects=lamp), \
            shoot(lookmeter, [TITLE], "--no-overlays", objects=lamp):
        assert shot["measures"]["legible"] is None and "not shown" in shot["unmeasured"]["legible"] and not codes(shot)
    assert 'null: the text "title" is not shown' in lookmeter.run("render", "scene.json", "--no-overlays").stdout
    astray = shoot(lookmeter, [{**TITLE, "position": [500, 0]}], objects=lamp)
    assert "off the picture" in astray["unmeasured"]["legible"] and codes(astray) == ["probe-off-picture"]


@pytest.mark.parametrize("probe, words", [
    ({}, "where to measure"), ({"overlay": "titel"}, '"title"'), ({"overlay": "plate"}, "not a text"),
    ({"rect": [0, 0, 4, 4]}, 'add "color"'), ({"overlay": "title", "color": "red"}, "already has its colour"),
    ({"overlay": "title", "rect": [0, 0, 4, 4]}, "both say where"),
    ({"rect": [0, 0, 4, 4], "color": "red", "behind": "scene.json"}, "for a screenshot")])
def test_bad_probes_are_refused(lookmeter, probe, words):
    path = write_scene(lookmeter, [], {"legible": {"type": "contrast", **probe}},
                       overlays=[{"name": "plate", "type": "rect"}, TITLE])
    message = lookmeter.run("render", path, status=2).stderr
    assert words in message and "$.probes.legible" in message


def test_a_screenshot_is_judged_by_the_frame_without_its_text(lookmeter):
    bare = np.full((80, 120, 3), 20, dtype=np.uint8)
    bare[30, 50], bare[70, 50] = (90, 120, 150), WHITE
    lettered = bare.copy()
    lettered[28:34, 40:60] = WHITE
    (lookmeter.folder / "suite").mkdir()
    for name, pixels in [("hud", lettered), ("bare", bare), ("small", bare[:40])]:
        Image.fromarray(pixels).save(lookmeter.folder / f"suite/{name}.png")

    def check(status, **keys):
        probe = {"type": "contrast", "color": "#ffffff", "rect": [10, 10, 40, 10], **keys}
        return lookmeter.run("check", "--json", lookmeter.write("suite/hud.json", {
            "lookmeter": 1, "golden": False, "expect": ["hud.legible.ratio > 4"],
            "shots": {"hud": {"image": "hud.png", "pixelRatio": 2, "probes": {"legible": probe}}}}), status=status)

    assert ratio(json.loads(check(0, behind="bare.png").stdout)["shots"][0]) == wcag(WHITE, (90, 120, 150))
    assert 'add "behind"' in check(2).stderr
    assert "no file" in check(2, behind="gone.png").stderr
    assert "120x40" in check(2, behind="small.png").stderr
    assert "off-picture" in check(1, behind="bare.png", rect=[500, 0, 9, 9]).stderr
