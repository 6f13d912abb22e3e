"""diff and --annotate. Expected values are counted; CIEDE2000 itself is tested in tests/unit/test_difference.c."""
import json

import numpy as np
import pytest
from PIL import Image
from test_probes import PATCHES, write_scene

MARK, WARM, CLIPPED = [0x4d, 0xff, 0xd2], [0xff, 0x8c, 0x1a], [0xff, 0x2b, 0xd6]


def save(lookmeter, name, pixels):
    (lookmeter.folder / name).parent.mkdir(exist_ok=True)
    Image.fromarray(np.clip(np.round(pixels), 0, 255).astype(np.uint8)).save(lookmeter.folder / name)
    return name


def halo(tint):
    """A white core in a faint halo, on a night sky."""
    y, x = np.mgrid[:100, :160]
    away = np.hypot(x - 70, y - 50)[..., None]
    return np.where(away < 3, 255, np.array([18, 37, 57]) + np.exp(-(away / 10) ** 2) * tint)


def failed(report):
    return {name for name, change in report["changes"].items() if not change["passed"]}


def test_a_picture_is_the_same_as_itself(lookmeter):
    name = save(lookmeter, "a.png", halo([60, 60, 60]))
    report = lookmeter.report("diff", name, name)
    assert report["passed"] and set(report["difference"].values()) == {0}
    assert {change["change"] for change in report["changes"].values()} == {0}
    measures = lookmeter.report("measure", name)["shots"][0]["measures"]
    assert {name.split(".")[0] for name in report["changes"]} == {*measures, *report["difference"]}
    piped = lookmeter.run("diff", "-", name, input=(lookmeter.folder / name).read_bytes(), text=False)
    assert b"No pixel differs" in piped.stdout


def test_a_white_square_on_black(lookmeter):
    """Black to white is 100, and the square is 4% of the picture."""
    dark = np.zeros((50, 50, 3))
    lit = dark.copy()
    lit[10:20, 30:40] = 255
    pictures = save(lookmeter, "a.png", dark), save(lookmeter, "b.png", lit)
    report = lookmeter.report("diff", *pictures, "-o", "heat.png", status=1)
    assert report["difference"] == pytest.approx(
        {"deltaEMean": 4, "deltaEP99": 100, "deltaEMax": 100, "changedCoverage": 4, "visibleCoverage": 4})
    assert [box["rect"] for box in report["boxes"]] == [[30, 10, 10, 10]]
    assert report["changes"]["meanLuma"]["change"] == pytest.approx(0.04 * 255) and report["heatMap"] == "heat.png"
    assert (lookmeter.pixels("heat.png").any(axis=2) == lit.any(axis=2)).all()
    assert lookmeter.report("diff", *pictures, "--region", "0,25,50,25")["difference"]["deltaEMax"] == 0
    lookmeter.run("diff", *pictures, "-o", "folder", status=1)
    assert json.loads((lookmeter.folder / "folder/report.json").read_text())["heatMap"] == "folder/heat-map.png"


def test_a_darker_frame_and_a_recoloured_halo_fail(lookmeter):
    cool = save(lookmeter, "cool.png", halo([30, 40, 50]))
    assert "meanLuma" in failed(lookmeter.report("diff", cool, save(lookmeter, "dim.png", 0.8 * halo([30, 40, 50])),
                                                 status=1))
    warm = save(lookmeter, "warm.png", halo([60, 35, 10]))
    wrong = failed(lookmeter.report("diff", cool, warm, status=1))
    assert "ring10.rMinusB" in wrong and "meanLuma" not in wrong
    assert "FAIL" in lookmeter.run("diff", cool, warm, status=1).stdout


def test_rounding_noise_passes_though_the_brightest_pixel_moves(lookmeter):
    ramp = np.repeat(np.minimum(np.arange(160), 120)[None, :, None], 100, axis=0) + np.array([60, 40, 30])
    ramp[5, 5] = ramp[50, 150] + 1
    noisy = ramp + np.random.default_rng(1).integers(-1, 2, ramp.shape)
    noisy[5, 5] = ramp[5, 5] - 1
    done = lookmeter.run("diff", save(lookmeter, "a.png", ramp), save(lookmeter, "b.png", noisy))
    assert "brightest pixel moved" in done.stdout and "within its tolerance" in done.stdout


def test_tolerances(lookmeter):
    pictures = [save(lookmeter, f"{level}.png", np.full((30, 30, 3), level)) for level in (100, 103)]
    loose = ["--tolerance", "*=3", "--tolerance", "changedCoverage=100"]
    assert lookmeter.report("diff", *pictures, *loose)["passed"]
    for name, expected in [("meanG", {"meanG"}), ("luma", {"ring10.luma"}), ("deltaEM??", {"deltaEMax"})]:
        assert failed(lookmeter.report("diff", *pictures, *loose, "--tolerance", f"{name}=1", status=1)) == expected
    for typed, words in [("meanluma=2", "meanLuma"), ("3", "NAME=N"), ("meanLuma=-1", "-1"), ("meanLuma=x", "x")]:
        assert words in lookmeter.run("diff", *pictures, "--tolerance", typed, status=2).stderr


def test_another_size_fails_and_bad_input_is_refused(lookmeter):
    a, b = save(lookmeter, "a.png", np.ones((30, 30, 3))), save(lookmeter, "b.png", np.ones((30, 31, 3)))
    done = lookmeter.run("diff", a, b, "--json", "-o", "heat.png", status=1)
    assert "30x30 and 31x30" in done.stderr and json.loads(done.stdout)["difference"] is None
    assert "gone.png" in lookmeter.run("diff", a, "gone.png", status=2).stderr
    assert "would replace" in lookmeter.run("diff", a, a, "-o", "./a.png", status=2).stderr
    assert sorted(path.name for path in lookmeter.folder.iterdir()) == [a, b]


def test_measure_annotates_in_false_colour_and_marks_the_ring(lookmeter):
    pixels = np.full((100, 100, 3), 40)
    pixels[:10], pixels[10:15] = (200, 100, 50), (255, 255, 0)
    names = [save(lookmeter, name, pixels) for name in ("one/shot.png", "two/shot.png")]
    shots = lookmeter.report("measure", *names, "--annotate", "--at", "50,60", "--ring", "20")["shots"]
    assert [shot["annotatedImage"] for shot in shots] == ["out/shot.annotated.png", "out/shot-2.annotated.png"]
    false_color = lookmeter.pixels(shots[0]["falseColorImage"])
    assert (false_color[:10] == WARM).all() and (false_color[10:15] == CLIPPED).all() and (false_color[15:] == 20).all()
    marked = lookmeter.pixels(shots[0]["annotatedImage"])
    assert marked[60, 50].tolist() == [40] * 3
    for y, x in (60, 30), (60, 70), (80, 50):
        assert np.abs(marked[y - 1:y + 2, x - 1:x + 2] - MARK).sum(axis=2).min() < 60
    assert "would replace" in lookmeter.run("measure", names[0], "--annotate", "-o", names[0], status=2).stderr
    assert "--annotate" in lookmeter.run("measure", names[0], "-o", "folder", status=2).stderr


@pytest.mark.native
def test_render_annotates_beside_its_unchanged_picture(lookmeter):
    scene = write_scene(lookmeter, PATCHES, {"part": {"type": "region", "rect": [2, 30, 20, 14]}})
    plain = lookmeter.picture(scene)
    assert (lookmeter.picture(scene, "--annotate") == plain).all()
    assert np.abs(lookmeter.pixels("picture.annotated.png")[43, 10] - MARK).max() < 30
    assert (lookmeter.pixels("picture.false-color.png") == WARM).all(axis=2).sum() == 11 * 11
    assert "--no-images" in lookmeter.run("render", scene, "--annotate", "--no-images", status=2).stderr
