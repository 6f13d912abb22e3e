"""Radiance, OpenEXR and KTX2 textures against three.js's HDRLoader, EXRLoader and KTX2Loader."""
import base64
import importlib
import json
import subprocess
import sys

import numpy as np
import pytest
from canvas import PROGRAM, ROOT
from capturing import pixels
from conftest import run_page

sys.path.append(str(ROOT / "tests/cli"))
made = importlib.import_module("texture_files")

SIDE = 40
DICE = np.random.default_rng(2)
BYTES = DICE.integers(0, 256, (SIDE, SIDE, 4), np.uint8)
RGBE = np.dstack([BYTES[..., :3], DICE.integers(100, 150, (SIDE, SIDE))])
DIM_RGBE = np.dstack([BYTES[..., :3], np.full((SIDE, SIDE), 128)])
HALVES = (BYTES / 255).astype(made.HALF)
RAMP = np.dstack([*np.mgrid[:SIDE, :SIDE] / 16 + 1, np.full((SIDE, SIDE, 2), 0.5)])
MIPMAPS = [BYTES, BYTES[:20, 20:], BYTES[30:, :10]]
WORDS = BYTES.view(made.WHOLE)[..., 0]
STEP = 2 ** -10  # of a half float

# Each with the share by which a texel may differ.
TEXELS = {
    "packed.hdr": (made.radiance(RGBE, lines="FORMAT=32-bit_rle_rgbe\nEXPOSURE=2\n"), 0),
    "flat.hdr": (made.radiance(RGBE, packed=False), 0),
    "rgb.exr": (made.openexr(made.named(HALVES, "RGB"), corner=(-3, 9), zips=True), 0),
    "grey.exr": (made.openexr(made.named(HALVES, "YA")), 0),
    "parts.exr": (made.openexr(made.named(HALVES), parts=2), 0),
    "tiles.exr": (made.openexr_by_library(RAMP, "piz", tile=16), 0),
    # The library rounds where three.js cuts.
    "floats.exr": (made.openexr(made.named(BYTES * 333.3, kind=made.FLOAT)), STEP),
    # DWA keeps its colours on a curve, where one step of rounding is up to four of a linear half float.
    **{f"{name}.exr": (made.openexr_by_library(RAMP, name), 4 * STEP * name.startswith("dwa"))
       for name in made.COMPRESSIONS},
    "red.ktx2": (made.ktx2(76, [HALVES[..., :1]]), 0),
    "zstandard.ktx2": (made.ktx2(97, [HALVES], scheme=2), 0),
    "floats.ktx2": (made.ktx2(109, [(BYTES * 1e5).astype(made.FLOAT)]), 0),
    "shared.ktx2": (made.ktx2(123, [WORDS]), 0),
    "small.ktx2": (made.ktx2(122, [WORDS & 0xbfdffbff]), 0),
}
# Each with its `repeat`, so that it is magnified or minified.
DRAWN = {
    "near.hdr": (made.radiance(DIM_RGBE), 0.3), "far.hdr": (made.radiance(DIM_RGBE), 5),
    "near.exr": (made.openexr(made.named(HALVES)), 0.3), "far.exr": (made.openexr(made.named(HALVES)), 5),
    "near.ktx2": (made.ktx2(43, MIPMAPS, srgb=True), 0.3), "far.ktx2": (made.ktx2(43, MIPMAPS, srgb=True), 2.3),
    "linear.ktx2": (made.ktx2(37, [BYTES]), 1), "no-primaries.ktx2": (made.ktx2(43, [BYTES], True, primaries=0), 1),
}


@pytest.fixture(scope="module")
def bands(tmp_path_factory):
    """For each file, our band and the browser's."""
    folder = tmp_path_factory.mktemp("textures")
    job = {"bands": [], "width": 4 * SIDE, "height": SIDE, "vertexShader": made.VERTEX, "fragmentShader": made.FRAGMENT}
    materials = []
    for name, (content, repeat) in {**TEXELS, **DRAWN}.items():
        (folder / name).write_bytes(content)
        job["bands"].append({"name": name, "url": "data:;base64," + base64.b64encode(content).decode(),
                             "repeat": repeat if name in DRAWN else None})
        materials.append({"type": "basic", "map": {"file": name, "repeat": [repeat] * 2}} if name in DRAWN
                         else made.texel_shader(name))
    script = json.dumps(str(ROOT / "tests/browser/texture-files.js"))
    (folder / "page.js").write_text(f"import {{ run }} from {script}; run({json.dumps(job)});")
    run_page(folder, tmp_path_factory.mktemp("profile"), page=folder / "page.js")
    scene = folder / "scene.json"
    scene.write_text(json.dumps({"lookmeter": 1, **made.bands(materials, 4 * SIDE, SIDE)}))
    subprocess.run([PROGRAM, "render", scene, "-o", folder / "ours.png"], check=True)
    ours, theirs = (np.split(pixels(folder / name), len(materials)) for name in ("ours.png", "canvas.png"))
    return dict(zip([*TEXELS, *DRAWN], zip(ours, theirs)))


@pytest.mark.parametrize("name", TEXELS)
def test_texels(bands, name):
    ours, theirs = map(made.texels_in, bands[name])
    assert len(np.unique(theirs)) > 10
    np.testing.assert_allclose(ours, theirs, rtol=TEXELS[name][1])


@pytest.mark.parametrize("name", DRAWN)
def test_filters_and_colour_spaces(bands, name):
    ours, theirs = bands[name]
    assert len(np.unique(theirs)) > 10
    np.testing.assert_allclose(ours, theirs, atol=1)
