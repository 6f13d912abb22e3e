"""scripts/three-export.js and the three.js reader against the real thing. Every expected picture is Chromium's."""
import json
import os
import re
import subprocess
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

HERE = Path(__file__).resolve().parent
PROGRAM = Path(os.environ.get("LOOKMETER", HERE.parents[1] / "build/lookmeter")).resolve()
TONE_MAPPINGS = {0: "none", 7: "neutral"}


def scenes_in(kind):
    names = re.findall(r"^  (?:async )?(\w+)\(.*\{$", (HERE / f"{kind}-scenes.js").read_text(), re.MULTILINE)
    assert names
    return names


def render(scene, *flags):
    """The picture, and each `unsupported` or `assumed-tone-mapping` warning."""
    picture = scene.with_suffix(".png")
    done = subprocess.run([PROGRAM, "render", scene, *flags, "-o", picture, "--json"], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    report = json.loads(done.stdout)
    warnings = [warning for warning in report["warnings"] + report["shots"][0]["warnings"]
                if warning["code"] in ("unsupported", "assumed-tone-mapping")]
    return np.asarray(Image.open(picture).convert("RGB"), dtype=int), warnings


def assert_draws_as_canvas(scene, *flags):
    """At most 1% of the content is more than 2 levels off, and mean luma is within 0.25."""
    ours, warnings = render(scene, *flags)
    assert warnings == []
    canvas = np.fromfile(scene.with_suffix(".rgba"), np.uint8).reshape(*ours.shape[:2], 4)[::-1, :, :3].astype(int)
    wrong = np.abs(ours - canvas).max(axis=2) > 2
    sheet = scene.with_suffix(".compared.png")
    Image.fromarray(np.hstack([ours, canvas, wrong[..., None] * [255, 0, 255]]).astype(np.uint8)).save(sheet)
    content = wrong.size - np.unique(canvas @ [65536, 256, 1], return_counts=True)[1].max()
    assert content > 300, "the canvas shows too little to compare"
    assert wrong.sum() <= 0.01 * content, f"see {sheet}: ours, the canvas, the wrong pixels"
    assert abs(((ours - canvas) @ [0.2126, 0.7152, 0.0722]).mean()) <= 0.25


@pytest.mark.parametrize("name", scenes_in("lossy") + scenes_in("portable"))
def test_an_export_renders_as_its_canvas_with_no_flags(captured, name):
    assert_draws_as_canvas(captured / f"{name}.json")


@pytest.mark.parametrize("name", scenes_in("portable"))
def test_to_json_renders_as_three_js_loads_it(captured, name):
    export = json.loads((captured / f"{name}.json").read_text())["lookmeterExport"]
    assert_draws_as_canvas(captured / f"{name}.toJSON.json", "--size", "%dx%d" % tuple(export["size"]), "--shadows",
                           "--samples", "1", "--tone-mapping", TONE_MAPPINGS[export["renderer"]["toneMapping"]])


@pytest.mark.parametrize("name, expected", [
    ("cannotBeSaved", {"onBeforeCompile": '"grass"', "a render target": '"monitor"', "had not loaded": '"poster"',
                       "clipping planes": '"section"', "clearcoat": '"car"', "environment map": '"car"',
                       "onBeforeRender": '"mirror"', "BatchedMesh": '"crowd"', "RectAreaLight": '"window"'}),
    ("effectPass", {"post-processing": "FilmPass"}),
    ("composerNotGiven", {"post-processing": "render target"}),
])
def test_what_is_lost_is_named_once(captured, name, expected):
    messages = [warning["message"] for warning in render(captured / f"{name}.json")[1]]
    assert len(messages) == len(expected), messages
    for feature, subject in expected.items():
        assert sum(feature in message and subject in message for message in messages) == 1, (feature, messages)
    assert "hiddenGrass" not in "".join(messages)
