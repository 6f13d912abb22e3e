"""The common faults, in scene files. Each scene is drawn with its fault, and again with the cure that is advised."""
import math

import numpy as np
import pytest
from diagnosed import ground, mesh, warnings_of, write
from PIL import Image

SIZE = (320, 180)
ABOVE = {"position": [0, 8, 10], "target": [0, 0, 0]}
AMBIENT = {"type": "ambientLight", "intensity": 0.5}
# The camera's 50 degrees span this many units at a depth of 10, so a square of side 4 there covers this percentage.
SPAN = 20 * math.tan(math.radians(25))
SQUARE_PERCENT = 100 * 16 / (SPAN * SPAN * 16 / 9)


def square(name, color="#ffffff", material=None, side=4, depth=10, **keys):
    plane = {"type": "plane", "width": side, "height": side}
    return mesh(name, plane, color, material, position=[0, 0, -depth], **keys)


def examine(lookmeter, objects, **keys):
    return warnings_of(lookmeter, write(lookmeter, objects, **{"background": "#506070", **keys}))


def only(lookmeter, code, objects, names=("subject",), **keys):
    """The evidence of the one warning."""
    warnings = examine(lookmeter, objects, **keys)
    assert [(warning["code"], warning["objects"]) for warning in warnings] == [(code, list(names))]
    return warnings[0]["evidence"]


def encoded(light):
    return 255 * (1.055 * light ** (1 / 2.4) - 0.055)


def save(lookmeter, name, texels):
    Image.fromarray(np.array(texels, dtype=np.uint8)).save(lookmeter.folder / name)
    return name


def sun(**shadow):
    return {"name": "sun", "type": "directionalLight", "intensity": 2, "position": [6, 9, 3], "castShadow": True,
            "shadow": shadow}


def with_shadows(lookmeter, objects):
    scene = lookmeter.scene(size=list(SIZE), cameras={"main": ABOVE}, background="#506070",
                            renderer={"shadows": True, "samples": 1}, objects=[AMBIENT, *objects])
    return warnings_of(lookmeter, scene)


def test_no_lights(lookmeter):
    subject = square("subject", material={"type": "lambert"})
    evidence = only(lookmeter, "no-lights", [subject])
    assert evidence == {"coveredPercent": pytest.approx(SQUARE_PERCENT, rel=0.03), "luma": 0,
                        "curedLuma": pytest.approx(255)}
    assert not examine(lookmeter, [subject, AMBIENT])
    assert not examine(lookmeter, [square("black by choice", "#000000", {"type": "lambert"})])


def test_unlit_metal(lookmeter):
    def scene(color="#ffffff", metalness=1):
        return [AMBIENT, square("subject", color, {"type": "standard", "metalness": metalness, "roughness": 0.2})]
    evidence = only(lookmeter, "unlit-metal", scene())
    assert evidence["darkPercent"] == 100 and evidence["luma"] == 0
    assert evidence["curedLuma"] == pytest.approx(encoded(0.5 / math.pi), abs=3)
    assert not examine(lookmeter, scene(metalness=0))
    assert not examine(lookmeter, scene(color="#101010"))
    assert not examine(lookmeter, scene(), ignoreWarnings={"unlit-metal": "subject"})


def test_a_picture_read_as_linear(lookmeter):
    def scene(level, space):
        texture = {"file": save(lookmeter, "map.png", [[[level] * 3]]), "colorSpace": space}
        return [square("subject", material={"map": texture})]
    evidence = only(lookmeter, "texture-color-space", scene(100, "linear"))
    assert evidence["map"] == "map"
    assert (evidence["luma"], evidence["curedLuma"]) == pytest.approx((encoded(100 / 255), 100), abs=1)
    assert not examine(lookmeter, scene(100, "srgb"))
    assert not examine(lookmeter, scene(255, "linear"))


def test_a_normal_map_read_as_srgb(lookmeter):
    def scene(space):
        flat = {"file": save(lookmeter, "flat.png", [[[128, 128, 255]]]), "colorSpace": space}
        return [square("subject", material={"type": "lambert", "normalMap": flat}),
                {"type": "directionalLight", "intensity": 2, "position": [1, 1, 1]}]
    assert only(lookmeter, "texture-color-space", scene("srgb"))["map"] == "normalMap"
    assert not examine(lookmeter, scene("linear"))


def test_light_too_weak(lookmeter):
    def scene(intensity, *more):
        return [square("wall", material={"type": "lambert"}),
                {"name": "subject", "type": "pointLight", "intensity": intensity}, *more]
    evidence = only(lookmeter, "light-too-weak", scene(1))
    # Pi times the square of the distance, rounded up to two digits.
    assert (evidence["distance"], evidence["neededIntensity"]) == (10, 320)
    assert not examine(lookmeter, scene(320))
    assert not examine(lookmeter, scene(1, {"type": "ambientLight", "intensity": 2}))


def test_z_fighting_for_lack_of_precision(lookmeter):
    objects = [square("wall", "#c0c0c0", side=90, depth=100.2, rotation=[0, 30, 0]),
               square("subject", "#c02020", side=40, depth=100, rotation=[0, 30, 0])]
    evidence = only(lookmeter, "z-fighting", objects, ["subject", "wall"], camera={"near": 0.0005})
    assert not examine(lookmeter, objects, camera={"near": evidence["neededNear"]})


def test_z_fighting_in_one_plane(lookmeter):
    def scene(**material):
        return [square("wall", "#c0c0c0", side=9, rotation=[20, 30, 0]),
                square("subject", "#c02020", material, rotation=[20, 30, 17])]
    assert "neededNear" not in only(lookmeter, "z-fighting", scene(), ["subject", "wall"])
    assert not examine(lookmeter, scene(polygonOffset=True, polygonOffsetFactor=-2, polygonOffsetUnits=-2))


def test_transparent_occludes(lookmeter):
    def scene(**material):
        return [square("subject", "#ffffff", {"transparent": True, "opacity": 0.3, **material}, renderOrder=-1),
                square("water", "#2040ff", {"transparent": True, "opacity": 0.8}, side=9, depth=12)]
    evidence = only(lookmeter, "transparent-occludes", scene())
    assert evidence == {"coveredPercent": pytest.approx(SQUARE_PERCENT, rel=0.03), "hidden": "water"}
    assert not examine(lookmeter, scene(depthWrite=False))


def test_shadow_acne(lookmeter):
    subject = mesh("subject", {"type": "box", "width": 5, "height": 2, "depth": 5}, "#c0c0c0",
                   {"type": "lambert", "side": "double"}, castShadow=True, receiveShadow=True)
    [warning] = with_shadows(lookmeter, [subject, sun()])
    assert (warning["code"], warning["objects"], warning["evidence"]["light"]) == ("shadow-acne", ["subject"], "sun")
    assert not with_shadows(lookmeter, [subject, sun(normalBias=warning["evidence"]["neededNormalBias"])])


@pytest.mark.parametrize("edge, camera", [("sides", {"left": -2, "right": 2, "top": 2, "bottom": -2}),
                                          ("far", {"far": 13})])
def test_shadow_clipped(lookmeter, edge, camera):
    floor = {**ground(side=30), "material": {"type": "lambert"}, "receiveShadow": True}
    objects = [floor, mesh("subject", {"type": "box", "width": 7, "height": 0.3, "depth": 2}, "#a06030",
                           position=[2, 2, 0], castShadow=True)]
    [warning] = with_shadows(lookmeter, [*objects, sun(camera=camera)])
    assert (warning["code"], warning["objects"], warning["evidence"]["edge"]) == ("shadow-clipped", ["subject"], edge)
    needed = warning["evidence"]["needed"]
    cured = {key: math.copysign(needed, value) for key, value in camera.items()}
    assert not with_shadows(lookmeter, [*objects, sun(camera=cured)])


def test_wrongly_culled(lookmeter):
    def scene(shift, **keys):
        moved = f"vec4(position - vec3({shift}, 0, 0), 1)"
        vertex = f"void main() {{ gl_Position = projectionMatrix * modelViewMatrix * {moved}; }}"
        material = {"vertexShader": vertex, "fragmentShader": "void main() { gl_FragColor = vec4(1); }"}
        return [{**square("subject", **keys), "position": [50, 0, -10], "material": material}]
    evidence = only(lookmeter, "wrongly-culled", scene(50))
    assert evidence == {"coveredPercent": pytest.approx(SQUARE_PERCENT, rel=0.03)}
    assert not examine(lookmeter, scene(50, frustumCulled=False))
    assert not examine(lookmeter, scene(1))
    assert not examine(lookmeter, [*scene(50), square("wall", depth=5)])


def test_alpha_fringe(lookmeter):
    def scene(clear):
        texels = [[[250, 220, 90, 255] if 2 <= x < 6 and 2 <= y < 6 else [*clear, 0] for x in range(8)]
                  for y in range(8)]
        return [square("subject", material={"map": save(lookmeter, "leaf.png", texels), "transparent": True})]
    assert only(lookmeter, "alpha-fringe", scene([0, 0, 60]), background="#e0e0e0")["clearColor"] == [0, 0, 60]
    assert not examine(lookmeter, scene([250, 220, 90]), background="#e0e0e0")


def test_nan_pixels(lookmeter):
    def scene(value):
        return [{**square("subject"), "material": {
            "vertexShader": "varying float x; void main() { x = position.x; "
                            "gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1); }",
            "fragmentShader": f"varying float x; void main() {{ gl_FragColor = vec4(vec3(sqrt({value})), 1); }}"}}]
    evidence = only(lookmeter, "nan-pixels", scene("x"))
    assert evidence["coveredPercent"] == pytest.approx(SQUARE_PERCENT / 2, rel=0.05) and evidence["cause"] == "shader"
    assert not examine(lookmeter, scene("max(x, 0.0)"))


def test_an_experiment_leaves_the_next_shot_as_it_was(lookmeter):
    texture = {"file": save(lookmeter, "map.png", [[[100] * 3]]), "colorSpace": "linear"}
    scene = write(lookmeter, [square("subject", material={"map": texture})])
    first, second = lookmeter.report("render", scene, "--no-images", "--time", "0,1", "--jobs", 1)["shots"]
    assert first["warnings"] and {**first, "name": 0, "time": 0} == {**second, "name": 0, "time": 0}
