"""Overlays against Chromium's own drawing of the same CSS. Each case has a cell of one page."""
import html
import json
import os
import subprocess
from pathlib import Path

import numpy as np
import pytest
from conftest import QUIET_FLAGS
from PIL import Image

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = Path(os.environ.get("LOOKMETER", ROOT / "build/lookmeter")).resolve()
WIDTH, HEIGHT, COLUMNS, BACKGROUND = 320, 240, 4, "#c8a878"
BOX, DARK = {"type": "rect", "rect": [90, 80, 140, 80]}, "rgba(30, 18, 24, 0.36)"
TEXT = {"type": "text", "position": [160, 80], "size": 24, "color": "#201830", "align": "center"}
CASES = {
    "see-through": {**BOX, "color": "rgba(20, 60, 200, 0.6)", "opacity": 0.7},
    "fractional": {**BOX, "rect": [90.3, 80.6, 140.4, 79.7], "color": "#203040"},
    "round": {**BOX, "color": "#203040", "radius": 22},
    "pill": {**BOX, "color": "#203040", "radius": 999},
    "plate-with-an-edge": {**BOX, "color": DARK, "shadow": {"color": DARK, "blur": 16, "spread": 10}},
    "soft-plate": {**BOX, "color": "rgba(26, 15, 20, 0.72)", "blur": 24},
    "small-blur": {**BOX, "color": "#203040", "blur": 3},
    "round-shadow": {**BOX, "color": "#ffffff", "radius": 16, "opacity": 0.6,
                     "shadow": {"color": "#000040", "blur": 12, "offset": [8, 12], "spread": -4}},
    "hard-shadow": {**BOX, "color": "#ffffff", "radius": 4, "shadow": {"color": "#000040", "spread": 20}},
    "blurred-shadow": {**BOX, "color": "#ffffff", "blur": 6, "shadow": {"color": "#400000", "offset": [20, 20]}},
    "image": {"type": "image", "file": "logo.png", "position": [120, 90], "opacity": 0.8},
    "stretched-image": {"type": "image", "file": "logo.png", "rect": [60, 50, 200, 140], "radius": 30},
    "text": {**TEXT, "text": "AVATAR, 42 books"},
    "text-lines": {**TEXT, "text": "Every porch\nis lit", "weight": "bold", "lineHeight": 1.6, "align": "left",
                   "position": [40, 60]},
    "text-spaced": {**TEXT, "text": "The end", "letterSpacing": 5, "align": "right", "position": [280, 90]},
    "text-shadow": {**TEXT, "text": "Dawn", "size": 60, "color": "#ffffff", "opacity": 0.8,
                    "shadow": {"color": "#000000", "blur": 10, "offset": [3, 5]}},
}


def element(overlay):
    def px(*lengths):
        return " ".join(f"{length}px" for length in lengths)
    is_text = overlay["type"] == "text"
    style = dict(zip(["left", "top", "width", "height"], map(px, overlay.get("rect") or overlay["position"])))
    style.update({"position": "absolute", "opacity": overlay.get("opacity", 1),
                  "border-radius": px(overlay.get("radius", 0)),
                  "color" if is_text else "background": overlay.get("color", "none")})
    if "blur" in overlay:
        style["filter"] = f"blur({px(overlay['blur'])})"
    if shadow := overlay.get("shadow"):
        spread = [] if is_text else [shadow.get("spread", 0)]
        lengths = [*shadow.get("offset", [0, 0]), shadow.get("blur", 0), *spread]
        style["text-shadow" if is_text else "box-shadow"] = f"{px(*lengths)} {shadow['color']}"
    if is_text:
        before = {"left": 0, "center": 500, "right": 1000}[overlay["align"]]
        style.update({"left": px(overlay["position"][0] - before), "width": px(1000), "white-space": "pre",
                      "font": f"{overlay.get('weight', 'normal')} {px(overlay['size'])} 'DejaVu Sans'",
                      "text-align": overlay["align"], "line-height": overlay.get("lineHeight", "normal"),
                      "letter-spacing": px(overlay.get("letterSpacing", 0)), "text-rendering": "geometricPrecision"})
    css = ";".join(f"{key}:{value}" for key, value in style.items())
    if overlay["type"] == "image":
        return f'<img src="{overlay["file"]}" style="{css}">'
    return f'<div style="{css}">{html.escape(overlay.get("text", ""))}</div>'


def corner(name):
    row, column = divmod(list(CASES).index(name), COLUMNS)
    return column * WIDTH, row * HEIGHT


def in_its_cell(name):
    key = "rect" if "rect" in CASES[name] else "position"
    (x, y, *size), (left, top) = CASES[name][key], corner(name)
    return {**CASES[name], key: [x + left, y + top, *size]}


@pytest.fixture(scope="module", params=[1, 2])
def pictures(request, tmp_path_factory):
    """The pixel ratio, lookmeter's picture and Chromium's."""
    folder, ratio = tmp_path_factory.mktemp("overlays"), request.param
    y, x = np.mgrid[:48, :64]
    logo = np.dstack([4 * x, 5 * y, 255 - 3 * x, 255 - 2 * x - 2 * y])
    Image.fromarray(logo.astype(np.uint8)).save(folder / "logo.png")
    overlays, size = [in_its_cell(name) for name in CASES], [COLUMNS * WIDTH, -(-len(CASES) // COLUMNS) * HEIGHT]
    (folder / "scene.json").write_text(json.dumps({"lookmeter": 1, "size": size, "pixelRatio": ratio,
                                                   "background": BACKGROUND, "overlays": overlays}))
    (folder / "page.html").write_text(f'<!doctype html><body style="margin:0;overflow:hidden;background:{BACKGROUND}">'
                                      + "".join(map(element, overlays)))
    subprocess.run([PROGRAM, "render", "scene.json", "-o", "ours.png"], cwd=folder, check=True, capture_output=True)
    sandbox = ["--no-sandbox"] if os.geteuid() == 0 else []
    subprocess.run(["chromium", "--headless", f"--user-data-dir={folder / 'profile'}", "--disable-dev-shm-usage",
                    *sandbox, *QUIET_FLAGS, "--disable-gpu", "--disable-lcd-text", "--font-render-hinting=none",
                    "--force-color-profile=srgb", f"--force-device-scale-factor={ratio}",
                    f"--window-size={size[0]},{size[1] + 200}", "--screenshot=theirs.png",
                    (folder / "page.html").as_uri()], cwd=folder, check=True, capture_output=True, timeout=120)
    return ratio, *(np.asarray(Image.open(folder / name).convert("RGB"), dtype=float)
                    for name in ("ours.png", "theirs.png"))


@pytest.mark.parametrize("name", CASES)
def test_it_looks_as_in_chromium(pictures, name):
    ratio, *both = pictures
    left, top = corner(name)
    ours, theirs = (each[ratio * top:ratio * (top + HEIGHT), ratio * left:ratio * (left + WIDTH)] for each in both)
    error, effect = np.abs(ours - theirs), np.abs(theirs - theirs[0, 0])
    # Skia blurs with three boxes, not a Gaussian, and smooths curves and glyphs in its own way. Text one pixel out of
    # place has an error of 9% to 26% of its effect.
    is_text = CASES[name]["type"] == "text"
    assert error.sum() < (0.07 if is_text else 0.04) * effect.sum()
    assert np.percentile(error, 99) <= 6 and abs(ours.mean() - theirs.mean()) < 0.3
