"""The page of `check`, in Chromium, moved away from every other file."""
import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest
from PIL import Image

HERE = Path(__file__).resolve().parent
PROGRAM = Path(os.environ.get("LOOKMETER", HERE.parents[1] / "build/lookmeter")).resolve()
MARKUP = "<script>document.title='run'</script>" + "w" * 80
BEFORE, AFTER = (200, 120, 40), (40, 80, 160)


def save(path, color):
    picture = Image.new("RGB", (320, 180), color)
    picture.paste((255, 255, 255), (0, 0, 8, 8))
    picture.save(path)


@pytest.fixture(scope="module")
def page(tmp_path_factory):
    work, alone = tmp_path_factory.mktemp("work"), tmp_path_factory.mktemp("alone")
    shots = {"steady": {"image": "steady.png"}, MARKUP: {"image": "moving.png", "pictures": True}}
    (work / "suite.json").write_text(json.dumps({"lookmeter": 1, "shots": shots}))
    save(work / "steady.png", BEFORE)
    save(work / "moving.png", BEFORE)
    subprocess.run([PROGRAM, "check", "suite.json", "--update"], cwd=work, check=True)
    save(work / "moving.png", AFTER)
    assert subprocess.run([PROGRAM, "check", "suite.json", "-o", "out"], cwd=work).returncode == 1
    file = shutil.move(work / "out/index.html", alone)
    seen = subprocess.check_output(["node", HERE / "inspect-report.mjs", shutil.which("chromium"), file, alone],
                                   timeout=200)
    return {**json.loads(seen), "folder": alone}


def test_it_stands_alone_and_shows_every_picture(page):
    assert page["complaints"] == []
    assert page["requests"] == [(page["folder"] / "index.html").as_uri()]
    assert page["pictureWidths"] == [320, 320, 320, 320, 320, 640, 320, 640, 320]
    assert len(page["histogramHeights"]) == 2 and min(page["histogramHeights"]) > 100


def test_failures_come_first_and_names_stay_text(page):
    assert page["title"] == "lookmeter: 1 check failed, 2 passed"
    assert page["headings"] == [f"{MARKUP} matches its picture", MARKUP, "steady"]


@pytest.mark.parametrize("state, colors", [("middle", [BEFORE, AFTER]), ("dragged", [AFTER, AFTER]),
                                           ("end", [BEFORE, BEFORE])])
def test_the_slider_follows_the_pointer_and_the_keys(page, state, colors):
    shown = Image.open(page["folder"] / f"{state}.png").convert("RGB")
    assert [shown.getpixel((shown.width * quarter // 4, shown.height // 2)) for quarter in (1, 3)] == colors


def test_it_fits_a_phone(page):
    assert page["widthOnPhone"] == 390


def test_choosing_a_cause_outlines_its_pixels_before_and_after(tmp_path):
    def write_scene(*colors):
        """One unit is 40 pixels."""
        cards = [{"type": "mesh", "name": name, "position": [x, 0, 0], "material": {"color": color},
                  "geometry": {"type": "plane", "width": side, "height": side}}
                 for name, x, side, color in zip(["large", "small"], [-2, 2], [2, 1], colors)]
        camera = {"type": "orthographic", "left": -4, "right": 4, "top": 2, "bottom": -2}
        (tmp_path / "scene.json").write_text(json.dumps(
            {"lookmeter": 1, "size": [320, 160], "cameras": {"eye": camera}, "objects": cards}))

    (tmp_path / "suite.json").write_text(json.dumps({"lookmeter": 1, "shots": {"cards": {"scene": "scene.json"}}}))
    write_scene("orange", "red")
    subprocess.run([PROGRAM, "check", "suite.json", "--update"], cwd=tmp_path, check=True)
    write_scene("teal", "blue")
    assert subprocess.run([PROGRAM, "check", "suite.json", "-o", "out"], cwd=tmp_path).returncode == 1
    large, small, again = json.loads(subprocess.check_output(
        ["node", HERE / "choose-causes.mjs", shutil.which("chromium"), tmp_path / "out/index.html"], timeout=200))
    assert "large" in large["text"] and large["outlines"] == [pytest.approx([40, 40, 80, 80], abs=3)] * 2
    assert "small" in small["text"] and small["outlines"] == [pytest.approx([220, 60, 40, 40], abs=3)] * 2
    assert again["outlines"] == []
