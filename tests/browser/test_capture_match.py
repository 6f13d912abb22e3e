"""The browser's frame that capture puts in an export, and what it says of the match."""
import base64
import io
import json
import os
import shutil

import numpy as np
import pytest
from canvas import ROOT, render
from capturing import capture, pixels, write_page
from PIL import Image

# After each frame, the app paints a quarter of the canvas white, which its source does not tell of.
UNDECLARED = """renderer.setAnimationLoop(() => {
  renderer.render(scene, camera);
  const gl = renderer.getContext();
  gl.enable(gl.SCISSOR_TEST);
  gl.scissor(0, 0, 32, 24);
  renderer.state.buffers.color.setClear(1, 1, 1, 1);
  gl.clear(gl.COLOR_BUFFER_BIT);
  gl.disable(gl.SCISSOR_TEST);
});"""
PHASES = """window.lookmeter = { source, phases: { plain() {}, painted() { %s },
  hooked() { scene.onAfterRender = () => {}; } } };""" % UNDECLARED


def picture_in(export):
    uri = json.loads(export.read_text())["lookmeterExport"]["picture"]
    return pixels(io.BytesIO(base64.b64decode(uri.removeprefix("data:image/png;base64,"))))


def test_each_recording_and_export_gets_a_line(tmp_path):
    write_page(tmp_path, PHASES)
    out = tmp_path / "out"
    done = capture(tmp_path, "--size", "64x48", "-o", out)
    assert (done.returncode, done.stderr) == (0, "")
    red = 0.2126 * 128
    assert done.stdout.splitlines()[3:] == [
        f"{out}/plain.frame matches the browser: 100% of pixels within 2 levels",
        f"{out}/plain.json matches the browser: 100% of pixels within 2 levels",
        f"{out}/painted.frame matches the browser: 100% of pixels within 2 levels",
        f"{out}/painted.json differs from the browser: 75% of pixels within 2 levels, "
        f"mean luma {red:.1f}, the browser's {0.75 * red + 0.25 * 255:.1f}",
        f"{out}/hooked.frame matches the browser: 100% of pixels within 2 levels",
        f"{out}/hooked.json matches the browser: 100% of pixels within 2 levels. "
        "Not drawn: onAfterRender"]


def test_the_picture_has_the_pixels_of_a_canvas_that_css_stretches_and_that_was_drawn_once(tmp_path):
    write_page(tmp_path, UNDECLARED + """
renderer.domElement.style.cssText = 'width: 100px; height: 30px; margin: 70px';
setTimeout(() => renderer.setAnimationLoop(null), 20);
window.lookmeter = { source };""")
    assert capture(tmp_path, "--size", "64x48", "-o", tmp_path / "out").returncode == 0
    expected = np.full((48, 64, 3), (128, 0, 0))
    expected[24:, :32] = 255
    assert (picture_in(tmp_path / "out/page.json") == expected).all()


def test_the_picture_has_what_is_behind_the_canvas_and_not_what_is_in_front(tmp_path):
    write_page(tmp_path, """
scene.background = null;
renderer.setClearColor('#ff0000', 0.5);
renderer.domElement.style.display = 'block';
document.body.insertAdjacentHTML('beforeend',
  '<div style="position: fixed; inset: 0; z-index: -1; background: linear-gradient(#00f, #0f0)"></div>');
window.lookmeter = { source, phases: { covered() {},
  bare() { document.querySelectorAll('p').forEach((hud) => hud.remove()); } } };""")
    page = tmp_path / "index.html"
    page.write_text(page.read_text().replace("WebGLRenderer()", "WebGLRenderer({ alpha: true })"))
    done = capture(tmp_path, "--size", "64x48", "-o", tmp_path / "out")
    assert done.stdout.count(" matches the browser") == 4 and "Not drawn" not in done.stdout, done.stdout + done.stderr
    shown = pixels(tmp_path / "out/bare.png")
    assert shown[0, 0, 2] > 100 and shown[-1, 0, 1] > 100, "the gradient shows"
    # The page's compositor and a 2D canvas each round to 8 bits.
    assert np.abs(picture_in(tmp_path / "out/covered.json") - shown).max() <= 1


@pytest.mark.parametrize("holder, background", [("document.body", "linear-gradient(to right, #00f, #0f0)"),
                                                ("renderer.domElement", "url(behind.png)")], ids=["gradient", "image"])
def test_an_export_renders_over_the_css_background_of_a_transparent_canvas(tmp_path, holder, background):
    Image.fromarray(np.random.default_rng(1).integers(0, 256, (48, 64, 3), np.uint8)).save(tmp_path / "behind.png")
    write_page(tmp_path, f"""
scene.background = null;
renderer.setClearAlpha(0);
const material = new THREE.MeshBasicMaterial({{ color: 'red', transparent: true, opacity: 0.5 }});
scene.add(new THREE.Mesh(new THREE.PlaneGeometry(), material).translateZ(-2));
document.querySelectorAll('p').forEach((hud) => hud.remove());
renderer.domElement.style.display = 'block';
{holder}.style.background = '{background}';
window.lookmeter = {{ source }};""")
    page = tmp_path / "index.html"
    page.write_text(page.read_text().replace("WebGLRenderer()", "WebGLRenderer({ alpha: true })"))
    done = capture(tmp_path, "--size", "64x48", "-o", tmp_path / "out")
    assert done.returncode == 0, done.stderr
    shown = pixels(tmp_path / "out/page.png")
    assert np.ptp(shown[0, :, 2]) > 200 and shown[24, 32, 0] >= 127, "the background and the mesh both show"
    export = (tmp_path / "out/page.json").rename(tmp_path / "export.json")
    ours, warnings = render(export)
    assert warnings == []
    assert np.abs(ours - shown).max() <= 2


@pytest.mark.parametrize("program, says", [("", "lookmeter is not on the PATH"), ("absent", "was not compared")])
def test_a_copy_of_the_scripts_says_when_it_has_no_program_to_ask(tmp_path, program, says):
    tools = tmp_path / "tools"
    tools.mkdir()
    for name in ("capture.mjs", "three-export.js"):
        shutil.copy(ROOT / "scripts" / name, tools)
    (tmp_path / "node_modules").symlink_to(ROOT / "node_modules")
    write_page(tmp_path, "window.lookmeter = { source };")
    path = os.pathsep.join(folder for folder in os.get_exec_path() if not shutil.which("lookmeter", path=folder))
    done = capture(tmp_path, "--size", "64x48", "-o", tmp_path / "out", script=tools / "capture.mjs",
                   LOOKMETER=program, PATH=path)
    assert done.returncode == 0 and says in done.stderr and "matches" not in done.stdout, done.stderr
    assert (tmp_path / "out/page.json").exists()
