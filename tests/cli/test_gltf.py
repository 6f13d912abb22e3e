"""glTF's geometry, materials, lights and cameras. Expected values follow from the glTF 2.0 specification and its
extensions, unless a test names three.js."""
import base64
import ctypes
import ctypes.util
import math

import numpy as np
import pytest
from gltf_builder import (PLAIN, TWO_TRIANGLES, UVS, Model, corners, data_uri, filled, image_bytes, picture)
from reports import all_warnings
from srgb import encode

RED, GREEN, BLUE, WHITE = [255, 0, 0], [0, 255, 0], [0, 0, 255], [255, 255, 255]
QUARTERS = [[RED, GREEN], [BLUE, WHITE]]
QUARTER_TURN = [0, 0, math.sqrt(0.5), math.sqrt(0.5)]
FACING = {"NORMAL": [[0, 0, 1]] * 4}


def near(pixel, expected, within=1):
    return np.abs(pixel - np.array(expected)).max() <= within


def quarters(pixels):
    return [[pixels[x, y].tolist() for x in (4, 12)] for y in (12, 4)]


def one_mesh(*arguments, model=None, **keys):
    model = model or Model()
    model.node(name="card", mesh=model.mesh(*arguments, **keys))
    return model


def test_the_three_containers_give_one_picture(lookmeter):
    model = one_mesh((2, 3, 9, 7))
    lookmeter.write("my files/städte 1.bin", model.data)
    beside = lookmeter.write("a.gltf", model.document(uri="my%20files/st%C3%A4dte%201.bin"))
    for file in (model, lookmeter.write("embedded.json", model.embedded()), beside):
        assert filled(picture(lookmeter, file)) == (2, 3, 9, 7)


@pytest.mark.parametrize("axes", [[0, 0, 0, 0, 0, 2, 0, 0, 0, 0, 2, 0], [0, 3, 0, 0, -3, 0, 0, 0, 0, 0, 0, 0], [0] * 12,
                                  [1, 2, 0, 0, 2, 4, 0, 0, 0, 0, 1, 0]])
def test_a_matrix_that_flattens_only_moves_its_node(lookmeter, axes):
    """three.js r185's GLTFLoader gives each of these a scale of 1 and no rotation."""
    model = Model()
    model.node(mesh=model.mesh((0, 0, 2, 1)), matrix=[*axes, 5, 6, 0, 1])
    assert filled(picture(lookmeter, model)) == (5, 6, 7, 7)


def test_a_png_texture_is_turned_as_its_exif_says(lookmeter):
    """Orientation 6 is a quarter turn clockwise."""
    model, exif = Model(), b"Exif\0\0MM\0*\0\0\0\x08\0\1\1\x12\0\3\0\0\0\1\0\6" + bytes(6)
    material = model.material(pbr={"baseColorTexture": {"index": model.texture(image_bytes(QUARTERS, exif=exif))}})
    one_mesh(model=model, material=material, attributes={"TEXCOORD_0": UVS})
    assert quarters(picture(lookmeter, model)) == [[BLUE, RED], [WHITE, GREEN]]


def test_transforms_nest_and_a_mirror_keeps_its_front(lookmeter):
    model = Model()
    mirror = [-1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 3, 0, 0, 1]
    child = model.node(root=False, mesh=model.mesh((0, 0, 2, 1)), matrix=mirror)
    model.node(children=[child], translation=[10, 1, 0], rotation=QUARTER_TURN, scale=[2, 3, 1])
    # x 1..3 and y 0..1, scaled to 2..6 and 0..3, turned to x -3..0 and y 2..6, then moved.
    assert filled(picture(lookmeter, model)) == (7, 3, 10, 7)


def test_only_the_default_scene_is_read(lookmeter):
    model = one_mesh((0, 0, 4, 4))
    model.json["meshes"][0]["primitives"][0]["indices"] = 999
    model.json["scene"] = model.add("scenes", nodes=[0, model.node(root=False, mesh=model.mesh((8, 8, 10, 12)))])
    assert filled(picture(lookmeter, model)) == (8, 8, 10, 12)


@pytest.mark.parametrize("component, largest", [("i1", 127), ("u1", 255), ("i2", 32767), ("u2", 65535)])
def test_quantized_interleaved_attributes(lookmeter, component, largest):
    model = Model()
    rows = [[x, y, 0, 0, largest, largest // 5, 0, 0] for x, y, _ in corners(1, 2, 5, 9)]
    data = np.array(rows, "<" + component)
    view = model.view(data.tobytes(), byteStride=data[0].nbytes)
    attributes = {"POSITION": model.accessor(data[:, :3], component, bufferView=view),
                  "COLOR_0": model.accessor(data[:, 4:7], component, bufferView=view, normalized=True,
                                            byteOffset=4 * data.itemsize)}
    pixels = picture(lookmeter, one_mesh(model=model, attributes=attributes))
    assert filled(pixels) == (1, 2, 5, 9)
    assert near(pixels[3, 3], encode(np.array([1, largest // 5 / largest, 0])))


@pytest.mark.parametrize("has_view", [True, False])
def test_sparse_values_replace_the_view_or_zeros(lookmeter, has_view):
    model = Model()
    sparse = {"count": 3, "indices": {"bufferView": model.view(bytes([1, 2, 3])), "componentType": 5121},
              "values": {"bufferView": model.view(np.array(corners(0, 0, 6, 11)[1:], "<f4").tobytes())}}
    position = model.accessor(corners(0, 0, 1, 1), sparse=sparse)
    if not has_view:
        del model.json["accessors"][position]["bufferView"]
    assert filled(picture(lookmeter, one_mesh(model=model, attributes={"POSITION": position}))) == (0, 0, 6, 11)


@pytest.mark.parametrize("mode, order", [(5, [0, 1, 3, 2]), (6, [0, 1, 2, 3])])
@pytest.mark.parametrize("indexed", [True, False])
def test_strips_and_fans_keep_their_winding(lookmeter, mode, order, indexed):
    model = Model()
    positions = np.array(corners(2, 2, 12, 8))
    one_mesh(model=model, mode=mode, indices=model.accessor(order, "u1") if indexed else None,
             attributes={"POSITION": positions if indexed else positions[order]})
    assert filled(picture(lookmeter, model)) == (2, 2, 12, 8)


@pytest.mark.parametrize("mode, sides", [(0, [0, 0, 0, 0]), (1, [1, 0, 1, 0]), (2, [1, 1, 1, 1]), (3, [1, 1, 1, 0])])
def test_points_and_lines_are_unlit(lookmeter, mode, sides):
    model = Model()
    one_mesh((2.5, 2.5, 12.5, 12.5), model=model, mode=mode, indices=None, material=model.material((0, 1, 0, 1), True))
    pixels = picture(lookmeter, model)
    assert [pixels[at].tolist() for at in ((7, 2), (12, 7), (7, 12), (2, 7))] == [[0, 255 * on, 0] for on in sides]
    if mode == 0:
        assert np.argwhere(pixels.any(axis=2)).tolist() == [[2, 2], [2, 12], [12, 2], [12, 12]]


# A 4 by 2 rectangle with the colour (255, 51, 0) in bytes, from libdraco's encoder.
DRACO = base64.b64decode(
    "RFJBQ08CAgEBAAAABAIBAgAAAR//ARH/AREC/wAAAAAAAQAJAwAAAgECAgMAAQEBAQEADwMBIAEQKwEQAwAUkAgA/n8AQAAAAAAA"
    "/z8AAAAAAAAAAAAAAAAAAAAAgEAOAQEBAQFnWTVVBf+PVQUEu8iNgAAAAAD/AAAA")


def draco_model(data):
    model = Model()
    attributes = {"POSITION": model.add("accessors", componentType=5126, count=4, type="VEC3"),
                  "COLOR_0": model.add("accessors", componentType=5121, count=4, type="VEC3", normalized=True)}
    compression = {"bufferView": model.view(data), "attributes": {"POSITION": 0, "COLOR_0": 1}}
    return one_mesh(model=model, attributes=attributes, extensions={"KHR_draco_mesh_compression": compression},
                    indices=model.add("accessors", componentType=5123, count=6, type="SCALAR"))


def test_draco(lookmeter):
    pixels = picture(lookmeter, draco_model(DRACO))
    assert filled(pixels) == (0, 0, 4, 2)
    assert near(pixels[1, 1], encode(np.array([1, 0.2, 0])))
    done = lookmeter.run("render", lookmeter.write("cut.glb", draco_model(DRACO[:60]).glb()), status=2)
    assert "KHR_draco_mesh_compression" in done.stderr and "cannot be decoded" in done.stderr


def meshopt_view(model, values, mode="ATTRIBUTES", **keys):
    """Compresses with the library's own encoder."""
    library = ctypes.CDLL(ctypes.util.find_library("meshoptimizer"))
    library.meshopt_encodeIndexVersion(1)
    name = {"ATTRIBUTES": "VertexBuffer", "TRIANGLES": "IndexBuffer", "INDICES": "IndexSequence"}[mode]
    out, stride = ctypes.create_string_buffer(4096), values[0].nbytes
    size = getattr(library, "meshopt_encode" + name)(out, ctypes.c_size_t(len(out)), values.tobytes(),
                                                     ctypes.c_size_t(len(values)), ctypes.c_size_t(stride))
    compression = {**model.store(out.raw[:size]), "mode": mode, "count": len(values), "byteStride": stride, **keys}
    model.json["buffers"] = [{"byteLength": 4096}]
    return model.add("bufferViews", buffer=1, byteLength=values.nbytes,
                     extensions={"EXT_meshopt_compression": compression})


@pytest.mark.parametrize("mode", ["TRIANGLES", "INDICES"])
def test_meshopt_with_its_filters(lookmeter, mode):
    model = Model()
    # An exponent of 1 in the top byte doubles the mantissa.
    doubled = np.array(corners(0, 0, 3, 1), "<u4") | 1 << 24
    position = model.accessor(doubled, bufferView=meshopt_view(model, doubled, filter="EXPONENTIAL"))
    # Octahedral (63, 0) with 127 for one is (63, 0, 64) before it is normalized.
    folded = np.array([[63, 0, 127, 0]] * 4, "i1")
    view = meshopt_view(model, folded, filter="OCTAHEDRAL")
    model.json["bufferViews"][view]["byteStride"] = 4
    normal = model.accessor(folded[:, :3], "i1", bufferView=view, normalized=True)
    indices = model.accessor(TWO_TRIANGLES, "u4", bufferView=meshopt_view(model, np.array(TWO_TRIANGLES, "<u4"), mode))
    # The largest component is w, number 3. The one stored third is z, and √½ there is the largest value, 32767.
    packed = np.array([[0, 0, 32767, 32767]], "<i2")
    turn = model.accessor(packed, "i2", bufferView=meshopt_view(model, packed, filter="QUATERNION"), normalized=True)
    model.node(mesh=model.mesh(attributes={"POSITION": position, "NORMAL": normal}, indices=indices,
                               material=matte(model)),
               translation=[8, 4, 0], extensions={"EXT_mesh_gpu_instancing": {"attributes": {"ROTATION": turn}}})
    model.node(extensions=model.light(type="directional", intensity=math.pi))
    pixels = picture(lookmeter, model)
    assert filled(pixels) == (6, 4, 8, 10)
    assert near(pixels[7, 7], encode(64 / math.hypot(63, 64)))


@pytest.mark.parametrize("change, said", [({"byteStride": 6}, "do not suit"), ({"byteLength": 9}, "cannot be decoded"),
                                          ({"filter": "COLOR"}, "COLOR filter"), ({"count": 4e9}, "limit")])
def test_meshopt_that_cannot_be_decoded(lookmeter, change, said):
    model = Model()
    values = np.array(corners(0, 0, 3, 1), "<f4")
    position = model.accessor(values, bufferView=meshopt_view(model, values, **change))
    file = lookmeter.write("bad.glb", one_mesh(model=model, attributes={"POSITION": position}).glb())
    done = lookmeter.run("render", file, status=2)
    assert "$.bufferViews[0].extensions.EXT_meshopt_compression" in done.stderr and said in done.stderr


def test_instances_sit_inside_their_node_and_its_children_do_not_repeat(lookmeter):
    model = Model()
    attributes = {"TRANSLATION": model.accessor([[0, 0, 0], [6, 0, 0]]),
                  "SCALE": model.accessor([[1, 1, 1], [2, 3, 1]]),
                  "_COLOR_0": model.accessor([[1, 0, 0], [0, 0, 1]])}
    child = model.node(root=False, mesh=model.mesh((0, 10, 1, 11)))
    model.node(mesh=model.mesh((0, 0, 2, 2)), translation=[1, 1, 0], children=[child],
               extensions={"EXT_mesh_gpu_instancing": {"attributes": attributes}})
    expected = np.zeros((16, 16, 3))
    expected[1:3, 1:3], expected[7:11, 1:7], expected[1, 11] = RED, BLUE, WHITE
    assert (picture(lookmeter, model) == expected).all()


def textured(model, texture, attributes=None, **info):
    material = model.material(pbr={"baseColorTexture": {"index": texture, **info}})
    return one_mesh(model=model, material=material, attributes=attributes or {"TEXCOORD_0": UVS})


@pytest.mark.parametrize("kind, options", [("PNG", {}), ("JPEG", {"quality": 100, "subsampling": 0}),
                                           ("WEBP", {"lossless": True})])
def test_images_have_their_first_row_at_the_top(lookmeter, kind, options):
    model = Model()
    data = image_bytes(np.repeat(np.repeat(QUARTERS, 8, 0), 8, 1), kind, **options)
    lookmeter.write("my map.img", data)
    textured(model, model.texture(data))
    if kind == "WEBP":
        model.json["textures"][0] = {"sampler": 0, "extensions": {"EXT_texture_webp": {"source": 0}}}
    for image in (model.json["images"][0], {"uri": "my%20map.img"}, {"uri": data_uri(data)}):
        model.json["images"] = [image]
        assert near(np.array(quarters(picture(lookmeter, model))), QUARTERS, 2)


@pytest.mark.parametrize("transform, sampler, expected", [
    ({"offset": [0.5, 0]}, {}, [[GREEN, RED], [WHITE, BLUE]]),
    ({"offset": [0.5, 0]}, {"wrapS": 33071}, [[GREEN, GREEN], [WHITE, WHITE]]),
    ({"offset": [0, 1]}, {"wrapT": 33648}, [[BLUE, WHITE], [RED, GREEN]]),
    ({"scale": [1, 0.5]}, {}, [[RED, GREEN], [RED, GREEN]]),
    # (u, v) reads (v, 1 - u).
    ({"rotation": math.pi / 2, "offset": [0, 1]}, {}, [[BLUE, RED], [WHITE, GREEN]]),
])
def test_texture_transforms_and_wrapping(lookmeter, transform, sampler, expected):
    model = Model()
    textured(model, model.texture(image_bytes(QUARTERS), **sampler), extensions={"KHR_texture_transform": transform})
    assert quarters(picture(lookmeter, model)) == expected


@pytest.mark.parametrize("info", [{"texCoord": 1}, {"extensions": {"KHR_texture_transform": {"texCoord": 1}}}])
def test_a_texture_reads_the_coordinates_that_it_names(lookmeter, info):
    model = Model()
    textured(model, model.texture(image_bytes(QUARTERS)), {"TEXCOORD_0": [[0, 0]] * 4, "TEXCOORD_1": UVS}, **info)
    assert quarters(picture(lookmeter, model)) == QUARTERS


def test_alpha_modes_and_sides(lookmeter):
    model = Model()
    cases = [({}, 255), ({"alphaMode": "MASK"}, 0), ({"alphaMode": "MASK", "alphaCutoff": 0.3}, 255),
             ({"alphaMode": "BLEND"}, 0.4 * 255)]  # three.js blends encoded values
    for x, (keys, _) in enumerate(cases):
        model.node(mesh=model.mesh((x, 0, x + 1, 16), material=model.material((1, 1, 1, 0.4), **keys)))
    for x, both in ((8, False), (9, True)):
        model.node(mesh=model.mesh((x + 1, 0, x, 16), material=model.material(doubleSided=both)))
    row = picture(lookmeter, model)[:, 8, 0]
    assert near(row[[0, 1, 2, 3, 8, 9]], [level for _, level in cases] + [0, 255])


def test_of_two_surfaces_in_one_plane_the_textured_one_wins(lookmeter):
    """three.js makes a textured material last, once its image has loaded, and draws in that order."""
    model = Model()
    textured(model, model.texture(image_bytes(QUARTERS)))
    model.node(mesh=model.mesh(material=model.material((0.5, 0.5, 0.5, 1))))
    assert quarters(picture(lookmeter, model)) == QUARTERS


def test_veils_at_one_depth_blend_in_the_order_that_three_js_makes_them(lookmeter):
    """Seen in Chromium: a mesh of one node, then the copies of a shared mesh, then a textured one."""
    model = Model()
    green = {"baseColorTexture": {"index": model.texture(image_bytes([[GREEN]]))}}
    textured_veil, shared_veil, lone_veil = (
        model.mesh(attributes={"TEXCOORD_0": UVS}, material=model.material(color, pbr=pbr, alphaMode="BLEND"))
        for color, pbr in (((1, 1, 1, 0.5), green), ((1, 0, 0, 0.5), {}), ((0, 0, 1, 0.5), {})))
    for mesh in (textured_veil, shared_veil, shared_veil, lone_veil):
        model.node(mesh=mesh)
    assert near(picture(lookmeter, model)[8, 8], 255 * np.array([3 / 8, 1 / 2, 1 / 16]))


def matte(model, color=(1, 1, 1, 1), **keys):
    """With no specular, a non-metal gives colour × irradiance / π."""
    return model.material(color, lit=True, pbr={"metallicFactor": 0},
                          extensions={"KHR_materials_specular": {"specularFactor": 0}}, **keys)


def lit_card(light, attributes=FACING, material=matte, **node):
    model = Model()
    one_mesh(model=model, attributes=attributes, material=material(model))
    model.node(name="lamp", extensions=model.light(**light), **node)
    return model


@pytest.mark.parametrize("attributes", [FACING, {}], ids=["normals", "flat"])
def test_a_directional_light_shines_down_its_minus_z(lookmeter, attributes):
    sixty_degrees = [math.sin(math.pi / 6), 0, 0, math.cos(math.pi / 6)]
    model = lit_card({"type": "directional", "intensity": 2, "color": [1, 0.5, 0]}, attributes,
                     rotation=sixty_degrees, translation=[40, -3, -7])
    assert near(picture(lookmeter, model)[8, 8], encode(np.array([1, 0.5, 0]) * 2 * 0.5 / math.pi))


def test_point_and_spot_lights(lookmeter):
    above = {"translation": [8.5, 8.5, 4]}
    pixels = picture(lookmeter, lit_card({"type": "point", "intensity": 30, "range": 6}, **above))
    # 3 to the side is 5 away, at a cosine of 4/5. three.js squares the window of the range.
    assert near(pixels[11, 8], encode(30 / 25 * 0.8 * (1 - (5 / 6) ** 4) ** 2 / math.pi))
    cone = {"innerConeAngle": math.atan(1.5 / 4), "outerConeAngle": math.atan(2.5 / 4)}
    pixels = picture(lookmeter, lit_card({"type": "spot", "intensity": 30, "spot": cone}, **above))
    assert near(pixels[9, 8], encode(30 / 17 * 4 / math.sqrt(17) / math.pi))
    assert 0 < pixels[10, 8, 0] < pixels[9, 8, 0] and not pixels[11, 8].any()


def test_a_shared_light_aims_at_the_origin_as_in_three_js(lookmeter):
    model = lit_card({"type": "directional"}, translation=[3, 0, 4])
    model.node(extensions=model.json["nodes"][-1]["extensions"], translation=[0, 4, 3])
    assert near(picture(lookmeter, model)[8, 8], encode((4 / 5 + 3 / 5) / math.pi))
    assert [w["code"] for w in all_warnings(lookmeter.report("render", "model.glb", *PLAIN))].count("shared-light") == 1


@pytest.mark.parametrize("tangents", [{}, {"TANGENT": [[1, 0, 0, 1]] * 4}], ids=["derived", "given"])
def test_green_in_a_normal_map_points_up_the_image(lookmeter, tangents):
    def material(model):
        return matte(model, normalTexture={"index": model.texture(image_bytes([[[128, 204, 230]]]))})

    from_above = [-math.sin(math.pi / 8), 0, 0, math.cos(math.pi / 8)]
    model = lit_card({"type": "directional", "intensity": 2}, {**FACING, "TEXCOORD_0": UVS, **tangents}, material,
                     rotation=from_above)
    normal = np.array([128, 204, 230]) / 255 * 2 - 1
    cosine = normal @ [0, math.sqrt(0.5), math.sqrt(0.5)] / np.linalg.norm(normal)
    assert near(picture(lookmeter, model)[8, 8], encode(2 * cosine / math.pi))


def test_emissive_strength(lookmeter):
    model = Model()
    strength = {"KHR_materials_emissive_strength": {"emissiveStrength": 4}}
    one_mesh(model=model, material=model.material(lit=True, emissiveFactor=[0.1, 0.05, 0], extensions=strength))
    model.node(extensions=model.light(type="point", intensity=0))
    assert near(picture(lookmeter, model)[8, 8], encode(np.array([0.4, 0.2, 0])))


@pytest.mark.parametrize("extensions, f0", [
    ({}, [0.04] * 3), ({"KHR_materials_ior": {"ior": 2}}, [1 / 9] * 3),
    ({"KHR_materials_specular": {"specularFactor": 0.5, "specularColorFactor": [4, 1, 0]}}, [0.08, 0.02, 0])])
def test_ior_and_specular_set_the_reflectance(lookmeter, extensions, f0):
    def material(model):
        return model.material((0, 0, 0, 1), True, {"metallicFactor": 0, "roughnessFactor": 0.4}, extensions)

    # Head on, GGX gives f0 / (4 π roughness⁴).
    pixels = picture(lookmeter, lit_card({"type": "directional"}, material=material))
    assert near(pixels[8, 8], encode(np.array(f0) / (4 * math.pi * 0.4 ** 4)))


def test_cameras_go_by_their_nodes_names(lookmeter):
    model = one_mesh((-1, -2, 3, 1))
    lens = model.add("cameras", name="lens", type="perspective",
                     perspective={"yfov": math.pi / 2, "aspectRatio": 1, "znear": 0.1})
    model.node(name="Main Camera.001", camera=lens, translation=[0, 0, 8])
    model.node(camera=lens, translation=[0, 0, 4])
    assert filled(picture(lookmeter, model, "--camera", "Main Camera.001")) == (7, 6, 11, 9)
    assert filled(picture(lookmeter, model, "--camera", "lens")) == (6, 4, 14, 10)


def test_a_bare_model_is_framed_and_lit_only_when_given_directly(lookmeter):
    lookmeter.write("bare.glb", one_mesh(model=Model(camera=False), material=None, attributes=FACING).glb())
    report = lookmeter.report("render", "bare.glb", *PLAIN)
    shot = report["shots"][0]
    assert shot["framedCamera"] and shot["defaultLights"] and shot["defaultEnvironment"] == "studio"
    assert shot["measures"]["meanLuma"] > 20
    assert not all_warnings(lookmeter.report("render", "bare.glb", "--size", "16x16"))
    model = {"type": "model", "file": "bare.glb"}
    for keys in ({"extends": "bare.glb"}, {"objects": [model]}):
        report = lookmeter.report("render", lookmeter.scene(**keys), *PLAIN)
        assert not report["shots"][0]["defaultLights"] and report["shots"][0]["measures"]["meanLuma"] == 0
        assert [w["objects"] for w in all_warnings(report) if w["code"] == "no-lights"] == [["card"]]
    scene = lookmeter.scene(objects=[model, {"type": "directionalLight", "position": [0, 0, 1]}])
    assert not all_warnings(lookmeter.report("render", scene, *PLAIN))


def test_tone_mapping_is_assumed_until_it_is_given(lookmeter):
    file = lookmeter.write("card.glb", one_mesh((0, 0, 4, 4)).glb())
    assert [w["code"] for w in all_warnings(lookmeter.report("render", file, "--size", "16x16"))] == [
        "assumed-tone-mapping"]


def test_each_thing_left_out_is_named_once_with_its_objects(lookmeter):
    model = Model()
    lobes = {"KHR_materials_diffuse_transmission": {"diffuseTransmissionFactor": 1}, "KHR_materials_ior": {}}
    mesh = model.mesh((0, 0, 4, 4), material=model.material(lit=True, extensions=lobes))
    model.node(name="Left door", mesh=mesh)
    model.node(name="Right door", mesh=mesh, extensions={"MSFT_lod": {}})
    model.json["extensionsUsed"] = [*lobes, "MSFT_lod", "ACME_weather", "KHR_xmp_json_ld"]
    model.json["extensionsRequired"] = ["KHR_materials_diffuse_transmission"]
    warnings = all_warnings(lookmeter.report("render", lookmeter.write("doors.glb", model.glb()), *PLAIN))
    doors = ["Left door", "Right door"]
    expected = {"diffuse": doors, "MSFT_lod": ["Right door"], "ACME_weather": []}
    assert [w["code"] for w in warnings] == ["unsupported"] * len(expected)
    assert {name: w.get("objects", []) for w in warnings for name in expected if name in w["feature"]} == expected


def test_every_public_sample_shows_something(lookmeter, shared):
    files = sorted(file for file in (shared / "public/gltf").rglob("*") if file.suffix in (".gltf", ".glb"))
    assert files
    for file in files:
        assert lookmeter.picture(file, "--size", "64x48", "--samples", "1").any(axis=2).sum() > 50, file
