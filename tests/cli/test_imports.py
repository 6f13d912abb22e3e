"""extends, model, animation and overrides, on files small enough to work out by hand."""
import base64
import struct

import pytest
from four_squares import BLACK, BLUE, FLAT, GREEN, RED, WHITE, at, cells, draw, square


def matrix(x, y, z):
    return [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, x, y, z, 1]


def three_file():
    """Three red squares that share a material, and one with a shader."""
    meshes = [{"uuid": name, "type": "Mesh", "name": name, "geometry": "g", "material": material,
               "matrix": matrix(*at(cell)), "matrixAutoUpdate": False}
              for cell, (name, material) in enumerate([("porch1", "m"), ("porch2", "m"), ("wall", "m"), ("sky", "s")])]
    camera = {"uuid": "c", "type": "OrthographicCamera", "name": "eye", "left": 0, "right": 32, "top": 4, "bottom": -4,
              "near": 0.1, "far": 100, "zoom": 1, "matrix": matrix(0, 0, 5)}
    shader = {"uuid": "s", "type": "ShaderMaterial", "uniforms": {"shade": {"type": "c", "value": 0x0000ff}},
              "vertexShader": "void main() { gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.); }",
              "fragmentShader": "uniform vec3 shade; void main() { gl_FragColor = vec4(shade, 1.0); }"}
    return {"metadata": {"version": 4.6, "type": "Object"},
            "geometries": [{"uuid": "g", "type": "PlaneGeometry", "width": 8, "height": 8}],
            "materials": [{"uuid": "m", "type": "MeshBasicMaterial", "color": 0xff0000}, shader],
            "object": {"uuid": "scene", "type": "Scene", "children": [*meshes, camera]}}


def gltf_file():
    """An unlit green triangle over the origin, skinned to a bone that the animation "slide" moves 8 a second."""
    parts = [("VEC3", [-4, -4, 0, 4, -4, 0, 0, 8, 0]), ("VEC4", [1, 0, 0, 0] * 3), ("SCALAR", [0, 2]),
             ("VEC3", [0, 0, 0, 16, 0, 0])]
    data, accessors = bytes(12), [{"bufferView": 0, "componentType": 5121, "type": "VEC4", "count": 3}]
    for kind, numbers in parts:
        accessors.append({"bufferView": 0, "byteOffset": len(data), "componentType": 5126, "type": kind,
                          "count": len(numbers) // {"SCALAR": 1, "VEC3": 3, "VEC4": 4}[kind]})
        data += struct.pack(f"<{len(numbers)}f", *numbers)
    accessors[1].update(min=[-4, -4, 0], max=[4, 8, 0])
    return {"asset": {"version": "2.0"}, "scenes": [{"nodes": [0, 1]}], "skins": [{"joints": [1]}],
            "nodes": [{"name": "body", "mesh": 0, "skin": 0}, {"name": "bone"}],
            "meshes": [{"primitives": [{"attributes": {"POSITION": 1, "JOINTS_0": 0, "WEIGHTS_0": 2}, "material": 0}]}],
            "extensionsUsed": ["KHR_materials_unlit"],
            "materials": [{"extensions": {"KHR_materials_unlit": {}},
                           "pbrMetallicRoughness": {"baseColorFactor": [0, 1, 0, 1]}}],
            "animations": [{"name": "slide", "samplers": [{"input": 3, "output": 4}],
                            "channels": [{"sampler": 0, "target": {"node": 1, "path": "translation"}}]}],
            "buffers": [{"byteLength": len(data),
                         "uri": "data:application/octet-stream;base64," + base64.b64encode(data).decode()}],
            "bufferViews": [{"buffer": 0, "byteLength": len(data)}], "accessors": accessors}


@pytest.fixture(autouse=True)
def files(lookmeter):
    lookmeter.write("parts/game.json", three_file())
    lookmeter.write("parts/walker.gltf", gltf_file())
    lookmeter.write("parts/shade.glsl", "uniform vec3 c; void main() { gl_FragColor = vec4(c, 1.0); }")
    lookmeter.scene("parts/base.json", **FLAT, params={"shade": "red", "n": 1}, phases={"rest": {}},
                    materials={"paint": {"fragmentShader": {"file": "shade.glsl"}, "uniforms": {"c": "=shade"}}},
                    objects=[square(0, "paint", instances={"count": "=n", "position": ["=8 * index", 0, 0]})])


def around_game(lookmeter, **keys):
    return lookmeter.scene(extends="parts/game.json", size=FLAT["size"], renderer=FLAT["renderer"], **keys)


def walker(cell, **keys):
    return {"type": "model", "file": "parts/walker.gltf", "position": at(cell), **keys}


@pytest.mark.parametrize("file", ["parts/base.json", "parts/game.json", "parts/walker.gltf"])
def test_extends_alone_changes_no_pixel(lookmeter, file):
    direct = lookmeter.picture(file, "--size", "32x8")
    assert direct.any()
    assert (lookmeter.picture(lookmeter.scene(extends=file), "--size", "32x8") == direct).all()


def test_the_extending_files_names_hold_in_the_extended_one(lookmeter):
    scene = lookmeter.scene(extends="parts/base.json", params={"n": 2}, objects=[square(3, "paint")],
                            phases={"late": {"params": {"shade": "blue"}}})
    assert cells(lookmeter, scene) == [BLUE, BLUE, BLACK, BLUE]
    assert cells(lookmeter, scene, "--phase", "rest") == [RED, RED, BLACK, RED]
    repainted = lookmeter.scene("last.json", extends="scene.json", materials={"paint": {"color": "lime"}})
    assert cells(lookmeter, repainted) == [GREEN, GREEN, BLACK, GREEN]


def test_a_camera_of_the_same_name_changes_only_the_keys_given(lookmeter):
    moved = {"eye": {"position": [16, 0, 5], "target": [16, 0, 0]}}
    assert cells(lookmeter, around_game(lookmeter, cameras=moved)) == [RED, BLUE, BLACK, BLACK]


def test_stating_the_tone_mapping_ends_the_assumption(lookmeter):
    def warned(scene):
        report = lookmeter.run("render", scene, "--size", "32x8", "--no-images", "--json").stdout
        return "assumed-tone-mapping" in report
    assert warned(lookmeter.scene(extends="parts/game.json"))
    assert not warned(around_game(lookmeter))


def test_an_override_leaves_those_that_share_the_material(lookmeter):
    scene = around_game(lookmeter, params={"wake": 0}, overrides={
        "porch*": {"material": {"color": ["=wake", 1, "=wake"]}}, "sky": {"material": {"uniforms": {"shade": "red"}}}})
    assert cells(lookmeter, scene) == [GREEN, GREEN, RED, RED]
    assert cells(lookmeter, scene, "--set", "wake=1") == [WHITE, WHITE, RED, RED]


def test_overrides_apply_in_order(lookmeter):
    scene = around_game(lookmeter, overrides={
        "*": {"visible": "=time > 1"}, "sky": {"visible": True, "position": at(0)},
        "wall": {"visible": True, "scale": 0.5, "material": {"type": "basic"}}})
    assert cells(lookmeter, scene) == [BLUE, BLACK, WHITE, BLACK]


def test_a_changed_material_keeps_its_place_in_the_order(lookmeter):
    """At equal depth the later material covers the earlier."""
    objects = [square(0, "first", name="under"), square(0, "second"), square(1, "first")]
    assert draw(lookmeter, *objects, materials={"first": {"color": "red"}, "second": {"color": "blue"}},
                overrides={"under": {"material": {"color": "lime"}}})[:2] == [BLUE, RED]


def test_an_override_reaches_lights_and_maps_inside_a_group(lookmeter):
    halves = {"type": "linear", "to": [1, 0], "stops": [[0.5, "red"], [0.5, "blue"]]}
    group = {"type": "group", "name": "set", "children": [
        {"type": "ambientLight", "intensity": 0}, square(0, {"type": "lambert", "map": halves})]}
    changed = {"intensity": 3.1416, "material": {"map": {"repeat": 0.1}}}
    assert draw(lookmeter, group, overrides={"set": changed})[0] == RED


def test_an_override_moves_repeated_objects_once(lookmeter):
    dots = {"type": "sprite", "name": "dot", "instances": [{"scale": 8}, {"position": [8, 0, 0], "scale": 8}]}
    assert draw(lookmeter, dots, overrides={"dot": {"position": at(1), "material": {"color": "red"}}}) == [
        BLACK, RED, RED, BLACK]


def test_a_plain_name_overrides_every_object_that_has_it(lookmeter):
    inner = square(0, name="tile", position=[0, 0, 0])
    objects = [square(0, name="tile", children=[inner]), square(3, name="tile")]
    assert draw(lookmeter, *objects, overrides={"tile": {"position": [10, 0, 0]}}) == [BLACK, WHITE, WHITE, BLACK]


def test_a_model_brings_objects_only(lookmeter):
    lookmeter.scene("parts/room.json", background="red", params={"tone": "blue"},
                    objects=[square(0, {"color": "=tone"})])
    room = {"type": "model", "file": "parts/room.json"}
    assert draw(lookmeter, room, {**room, "position": [16, 0, 0]}) == [BLUE, BLACK, BLUE, BLACK]
    assert draw(lookmeter, {"type": "model", "file": "parts/game.json", "position": [8, 0, 0]}) == [BLACK] + [RED] * 3


def test_each_use_of_a_model_has_its_own_bones_and_animation(lookmeter):
    later = ["--time", "1"]
    assert draw(lookmeter, walker(0, animation="slide"), walker(3), arguments=later) == [BLACK, GREEN, BLACK, GREEN]
    assert draw(lookmeter, walker(0), walker(2, animation=0), arguments=later) == [GREEN, BLACK, BLACK, GREEN]
    pair = walker(0, instances=[[0, 0, 0], [16, 0, 0]])
    assert draw(lookmeter, pair, arguments=later) == [GREEN, BLACK, GREEN, BLACK]
    assert draw(lookmeter, pair, animation="slide", arguments=later) == [BLACK, GREEN, BLACK, GREEN]


@pytest.mark.parametrize("keys, path, words", [
    ({"extends": "scene.json"}, "extends", "includes itself"),
    ({"objects": [{"type": "model", "file": "parts/../scene.json"}]}, "objects[0].file", "includes itself"),
    ({"extends": "parts/gaem.json"}, "extends", "parts/game.json"),
    ({"extends": "https://scenes.invalid/a.json"}, "extends", "never opens a network"),
    ({"objects": [walker(0, animation="slid")]}, "objects[0].animation", "slide"),
    ({"extends": "parts/game.json", "animation": "slide"}, "animation", "slide"),
    ({"extends": "parts/game.json", "cameras": {"eye": {"position": [0, 0, 1]}}}, "cameras.eye", "give both"),
    ({"extends": "parts/game.json", "overrides": {"proch1": {}}}, "overrides.proch1", 'did you mean "porch1"'),
    ({"extends": "parts/game.json", "overrides": {"wall": {"intensity": 1}}}, "overrides.wall.intensity", "unknown"),
    ({"extends": "parts/game.json", "overrides": {"wall": {"material": {"opacty": 1}}}},
     "overrides.wall.material.opacty", 'did you mean "opacity"'),
    ({"extends": "parts/game.json", "overrides": {"sky": {"material": {"uniforms": {"shad": 1}}}}},
     "overrides.sky.material.uniforms.shad", 'did you mean "shade"'),
    ({"params": {"n": 5}, "objects": [{"type": "model", "file": "parts/base.json"}]}, "params.n", "already defined"),
])
def test_mistakes(lookmeter, keys, path, words):
    message = lookmeter.run("render", lookmeter.scene(**keys), status=2).stderr
    assert "$." + path in message and words in message
