"""Morph targets, skins and animations. Expected values follow from the glTF 2.0 specification's formulas."""
import math

import numpy as np
import pytest
from gltf_builder import PLAIN, Model, filled, picture
from reports import all_warnings
from srgb import encode

WIDER = [[0, 0, 0], [8, 0, 0], [8, 0, 0], [0, 0, 0]]
TALLER = [[0, 0, 0], [0, 0, 0], [0, 4, 0], [0, 4, 0]]


def about_z(degrees):
    return [0, 0, math.sin(math.radians(degrees / 2)), math.cos(math.radians(degrees / 2))]


def moved(x, y):
    return [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, x, y, 0, 1]


def boxes_at(lookmeter, file, times, *arguments):
    """All in one run, so that anything wrongly kept from the frame before would show."""
    if isinstance(file, Model):
        file = lookmeter.write("model.glb", file.glb())
    report = lookmeter.report("render", file, *PLAIN, "--time=" + ",".join(map(str, times)), *arguments)
    return [filled(lookmeter.pixels(shot["image"])[::-1].transpose(1, 0, 2)) for shot in report["shots"]]


def morphing(**node):
    model = Model()
    targets = [{"POSITION": model.accessor(offsets)} for offsets in (WIDER, TALLER)]
    mesh = model.add("meshes", primitives=[model.primitive((0, 0, 2, 2), targets=targets)], weights=[0.5, 0.25])
    return model, model.node(mesh=mesh, **node)


def test_a_nodes_weights_replace_its_meshs(lookmeter):
    assert filled(picture(lookmeter, morphing()[0])) == (0, 0, 6, 3)
    assert filled(picture(lookmeter, morphing(weights=[0.25, 2])[0])) == (0, 0, 4, 10)


def test_a_morph_is_not_culled_by_where_it_rests(lookmeter):
    assert filled(picture(lookmeter, morphing(weights=[10, 0], translation=[-70, 0, 0])[0])) == (0, 0, 12, 2)


def test_weights_are_animated(lookmeter):
    model, node = morphing()
    model.animation(node, "weights", [0, 4], [0, 0, 1, 2])
    assert boxes_at(lookmeter, model, [1, 0, 3, 2], "--animation", "0") == [
        (0, 0, 4, 4), (0, 0, 2, 2), (0, 0, 8, 8), (0, 0, 6, 6)]


def test_colours_morph_from_frame_to_frame(lookmeter):
    model = Model()
    node = model.node(mesh=model.mesh(attributes={"COLOR_0": [[1, 0, 0]] * 4},
                                      targets=[{"COLOR_0": model.accessor([[-1, 1, 0]] * 4)}]))
    model.animation(node, "weights", [0, 1], [0, 1])
    report = lookmeter.report("render", lookmeter.write("a.glb", model.glb()), *PLAIN, "--animation", "0",
                              "--time", "0.25,0.75")
    greens = [shot["measures"]["meanG"] for shot in report["shots"]]
    assert greens == pytest.approx(encode(np.array([0.25, 0.75])), abs=1)


def sliding(times, xs, interpolation="LINEAR"):
    model = Model()
    node = model.node(name="block", mesh=model.mesh((0, 0, 2, 2)), translation=[0, 9, 0])
    model.animation(node, "translation", times, [[x, 0, 0] for x in xs], interpolation, name="Slide")
    return model


@pytest.mark.parametrize("interpolation, xs, lefts", [
    ("STEP", [2, 10, 6], [2, 2, 10, 10, 2, 2, 10]),
    ("LINEAR", [2, 10, 6], [2, 6, 10, 8, 2, 6, 8]),
    # Tangent in, value, tangent out. Half way, a span of 2 s gives the mean plus (out - in) × 2 / 8.
    ("CUBICSPLINE", [99, 2, 12, 4, 10, -4, 8, 6, 99], [2, 8, 10, 5, 2, 8, 5]),
])
def test_keys_are_interpolated_held_before_the_first_and_looped(lookmeter, interpolation, xs, lefts):
    boxes = boxes_at(lookmeter, sliding([1, 3, 5], xs, interpolation), [0, 2, 3, 4, 5, 7, -1], "--animation", "Slide")
    assert boxes == [(left, 0, left + 2, 2) for left in lefts]


def test_rotations_turn_evenly_the_short_way_and_carry_children(lookmeter):
    model = Model()
    hand = model.node(root=False, mesh=model.mesh((0, 0, 60, 1)))
    pivot = model.node(children=[hand], translation=[8, 0, 0])
    # Mixing the components instead would be 4° off at this time, which the long hand shows.
    model.animation(pivot, "rotation", [0, 17], [about_z(50), [-c for c in about_z(220)]])
    assert boxes_at(lookmeter, model, [4], "--animation", "0") == [(7, 0, 8, 16)]


def test_nothing_plays_unless_it_is_asked_for(lookmeter):
    model = sliding([0, 4], [0, 8])
    assert boxes_at(lookmeter, model, [0, 2]) == [(0, 9, 2, 11)] * 2
    warning, = all_warnings(lookmeter.report("render", "model.glb", *PLAIN, "--time", "2"))
    assert warning["code"] == "animation-not-playing" and "Slide" in warning["evidence"]["animations"]
    assert not all_warnings(lookmeter.report("render", "model.glb", *PLAIN))


@pytest.mark.parametrize("file", ["model.glb", "scene.json"])
def test_a_framed_camera_stands_still_and_holds_the_whole_loop(lookmeter, file):
    model = Model(camera=False)
    model.node(mesh=model.mesh((0, 6, 4, 8), material=model.material((0, 1, 0, 1))))
    block = model.node(mesh=model.mesh((0, 0, 2, 2), material=model.material((1, 0, 0, 1))))
    model.animation(block, "translation", [0, 2, 4], [[0, 0, 0], [20, 0, 0], [0, 0, 0]])
    lookmeter.write("model.glb", model.glb())
    lookmeter.scene(extends="model.glb", objects=[{"type": "group", "position": ["=time", 0, 0]}])
    report = lookmeter.report("render", file, "--size", "64x64", "--samples", "1", "--tone-mapping", "none",
                              "--animation", "0", "--time", "0,1,2")
    pictures = [lookmeter.pixels(shot["image"]) for shot in report["shots"]]
    assert pictures[0][..., 1].any() and all((p[..., 1] == pictures[0][..., 1]).all() for p in pictures)
    first, middle, last = (np.nonzero(p[..., 0])[1] for p in pictures)
    assert 0 < first.min() and first.max() < middle.min() and middle.max() < last.min() and last.max() < 63


def test_an_unknown_animation_lists_those_there_are(lookmeter):
    model = sliding([0, 4], [0, 8])
    model.animation(1, "scale", [0], [[2, 3, 1]])
    assert boxes_at(lookmeter, model, [5], "--animation", "animation_1") == [(0, 9, 4, 15)]
    error = lookmeter.run("render", "model.glb", "--animation", "Run", status=2).stderr
    assert "--animation" in error and "Slide" in error and "animation_1" in error


def test_each_model_of_a_scene_plays_its_own_choice(lookmeter):
    lookmeter.write("block.glb", sliding([0, 4], [0, 8]).glb())
    camera = {"type": "orthographic", "position": [8, 8, 9], "target": [8, 8, 0], "top": 8, "bottom": -8}
    scene = lookmeter.scene(cameras={"main": camera}, objects=[
        {"type": "model", "file": "block.glb", "animation": "Slide", "position": [0, 9, 0]},
        {"type": "model", "file": "block.glb", "position": [2, 0, 0]}])
    assert boxes_at(lookmeter, scene, [2, 0]) == [(2, 9, 6, 11), (0, 9, 4, 11)]
    scene = lookmeter.scene(objects=[{"type": "model", "file": "block.glb", "animation": "Run"}])
    error = lookmeter.run("render", scene, status=2).stderr
    assert "$.objects[0]" in error and "Slide" in error


def skinned(weights=(0, 1, 0, 0), joints=(0, 1, 0, 0), **attributes):
    """A bar from x = 2 to 6. Its left end follows the root, and its right end has these weights."""
    model = Model()
    attributes = {"JOINTS_0": model.accessor([joints] * 4, "u1"),
                  "WEIGHTS_0": [[1, 0, 0, 0], weights, weights, [1, 0, 0, 0]], **attributes}
    mesh = model.mesh((2, 2, 6, 4), attributes)
    # A skinned mesh's own transform has no effect.
    model.node(mesh=mesh, skin=0, translation=[100, 7, 0], scale=[3, 3, 3])
    tip = model.node(root=False, translation=[4, 0, 0])
    root = model.node(children=[tip], translation=[2, 2, 0])
    model.add("skins", joints=[root, tip], inverseBindMatrices=model.accessor([moved(-2, -2), moved(-6, -2)]))
    return model, root, tip


@pytest.mark.parametrize("weights, share", [((0, 1, 0, 0), 1), ((0.5, 0.5, 0, 0), 0.5), ((3, 1, 0, 0), 0.25)])
def test_vertices_follow_their_joints_by_weight(lookmeter, weights, share):
    model, _, tip = skinned(weights)
    model.animation(tip, "translation", [0, 3], [[4, 0, 0], [16, 0, 0]])
    assert boxes_at(lookmeter, model, [0, 2, 1], "--animation", "0") == [(2, 2, 6 + share * x, 4) for x in (0, 8, 4)]


def test_a_morph_comes_before_the_skin(lookmeter):
    model, root, _ = skinned()
    model.json["meshes"][0]["primitives"][0]["targets"] = [{"POSITION": model.accessor(WIDER)}]
    model.json["meshes"][0]["weights"] = [0.5]
    model.json["nodes"][root]["rotation"] = about_z(90)
    assert filled(picture(lookmeter, model)) == (0, 2, 2, 10)


def test_a_skin_turns_normals(lookmeter):
    model, root, _ = skinned(NORMAL=[[0, 0, 1]] * 4)
    model.json["meshes"][0]["primitives"][0]["material"] = model.material(
        lit=True, pbr={"metallicFactor": 0}, extensions={"KHR_materials_specular": {"specularFactor": 0}})
    model.json["nodes"][root]["rotation"] = [0, math.sin(math.pi / 6), 0, math.cos(math.pi / 6)]
    model.node(extensions=model.light(type="directional", intensity=math.pi))
    pixels = picture(lookmeter, model)
    assert filled(pixels) == (2, 2, 4, 4)
    assert abs(pixels[3, 3, 0] - encode(0.5)) <= 1


def test_a_joint_out_of_range_matters_only_if_it_has_weight(lookmeter):
    assert filled(picture(lookmeter, skinned(joints=(0, 1, 200, 0))[0])) == (2, 2, 6, 4)
    file = lookmeter.write("bad.glb", skinned(joints=(0, 2, 0, 0))[0].glb())
    error = lookmeter.run("render", file, status=2).stderr
    assert "$.nodes[1].skin" in error and "joint 2" in error


@pytest.mark.parametrize("times, xs, said", [([0, 2, 1], [0, 1, 2], "earlier"), ([0, 1], [0, 1, 2], "do not fit"),
                                             ([0, 1], [0, math.nan], "finite")])
def test_damaged_keys(lookmeter, times, xs, said):
    error = lookmeter.run("render", lookmeter.write("bad.glb", sliding(times, xs).glb()), status=2).stderr
    assert "$.animations[0].samplers[0]" in error and said in error
