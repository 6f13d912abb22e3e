"""An export is held against the browser's picture that it carries. Here those are three.js's, from golden/parity."""
import base64
import io
import json

import numpy as np
import pytest
from conftest import ROOT
from gate_support import failures, suite
from PIL import Image

TRUE_PICTURE = np.asarray(Image.open(ROOT / "golden/parity/materials.png").convert("RGB"), dtype=int)


def export(lookmeter, picture):
    data = json.loads((ROOT / "golden/parity/materials.json").read_text())
    [camera] = [child for child in data["object"]["children"] if child["type"].endswith("Camera")]
    png = io.BytesIO()
    Image.fromarray(np.clip(picture, 0, 255).astype(np.uint8)).save(png, "PNG")
    data["lookmeterExport"] = {
        "version": 1, "revision": 185, "size": [256, 144], "pixelRatio": 1, "camera": {**camera, "uuid": "view"},
        "renderer": {"toneMapping": 4, "antialias": False},
        "picture": "data:image/png;base64," + base64.b64encode(png.getvalue()).decode()}
    lookmeter.write("export.json", data)


def with_patch(step):
    picture = TRUE_PICTURE.copy()
    picture[:9, :9] += step
    return picture


def test_an_export_that_matches_says_how_well(lookmeter):
    export(lookmeter, TRUE_PICTURE + np.random.default_rng(1).integers(-1, 2, TRUE_PICTURE.shape))
    [shot] = lookmeter.report("render", "export.json", "--no-images")["shots"]
    assert shot["browser"]["matches"] and shot["browser"]["within2Levels"] > 99 and not shot["warnings"]


@pytest.mark.parametrize("picture", [TRUE_PICTURE + 3, with_patch(8), TRUE_PICTURE[::-1], TRUE_PICTURE[1:]],
                         ids=["brighter", "one surface", "upside down", "another size"])
def test_one_that_differs_fails_the_gate_and_blocks_the_update(lookmeter, picture):
    export(lookmeter, picture)
    suite(lookmeter, {"a": {"scene": "export.json"}})
    report = lookmeter.report("check", "suite.json", "--update", status=1)
    assert "differs-from-browser" in failures(report)["a has no forbidden warning"] and report["updates"][0]["blocked"]
    assert report["shots"][0]["browser"]["meanLuma"] == pytest.approx(
        (np.clip(picture, 0, 255) @ [0.2126, 0.7152, 0.0722]).mean())
    suite(lookmeter, {"a": {"scene": "export.json"}}, allow="differs-from-browser")
    lookmeter.run("check", "suite.json", "--update")


@pytest.mark.parametrize("words", [["export.json", "--size", "64x64"], ["export.json", "--exposure", "2"],
                                   ["round.json"]], ids=" ".join)
def test_it_is_the_unchanged_frame_that_is_compared(lookmeter, words):
    lookmeter.scene("round.json", extends="export.json", renderer={"exposure": 3})
    for picture, expected in [(TRUE_PICTURE, []), (with_patch(40), ["differs-from-browser"])]:
        export(lookmeter, picture)
        [shot] = lookmeter.report("render", *words, "--no-images")["shots"]
        assert [warning["code"] for warning in shot["warnings"]] == expected
