"""Input past a limit is refused before it is paid for: each case runs in too little memory and time to attempt it."""
import io
import os
import random
import re
import resource
import struct
import zlib

import pytest
from gate_support import suite
from PIL import Image
from processes import within
from test_gltf import DRACO, draco_model

BOX = {"type": "mesh", "geometry": {"type": "box"}}
# Each calls the one before twice, so that f12 takes tens of thousands of operations.
DOUBLING = {"f0(x)": "=sin(x)", **{f"f{i}(x)": f"=f{i - 1}(x) + f{i - 1}(x + 1)" for i in range(1, 13)}}


def refusal(lookmeter, *arguments, megabytes=256):
    def confine():
        resource.setrlimit(resource.RLIMIT_CPU, (20, 20))
        if within(megabytes):
            within(megabytes)()

    said = lookmeter.run(*arguments, status=2, preexec_fn=confine).stderr
    assert "hint:" in said and not (lookmeter.folder / "out").exists()
    return said


def test_the_manual_states_every_limit(root):
    header = re.sub(r"/\*.*?\*/", "", (root / "src/core/base/limits.h").read_text(), flags=re.S)
    limits = {}
    for name, value in re.findall(r"(LM_MAX_\w+) = ([^,]+),", header):
        limits[name] = eval(value, {}, limits)
    rows = re.findall(r"^\|[^|]+\| ([\d,]+) \| `(\w+)` \|$", (root / "docs/limits.md").read_text(), flags=re.M)
    assert len(limits) == header.count("=")
    assert {"LM_MAX_" + name: int(value.replace(",", "")) for value, name in rows} == limits


def claiming(kind):
    """A small picture whose header claims 100,000 pixels a side, or the most that its format can."""
    saved = io.BytesIO()
    Image.new("RGB", (8, 8)).save(saved, kind, lossless=True)
    data = bytearray(saved.getvalue())
    if kind == "png":
        data[16:24] = struct.pack(">II", 100000, 100000)
        data[29:33] = struct.pack(">I", zlib.crc32(data[12:29]))
    elif kind == "jpeg":
        frame = data.index(b"\xff\xc0")
        data[frame + 5:frame + 9] = struct.pack(">HH", 65500, 65500)
    else:
        data[21:25] = struct.pack("<I", (1 << 28) - 1)
    return bytes(data)


@pytest.mark.parametrize("kind", ["png", "jpeg", "webp"])
def test_a_picture_that_claims_too_many_pixels(lookmeter, kind):
    name = lookmeter.write(f"vast.{kind}", claiming(kind)).name
    lookmeter.scene(objects=[{**BOX, "material": {"map": name}}])
    for command in ["measure", name], ["diff", name, name], ["render", "scene.json"], [
            "check", suite(lookmeter, {"live": {"image": name}})]:
        said = refusal(lookmeter, *command)
        assert name in said and "limit" in said


def shaped(kind, **keys):
    return {"objects": [{"type": "mesh", "geometry": {"type": kind, **keys}}]}


def lit(lights):
    return {"renderer": {"shadows": True}, "objects": [{**BOX, "receiveShadow": True}, {"castShadow": True, **lights}]}


def gradient(side, level=0):
    return {"type": "radial", "size": side, "stops": [[0, [level, 0, 0]], [1, "white"]]}


SCENES = {
    "instances": ({"objects": [{**BOX, "instances": {"count": 1e12}}]}, "2000000"),
    "instances of instances": ({"objects": [
        {"type": "group", "instances": {"count": 1e5},
         "children": [{**BOX, "instances": {"count": 1e6}}]}]},
        "2000000"),
    "repeated objects": ({"objects": [{"type": "sprite", "instances": {"count": 1e6}}]}, "500000"),
    "triangles": ({"cameras": {"main": {}}, "objects": [{
        "type": "mesh", "geometry": {"type": "sphere", "widthSegments": 500, "heightSegments": 500},
        "instances": {"count": 1e5}}]}, "triangles"),
    "cost times instances": ({"functions": DOUBLING, "objects": [
        {**BOX, "instances": {"count": 1e6, "scale": "=f12(index)"}}]}, "operations"),
    "cost times copies": ({"functions": DOUBLING, "objects": [
        {"type": "sprite", "instances": {"count": 1e5}, "material": {"opacity": "=f12(index)"}}]}, "operations"),
    "cost times vertices": ({"functions": DOUBLING, **shaped("buffer", count=1e6, position="=vec3(f12(index))")},
                            "operations"),
    "cost times a surface": ({"functions": DOUBLING, **shaped(
        "parametric", slices=5000, stacks=5000, params={"y": "=f12(u)"}, position="=vec3(u, y, v)")}, "operations"),
    "one expression": ({"functions": {**DOUBLING, "g(x)": "=" + " + ".join(["f12(x)"] * 9)}}, "100000"),
    "a size": ({"size": [100000, 100000]}, "16384"),
    "a pixel ratio": ({"size": [4000, 4000], "pixelRatio": 4}, "limit"),
    "a gradient": ({"background": gradient(100000)}, "4096"),
    "gradients": ({"materials": {f"m{i}": {"map": gradient(4096, i / 65)} for i in range(65)}}, "texels"),
    "a shadow map": (lit({"type": "spotLight", "shadow": {"mapSize": 100000}}), "8192"),
    "shadow maps": (lit({"type": "pointLight", "shadow": {"mapSize": 8192}, "instances": {"count": 2}}), "texels"),
    "shadows": (lit({"type": "spotLight", "instances": {"count": 17}}), "limit is 16"),
    "probes": ({"probes": {f"p{i}": {"type": "ring"} for i in range(10001)}}, "10000"),
    "overlays": ({"overlays": [{"type": "rect", "rect": [0, 0, 1, 1]}] * 1001}, "1000"),
    "an outline": (shaped("shape", curveSegments=1e6, curves=[{"type": "EllipseCurve"}]), "250000"),
    **{kind: (shaped(kind, **dict.fromkeys(counts.split(), 1e6)), "30000000") for kind, counts in {
        "box": "widthSegments heightSegments", "plane": "widthSegments heightSegments", "icosahedron": "detail",
        "sphere": "widthSegments heightSegments", "cylinder": "radialSegments heightSegments",
        "cone": "radialSegments heightSegments", "capsule": "capSegments radialSegments",
        "ring": "thetaSegments phiSegments", "torus": "radialSegments tubularSegments",
        "torusKnot": "radialSegments tubularSegments", "tube": "radialSegments tubularSegments",
        "parametric": "slices stacks"}.items()},
    "circle": (shaped("circle", segments=1e12), "30000000"),
    "lathe": (shaped("lathe", segments=2e7), "30000000"),
    "extrude": (shaped("extrude", steps=2e7), "30000000"),
}


@pytest.mark.parametrize("name", SCENES)
def test_a_scene_past_a_limit(lookmeter, name):
    keys, said = SCENES[name]
    assert said in refusal(lookmeter, "render", lookmeter.scene(**keys), megabytes=512)


def test_a_scribble_is_not_filled(lookmeter):
    chance = random.Random(1)
    points = [[chance.randrange(10000), chance.randrange(10000)] for _ in range(50000)]
    assert "tangled" in refusal(lookmeter, "render", lookmeter.scene(**shaped("shape", points=points)))


@pytest.mark.parametrize("method, counts", [(0, b"\x02\xff\xff\xff\xff\x03"), (1, b"\x00\x04\xff\xff\xff\xff\x03")],
                         ids=["sequential", "edgebreaker"])
def test_draco_data_that_claims_too_much(lookmeter, method, counts):
    """The varint is 2³⁰ − 1: of points in the first, and of faces in the second."""
    data = DRACO[:8] + bytes([method, 0, 0]) + counts + DRACO[14:]
    assert "1073741823" in refusal(lookmeter, "render", lookmeter.write("vast.glb", draco_model(data).glb()))


def model(name):
    return {"type": "model", "file": name}


@pytest.mark.parametrize("keys", [{"extends": "scene.json"}, {"objects": [model("./scene.json")]},
                                  {"extends": "link.json"}, {"objects": [model("other.json")]}])
def test_a_scene_that_includes_itself(lookmeter, keys):
    (lookmeter.folder / "link.json").symlink_to("scene.json")
    lookmeter.scene("other.json", extends="scene.json")
    assert "includes itself" in refusal(lookmeter, "render", lookmeter.scene(**keys))


@pytest.mark.parametrize("files, each, said", [(12, 10, "500000"), (40, 1, "32 deep")])
def test_models_inside_models(lookmeter, files, each, said):
    for i in range(files):
        lookmeter.scene(f"{i}.json", objects=[model(f"{i + 1}.json")] * each)
    lookmeter.scene(f"{files}.json", objects=[BOX])
    assert said in refusal(lookmeter, "render", "0.json", megabytes=1024)


def test_json_nested_too_deeply(lookmeter):
    assert "512" in refusal(lookmeter, "render", lookmeter.write("deep.json", "[" * 1000000))


def test_a_file_that_is_too_large(lookmeter):
    os.truncate(lookmeter.write("vast", b""), 1 << 31)
    for command in "render", "measure", "check":
        assert "1024 MiB" in refusal(lookmeter, command, "vast")


@pytest.mark.parametrize("name", ["/dev/zero", "fifo"])
def test_a_device_or_a_pipe_named_in_a_file(lookmeter, name):
    os.mkfifo(lookmeter.folder / "fifo")
    for keys in [{"background": {"file": name}}, {"extends": name}, {"looks": name}, {"objects": [model(name)]},
                 {"objects": [{**BOX, "material": {"fragmentShader": {"file": name}}}]}]:
        assert "device, pipe" in refusal(lookmeter, "render", lookmeter.scene(**keys))
    for shot in {"image": name}, {"scene": name}:
        assert "device, pipe" in refusal(lookmeter, "check", suite(lookmeter, {"shot": shot}))


@pytest.mark.parametrize("command", [
    "render scene.json --time 0..1e12:1", "render scene.json --time 1..50000:1 --phase all",
    "compare scene.json --against phase=a --frames 1e9", "solve scene.json --maximize meanLuma --vary x=0..1:1e-9",
    "check suite.json"])
def test_too_many_shots(lookmeter, command):
    lookmeter.scene(params={"x": 0}, phases={"a": {}, "b": {}, "c": {}}, objects=[BOX])
    suite(lookmeter, {f"shot{i}": {"scene": "scene.json", "time": "1..60000:1"} for i in range(500)})
    assert re.search("100,?000", refusal(lookmeter, *command.split()))


def large_gltf(meshes):
    """Each mesh has 9 million vertices, in a buffer that is not there: reading one would fail."""
    accessor = {"componentType": 5126, "type": "VEC3", "count": 9_000_000}
    return {"asset": {"version": "2.0"}, "scenes": [{"nodes": list(range(meshes))}],
            "nodes": [{"mesh": i} for i in range(meshes)], "accessors": [{**accessor, "bufferView": 0}] * meshes,
            "meshes": [{"primitives": [{"attributes": {"POSITION": i}}]} for i in range(meshes)]}


@pytest.mark.parametrize("geometry", [{"type": "sphere", "widthSegments": 2999, "heightSegments": "=3000 - 1"},
                                      {"count": 9_000_000, "position": ["=index", 0, 0]},
                                      {"type": "parametric", "slices": 2999, "stacks": 2999, "position": [0, 0, 0]}])
def test_vertices_are_counted_over_all_files_before_any_are_made(lookmeter, geometry):
    large = {"type": "mesh", "geometry": geometry}
    lookmeter.write("large.gltf", large_gltf(1))
    lookmeter.scene("part.json", objects=[large])
    group = {"type": "group", "children": [large]}
    lookmeter.scene("base.json", objects=[{"type": "model", "file": "large.gltf"}, group])
    scene = lookmeter.scene(extends="base.json", objects=[{"type": "model", "file": "part.json"}, large])
    assert "$.objects[1].geometry: this brings the scene to 36000000 vertices" in refusal(lookmeter, "render", scene)


def test_a_models_vertices_are_counted_before_any_are_read(lookmeter):
    assert "to 36000000 vertices" in refusal(lookmeter, "render", lookmeter.write("large.gltf", large_gltf(4)))


def test_a_scene_that_was_counted_first_is_still_drawn(lookmeter):
    dense = {"type": "mesh", "geometry": {"type": "plane", "widthSegments": 800, "heightSegments": 800}}
    wire = {"type": "lineSegments", "geometry": {"type": "wireframe", "geometry": {"type": "box"}}}
    scene = lookmeter.scene(size=[8, 8], renderer={"samples": 1}, objects=[BOX, dense, wire, BOX])
    assert lookmeter.report("render", scene, "--no-images")["shots"][0]["counts"]["triangles"] == 2 * 800 * 800 + 24
