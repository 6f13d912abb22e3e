"""`lookmeter capture` waits for what a page loads, with no word from the page."""
import base64
import io
import shutil
import struct

import pytest
from canvas import ROOT
from PIL import Image
from project import GREEN, Project

# A 4 by 2 rectangle, from libdraco's encoder.
DRACO = base64.b64decode(
    "RFJBQ08CAgEBAAAABAIBAgAAAR//ARH/AREC/wAAAAAAAQAJAwAAAgECAgMAAQEBAQEADwMBIAEQKwEQAwAUkAgA/n8AQAAAAAAA"
    "/z8AAAAAAAAAAAAAAAAAAAAAgEAOAQEBAQFnWTVVBf+PVQUEu8iNgAAAAAD/AAAA")
# It draws on demand, and has a picture before anything has loaded.
STAGE = """
import * as THREE from 'three';
const renderer = new THREE.WebGLRenderer(), scene = new THREE.Scene();
const camera = new THREE.OrthographicCamera(-1, 1, 1, -1, -1, 1), draw = () => renderer.render(scene, camera);
renderer.setSize(innerWidth, innerHeight);
document.body.append(renderer.domElement);
function add(geometry, material, x, y) {
  scene.add(new THREE.Mesh(geometry, new THREE.MeshBasicMaterial(material)).translateX(x).translateY(y));
  requestAnimationFrame(draw);
}
add(new THREE.PlaneGeometry(0.1, 0.1), {}, 0, 0.95);
"""


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path)


def test_it_waits_for_timeouts_files_and_workers_under_a_base_path_and_repeats(project):
    (project.site / "color.json").write_text("[0, 1, 0]")
    script = """
const gl = add('a');
paint(gl, 1, 0, 0);
(async () => { for (;;) await pause(100); })();
await pause(400);
const color = await (await fetch('/my/game/color.json')).json();
const worker = new Worker(URL.createObjectURL(new Blob(['onmessage = ({ data }) => postMessage(data)'])));
worker.onmessage = ({ data }) => setTimeout(() => requestAnimationFrame(() => paint(gl, ...data)), 300);
worker.postMessage(color);"""
    project.write(script, address="/my/game/main.js")
    assert project.capture().stderr == ""
    first = project.files()
    assert project.shown() == GREEN and project.replayed()[-1, -1].tolist() == GREEN

    (project.out / "page.json").write_text("from an earlier build")
    project.write(script)  # now nothing in the HTML tells of the base
    project.capture("--base", "my/game")
    assert project.files() == first


def test_it_waits_for_draco_an_image_and_a_font_that_load_one_after_another(project):
    shutil.copytree(ROOT / "node_modules/three/examples/jsm/libs/draco/gltf", project.site / "draco")
    shutil.copy("/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf", project.site / "font.ttf")
    (project.site / "shape.drc").write_bytes(DRACO)
    Image.new("RGB", (2, 2), "#00f").save(project.site / "blue.png")
    project.bundle(STAGE + """
import { DRACOLoader } from 'three/addons/loaders/DRACOLoader.js';
const shape = await new DRACOLoader().setDecoderPath('draco/').loadAsync('shape.drc');
add(shape.center().scale(0.1, 0.2, 1), { color: '#f00', side: THREE.DoubleSide }, -0.5, 0);
await new Promise(requestAnimationFrame);
add(new THREE.PlaneGeometry(0.4, 0.4), { map: await new THREE.TextureLoader().loadAsync('blue.png') }, 0, 0);
await new Promise(requestAnimationFrame);
document.fonts.onloadingdone = () => add(new THREE.PlaneGeometry(0.4, 0.4), { color: '#0f0' }, 0.5, 0);
document.body.insertAdjacentHTML('beforeend', '<p style="font-family: own">Text</p>');""",
                   "<style>@font-face { font-family: own; src: url(font.ttf) }</style>")
    assert project.capture("--time", "0.05").stderr == ""
    assert project.replayed()[24, [16, 32, 48]].tolist() == [[255, 0, 0], [0, 0, 255], GREEN]


def webm(greys, milliseconds):
    """A video with a flat frame of each grey. A lossy WebP holds a key frame of VP8."""
    def element(tag, *parts):
        body = b"".join(part if isinstance(part, bytes) else part.to_bytes(4, "big") for part in parts)
        return bytes.fromhex(tag) + (len(body) | 1 << 56).to_bytes(8, "big") + body

    def cluster(index, grey):
        file = io.BytesIO()
        Image.new("RGB", (16, 16), (grey,) * 3).save(file, "WEBP", quality=100)
        block = element("a3", b"\x81\0\0\x80", file.getvalue()[20:])
        return element("1f43b675", element("e7", index * milliseconds), block)

    duration = struct.pack(">d", len(greys) * milliseconds)
    info = element("1549a966", element("2ad7b1", 1000000), element("4489", duration))
    track = element("ae", element("d7", 1), element("73c5", 1), element("83", 1), element("86", b"V_VP8"),
                    element("23e383", milliseconds * 1000000), element("e0", element("b0", 16), element("ba", 16)))
    return element("1a45dfa3", element("4282", b"webm")) + element(
        "18538067", info, element("1654ae6b", track), *(cluster(*frame) for frame in enumerate(greys)))


def test_an_export_has_the_frame_of_a_video_that_the_page_showed(project):
    (project.site / "film.webm").write_bytes(webm(range(20, 250, 10), 16))
    project.bundle(STAGE + """
const video = Object.assign(document.createElement('video'), { src: 'film.webm', muted: true });
await video.play();
add(new THREE.PlaneGeometry(), { map: Object.assign(new THREE.VideoTexture(video), { colorSpace: 'srgb' }) }, 0, 0);
renderer.setAnimationLoop(draw);""")
    assert "page.json matches the browser" in project.capture("--time", "0.1").stdout


def test_a_video_plays_by_the_clock_of_the_page(project):
    (project.site / "film.webm").write_bytes(webm([40, 120, 200, 255], 200))
    project.bundle(STAGE + """
const video = Object.assign(document.createElement('video'), { src: 'film.webm', muted: true, loop: true });
video.playbackRate = 2;
await video.play();
add(new THREE.PlaneGeometry(), { map: Object.assign(new THREE.VideoTexture(video), { colorSpace: 'srgb' }) }, 0, 0);
renderer.setAnimationLoop(draw);""")
    assert project.capture("--time", "0.05..0.35:0.1").stderr == ""
    # At twice the speed, each moment is in the middle of the next frame of the video. A loop has no time for its last.
    shown = [project.replayed("--time", time)[24, 32, 1] for time in ("0.05", "0.15", "0.25", "0.35")]
    assert shown == pytest.approx([40, 120, 200, 40], abs=3), "within the rounding of YUV"
    first = project.files()
    project.capture("--time", "0.05..0.35:0.1")
    assert project.files() == first
