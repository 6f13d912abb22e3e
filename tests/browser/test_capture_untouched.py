"""`lookmeter capture` on pages that know nothing of lookmeter."""
import json
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from capturing import pixels, seen_in, write_page
from project import BLUE, GREEN, PAINT, RED, Project


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path)


def test_the_scene_camera_and_composer_of_a_bundled_app_are_found(project):
    project.bundle("""
import * as THREE from 'three';
import { EffectComposer } from 'three/addons/postprocessing/EffectComposer.js';
import { OutputPass } from 'three/addons/postprocessing/OutputPass.js';
import { RenderPass } from 'three/addons/postprocessing/RenderPass.js';
const renderer = new THREE.WebGLRenderer(), scene = new THREE.Scene(), camera = new THREE.PerspectiveCamera(50, 4 / 3);
renderer.setSize(innerWidth, innerHeight);
document.body.append(renderer.domElement);
scene.name = 'main';
scene.add(new THREE.Mesh(new THREE.BoxGeometry(), new THREE.MeshBasicMaterial({ color: '#c06030' })));
camera.position.z = 3;
const composer = new EffectComposer(renderer);
composer.addPass(new RenderPass(scene, camera));
composer.addPass(new OutputPass());
composer.render();
renderer.setRenderTarget(new THREE.WebGLRenderTarget(8, 8));
renderer.render(new THREE.Scene().add(new THREE.Group(), new THREE.Group()), new THREE.PerspectiveCamera());""")
    done = project.capture("--pixel-ratio", "1.5")
    assert done.stderr == "" and done.stdout.count(" matches the browser") == 2, done.stdout
    export = json.loads((project.out / "page.json").read_text())
    assert (export["object"]["name"], export["lookmeterExport"]["renderer"]["pipeline"]) == ("main", "composer")

    # The app ignores the pixel ratio, so only its screenshot has one.
    project.run("init", "captures")
    suite = (project.folder / "golden/captures.json").read_text()
    assert '"../captures/page.frame" }' in suite and '"../captures/page.png", "pixelRatio": 1.5 }' in suite
    assert list(project.shots()) == ["page", "page_screenshot"]

    (project.out / "page.frame").unlink()
    for file in (project.folder / "golden").glob("*.json"):
        file.unlink()
    project.run("init", "captures")
    assert '"../captures/page.json"' in (project.folder / "golden/captures.json").read_text()


def test_an_export_that_nobody_asked_for_is_no_fault_when_it_differs_or_is_huge(project):
    project.bundle("""
import * as THREE from 'three';
const renderer = new THREE.WebGLRenderer(), scene = new THREE.Scene(), material = new THREE.MeshBasicMaterial();
renderer.setSize(innerWidth, innerHeight);
document.body.append(renderer.domElement);
material.onBeforeCompile = (shader) => {
  shader.fragmentShader = shader.fragmentShader.replace('#include <dithering_fragment>', 'gl_FragColor.g = 0.0;');
};
scene.add(new THREE.Mesh(new THREE.BoxGeometry(), material).translateZ(-2));
if (location.search) scene.add(Object.assign(new THREE.InstancedMesh(undefined, material, 6e5), { visible: false }));
renderer.render(scene, new THREE.PerspectiveCamera());""")
    done = project.capture()
    assert done.stderr == "" and "page.frame matches the browser" in done.stdout and "differs" not in done.stdout
    assert "page.json is only an approximation, so use the recording" in done.stdout

    # Each instance has a matrix of 16.
    assert "no export, since the scene's geometry has 10 million numbers" in project.capture(page="site?huge").stderr
    assert "page.frame" in project.files() and "page.json" not in project.files()


def test_a_second_render_over_the_first_is_named_in_the_export(project):
    project.bundle("""
import * as THREE from 'three';
const renderer = new THREE.WebGLRenderer(), camera = new THREE.PerspectiveCamera();
renderer.setSize(innerWidth, innerHeight);
document.body.append(renderer.domElement);
const boxAt = (x) => new THREE.Scene().add(new THREE.Mesh(new THREE.BoxGeometry()).translateX(x).translateZ(-5));
renderer.render(boxAt(-1), camera);
renderer.autoClear = false;
renderer.render(boxAt(1), camera);
renderer.autoClear = true;""")
    project.capture()
    export = json.loads((project.out / "page.json").read_text())["lookmeterExport"]
    assert export["unsupported"] == ["what other passes draw (autoClear is off)"]


def test_a_hook_that_comes_late_is_still_used(project):
    write_page(project.site, "setTimeout(() => (window.lookmeter = { source, phases: { late() {} } }), 3500);"
               "scene.add(new THREE.Mesh(new THREE.BoxGeometry(0.2, 0.2).translate(0, 0, -2)));")
    project.capture()
    # Spells of 1, 2, 4 and so on pass 3.5 s at 255 frames, and six follow.
    assert seen_in(project.out / "late.json")["frames"] == 261 and "page.png" not in project.files()


def test_clicks_keys_a_choice_of_canvas_and_several_moments(project):
    project.write("""
paint(add('large', 64, 30), 0, 0, 1);
await pause(200);
const button = Object.assign(document.body.appendChild(document.createElement('button')), { textContent: 'Play' });
await new Promise((resolve) => (button.onclick = resolve));
button.remove();
// As a game does, it looks at its input once in each frame.
const down = new Set();
onpointerdown = onkeydown = ({ key, x, y }) => down.add(key ?? `${x},${y}`);
onpointerup = onkeyup = () => down.clear();
for (const input of ['Enter', '5,7']) while (!down.has(input)) await new Promise(requestAnimationFrame);
const gl = add('small', 64, 18, (canvas) => canvas.transferControlToOffscreen());
let frames = 0;
(function draw() {
  paint(gl, 10 * frames++ / 255, 0, 0);
  requestAnimationFrame(draw);
})();""")
    done = project.capture("--click", "text=Play", "--key", "Enter", "--click", "5,7", "--canvas", "#small",
                           "--time", "0.1..0.3:0.1")
    assert done.stderr == "" and "matches the browser: 100% of pixels within 2 levels at the worst of 3" in done.stdout
    # 6, 12 and 18 frames of 16 ms. The screenshots show the last.
    assert [project.replayed("--time", time)[-1, -1, 0] for time in ("0.1", "0.2", "0.3")] == [60, 120, 180]
    assert pixels(project.out / "page.png")[-1, -1].tolist() == [180, 0, 0]
    project.run("init", "captures")
    assert list(project.shots()) == ["page/0.1", "page/0.2", "page/0.3", "page_screenshot"]


def test_a_click_that_cannot_be_made_says_why(project):
    project.write("", '<button>Play</button><div id="veil" style="position: fixed; inset: 0"></div>')
    said = project.capture("--click", "text=Play", "--timeout", "4", status=2).stderr
    assert '--click: "text=Play" (it is under div#veil) could not be clicked within' in said


def test_a_canvas_that_a_worker_draws_is_recorded(project):
    (project.site / "worker.js").write_text(PAINT + """
onmessage = ({ data }) => {
  const gl = data.getContext('webgl2'), program = gl.createProgram();
  for (const [kind, body] of [[gl.VERTEX_SHADER, 'gl_Position = vec4(0, 0, 0, 1); gl_PointSize = 8.;'],
                              [gl.FRAGMENT_SHADER, 'gl_FragColor = vec4(0, 1, 0, 1);']]) {
    const shader = gl.createShader(kind);
    gl.shaderSource(shader, `void main() { ${body} }`);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  gl.useProgram(program);
  const draw = (frames) => {
    paint(gl, 10 * frames / 255, 0, 0);
    gl.disable(gl.SCISSOR_TEST);
    gl.drawArrays(gl.POINTS, 0, 1);
    requestAnimationFrame(() => draw(frames + 1));
  };
  draw(0);
};""")
    project.write("""
const canvas = document.querySelector('canvas').transferControlToOffscreen();
new Worker('worker.js', { type: 'module' }).postMessage(canvas, [canvas]);""",
                  '<canvas width="64" height="48" style="display: block"></canvas>')
    done = project.capture("--time", "0.1..0.2:0.1")
    assert done.stderr == "" and "matches the browser: 100% of pixels within 2 levels at the worst of 2" in done.stdout
    assert [project.replayed("--time", time)[-1, -1, 0] for time in ("0.1", "0.2")] == [60, 120]
    assert project.shown() == [120, 0, 0] and project.replayed()[24, 32].tolist() == GREEN


def test_other_hosts_are_blocked_mapped_or_allowed(project):
    asked = []

    class Handler(SimpleHTTPRequestHandler):
        def do_GET(self):
            if self.path in ("/", "/main.js", "/favicon.ico"):
                self.directory = str(project.site)
                return super().do_GET()
            asked.append(self.path)
            self.send_response(302 if self.path == "/moved" else 204)
            self.send_header("Location", f"http://127.0.0.2:{other.server_port}/redirected")
            self.end_headers()

        def log_message(self, *_):
            pass

    (project.folder / "vendor").mkdir()
    (project.folder / "vendor/color.json").write_text("[0, 0, 1]")
    # Only 127.0.0.1 counts as this machine, so its neighbour can stand for another host.
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as own, ThreadingHTTPServer(("127.0.0.2", 0), Handler) as other:
        for server in own, other:
            threading.Thread(target=server.serve_forever, daemon=True).start()
        project.write(f"""
paint(add('small', 8, 8), 1, 0, 0);
for (const url of ['127.0.0.1:{own.server_port}/moved', '127.0.0.2:{other.server_port}/count?key=secret']) {{
  await fetch(`http://${{url}}`, {{ mode: 'no-cors' }}).catch(() => {{}});
}}
paint(add('large', 64, 40), ...await (await fetch('https://cdn.invalid/v1/color.json')).json());""")
        page = f"http://127.0.0.1:{own.server_port}/"
        said = project.capture("--map", "https://cdn.invalid/v1/=vendor", page=page).stderr
        assert asked == ["/moved"] and project.shown() == BLUE
        assert f"blocked http://127.0.0.2:{other.server_port}/count and 1 more" in said and "secret" not in said
        assert "the largest was captured: 2 (#large, 64x40)" in said

        said = project.capture("--allow-host", "127.0.0.2", page=page, status=2).stderr
        assert asked[1:] == ["/moved", "/redirected", "/count?key=secret"]
        assert "blocked https://cdn.invalid/v1/color.json" in said and "Failed to fetch" in said

        # A page that is written for the hook may reach any host, unless it is told otherwise.
        project.write(f"""
paint(add('a'), ...await fetch('http://127.0.0.2:{other.server_port}/hooked', {{ mode: 'no-cors' }})
  .then(() => [0, 1, 0], () => [1, 0, 0]));
window.lookmeter = {{ phases: {{ page() {{}} }} }};""")
        assert project.capture(page=page).stderr == "" and project.shown() == GREEN
        assert "blocked" in project.capture("--allow-host", "none", page=page).stderr and project.shown() == RED
        for server in own, other:
            server.shutdown()


@pytest.mark.parametrize("script, cause", [
    ("const gl = add('a'); gl.clearColor(0, 0, 1, 1); gl.clear(gl.COLOR_BUFFER_BIT);", "the canvas is blank"),
    ("const gl = add('a'); paint(gl, 1, 0, 0); gl.getExtension('WEBGL_lose_context').loseContext();", "was lost"),
])
def test_a_canvas_with_no_picture_fails(project, script, cause):
    project.write(script)
    assert cause in project.capture(status=2).stderr
    assert not project.out.exists()


def test_a_webgpu_canvas_gets_its_screenshots(project):
    project.write("""
const device = await (await navigator.gpu.requestAdapter()).requestDevice();
const context = document.body.appendChild(document.createElement('canvas')).getContext('webgpu');
const format = navigator.gpu.getPreferredCanvasFormat();
context.configure({ device, format });
const module = device.createShaderModule({ code: `
  @vertex fn corner(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
    return vec4f(f32(i & 1), f32(i >> 1), 0, 1);
  }
  @fragment fn white() -> @location(0) vec4f { return vec4f(1); }` });
const encoder = device.createCommandEncoder();
const pass = encoder.beginRenderPass({ colorAttachments: [
  { view: context.getCurrentTexture().createView(), loadOp: 'clear', storeOp: 'store', clearValue: [1, 0, 0, 1] }] });
pass.setPipeline(
  device.createRenderPipeline({ layout: 'auto', vertex: { module }, fragment: { module, targets: [{ format }] } }));
pass.draw(3);
pass.end();
device.queue.submit([encoder.finish()]);""")
    assert "there is no recording: the canvas is drawn with WebGPU" in project.capture().stderr
    assert sorted(project.files()) == ["page.nohud.png", "page.notext.png", "page.png"] and project.shown() == RED


@pytest.mark.parametrize("flags, cause", [
    (["--time", "0..1"], "has no step"),
    (["--time", "1..0:1"], "FROM at most TO"),
    (["--time", "0..0.02:0.01"], "not a later frame"),
    (["--time", "0..100:0.1"], "the most is 256"),
    (["--map", "cdn.invalid=site"], "is not of the form"),
    (["--map", "https://cdn.invalid/=gone"], "there is no gone"),
    (["--allow-host", "https://cdn.invalid/"], "is not a name"),
    (["--base", "https://cdn.invalid/"], "is not a path"),
    (["--root", "elsewhere"], "is not a folder that holds"),
])
def test_bad_usage(project, flags, cause):
    project.write("")
    assert cause in project.capture(*flags, status=2).stderr
