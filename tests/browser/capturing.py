"""A small three.js page, and running scripts/capture.mjs on it as a user does."""
import json
import os
import re
import shutil
import subprocess

import numpy as np
from canvas import PROGRAM, ROOT
from PIL import Image

# Shows what the page sees in the names of its objects, which the export keeps.
PAGE = """<!doctype html><meta charset="utf-8"><body style="margin: 0">
<p style="position: fixed; margin: 0; top: 0; width: 40px; height: 20px; background: #00f; color: #fff">HUD</p>
<p id="map" style="position: fixed; margin: 0; top: 30px; width: 40px; height: 10px; background: #0f0"></p>
<script type="module">
import * as THREE from './three.module.js';
const renderer = new THREE.WebGLRenderer(), scene = new THREE.Scene(), camera = new THREE.PerspectiveCamera();
renderer.setPixelRatio(devicePixelRatio);
renderer.setSize(innerWidth, innerHeight);
document.body.append(renderer.domElement);
scene.background = new THREE.Color('#800000');
const seen = { random: Math.random(), uuid: crypto.randomUUID(), date: new Date().toISOString(), frames: 0 };
renderer.setAnimationLoop((now) => {
  scene.name = JSON.stringify(Object.assign(seen, { now, frames: seen.frames + 1 }));
  renderer.render(scene, camera);
});
const source = () => ({ renderer, scene, camera });
%s
</script>"""


def without_progress(done):
    """A slow machine gets lines of it that a quick one does not."""
    done.stderr = re.sub(r"(?m)^capture, \d+ s: .*\n", "", done.stderr)
    return done


def capture(page, *flags, script=ROOT / "scripts/capture.mjs", **variables):
    return without_progress(subprocess.run(["node", script, page, *flags], capture_output=True, text=True,
                                           env={**os.environ, "LOOKMETER": str(PROGRAM), **variables}))


def pixels(path):
    return np.asarray(Image.open(path).convert("RGB"), dtype=int)


def write_page(folder, script):
    for name in ("three.module.js", "three.core.js"):
        shutil.copy(ROOT / "node_modules/three/build" / name, folder)
    (folder / "index.html").write_text(PAGE % script)


def seen_in(export):
    return json.loads(json.loads(export.read_text())["object"]["name"])
