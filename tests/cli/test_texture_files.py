"""Radiance, OpenEXR and KTX2 files as textures and environments."""
import struct

import numpy as np
import pytest
import srgb
from texture_files import (COMPRESSIONS, FLOAT, HALF, WHOLE, bands, ktx2, named, openexr, openexr_by_library,
                           radiance, texel_shader, texels_in)

WIDTH, HEIGHT = 12, 10
DICE = np.random.default_rng(1)
BYTES = DICE.integers(0, 256, (HEIGHT, WIDTH, 4), np.uint8)
HALVES = (DICE.normal(size=BYTES.shape) * 10.0 ** DICE.integers(-6, 4, BYTES.shape)).astype(HALF)
ONES = np.ones((HEIGHT, WIDTH, 4))
RGBA8, RGBA16F = 37, 97


def read_back(lookmeter, files, width=WIDTH, height=HEIGHT, level=0):
    """Each file's texels, the way up that a plane shows them."""
    shaders = [texel_shader(lookmeter.write(f"{i}.bin", file).name, level) for i, file in enumerate(files)]
    picture = lookmeter.picture(lookmeter.scene(**bands(shaders, 4 * width, height)))
    return np.split(texels_in(picture), len(files))


def filled(channels):
    """Missing colours are 0, and a missing alpha is 1."""
    return np.concatenate([channels, (ONES * [0, 0, 0, 1])[..., channels.shape[2]:]], axis=2)


def test_radiance_is_scaled_by_255_and_cut_to_half_floats(lookmeter):
    rgbe = BYTES.copy()
    rgbe[..., 3] = np.linspace(100, 150, WIDTH * HEIGHT).reshape(HEIGHT, WIDTH)
    rgbe[0, :4], rgbe[1, :3] = [255, 0, 51, 128], [[9, 9, 9, 0], [1, 2, 255, 255], [0, 0, 0, 255]]
    exact = np.minimum(rgbe[..., :3] * 2.0 ** (rgbe[..., 3:] - 128.0) / 255, 65504).astype(FLOAT)
    nearest = exact.astype(HALF)
    expected = filled(np.where(nearest > exact, np.nextafter(nearest, np.float16(0)), nearest))
    assert expected[0, 0].tolist() == [1, 0, 1638 / 8192, 1] and expected.max() == 65504
    noted = "# made by a test\nEXPOSURE=4\nFORMAT=32-bit_rle_rgbe\r\nGAMMA=2.2\n"
    flat = radiance(rgbe, packed=False)
    for texels in read_back(lookmeter, [radiance(rgbe), radiance(rgbe, lines=noted), flat, flat + b" \n"]):
        np.testing.assert_array_equal(texels, expected)


def test_openexr_channels_windows_and_parts(lookmeter):
    grey = filled(HALVES[..., [0, 0, 0]])
    bright = HALVES.astype(FLOAT)
    bright[0, 0] = [1e6, np.inf, -1e30, 65504]
    cases = [
        (openexr(named(HALVES)), HALVES),
        (openexr(named(HALVES, "RGB"), zips=True), filled(HALVES[..., :3])),
        (openexr(named(HALVES, "Y")), grey),
        (openexr(named(HALVES, "YA")), grey),
        (openexr(named(HALVES), corner=(-700, 5000)), HALVES),
        (openexr(named(HALVES), parts=2), HALVES),
        (openexr({**named(HALVES), **named(BYTES, ["Z", "id", "light.R"], WHOLE)}), HALVES),
        (openexr(named(bright, kind=FLOAT)), bright.clip(-65504, 65504))]
    for (_, expected), texels in zip(cases, read_back(lookmeter, [file for file, _ in cases])):
        np.testing.assert_array_equal(texels, expected)


@pytest.mark.parametrize("keys", [{}, {"upwards": True}, {"tile": 16}], ids=str)
def test_every_openexr_compression(lookmeter, keys):
    """It is taller than a strip of the reader. The lossy ones lose a little of a smooth ramp."""
    y, x = np.mgrid[:264, :20]
    ramp = np.stack([1 + y // 2 / 128, 1 + x / 64, 3 - y // 2 / 128, y * 0 + 0.5], axis=2)
    files = [openexr_by_library(ramp, name, **keys) for name in COMPRESSIONS]
    for name, file, texels in zip(COMPRESSIONS, files, read_back(lookmeter, files, 20, 264)):
        assert name == "none" or len(file) < len(files[0]), f"{name} did not compress"
        np.testing.assert_allclose(texels, ramp, rtol=0.02 if name[:3] in ("b44", "dwa") else 0, err_msg=name)


def test_ktx2_formats(lookmeter):
    """The first row is at the bottom, as in three.js."""
    numbers, shorts = BYTES.astype(WHOLE), BYTES.astype("<u2") * 251
    shared = numbers[..., 0] | numbers[..., 1] << 9 | (numbers[..., 2] + 256) << 18 | 20 << 27
    small = np.full((HEIGHT, WIDTH), (15 << 6 | 32) | (17 << 6 | 1) << 11 | (13 << 5 | 8) << 22, WHOLE)
    cases = [(ktx2(number, [values[..., :count]]), filled(values[..., :count] / scale))
             for values, scale, formats in [(BYTES, 255, (9, 16, 37)), (HALVES, 1, (76, 83, 97)),
                                            (HALVES.astype(FLOAT) * 1e4, 1, (100, 103, 109))]
             for count, number in zip((1, 2, 4), formats)]
    cases += [(ktx2(91, [shorts]), shorts / 65535),
              (ktx2(123, [shared]), filled((numbers[..., :3] + [0, 0, 256]) / 16)),
              (ktx2(122, [small]), ONES * [1.5, 4.0625, 0.3125, 1]),
              (ktx2(RGBA16F, [HALVES], scheme=2), HALVES)]
    for (_, expected), texels in zip(cases, read_back(lookmeter, [file for file, _ in cases])):
        np.testing.assert_allclose(texels[::-1], expected, rtol=2 ** -15)


def test_ktx2_keeps_its_own_mipmaps(lookmeter):
    levels = [HALVES, HALVES[:5, :6], HALVES[3:5, 3:6]]
    for texels in read_back(lookmeter, [ktx2(RGBA16F, levels), ktx2(RGBA16F, levels, scheme=2)], 3, 2, level=2):
        np.testing.assert_array_equal(texels[::-1], levels[2])


def test_colour_spaces_and_filters_are_the_loaders(lookmeter):
    """Two texels are stretched over eight pixels."""
    pair = np.array([[[0, 0, 0, 255], [128, 128, 128, 255]]], np.uint8)
    blend = np.clip((np.arange(8) - 1.5) / 4, 0, 1)
    cases = [("a.hdr", radiance([[[0, 0, 0, 0], [255, 255, 255, 127]]], packed=False), {}, srgb.encode(blend / 2)),
             ("a.exr", openexr(named(pair / 256, "RGB")), {}, srgb.encode(blend / 2)),
             ("a.ktx2", ktx2(43, [pair], srgb=True), {}, blend.round() * 128),
             ("b.ktx2", ktx2(RGBA8, [pair]), {}, srgb.encode(blend.round() * 128 / 255)),
             ("c.ktx2", ktx2(RGBA8, [pair]), {"colorSpace": "srgb"}, blend.round() * 128)]
    materials = [{"type": "basic", "map": {"file": lookmeter.write(name, file).name, **keys}}
                 for name, file, keys, _ in cases]
    picture = lookmeter.picture(lookmeter.scene(**bands(materials, 8, 1)))
    np.testing.assert_allclose(picture[..., 0], [case[3] for case in cases], atol=1)


def sky(lookmeter, name, rows, columns):
    """Red above and blue below."""
    rgb = np.repeat([[[1, 0, 0]] * columns, [[0, 0, 1]] * columns], rows // 2, axis=0)
    rgbe = np.dstack([255 * rgb, np.full((rows, columns), 128)])
    return lookmeter.write(name, radiance(rgbe) if name.endswith(".hdr") else openexr(named(rgb, "RGB"))).name


@pytest.mark.parametrize("name", ["sky.hdr", "sky.exr"])
@pytest.mark.parametrize("is_cube", [False, True])
def test_a_background_is_upright(lookmeter, name, is_cube):
    background = [sky(lookmeter, name, 16, 16)] * 6 if is_cube else sky(lookmeter, name, 16, 32)
    picture = lookmeter.picture(lookmeter.scene(
        size=[8, 8], renderer={"toneMapping": "none", "samples": 1}, background=background, objects=[],
        cameras={"main": {"position": [0, 0, 1], "fov": 60}}))
    assert picture[0, 4].tolist() == [255, 0, 0] and picture[7, 4].tolist() == [0, 0, 255]


def test_an_environment_lights_with_more_than_white(lookmeter):
    """An even radiance of 8 on a matte grey of 0.05 gives 0.4."""
    lookmeter.write("even.exr", openexr(named(np.full((32, 64, 3), 8), "RGB")))
    grey = {"type": "lambert", "color": [0.05] * 3}
    picture = lookmeter.picture(lookmeter.scene(**bands([grey], 4, 4), environment="even.exr"))
    np.testing.assert_allclose(picture, srgb.encode(0.4), atol=1)


def test_a_three_js_file_names_one(lookmeter):
    lookmeter.write("export.json", {
        "metadata": {"version": 4.7, "type": "Object"}, "images": [{"uuid": "i", "url": sky(lookmeter, "a.exr", 8, 8)}],
        "textures": [{"uuid": "t", "image": "i", "flipY": False}],
        "object": {"type": "Scene", "background": "t", "children": [{"type": "PerspectiveCamera"}]}})
    picture = lookmeter.picture("export.json", "--size", "8x8")
    assert picture[:, 4].argmax(axis=1).tolist() == [0] * 4 + [2] * 4


def with_value(value, kind=HALF):
    texels = HALVES.astype(kind)
    texels[3, 7, 1] = value
    return texels


def resized(file, width, height):
    start = file.index(b"dataWindow\0box2i\0") + 21
    return file[:start] + struct.pack("<4i", 0, 0, width - 1, height - 1) + file[start + 16:]


HDR, EXR, KTX = radiance(BYTES), openexr(named(HALVES)), ktx2(RGBA16F, [HALVES])
EVEN_EXR = openexr(named(ONES), zips=True)
REFUSED = [
    *((file[:size], "truncated") for file in (HDR, radiance(BYTES, packed=False), EXR, KTX) for size in (20, 90, -1)),
    (radiance(BYTES, size="-Y 8192 +X 16384"), "16384x8192, past the limit"),
    (radiance(BYTES, size="-Y 999999999999999 +X 999999999999999"), "past the limit"),
    (radiance(BYTES, packed=False, size="-Y 2048 +X 4096"), "truncated"),
    (radiance(BYTES, size="-Y 0 +X 12"), "less than 1"),
    (radiance(BYTES, size="-Y 9 +X 12"), "more pixels"),
    (radiance(BYTES, packed=False, size="-Y 10 +X 11"), "more pixels"),
    (radiance(BYTES, size="-Y 10 +X 13"), "width"),
    (radiance(BYTES, size="+Y 10 +X 12"), "only -Y +X"),
    (radiance(BYTES, lines="FORMAT=32-bit_rle_xyze\n"), "xyze"),
    (radiance(BYTES, lines=""), "no FORMAT"),
    (HDR[:-2] + b"\xff\0", "does not fit"),
    (openexr(named(HALVES), size=(2 ** 30, 2 ** 30)), "past the limit"),
    (openexr(named(HALVES), size=(0, 10)), "less than 1"),
    (openexr(named(HALVES), size=(13, 10)), "do not unpack"),
    (resized(EVEN_EXR, 13, 10), "do not unpack"),
    # PIZ stores no size to compare with.
    *((resized(openexr_by_library(np.ones((32, 32, 4)), name), 48, 32), "damaged")
      for name in COMPRESSIONS if name != "piz"),
    (resized(EVEN_EXR, 4096, 2048), "truncated"),
    (EVEN_EXR[:-60] + bytes(20) + EVEN_EXR[-40:], "OpenEXR file is"),
    (EXR.replace(b"lineOrder\0lineOrder", b"lineOrder\0lineorder"), "damaged"),
    (openexr(named(HALVES), flags=0x800), "deep"),
    (openexr(named(HALVES, ["View.R", "View.G", "View.B"])), "View.B, View.G, View.R"),
    (openexr_by_library(ONES, "zip", channels=0x30), "subsampled"),
    (openexr(named(HALVES, "RG")), "channels are G, R"),
    (openexr(named(BYTES, kind=WHOLE)), "whole numbers"),
    (openexr({**named(HALVES), **{f"c{i}": HALVES[..., 0] for i in range(253)}}), "257 channels"),
    (openexr(named(with_value(np.nan))), "7,3 is NaN"),
    (openexr(named(with_value(np.nan), kind=FLOAT)), "7,3 is NaN"),
    (openexr(named(with_value(np.inf))), "7,3 is infinite"),
    (ktx2(109, [with_value(-np.inf, FLOAT)]), "7,3 is infinite"),
    (ktx2(0, [BYTES], scheme=1), "ktx transcode"),
    (ktx2(146, [BYTES]), "vkFormat 146"),
    (ktx2(23, [BYTES[..., :3]]), "vkFormat 23"),
    (ktx2(RGBA8, [BYTES], faces=6), "six paths"),
    (ktx2(RGBA8, [BYTES], scheme=3), "supercompression 3"),
    (ktx2(RGBA8, [BYTES], primaries=10), "Display P3"),
    (ktx2(RGBA8, [BYTES], width=2 ** 32 - 1, height=2 ** 32 - 1), "past the limit"),
    (ktx2(RGBA8, [BYTES], width=11), "size in its header"),
    (ktx2(RGBA8, [BYTES] * 5), "more mipmaps"),
    (ktx2(RGBA8, [BYTES], scheme=2).replace(b"\x28\xb5\x2f\xfd", bytes(4)), "Zstandard"),
    (KTX[:40] + bytes(4) + KTX[44:], "to be generated"),
]


@pytest.mark.parametrize("content, cause", REFUSED, ids=[cause for _, cause in REFUSED])
def test_refused(lookmeter, content, cause):
    lookmeter.write("sky.bin", content)
    message = lookmeter.run("render", lookmeter.scene(environment="sky.bin", objects=[]), status=2).stderr
    assert "$.environment" in message and "sky.bin" in message and cause in message and "/proc" not in message


@pytest.mark.parametrize("content", [radiance(BYTES, size="-Y 4096 +X 8192"), resized(EXR, 8192, 4096)], ids=len)
@pytest.mark.parametrize("environment", ["sky.bin", {"file": "sky.bin"}, ["sky.bin"] * 6], ids=len)
def test_an_environment_too_large_to_blur_is_refused_by_its_header(lookmeter, content, environment):
    """These files stop early, which decoding them would find."""
    lookmeter.write("sky.bin", content)
    message = lookmeter.run("render", lookmeter.scene(environment=environment, objects=[]), status=2).stderr
    assert "$.environment" in message and "too large to blur" in message


def test_a_cube_has_one_format(lookmeter):
    faces = [sky(lookmeter, "a.hdr", 8, 8)] * 5 + [sky(lookmeter, "a.exr", 8, 8)]
    assert "-z differ" in lookmeter.run("render", lookmeter.scene(background=faces, objects=[]), status=2).stderr


@pytest.mark.parametrize("content, name", [(HDR, "Radiance HDR"), (EXR, "OpenEXR"), (KTX, "KTX2")], ids=lambda _: "")
def test_they_are_neither_pictures_nor_scenes(lookmeter, content, name):
    lookmeter.write("sky.bin", content)
    scene = lookmeter.scene(background="sky.bin", objects=[], overlays=[{"type": "image", "file": "sky.bin"}])
    for command in (["measure", "sky.bin"], ["render", scene]):
        message = lookmeter.run(*command, status=2).stderr
        assert name in message and "not what a screen shows" in message
    assert "KTX2 file, not a scene" in lookmeter.run("render", "sky.bin", status=2).stderr
