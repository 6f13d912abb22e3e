"""Runs release-page.js under one release of three.js, and compares exports with Chromium's screenshots of them."""
import json
import subprocess

import numpy as np
from canvas import PROGRAM, ROOT, PixelsDiffer
from PIL import Image


def capture(folder, revision, names):
    """Writes NAME.json, NAME.toJSON.json and NAME.page.png for each case or seed."""
    done = subprocess.run(["node", ROOT / "tests/browser/run-release.mjs", str(revision), folder, *map(str, names)],
                          capture_output=True, text=True, cwd=ROOT)
    assert done.returncode == 0, done.stderr
    return folder


def screenshot(folder, name):
    return np.asarray(Image.open(folder / f"{name}.page.png").convert("RGB"), dtype=int)


def draw(scene, *flags):
    """The picture, and the evidence of the warnings that speak of the file, by their code."""
    picture = scene.with_suffix(".png")
    done = subprocess.run([PROGRAM, "render", scene, *flags, "-o", picture, "--json"], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    report, evidence = json.loads(done.stdout), {}
    for warning in report["warnings"] + report["shots"][0]["warnings"]:
        if warning["code"] in ("unsupported", "assumed-renderer", "blend-needs-premultiplied"):
            evidence.setdefault(warning["code"], []).append(warning["evidence"])
    return np.asarray(Image.open(picture).convert("RGB"), dtype=int), evidence


def assert_matches(ours, theirs, note=""):
    """At most 1% of the content is more than 2 levels off, and mean luma is within 0.25."""
    wrong = (np.abs(ours - theirs).max(axis=2) > 2).sum()
    content = theirs[..., 0].size - np.unique(theirs @ [65536, 256, 1], return_counts=True)[1].max()
    luma = [round((picture @ [0.2126, 0.7152, 0.0722]).mean(), 2) for picture in (theirs, ours)]
    print(f"{note}: luma {luma[0]} -> {luma[1]}, {wrong} of {content} off")
    if wrong > 0.01 * content or abs(luma[0] - luma[1]) > 0.25:
        raise PixelsDiffer(f"{note}: {wrong} of {content}, luma {luma}")
