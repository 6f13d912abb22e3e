"""A glTF file that cannot be drawn exits with 2, names the place and the cause, and writes nothing."""
import random
import struct

import pytest
from gltf_builder import UVS, Model, corners, image_bytes


def healthy():
    """Accessors 0, 1 and 2 are the positions, texture coordinates and indices. View 0 is the image."""
    model = Model()
    material = model.material(pbr={"baseColorTexture": {"index": model.texture(image_bytes([[[9, 99, 199]]]))}})
    model.node(mesh=model.mesh((0, 0, 4, 4), {"TEXCOORD_0": UVS}, material=material))
    return model


def refusal(lookmeter, content):
    error = lookmeter.run("render", lookmeter.write("bad.gltf", content).name, status=2).stderr
    assert "bad.gltf" in error and "hint" in error
    assert not (lookmeter.folder / "out").exists()
    return error


PRIMITIVE = ("meshes", 0, "primitives", 0)


@pytest.mark.parametrize("path, value, place, said", [
    (("asset", "version"), "1.0", "$.asset.version", "glTF 1.0"),
    (("extensionsRequired",), ["KHR_texture_basisu"], "$.extensionsRequired[0]", "KHR_texture_basisu"),
    (("scene",), 1, "$.scene", "out of range"),
    (("scenes",), [], "$", "no scene"),
    (("nodes", 1, "mesh"), 7, "$.nodes[1].mesh", "out of range"),
    (("nodes", 1, "mesh"), -1, "$.nodes[1].mesh", "-1"),
    (("nodes", 1, "mesh"), "0", "$.nodes[1].mesh", "without quotes"),
    (("nodes", 1, "children"), [1], "$.nodes[1].children[0]", "cycle"),
    (("nodes",), [{"children": [1]}, {"children": [2]}, {"children": [0]}], "$.nodes[2].children[0]", "cycle"),
    (("nodes",), [{"children": [2]}, {"children": [2]}, {}], "$.nodes[2]", "2 parents"),
    (("nodes",), [{"children": [i + 1]} for i in range(5000)] + [{}], "$.nodes[", "nested"),
    (("nodes", 1, "rotation"), [0, 90, 0], "$.nodes[1].rotation", "4 numbers"),
    ((*PRIMITIVE, "attributes", "POSITION"), 1, "$.meshes[0].primitives[0].attributes.POSITION", "VEC3"),
    ((*PRIMITIVE, "indices"), 0, "$.accessors[0].componentType", "for indices"),
    ((*PRIMITIVE, "mode"), 7, "$.meshes[0].primitives[0].mode", "between 0 and 6"),
    (("accessors", 0, "count"), 5, "$.accessors[0]", "out of range"),
    (("accessors", 0, "count"), 3, "$.meshes[0].primitives[0]", "3"),
    (("accessors", 1, "count"), 3, "$.meshes[0].primitives[0]", "uv"),
    (("accessors", 0, "byteOffset"), 4, "$.accessors[0]", "out of range"),
    (("accessors", 0), {"componentType": 5126, "type": "VEC3", "count": 10 ** 9}, ".POSITION", "vertices"),
    (("accessors", 2), {"componentType": 5125, "type": "SCALAR", "count": 10 ** 12}, "$.accessors[2]", "limit"),
    (("accessors", 0, "sparse"), {"count": 1, "indices": {"bufferView": 0, "componentType": 5121},
                                  "values": {"bufferView": 1}}, "$.accessors[0].sparse.indices", "out of range"),
    (("bufferViews", 1, "byteLength"), 9999, "$.bufferViews[1]", "out of range"),
    (("bufferViews", 1, "byteStride"), 8, "$.accessors[0]", "byteStride"),
    (("bufferViews", 0, "byteLength"), 40, "$.images[0]", "PNG"),
    (("buffers", 0, "byteLength"), 9999, "$.buffers[0]", "truncated"),
    (("buffers", 0, "uri"), "gone.bin", "$.buffers[0].uri", "gone.bin"),
    (("buffers", 0, "uri"), "https://models.invalid/a.bin", "$.buffers[0].uri", "URL"),
    (("images", 0), {"uri": "https://models.invalid/a.png"}, "$.images[0]", "URL"),
    (("images", 0), {"uri": "gone.png"}, "$.images[0]", "gone.png"),
    (("materials", 0, "alphaMode"), "BLENDED", "$.materials[0].alphaMode", "BLEND"),
    (("cameras", 0), {"type": "perspective", "perspective": {"yfov": 50}}, ".perspective.yfov", "radians"),
], ids=lambda value: value if isinstance(value, str) else "")
def test_a_fault_is_placed(lookmeter, path, value, place, said):
    document = owner = healthy().embedded()
    for key in path[:-1]:
        owner = owner[key]
    owner[path[-1]] = value
    error = refusal(lookmeter, document)
    assert place in error and said in error


def test_a_position_that_is_not_a_number(lookmeter):
    model = Model()
    model.node(mesh=model.mesh(attributes={"POSITION": corners(0, 0, 1, float("nan"))}))
    assert "$.meshes[0].primitives[0]" in refusal(lookmeter, model.embedded())


def test_a_glb_cut_anywhere_is_truncated(lookmeter):
    data = healthy().glb()
    for length in [4, 11, 12, 19, 20, len(data) - 1, *random.Random(1).sample(range(21, len(data)), 8)]:
        assert "truncated" in refusal(lookmeter, data[:length])
        # Its header may agree with what is left.
        if length > 12:
            assert "truncated" in refusal(lookmeter, data[:8] + struct.pack("<I", length) + data[12:length])


def test_a_glb_of_version_1(lookmeter):
    data = healthy().glb()
    assert "glTF 1.0" in refusal(lookmeter, data[:4] + struct.pack("<I", 1) + data[8:])
