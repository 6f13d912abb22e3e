"""Reading three.js's JSON. tests/browser compares whole scenes with three.js itself; these cover the rest."""
import base64
import copy
import io
import json
import math
import random

import numpy as np
import pytest
from PIL import Image

PLAIN = ("--size", "16x16", "--samples", "1", "--tone-mapping", "none")
RED, GREEN, BLUE, BLACK = [255, 0, 0], [0, 255, 0], [0, 0, 255], [0, 0, 0]


def at(x=0, y=0, z=0):
    return [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, x, y, z, 1]


def camera(**keys):
    """Sees x and y from -1 to 1, so that a unit is 8 pixels."""
    return {"uuid": "eye", "type": "OrthographicCamera", "matrix": at(z=5), **keys}


def mesh(**keys):
    return {"uuid": "card", "name": "card", "type": "Mesh", "geometry": "g", "material": "m", **keys}


def scene(*children, material=None, geometry=None, root=None, **lists):
    """A red unit square in the middle of the view, unless told otherwise."""
    return {"metadata": {"version": 4.7, "type": "Object"},
            "geometries": [{"uuid": "g", "type": "PlaneGeometry", **(geometry or {})}],
            "materials": [{"uuid": "m", "type": "MeshBasicMaterial", "color": 0xff0000, **(material or {})}],
            "object": {"uuid": "s", "type": "Scene", "children": [camera(), *(children or [mesh()])], **(root or {})},
            **lists}


def floats(size, values):
    return {"itemSize": size, "type": "Float32Array", "array": values}


def triangle(index=(0, 1, 2), **attributes):
    return {"type": "BufferGeometry",
            "data": {"attributes": {"position": floats(3, [-1, -1, 0, 1, -1, 0, 0, 1, 0]), **attributes},
                     "index": {"type": "Uint16Array", "array": list(index)}}}


def png(*colors):
    """One column, top first."""
    out = io.BytesIO()
    Image.fromarray(np.array([[color] for color in colors], np.uint8)).save(out, "PNG")
    return out.getvalue()


def data_uri(*colors):
    return "data:image/png;base64," + base64.b64encode(png(*colors)).decode()


def textured(url, slot="map", geometry=None, **texture):
    return scene(material={"color": 0xffffff, slot: "t"}, geometry=geometry, images=[{"uuid": "i", "url": url}],
                 textures=[{"uuid": "t", "image": "i", "magFilter": 1003, **texture}])


def draw(lookmeter, content, *flags):
    return lookmeter.picture(lookmeter.write("file.json", content), *(flags or PLAIN))


def subjects(lookmeter, code, path, *flags):
    report = lookmeter.report("render", path, "--no-images", "--size", "16x16", *flags)
    warnings = report["warnings"] + [warning for shot in report["shots"] for warning in shot["warnings"]]
    return [warning["evidence"].get("feature", "") + " " + json.dumps(warning["objects"]) for warning in warnings
            if warning["code"] == code]


def project(content, **settings):
    content = copy.deepcopy(content)
    eye = content["object"]["children"].pop(0)
    return {"metadata": {}, "project": settings, "camera": {"object": eye}, "scene": content, "scripts": {}}


def test_absent_keys_have_three_js_defaults(lookmeter):
    expected = np.zeros((16, 16, 3))
    expected[4:12, 4:12] = RED
    assert (draw(lookmeter, scene()) == expected).all()


def test_the_same_scene_as_people_save_it(lookmeter):
    clean = draw(lookmeter, scene())
    text = json.dumps(scene(), indent="\t")
    unlabelled = {key: value for key, value in scene().items() if key != "metadata"}
    for variant in (b"\xef\xbb\xbf" + text.replace("\n", "\r\n").encode(), unlabelled, project(scene()),
                    scene(geometry={"type": "PlaneBufferGeometry"}, material={"color": "0xff0000", "vertexColors": 0})):
        assert (draw(lookmeter, variant) == clean).all()


def test_a_pose_may_be_given_in_parts(lookmeter):
    # By three.js's Euler, these swap x and y. In the order XYZ they would leave the card edge-on.
    posed = mesh(position=[0.5, 0, 0], scale=[1, 0.5, 1], rotation=[math.pi / 2] * 3 + ["YZX"])
    expected = np.zeros((16, 16, 3))
    expected[4:12, 10:14] = RED
    assert (draw(lookmeter, scene(posed, material={"side": 2})) == expected).all()


def test_shear_survives_only_without_matrix_auto_update(lookmeter):
    sheared = [1, 0, 0, 0, 1, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1]
    kept = draw(lookmeter, scene(mesh(matrix=sheared, matrixAutoUpdate=False)))
    assert np.flatnonzero(kept.any(axis=(1, 2))).tolist() == list(range(4, 12))
    assert kept[4, 14].tolist() == RED and kept[4, 5].tolist() == BLACK
    assert (kept != draw(lookmeter, scene(mesh(matrix=sheared)))).any()


def test_opaque_draws_follow_the_order_of_the_materials(lookmeter):
    content = scene(mesh(uuid="a", material="later"), mesh())
    content["materials"].append({"uuid": "later", "type": "MeshBasicMaterial", "color": 0x00ff00})
    assert draw(lookmeter, content)[8, 8].tolist() == GREEN


def test_an_image_may_be_a_file_beside_the_scene(lookmeter):
    lookmeter.write("art/two tones.png", png(GREEN, BLUE))
    picture = lookmeter.picture(lookmeter.write("art/file.json", textured("two%20tones.png")), *PLAIN)
    assert [picture[5, 8].tolist(), picture[10, 8].tolist()] == [GREEN, BLUE]


@pytest.mark.parametrize("texture, level", [({"colorSpace": "srgb"}, 128), ({"encoding": 3001}, 128), ({}, 188)])
def test_only_a_tagged_texture_is_decoded(lookmeter, texture, level):
    # Read as linear, 128 / 255 is encoded to 188.
    assert draw(lookmeter, textured(data_uri([128] * 3), wrap=["RepeatWrapping"] * 2, **texture))[8, 8, 0] == level


def test_an_old_occlusion_map_reads_uv2(lookmeter):
    geometry = triangle(uv=floats(2, [0, 0] * 3), uv2=floats(2, [1, 1] * 3))
    assert draw(lookmeter, textured(data_uri(RED, BLACK), "aoMap", geometry))[8, 8].tolist() == [255] * 3


def test_no_light_is_added_and_a_missing_camera_is_framed(lookmeter):
    content = scene(material={"type": "MeshLambertMaterial"}, root={"background": 0x0000ff})
    content["object"]["children"] = [mesh(matrix=at(500, 20, -90))]
    picture = draw(lookmeter, content)
    assert [picture[8, 8].tolist(), picture[0, 0].tolist()] == [BLACK, BLUE]


def test_a_bare_geometry_shows_its_normals(lookmeter):
    content = {"metadata": {"type": "BufferGeometry"}, **triangle()}
    assert draw(lookmeter, content)[9, 8, 2] > 200  # it faces the camera, and blue is the normal's z


def test_edges_may_be_those_of_a_buffer_geometry(lookmeter):
    lines = {"type": "EdgesGeometry", "geometry": triangle()}
    picture = draw(lookmeter, scene(mesh(type="LineSegments"), geometry=lines, material={"type": "LineBasicMaterial"}))
    assert picture[8, 8].tolist() == BLACK and picture[8].any(axis=1).sum() == 2  # one pixel of each sloping side


def test_cameras_get_names_of_their_own(lookmeter):
    content = scene(mesh(), camera(uuid="b", layers=2), camera(uuid="c", name="camera_2"))
    report = lookmeter.report("render", lookmeter.write("file.json", content), *PLAIN, "--camera", "all", "--no-images")
    assert [(shot["camera"], shot["measures"]["meanR"]) for shot in report["shots"]] == [
        ("camera", 63.75), ("camera_2", 0), ("camera_2_2", 63.75)]


def test_a_project_brings_its_renderer(lookmeter):
    path = lookmeter.write("file.json", project(scene(), toneMapping=1, toneMappingExposure=0.5))
    assert lookmeter.picture(path, "--size", "16x16")[8, 8].tolist() == [188, 0, 0]  # half of white, encoded
    assert subjects(lookmeter, "assumed-tone-mapping", path) == []


def test_tone_mapping_is_assumed_until_something_says(lookmeter):
    path = lookmeter.write("file.json", scene())
    silent = lookmeter.scene("silent.json", extends="file.json")
    says = lookmeter.scene("says.json", extends="file.json", renderer={"toneMapping": "aces"})
    model = lookmeter.scene("model.json", objects=[{"type": "model", "file": "file.json"}])
    runs = [(path,), (silent,), (path, "--tone-mapping", "aces"), (says,), (model,)]
    assert [len(subjects(lookmeter, "assumed-tone-mapping", *run)) for run in runs] == [1, 1, 0, 0, 0]


CUBE = {"textures": [{"uuid": "t", "image": "i", "mapping": 301}], "images": [{"uuid": "i", "url": ["gone.png"] * 6}]}
STANDARD, DISTANCE = {"type": "MeshStandardMaterial"}, {"type": "MeshDistanceMaterial"}


@pytest.mark.parametrize("content, words", [
    ({**project(scene(material=STANDARD)), "environment": "Room"}, ["the editor's own environment"]),
    (scene(material=DISTANCE), ["MeshDistanceMaterial", '"card"']),
    (scene(geometry={"type": "TextGeometry"}), ["TextGeometry", '"card"']),
    (scene(mesh(type="GridHelper")), ["GridHelper", '"card"']),
    (scene({"type": "Mirror", "name": "a"}, {"type": "Mirror", "name": "b"}), ['"a", "b"']),
    (textured({}), ["without its image"]),
    ({**project(scene()), "scripts": {"card": [{"source": "this.visible = false;"}]}}, ["scripts", '"card"']),
])
def test_what_is_not_drawn_gives_one_warning(lookmeter, content, words):
    [subject] = subjects(lookmeter, "unsupported", lookmeter.write("file.json", content))
    assert all(word in subject for word in words), subject


@pytest.mark.parametrize("content", [
    scene(root={"environment": "t"}, **CUBE),
    scene(material={**DISTANCE, "visible": False}),
    scene(mesh(layers=2), material=DISTANCE),
    scene({"type": "Group", "visible": False, "children": [mesh()]}, material=DISTANCE),
])
def test_what_changes_no_pixel_gives_none(lookmeter, content):
    assert subjects(lookmeter, "unsupported", lookmeter.write("file.json", content)) == []


def test_showing_a_hidden_object_brings_its_warning(lookmeter):
    lookmeter.write("file.json", scene(mesh(visible=False), material=DISTANCE))
    [subject] = subjects(lookmeter, "unsupported",
                         lookmeter.scene(extends="file.json", overrides={"card": {"visible": True}}))
    assert "MeshDistanceMaterial" in subject


@pytest.mark.parametrize("content, words", [
    (json.dumps(scene(), indent=1)[:-40], ["file.json:"]),
    (scene(mesh(geometry="gone")), ["$.object.children[1].geometry", '"gone"']),
    (scene(mesh(material=["m", "gone"])), ["$.object.children[1].material[1]", '"gone"']),
    (scene(material={"map": "gone"}), ["$.materials[0].map", '"gone"']),
    (scene(geometry=triangle(index=(0, 1, 3))), ["index.array[2]", "3 vertices"]),
    (scene(geometry=triangle(uv=floats(2, [0, 0, 1]))), ["attributes.uv.array"]),
    (scene(geometry={"type": "Geometry"}), ["$.geometries[0].type", "legacy"]),
    ({"metadata": {"formatVersion": 3}, "vertices": [], "faces": []}, ["legacy"]),
    (scene(mesh(matrix=[1, 0, 0])), ["$.object.children[1].matrix", "16"]),
    (scene(mesh(type="InstancedMesh", count=2, instanceMatrix=floats(16, at()))), ["instanceMatrix.array", "32"]),
    (scene(mesh(type="InstancedMesh", count=10**9)), ["count", "limit"]),
    (scene(material={"type": "ShaderMaterial", "fragmentShader": ""}), ["fragmentShader", "empty"]),
    (scene(material={"type": "ShaderMaterial", "fragmentShader": "void main() { oops; }"}),
     ["$.materials[0].fragmentShader", "oops"]),
    (textured("https://example.invalid/a.png"), ["$.images[0].url", "URL"]),
    (textured("gone.png"), ["$.images[0].url", "gone.png"]),
    (textured({"data": [1], "width": 9000, "height": 9000, "type": "Uint8Array"}), ["$.images[0].url.data"]),
    (textured({"data": [9, 9, 9, 9, "x"], "width": 1, "height": 1, "type": "Uint8Array"}), ["url.data[4]", "number"]),
    ({**scene(), "lookmeterExport": {"version": 2}}, ["$.lookmeterExport.version"]),
])
def test_a_broken_file_is_refused_with_its_place(lookmeter, content, words):
    message = lookmeter.run("render", lookmeter.write("file.json", content), *PLAIN, status=2).stderr
    assert all(word in message for word in words), message


def test_an_empty_shape_extrudes_to_nothing(lookmeter):
    content = {"metadata": {"version": 4.7, "type": "Object"},
               "geometries": [{"uuid": "g", "type": "ExtrudeGeometry", "shapes": ["s"], "options": {}}],
               "shapes": [{"uuid": "s", "type": "Shape", "curves": [], "holes": []}],
               "materials": [{"uuid": "m", "type": "MeshBasicMaterial"}],
               "object": {"type": "Mesh", "geometry": "g", "material": "m"}}
    report = lookmeter.report("render", lookmeter.write("file.json", content), *PLAIN, "--no-images")
    assert report["shots"][0]["counts"]["triangles"] == 0


def places(value):
    members = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    for key, member in members:
        yield value, key
        yield from places(member)


def test_a_value_of_the_wrong_kind_never_crashes_the_reader(lookmeter):
    packed = triangle(uv={"isInterleavedBufferAttribute": True, "itemSize": 2, "data": "b", "offset": 0})
    packed["data"].update(interleavedBuffers={"b": {"buffer": "a", "type": "Uint16Array", "stride": 2}},
                          arrayBuffers={"a": [0, 1, 2]}, groups=[{"start": 0, "count": 3, "materialIndex": 0}])
    content = textured({"data": [9] * 4, "width": 1, "height": 1, "type": "Uint8Array"}, geometry=packed)
    content["object"]["children"] = [
        {"type": "PerspectiveCamera", "view": {"enabled": True, "width": 1}, "rotation": [0, 0, 0, "XYZ"]},
        {"type": "LOD", "levels": [{"object": "card", "distance": 1}], "children": [mesh(material=["m"])]},
        {"type": "SpotLight", "target": "card", "color": 255, "shadow": {"mapSize": [8, 8]}}]
    chooser = random.Random(3)
    for _ in range(120):
        broken = copy.deepcopy(content)
        holder, key = chooser.choice(list(places(broken)))
        holder[key] = chooser.choice([None, -1, 0, 1e30, "x", [], {}, [[]], True])
        # An unknown camera ends the run once the file has been read, before GL costs any time.
        lookmeter.run("render", lookmeter.write("file.json", broken), "--camera", "nobody", status=2)


@pytest.mark.parametrize("name", ["arkanoid", "camera", "particles", "pong"])
def test_the_editors_examples_show_something(lookmeter, shared, name):
    picture = lookmeter.picture(shared / f"public/threejs/editor/{name}.app.json", "--size", "96x64")
    assert len(np.unique(picture.reshape(-1, 3), axis=0)) > 5


@pytest.mark.parametrize("name, cause", [("editor/shaders.app.json", "empty"), ("lightmap/lightmap.json", ".jpg"),
                                         ("revit/little_house.json", "legacy")])
def test_public_files_that_cannot_be_drawn_say_why(lookmeter, shared, name, cause):
    assert cause in lookmeter.run("render", shared / "public/threejs" / name, status=2).stderr
