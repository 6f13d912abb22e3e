"""Records pages in Chromium and replays them. The expected picture is always the browser's own screenshot."""
import gzip
import json
import struct
import subprocess

import numpy as np
import pytest
from canvas import PROGRAM
from capturing import capture, pixels
from PIL import Image
from recording import HTML, PAGES, bundle, recorder

APPS = ["flat", "neon", "nodes", "old", "pond", "studio"]


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """Each page, bundled and minified as its author would ship it."""
    folder = tmp_path_factory.mktemp("site")
    entries = [PAGES / f"apps/{name}.js" for name in APPS]
    entries += [PAGES / f"recorded/{name}.js" for name in ("raw", "r130", "babylon", "animated", "secrets")]
    bundle(folder, entries)
    Image.fromarray(np.arange(48, dtype=np.uint8).reshape(4, 4, 3) * 5).save(folder / "tile.png")
    return folder


@pytest.fixture(scope="module")
def record(site, tmp_path_factory):
    with recorder(site, tmp_path_factory.mktemp("recordings")) as run:
        yield run


def index_of(recording):
    data = recording.read_bytes()
    stored, = struct.unpack_from("<I", data, 12)
    return json.loads(gzip.decompress(data[20:20 + stored]))


def replay(recording, count):
    """The picture of the moment after so many frames, and the features that are said to be left out."""
    picture = recording.with_suffix(f".ours{count}.png")
    done = subprocess.run([PROGRAM, "render", recording, "--time", f"{0.016 * count:.3f}", "-o", picture, "--json"],
                          capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    report = json.loads(done.stdout)
    warnings = report["warnings"] + report["shots"][0]["warnings"]
    return pixels(picture), [warning["feature"] for warning in warnings if warning["code"] == "unsupported"]


def assert_replays(recording, count=3):
    """Every pixel is within 2 levels of the screenshot."""
    (ours, left_out), browser = replay(recording, count), pixels(f"{recording}.{count}.png")
    assert len(np.unique(browser.reshape(-1, 3), axis=0)) > 50, "the page shows too little to compare"
    wrong = np.abs(ours - browser).max(axis=2) > 2
    sheet = recording.with_suffix(".compared.png")
    Image.fromarray(np.hstack([ours, browser, wrong[..., None] * [255, 0, 255]]).astype(np.uint8)).save(sheet)
    tiles = sorted({y // 16 * (wrong.shape[1] // 16) + x // 16 for y, x in np.argwhere(wrong[::-1])})
    assert (int(wrong.sum()), left_out) == (0, []), f"in tiles {tiles}; see {sheet}: ours, the browser's, the wrong"


@pytest.mark.parametrize("name", [
    "textures.formats", "textures.unpacking", "textures.levels", "textures.volumes", "textures.compressed",
    "textures.pageSources", "textures.video", "drawing.vertices", "drawing.pastTheEnd", "drawing.pointsAndLines",
    "drawing.uniforms", "drawing.shaders", "drawing.state", "drawing.targets", "drawing.refusedCalls",
    "drawing.extensions", "drawing.depthToCanvas",
    "webgl1.textures", "webgl1.drawing", "frames.readPixels", "frames.straightAlpha", "frames.offscreen",
    "frames.restored", "frames.floatCanvas", "frames.srgbCanvas", "textures.stretchedVideo"])
def test_raw_webgl_replays(record, name):
    assert_replays(record(f"raw?{name}"))


@pytest.mark.parametrize("name", ["preserved", "neverCleared", "afterimage", "coveringPasses", "passWithHoles",
                                  "transformFeedback", "resized"])
def test_each_moment_has_what_earlier_frames_left(record, name):
    recording = record(f"raw?frames.{name}", frames=(2, 5, 8))
    for count in (2, 5, 8):
        assert_replays(recording, count)


@pytest.mark.parametrize("page", [*APPS, "r130", "r130?1", "babylon", "babylon?1"])
def test_an_engine_replays(record, page):
    assert_replays(record(page, size=(480, 270)) if page == "flat" else record(page))  # its shapes have fixed places


@pytest.mark.parametrize("page", ["raw?drawing.vertices", "raw?drawing.uniforms", "raw?drawing.extensions",
                                  "raw?webgl1.drawing", "nodes", "babylon", "r130?1"])
def test_shaders_are_recorded_as_the_browser_rewrote_them(record, page):
    """The app's own text often draws the same, so a picture cannot tell. The browser spells out each precision."""
    for program in index_of(record(page))["programs"]:
        assert "void main(){\n" in program["fragment"] and "precision " not in program["fragment"], program["fragment"]


def test_what_cannot_be_replayed_is_named(record):
    recording = record("raw?drawing.unreplayable")
    assert replay(recording, 3)[1] == ["EXT_clip_control with an upper-left origin", "EXT_polygon_offset_clamp"]


@pytest.mark.parametrize("page", ["animated", "raw?frames.coveringPasses", "raw?frames.transformFeedback"])
def test_a_recording_does_not_grow_with_the_frames_before_it(record, page):
    early, late = (record(page, frames=(count,), size=(64, 48)) for count in (2, 600))
    assert late.stat().st_size <= 1.2 * early.stat().st_size
    assert len(index_of(late)["commands"]) <= len(index_of(early)["commands"]) + 2  # a later frame wipes the canvas
    assert_replays(late, 600)


def names_in(recording):
    """For each draw, its pass, its object and its material; and the lights."""
    index = index_of(recording)
    objects = [entry.get("name") or entry.get("label") for entry in index["objects"]]
    draws = {(draw["pass"], objects[draw["object"]], index["materials"][draw["material"]].get("name"))
             for draw in index["commands"] if draw["op"] == "draw"}
    return draws, {objects[light["object"]] for view in index["views"] for light in view["lights"]}


def test_draws_have_the_names_that_three_js_gives(record):
    draws, lights = names_in(record("neon"))
    assert {name for stage, name, _ in draws if stage == "main"} == {"floor", "wall", "sign", "crate"}
    assert {stage for stage, _, _ in draws} == {"main", "bloom", "output"}
    assert lights == {"moon", "streetLamp"}
    for page in ("nodes", "old", "r130"):
        assert ("main", "knot") in {draw[:2] for draw in names_in(record(page))[0]}, page


def test_draws_have_the_names_that_babylon_js_gives(record):
    draws, _ = names_in(record("babylon"))
    assert ("main", "crate", "paint") in draws
    assert {"shadow", "bloom"} <= {stage for stage, _, _ in draws}


@pytest.fixture(scope="module")
def two_captures(site, tmp_path_factory):
    folders = [tmp_path_factory.mktemp("capture") for _ in range(2)]
    for folder in folders:
        done = capture(site / "secrets.html", "--size", "96x64", "-o", folder)
        assert done.returncode == 0 and "page.frame matches the browser" in done.stdout + done.stderr, done.stderr
    return [folder / "page.frame" for folder in folders]


def test_a_browser_that_rewrites_no_glsl_has_the_apps_own_shaders_recorded(site, tmp_path):
    """SwiftShader is another rasteriser, so lookmeter's own limit for two of those decides."""
    (site / "first.html").write_text(HTML % "r130" + "<script>history.replaceState(null, '', '?1')</script>")
    done = capture(site / "first.html", "--size", "128x80", "--driver", "swiftshader", "--unmasked", "-o", tmp_path)
    assert "page.frame matches the browser" in done.stdout + done.stderr, done.stdout + done.stderr
    shaders = [program["fragment"] for program in index_of(tmp_path / "page.frame")["programs"]]
    assert any("#extension GL_EXT_shader_texture_lod" in text for text in shaders)
    assert not any("//" in text for text in shaders)


def test_two_captures_give_the_same_bytes(two_captures):
    assert two_captures[0].read_bytes() == two_captures[1].read_bytes()


def test_a_recording_holds_no_secrets_or_local_paths(two_captures, site):
    content = gzip.decompress(two_captures[0].read_bytes()[20:])  # the index and every blob
    assert all(name in content for name in (b"crate.glb", b"ball.glb", b"wood.mtl"))
    assert [word for word in (b"SECRET", b"://", b"/home", bytes(site)) if word in content] == []
