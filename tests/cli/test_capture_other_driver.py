"""A picture that capture marks as another driver's may be filtered in another way, and may not be another frame."""
import base64
import io
import json

import numpy as np
import pytest
from PIL import Image, ImageFilter, PngImagePlugin
from test_browser_match import TRUE_PICTURE, export


def matches(lookmeter, picture, source="another driver"):
    export(lookmeter, picture)
    notes, png = PngImagePlugin.PngInfo(), io.BytesIO()
    notes.add_text("Source", source)
    Image.fromarray(np.clip(picture, 0, 255).astype(np.uint8)).save(png, "PNG", pnginfo=notes)
    data = json.loads((lookmeter.folder / "export.json").read_text())
    data["lookmeterExport"]["picture"] = "data:image/png;base64," + base64.b64encode(png.getvalue()).decode()
    lookmeter.write("export.json", data)
    return lookmeter.report("render", "export.json", "--no-images")["shots"][0]["browser"]["matches"]


def changed(box, change):
    picture = TRUE_PICTURE.copy()
    picture[box] = change(picture[box])
    return picture


SOFTER = np.asarray(Image.fromarray(TRUE_PICTURE.astype(np.uint8)).filter(ImageFilter.GaussianBlur(0.8)), dtype=int)
GRAIN = np.random.default_rng(1).integers(-6, 7, TRUE_PICTURE.shape)
STRIPES = 30 * (-1) ** np.arange(32)[:, None, None]


@pytest.mark.parametrize("picture", [SOFTER, TRUE_PICTURE + GRAIN], ids=["softer", "another grain"])
def test_what_a_driver_may_change_passes_only_with_the_mark(lookmeter, picture):
    assert matches(lookmeter, picture) and not matches(lookmeter, picture, source="a camera")


@pytest.mark.parametrize("picture", [
    TRUE_PICTURE + 3, TRUE_PICTURE[::-1], TRUE_PICTURE[1:], np.roll(TRUE_PICTURE, 4, axis=1), TRUE_PICTURE[..., ::-1],
    changed(np.s_[:12, :12], lambda part: part + 8), changed(np.s_[5:13, 5:13], lambda part: part + 100),
    changed(np.s_[:32, :32], lambda part: part + STRIPES),
], ids=["brighter", "upside down", "another size", "moved", "other colours", "one surface", "an object", "a texture"])
def test_another_frame_still_differs(lookmeter, picture):
    assert not matches(lookmeter, picture)
