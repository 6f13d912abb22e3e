"""`measure` against an independent decoder (PyPNG) and an independent reading of the definitions."""
import itertools

import numpy as np
import png
import pytest
from PIL import Image

import reference_measures as reference


def as_seen(samples, depth, grey, alpha, transparent=None):
    """Rows of stored samples as 8-bit RGB over black."""
    scaled = np.rint(samples * 255 / (2 ** depth - 1))
    color = scaled[..., [0, 0, 0] if grey else [0, 1, 2]]
    if alpha:
        color = np.rint(color * scaled[..., -1:] / 255)
    if transparent is not None:
        color[(samples == transparent).all(axis=-1)] = 0
    return color.astype(int)


def decode_with_pypng(path):
    # `read` gives the stored samples; `asDirect` would also apply sBIT, which browsers ignore.
    width, height, rows, info = png.Reader(bytes=path.read_bytes()).read()
    samples = np.array([list(row) for row in rows]).reshape(height, width, -1)
    if info["planes"] == 1 and not info["greyscale"]:
        palette = np.array([(*entry, 255)[:4] for entry in info["palette"]])
        return as_seen(palette[samples[..., 0]], 8, False, True)
    return as_seen(samples, info["bitdepth"], info["greyscale"], info["alpha"], info.get("transparent"))


def assert_all_measure_as(lookmeter, expected):
    shots = lookmeter.report("measure", *expected)["shots"]
    assert len(shots) == len(expected)
    for shot, pixels in zip(shots, expected.values()):
        reference.assert_measures(shot, pixels)


def test_pngsuite(lookmeter, shared):
    files = sorted((shared / "public/pngsuite").glob("*.png"))
    assert len(files) == 161
    assert_all_measure_as(lookmeter, {path: decode_with_pypng(path) for path in files})


def test_every_colour_type_depth_interlace_and_transparency(lookmeter):
    random, expected = np.random.default_rng(1), {}
    depths = {"grey": (1, 2, 4, 8, 16), "grey-alpha": (8, 16), "rgb": (8, 16), "rgb-alpha": (8, 16),
              "palette": (1, 2, 4, 8)}
    for kind, interlace, trns in itertools.product(depths, (False, True), (False, True)):
        grey, alpha = "grey" in kind, "alpha" in kind
        for depth in () if alpha and trns else depths[kind]:
            samples = random.integers(0, 2 ** depth, (19, 27, (3 if "rgb" in kind else 1) + alpha))
            if kind == "palette":
                palette = random.integers(0, 256, (2 ** depth, 3 + trns))
                options = {"palette": [tuple(entry) for entry in palette.tolist()]}
                pixels = as_seen(palette[samples[..., 0]], 8, False, trns)
            else:
                key = tuple(samples[3, 4].tolist()) if trns else None
                options = {"greyscale": grey, "alpha": alpha, "transparent": key}
                pixels = as_seen(samples, depth, grey, alpha, key)
            path = lookmeter.folder / f"{kind}-{depth}-{interlace}-{trns}.png"
            with path.open("wb") as file:
                png.Writer(27, 19, bitdepth=depth, interlace=interlace, **options).write(
                    file, samples.reshape(19, -1).tolist())
            expected[path] = pixels
    assert len(expected) == 52
    assert_all_measure_as(lookmeter, expected)


def random_picture(random, width, height):
    """Noise or a few colours, often near a threshold, under white specks that tie for the brightest."""
    levels = random.choice([0, 5, 6, 60, 120, 249, 250, 254, 255, *random.integers(0, 256, 20)], (2000, 3))
    pixels = levels[random.integers(0, random.choice([2, 7, 2000]), (height, width))]
    pixels[random.random((height, width)) < random.choice([0, 0.05, 0.2, 0.4, 0.7, 1])] = 255
    return pixels


def save(lookmeter, name, pixels):
    Image.fromarray(pixels.astype(np.uint8)).save(lookmeter.folder / name)
    return name


def measures_of(lookmeter, *arguments):
    return lookmeter.report("measure", *arguments)["shots"][0]["measures"]


def test_random_pictures(lookmeter):
    random = np.random.default_rng(2)
    pictures = [random_picture(random, *random.integers(1, 50, 2)) for _ in range(150)]
    assert_all_measure_as(lookmeter, {save(lookmeter, f"{i}.png", pixels): pixels for i, pixels in enumerate(pictures)})


@pytest.mark.parametrize("ratio", [1, 1.5, 2, 3])
def test_options_are_css_pixels(lookmeter, ratio):
    random = np.random.default_rng(3)
    pixels = random.integers(0, 256, (100, 120, 3))
    pixels[0, 0] = 255
    name = save(lookmeter, "noise.png", pixels)
    left, top, right, bottom = (int(edge * ratio + 0.5) for edge in (3, 5, 24, 22))
    region = pixels[top:bottom, left:right]
    x, y = np.add(reference.brightest(region), (left, top))

    found = measures_of(lookmeter, name, "--pixel-ratio", ratio, "--region", "3,5,21,17", "--ring", "5,30,500",
                        "--warm-threshold", 20, "--pixel", "7,9")
    reference.assert_values(found, reference.area(region, 20))
    for radius in (5, 30, 500):
        reference.assert_values(found[f"ring{radius}"], reference.ring(pixels, (x, y), radius * ratio))
    assert found["ring5"]["center"] == [x / ratio, y / ratio] and found["ring5"]["radius"] == 5
    reference.assert_values(found["pixels"][0], reference.swatch(pixels[int(9 * ratio), int(7 * ratio)]))

    placed = measures_of(lookmeter, name, "--pixel-ratio", ratio, "--at", "1,11")
    reference.assert_values(placed["ring10"], reference.ring(pixels, (ratio, 11 * ratio), 10 * ratio))


def test_places_off_the_picture_are_named(lookmeter):
    name = save(lookmeter, "small.png", np.zeros((20, 30, 3)))
    assert "30x20" in lookmeter.run("measure", name, "--region", "30,0,5,5", status=2).stderr
    assert "30x20" in lookmeter.run("measure", name, "--pixel", "5,20", status=2).stderr
    shot = lookmeter.report("measure", name, "--region", "25,0,10,5")["shots"][0]
    assert "region-cropped" in [warning["code"] for warning in shot["warnings"]]


def test_invisible_pixels_count_as_black(lookmeter, root):
    # Half (200, 100, 50), whose luma is 117.65, and half transparent white.
    assert measures_of(lookmeter, root / "tests/data/reports/half-transparent.png")["meanLuma"] == pytest.approx(58.825)


def test_an_adobe_rgb_profile_is_obeyed(lookmeter, root):
    # (229, 141, 64) in Adobe RGB is (255, 142, 55) in sRGB.
    path = root / "tests/data/reports/adobe-rgb.png"
    assert measures_of(lookmeter, path)["ring10"]["rMinusB"] == pytest.approx(200, abs=2)
    assert measures_of(lookmeter, path, "--raw")["ring10"]["rMinusB"] == 165


def test_a_stray_white_pixel_does_not_take_the_ring(lookmeter, root):
    path = root / "tests/data/reports/halo.png"
    ring = measures_of(lookmeter, path)["ring10"]
    assert ring["center"] == [70, 50]
    reference.assert_values(ring, reference.ring(decode_with_pypng(path), (70, 50), 10))
    assert ring["rMinusB"] == pytest.approx(21.56, abs=0.005)
