"""Compares lookmeter's picture of a file with the canvas' bytes, which page.js posted beside it."""
import base64
import io
import json
import os
import subprocess
from pathlib import Path

import numpy as np
from PIL import Image

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = Path(os.environ.get("LOOKMETER", ROOT / "build/lookmeter")).resolve()
TONE_MAPPINGS = {0: "none", 1: "linear", 2: "reinhard", 3: "cineon", 4: "aces", 6: "agx", 7: "neutral"}


class PixelsDiffer(AssertionError):
    """Two pictures were compared, and are not within the tolerance."""


def render(scene, *flags):
    """The picture, and each `unsupported` or `assumed-tone-mapping` warning."""
    picture = scene.with_suffix(".png")
    done = subprocess.run([PROGRAM, "render", scene, *flags, "-o", picture, "--json"], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    report = json.loads(done.stdout)
    warnings = [warning for warning in report["warnings"] + report["shots"][0]["warnings"]
                if warning["code"] in ("unsupported", "assumed-tone-mapping")]
    return np.asarray(Image.open(picture).convert("RGB"), dtype=int), warnings


def assert_draws_as_canvas(scene, *flags, least_content=300):
    """At most 1% of the content is more than 2 levels off, and mean luma is within 0.25."""
    ours, warnings = render(scene, *flags)
    assert warnings == [], warnings
    canvas = np.fromfile(scene.with_suffix(".rgba"), np.uint8).reshape(*ours.shape[:2], 4)[::-1, :, :3].astype(int)
    wrong = np.abs(ours - canvas).max(axis=2) > 2
    sheet = scene.with_suffix(".compared.png")
    Image.fromarray(np.hstack([ours, canvas, wrong[..., None] * [255, 0, 255]]).astype(np.uint8)).save(sheet)
    content = wrong.size - np.unique(canvas @ [65536, 256, 1], return_counts=True)[1].max()
    assert content >= least_content, "the canvas shows too little to compare"
    luma = ((ours - canvas) @ [0.2126, 0.7152, 0.0722]).mean()
    if wrong.sum() > 0.01 * content or abs(luma) > 0.25:
        raise PixelsDiffer(f"{wrong.sum()} of {content}, mean luma {luma:+.2f}; "
                           f"see {sheet}: ours, the canvas, the wrong pixels")


def picture_in(export):
    uri = json.loads(export.read_text())["lookmeterExport"]["picture"]
    return np.asarray(Image.open(io.BytesIO(base64.b64decode(uri.partition(",")[2]))).convert("RGB"), dtype=int)


def assert_to_json_draws_as_canvas(export, **options):
    """toJSON does not hold the renderer's settings, so they are taken from the export and given as flags."""
    saved = json.loads(export.read_text())["lookmeterExport"]
    renderer = saved["renderer"]
    assert_draws_as_canvas(export.with_suffix(".toJSON.json"), "--size", "%dx%d" % tuple(saved["size"]),
                           "--shadows" if renderer["shadows"] else "--no-shadows",
                           "--samples", "4" if renderer["antialias"] else "1",
                           "--tone-mapping", TONE_MAPPINGS[renderer["toneMapping"]],
                           "--exposure", str(renderer["toneMappingExposure"]), **options)
