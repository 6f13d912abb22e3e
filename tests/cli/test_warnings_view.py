"""far-plane-clip and camera-blocked, on scenes that have the cause and on look-alikes that do not."""
import math

import pytest
from diagnosed import dome, found, ground, mesh, raw, three_export, warnings_of, write

SKY = "#a0b8d0"
ORTHO = {"type": "orthographic", "top": 10, "bottom": -10, "position": [0, 10, 20], "target": [0, 0, 0]}
VEIL = mesh("veil", "plane", "#000000", {"transparent": True, "opacity": 0.3}, position=[0, 0, -1], scale=5)
CUTS = {
    "a dome left behind": ([dome(position=[0, 0, -150])], {}, "dome"),
    "a dome that writes no depth": ([dome(position=[0, 0, -150], material={"depthWrite": False})], {}, "dome"),
    "a dome wholly beyond": ([dome(radius=5000)], {}, "dome"),
    "a small hole": ([dome(radius=900, position=[0, 0, -103])], {"samples": 4}, "dome"),
    "through a veil": ([dome(position=[0, 0, -150]), VEIL], {}, "dome"),
    "a composer": ([dome(position=[0, 0, -150])], {"pipeline": "composer", "tone": "aces"}, "dome"),
    "a sky box": ([mesh("box", "box", SKY, {"side": "back"}, scale=1600, rotation=[0, 45, 0])], {}, "box"),
    "a ground cut short": ([ground()], {"camera": {"far": 20}, "background": SKY}, "ground"),
    "a ground cut before a sky": ([ground(), dome(radius=15, material={"depthWrite": False}, renderOrder=-1)],
                                  {"camera": {"far": 20}}, "ground"),
    "a fog of another colour": ([ground()], {"camera": {"far": 20}, "fog": {"color": SKY, "near": 5, "far": 19}},
                                "ground"),
    "a tower, on a ground that reaches the horizon": (
        [ground(), mesh("tower", "box", "#803020", position=[0, 60, -1000], scale=[160, 120, 2], rotation=[0, 45, 0])],
        {"background": SKY}, "tower"),
    "a row of instances": ([mesh("post", "box", instances={"count": 20, "scale": [1, 8, 1],
                                                           "position": ["=2 * index - 20", 0, "=-30 - index"]})],
                           {"camera": {"far": 40}}, "post"),
    "an orthographic view": ([ground()], {"camera": {**ORTHO, "far": 30}, "background": SKY}, "ground"),
}
UNCUT = {
    "a dome that follows": ([dome(follow="camera"), ground(side=1100)], {"camera": {"position": [0, 0, 600]}}),
    "a ground that reaches the horizon": ([ground()], {"background": SKY}),
    "the same from a roof": ([ground(y=-10)], {"background": SKY, "size": (640, 360), "samples": 4}),
    "a cut lost in fog": ([ground()], {"camera": {"far": 20}, "background": SKY,
                                       "fog": {"color": SKY, "near": 5, "far": 20}}),
    "a cut lost in exponential fog": ([ground()], {"camera": {"far": 20}, "background": SKY,
                                                   "fog": {"color": SKY, "density": 0.12}}),
    "a hole behind a black hill": ([dome(position=[0, 0, -110]),
                                    mesh("hill", "sphere", "#000000", position=[0, 0, -50], scale=15)], {}),
    "a cut behind the camera": ([dome(position=[0, 0, 300])], {}),
    "a ground that leaves through the dome": ([ground(y=-100), dome()], {}),
    "a sky pinned to the far plane": ([{**raw("sky", "gl_FragColor = vec4(tint, 1.0);", {"tint": SKY}, {
        "side": "back", "depthWrite": False, "vertexShader":
        "void main() { gl_Position = (projectionMatrix * modelViewMatrix * vec4(position, 1.0)).xyww; }"}),
        "geometry": {"type": "box"}, "scale": 45000}], {}),
}


@pytest.mark.parametrize("case", CUTS)
def test_a_cut_that_shows_names_its_object(lookmeter, case):
    objects, keys, name = CUTS[case]
    assert found(lookmeter, objects, **keys) == {"far-plane-clip": [name]}


@pytest.mark.parametrize("case", UNCUT)
def test_a_cut_that_does_not_show_is_no_fault(lookmeter, case):
    objects, keys = UNCUT[case]
    assert found(lookmeter, objects, **keys) == {}


def test_the_hole_has_the_size_that_geometry_gives(lookmeter):
    """The plane meets the dome in a circle of radius sqrt(900² - 880²), and the picture is 2000 tan 25° high there."""
    sky = mesh("dome", {"type": "sphere", "radius": 900, "widthSegments": 128, "heightSegments": 64}, SKY,
               {"side": "back"}, position=[0, 0, -120])
    [warning] = warnings_of(lookmeter, write(lookmeter, [sky]))
    expected = 100 * math.pi * (900 ** 2 - 880 ** 2) / ((2000 * math.tan(math.radians(25))) ** 2 * 16 / 9)
    assert warning["evidence"]["gapPercent"] == pytest.approx(expected, abs=0.3)
    assert 1020 <= warning["evidence"]["depth"] < 1030 and warning["evidence"]["background"] == [0, 0, 0]


TOWN = [ground(side=200), mesh("house", "box", "#c08040", instances={
    "count": 30, "scale": 2, "position": ["=4 * mod(index, 6) - 10", -1, "=-15 - 5 * floor(index / 6)"]})]
STATUE = mesh("statue", "sphere", "#c0c0a0", position=[0, 0, -10])
HEADS = mesh("head", "sphere", "#302030", instances={
    "count": 6, "scale": 0.17, "position": ["=0.3 * mod(index, 3) - 0.3", "=0.25 * floor(index / 3) - 0.15", -0.6]})
WALL = mesh("wall", "box", position=[0, 0, -0.8], scale=[6, 4, 0.2])
BLOCKS = {
    "heads": ([*TOWN, HEADS], {}, "head"),
    "heads, with a target that is only a direction": ([*TOWN, HEADS], {"target": [0, 0, -1]}, "head"),
    "a wall before one statue": ([STATUE, WALL], {}, "wall"),
    "a slanting wall": ([*TOWN, {**WALL, "rotation": [0, 35, 0]}], {}, "wall"),
    "a trunk": ([*TOWN, mesh("trunk", "cylinder", position=[0.1, 0, -1], scale=[0.5, 6, 0.5])], {}, "trunk"),
    "the inside of a crate": ([*TOWN, mesh("crate", "box", material={"side": "double"})], {}, "crate"),
    "a rock before bare land": ([ground(side=200), dome(), mesh("rock", "sphere", position=[0, -0.3, -2], scale=1.2)],
                                {"target": [0, -2, -40]}, "rock"),
}
ROOM = [mesh("room", "box", "#a09080", {"side": "back"}, scale=[6, 3, 8]),
        mesh("table", "box", "#604020", position=[0, -1, -3])]
CLEAR = {
    "a close-up": ([*TOWN, mesh("bust", "sphere", position=[0, 0, -1.5])], {"target": [0, 0, -1.5]}),
    "a planet from low orbit": ([mesh("planet", "sphere", position=[0, 0, -12], scale=10),
                                 mesh("moon", "sphere", position=[0, 0, -90])], {"target": [0, 0, -12]}),
    "a room in a town": ([*TOWN, *ROOM], {"target": [0, -0.5, -3]}),
    "the same, with a target that is only a direction": ([*TOWN, *ROOM], {"target": [0, 0, -1]}),
    "the same, with a target far off": ([*TOWN, *ROOM], {"target": [0, 0, -100]}),
    "a weapon": ([*TOWN, mesh("gun", "box", position=[0.15, -0.15, -0.4], scale=[0.15, 0.2, 0.5])], {}),
    "a tunnel": ([*TOWN, mesh("tunnel", "box", material={"side": "back"}, instances=[
        {"position": [x, y, -5], "scale": [0.1 if x else 2, 0.1 if y else 2, 12]}
        for x, y in ((1, 0), (-1, 0), (0, 1), (0, -1))])], {"target": [0, 0, -40]}),
    "a camera on the floor": ([*TOWN, ground("deck", 20, -0.05)], {"target": [0, -4, -30]}),
    "a pane of glass": ([*TOWN, {**WALL, "material": {"type": "basic", "transparent": True, "opacity": 0.2}}], {}),
    "a full-screen quad": ([*TOWN, raw("screen", "gl_FragColor = vec4(tint * gl_FragCoord.y / 180.0, 1.0);",
                                       {"tint": "#4080c0"},
                                       {"vertexShader": "void main() { gl_Position = vec4(2.0 * position, 1.0); }"},
                                       position=[0, 0, -0.5], scale=3)], {}),
    "a picture alone": ([mesh("picture", "plane", position=[0, 0, -1], scale=[1.2, 0.5, 1])], {}),
    "a card that the camera carries": ([*TOWN, {**WALL, "follow": "camera", "scale": [1, 0.5, 0.1]}], {}),
}


@pytest.mark.parametrize("case", BLOCKS)
def test_a_blocked_camera_names_what_is_in_the_way(lookmeter, case):
    objects, camera, name = BLOCKS[case]
    assert found(lookmeter, objects, camera=camera).get("camera-blocked") == [name]


@pytest.mark.parametrize("case", CLEAR)
def test_near_things_need_not_block(lookmeter, case):
    objects, camera = CLEAR[case]
    assert "camera-blocked" not in found(lookmeter, objects, camera=camera)


HOUSES = [(f"house{i}", (2, 2, 2), (3 * i - 12, 0, -20 - i), 0) for i in range(9)]


@pytest.mark.parametrize("unit", [0.01, 1, 100])
@pytest.mark.parametrize("boxes, blocked", [
    ([*HOUSES, ("pillar", (0.7, 4, 0.3), (0, 0, -0.7), 0)], True),
    ([*HOUSES, ("room", (6, 3, 8), (0, 0, 0), 1), ("table", (1, 1, 1), (0, -1, -3), 0)], False),
    ([("model", (1, 1, 1), (0, 0, -1.3), 0), ("floor", (90, 0.1, 90), (0, -0.6, 0), 0)], False)],
    ids=["pillar", "room", "close-up"])
def test_an_imported_camera_is_judged_in_any_unit(lookmeter, boxes, blocked, unit):
    warnings = warnings_of(lookmeter, three_export(lookmeter, boxes, unit), "--size", "160x90")
    assert [w["objects"] for w in warnings if w["code"] == "camera-blocked"] == ([["pillar"]] if blocked else [])
