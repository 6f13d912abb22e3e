"""Overlays, against the arithmetic of CSS. tests/browser/test_overlays_css.py compares them with Chromium."""
import math
import random

import numpy as np
import pytest
from PIL import Image

SIZE = [96, 64]


def paint(lookmeter, *overlays, arguments=(), background="#000000"):
    return lookmeter.picture(lookmeter.scene(size=SIZE, background=background, overlays=overlays), *arguments)


def rect(box, color="#ffffff", **keys):
    return {"type": "rect", "rect": box, "color": color, **keys}


def text(words, **keys):
    return {"type": "text", "text": words, "position": [48, 4], "size": 20, **keys}


def blurred_box(left, top, width, height, deviation):
    """A Gaussian's integral over a box, at the middle of each pixel."""
    def across(start, length, count):
        at = np.arange(count) + 0.5
        erf = np.vectorize(math.erf)
        return (erf((at - start) / deviation / 2 ** 0.5) - erf((at - start - length) / deviation / 2 ** 0.5)) / 2
    return np.outer(across(top, height, SIZE[1]), across(left, width, SIZE[0]))


def inked(pixels):
    """Left, top, right and bottom of all that is not black."""
    rows, columns = np.nonzero(pixels.any(axis=2))
    return columns.min(), rows.min(), columns.max() + 1, rows.max() + 1


def test_rectangles_are_laid_source_over_on_encoded_values(lookmeter):
    dice, expected, overlays = random.Random(2), np.full((64, 96, 3), (200.0, 120, 40)), []
    for _ in range(12):
        x, y, width, height = dice.randrange(60), dice.randrange(40), dice.randrange(1, 60), dice.randrange(1, 40)
        color, alpha, opacity = [dice.randrange(256) for _ in "rgb"], dice.randrange(11) / 10, dice.random()
        overlays.append(rect([x, y, width, height], "rgba(%d, %d, %d, %g)" % (*color, alpha), opacity=opacity))
        part = expected[y:y + height, x:x + width]
        part[:] = np.round(part + (color - part) * alpha * opacity)
    assert np.abs(paint(lookmeter, *overlays, background="#c87828") - expected).max() <= 1


def test_edges_go_to_whole_device_pixels(lookmeter):
    box = rect([10.3, 5.6, 20.4, 10])
    assert inked(paint(lookmeter, box)) == (10, 6, 31, 16)
    doubled = paint(lookmeter, box, arguments=["--pixel-ratio", 2])
    assert inked(doubled) == (21, 11, 61, 31) and set(doubled.flat) == {0, 255}


@pytest.mark.parametrize("radius, drawn", [(12, 12), (999, 20)])
def test_round_corners_take_their_area(lookmeter, radius, drawn):
    area = paint(lookmeter, rect([10, 10, 60, 40], radius=radius))[..., 0].sum() / 255
    assert area == pytest.approx(60 * 40 - (4 - math.pi) * drawn ** 2, abs=2)


@pytest.mark.parametrize("deviation", [2, 7.5, 24])
def test_blur_is_a_gaussian_that_reaches_in_from_off_the_picture(lookmeter, deviation):
    box = [-20, 20, 70, 80]
    assert np.abs(paint(lookmeter, rect(box, blur=deviation))[..., 0] - 255 * blurred_box(*box, deviation)).max() <= 2


def test_a_box_shadow_is_half_as_wide_spreads_and_is_cut_out_under_the_box(lookmeter):
    shadow = {"color": "#ff0000", "blur": 8, "spread": 5, "offset": [6, -3]}
    pixels = paint(lookmeter, rect([30, 20, 30, 24], "rgba(0, 255, 0, 0.4)", shadow=shadow, opacity=0.5))
    red = 127.5 * blurred_box(31, 12, 40, 34, 4)
    red[20:44, 30:60] = 0
    assert np.abs(pixels[..., 0] - red).max() <= 2
    assert set(pixels[20:44, 30:60, 1].flat) == {51}


def test_an_image_keeps_its_pixels_and_alpha(lookmeter):
    texels = np.random.default_rng(4).integers(0, 256, (10, 12, 4), dtype=np.uint8)
    Image.fromarray(texels).save(lookmeter.folder / "logo.png")
    pixels = paint(lookmeter, {"type": "image", "file": "logo.png", "position": [5, 7], "opacity": 0.8},
                   background="#646464")
    assert np.abs(pixels[7:17, 5:17] - (100 + (texels[..., :3] - 100.0) * texels[..., 3:] / 255 * 0.8)).max() <= 1
    assert inked(paint(lookmeter, {"type": "image", "file": "logo.png", "rect": [8, 8, 60, 30]})) == (8, 8, 68, 38)


def test_text_is_placed_by_the_metrics_of_its_font(lookmeter):
    """In DejaVu Sans, of 2048 to the em: H advances 1540, has 201 free on each side and is 1493 high. The ascent is
    1901 and the descent 483, so at 20 pixels the baseline is 19 down and a line is 24."""
    unit = 20 / 2048
    for align, share in [("left", 0), ("center", 0.5), ("right", 1)]:
        start = 48 - share * 2 * 1540 * unit
        assert inked(paint(lookmeter, text("HH", align=align))) == (
            math.floor(start + 201 * unit), math.floor(23 - 1493 * unit), math.ceil(start + 2879 * unit), 23)
    assert inked(paint(lookmeter, text("H\nH")))[3] == 47
    assert inked(paint(lookmeter, text("H\r\nH", lineHeight=1.5)))[3] == 4 + 3 + 19 + 30
    assert (paint(lookmeter, text("=6 * 7")) == paint(lookmeter, text("42"))).all()


def test_overlays_are_measured_unless_left_out(lookmeter):
    scene = lookmeter.scene(size=SIZE, background="#c8c8c8", params={"dim": 0.5},
                            overlays=[{"type": "rect", "opacity": "=dim"}, rect([0, 0, 9, 9], visible=False)])
    for arguments, luma in [([], 100), (["--set", "dim=0.75"], 50), (["--no-overlays"], 200)]:
        assert lookmeter.report("render", scene, *arguments)["shots"][0]["measures"]["meanLuma"] == pytest.approx(luma)


def test_a_missing_glyph_is_warned_of(lookmeter):
    assert "U+4E16" in lookmeter.run("render", lookmeter.scene(size=SIZE, overlays=[text("世")])).stderr


@pytest.mark.parametrize("overlay, words", [
    ({"type": "box"}, "rect"), ({"type": "text"}, "no text"), (rect([0, 0, -4, 4]), "wide"),
    (rect([0, 0, 4, 4], blur=-1), "blur"), (rect([0, 0, 4, 4], blurr=1), '"blur"'), (rect([0, 0, 4]), "rect"),
    ({"type": "image", "file": "gone.png"}, "gone.png"), (text("a", shadow={"spread": 1}), "spread")])
def test_bad_overlays_are_refused(lookmeter, overlay, words):
    message = lookmeter.run("render", lookmeter.scene(size=SIZE, overlays=[overlay]), status=2).stderr
    assert words in message and "$.overlays[0]" in message
