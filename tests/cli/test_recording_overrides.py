"""Scene files that extend a recording. Its shaders are simple sums, so each pixel follows from arithmetic."""
import gzip
import io
import json
import struct

import numpy as np
import pytest
from PIL import Image
from srgb import decode

FLOAT, VEC2, VEC3 = 0x1406, 0x8B50, 0x8B51
WIDTH, HEIGHT = 30, 10
VERTEX = """#version 300 es
uniform vec2 span;
void main() {
    gl_Position = vec4(mix(span.x, span.y, float(gl_VertexID & 1)), float(gl_VertexID & 2) - 1., 0., 1.);
}"""
SHADERS = {
    "lit": ("""struct Light { vec3 color; };
               uniform Light pointLights[1];
               uniform vec3 diffuse, ambientLightColor;
               uniform float toneMappingExposure;""",
            "diffuse * (pointLights[0].color + ambientLightColor) * toneMappingExposure",
            [["diffuse", VEC3, 1], ["pointLights[0].color", VEC3, 1], ["ambientLightColor", VEC3, 1],
             ["toneMappingExposure", FLOAT, 1]]),
    "glow": ("uniform float bloomStrength;", "vec3(0., 0., bloomStrength)", [["bloomStrength", FLOAT, 1]]),
    "haze": ("uniform float factors[2];", "vec3(0., factors[0] * factors[1], 0.)", [["factors[0]", FLOAT, 2]]),
}
OBJECTS = [("", "object", None), ("wall", "mesh", 0), ("porch", "group", 0), ("crate", "mesh", 2),
           ("lamp", "light", 2), ("sky", "light", 0), ("ghost", "mesh", 0), ("far", "mesh", 0)]
ID = {name: index for index, (name, _, _) in enumerate(OBJECTS)}
PAINT, SKY = np.array([0.8, 0.4, 0.2]), 0.25
MOMENTS = [{"lamp": 0.5, "crate": 0.0}, {"lamp": 0.25, "crate": 0.5}]


def colour(paint=PAINT, lamp=0.5, sky=SKY, exposure=1.0, bloom=0.0, haze=0.0):
    """In levels. The bloom and the haze are added to the right-hand strip alone."""
    return 255 * (np.array(paint) * (np.array(lamp) + sky) * exposure + [0, haze, bloom])


def strips(wall=None, crate=None, right=None):
    """The wall, the crate and the passes, each as recorded unless it is given."""
    recorded = [colour(), colour(), colour(0, bloom=0.2, haze=0.2)]
    return np.array([own if given is None else given for own, given in zip(recorded, [wall, crate, right])])


def placed(x, z=0):
    return [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, x, 0, z, 1]


def recording():
    values, commands, views, moments, blobs = [], [], [], [], []

    def value(*numbers):
        values.append([float(number) for number in numbers])
        return len(values) - 1

    def draw(shader, strip, *uniforms, **names):
        span = value(strip / 1.5 - 1, (strip + 1) / 1.5 - 1)
        commands.append({"op": "draw", "target": 0, "state": int(shader != "lit"), "vertexArray": 0, "mode": 5,
                         "program": list(SHADERS).index(shader), "ranges": [[0, 4, 1]], "textures": [], "blocks": [],
                         "uniforms": [span, *uniforms], **names})

    for time, moment in enumerate(MOMENTS):
        start, lamp = len(commands), moment["lamp"]
        light = {"world": value(*placed(0, 2)), "color": [1, 1, 1], "scale": 1}
        views.append({"world": value(*placed(time, 5)), "near": 1, "far": 9, "orthographic": False, "toneMapping": 1,
                      "projection": value(1 / 3, 0, 0, 0, 0, 1, 0, 0, 0, 0, -1.25, -1, 0, 0, -2.25, 0), "exposure": 1,
                      "lights": [{**light, "object": ID["lamp"], "type": "point", "intensity": lamp,
                                  "uniform": "pointLights[0].color"},
                                 {**light, "object": ID["sky"], "type": "ambient", "intensity": SKY,
                                  "uniform": "ambientLightColor"}]})
        commands.append({"op": "clear", "target": 0, "colors": [[0, 0, 0, 1]], "colorMask": [True] * 4, "depth": 1})
        for strip, (name, x) in enumerate([("wall", -10), ("crate", moment["crate"])]):
            draw("lit", strip, value(*PAINT), value(lamp, lamp, lamp), value(SKY, SKY, SKY), value(1), object=ID[name],
                 material=0, view=time, world=value(*placed(x)), bounds=value(-5, -5, 0, 5, 5, 0), **{"pass": "main"})
        draw("glow", 2, value(0.2), **{"pass": "bloom"})
        draw("haze", 2, value(0.5, 0.4), **{"pass": "bloom"})
        row = np.repeat(strips(colour(lamp=lamp), colour(lamp=lamp)).round().astype(np.uint8), 10, axis=0)
        png = io.BytesIO()
        Image.fromarray(np.tile(row, (HEIGHT, 1, 1))).save(png, "PNG")
        blobs.append(png.getvalue())
        moments.append({"time": time, "start": start, "end": len(commands), "canvas": 0, "premultipliedAlpha": True,
                        "picture": time})

    state = {"viewport": [0, 0, WIDTH, HEIGHT], "colorMask": [True] * 4, "depthMask": True, "depthRange": [0, 1],
             "frontFace": 0x901, "lineWidth": 1}
    texture = {"target": 0xDE1, "width": WIDTH, "height": HEIGHT, "depth": 1, "levels": 1, "samples": 0}
    stored = [gzip.compress(blob) for blob in blobs]
    index = json.dumps({
        "engine": {"name": "three.js", "version": "185"}, "size": [WIDTH, HEIGHT], "pixelRatio": 1, "mediump": False,
        "unsupported": [], "blobs": [[len(small), len(blob)] for small, blob in zip(stored, blobs)], "values": values,
        "textures": [{**texture, "format": 0x8058}, {**texture, "format": 0x81A6}], "samplers": [],
        "programs": [{"vertex": VERTEX, "attributes": {}, "uniforms": [["span", VEC2, 1], *uniforms],
                      "fragment": f"#version 300 es\nprecision highp float;\n{declared}\nout vec4 result;\n"
                                  f"void main() {{ result = vec4({sum_}, 1.); }}"}
                     for declared, sum_, uniforms in SHADERS.values()],
        "targets": [{"color": [[0, 0, 0]], "depth": [1, 0, 0]}], "vertexArrays": [{"attributes": []}],
        "states": [{**state, "depth": 0x203}, {**state, "blend": [0x8006, 0x8006, 1, 1, 1, 1], "blendColor": [0] * 4}],
        "commands": commands, "moments": moments, "views": views,
        "objects": [{"name": name, "label": name or "the scene", "type": kind, "parent": parent,
                     "hidden": name == "ghost"} for name, kind, parent in OBJECTS],
        "materials": [{"name": "paint", "type": "lambert",
                       "properties": {"color": {"value": list(PAINT), "uniform": "diffuse"}}}]}).encode()
    packed = gzip.compress(index)
    return b"\x89FRAME\r\n" + struct.pack("<3I", 1, len(packed), len(index)) + packed + b"".join(stored)


@pytest.fixture(autouse=True)
def page(lookmeter):
    lookmeter.write("page.frame", recording())


def over(lookmeter, name="scene.json", **keys):
    return lookmeter.scene(name, **{"extends": "page.frame", **keys}).name


def shows(lookmeter, expected, *arguments):
    assert lookmeter.picture(*arguments)[5, 5::10] == pytest.approx(expected, abs=1)


def both(**changes):
    return strips(colour(**changes), colour(**changes))


@pytest.mark.parametrize("overrides, expected", [
    ({}, strips()),
    ({"lamp": {"intensity": 0.1}}, both(lamp=0.1)),
    ({"lamp": {"color": [1, 0.5, 0]}}, both(lamp=[0.5, 0.25, 0])),
    ({"porch": {"intensity": 0.1}}, both(lamp=0.1)),
    ({"*": {"intensity": 0.1}, "sky": {"intensity": 0.6}}, both(lamp=0.1, sky=0.6)),
    ({"lamp": {"visible": False}}, both(lamp=0)),
    ({"wall": {"material": {"color": "#80c0ff"}}}, strips(wall=colour(decode([128, 192, 255])))),
    ({"porch": {"material": {"uniforms": {"diffuse": [0, 1, 0]}}}}, strips(crate=colour([0, 1, 0]))),
    ({"wall": {"material": {"uniforms": {"pointLights": [{"color": "black"}]}}}}, strips(wall=colour(lamp=0))),
    ({"crate": {"visible": False}}, strips(crate=colour(0))),
    ({"porch": {"visible": False}}, strips(colour(lamp=0), colour(0))),
    ({"*a*": {"visible": False}, "wall": {"visible": True}}, strips(colour(lamp=0), colour(0))),
    ({"bloom": {"visible": False}}, strips(right=colour(0))),
    ({"bloom": {"material": {"uniforms": {"bloomStrength": {"value": 0.6}, "factors": [1, 0.8]}}}},
     strips(right=colour(0, bloom=0.6, haze=0.8))),
    ({"far": {"visible": "=time < 5", "material": {"color": "red"}}}, strips()),
])
def test_an_override_changes_what_it_names(lookmeter, overrides, expected):
    shows(lookmeter, expected, over(lookmeter, overrides=overrides))


def test_the_flag_is_stronger_than_the_files_exposure(lookmeter):
    scene = over(lookmeter, renderer={"exposure": 0.5})
    shows(lookmeter, both(exposure=0.5), scene)
    shows(lookmeter, both(exposure=1.5), scene, "--exposure", 1.5)


def test_what_is_not_overridden_follows_the_moment(lookmeter):
    scene = over(lookmeter, overrides={"lamp": {"color": [1, 0, 1]}})
    shows(lookmeter, both(lamp=[0.5, 0, 0.5]), scene)
    shows(lookmeter, both(lamp=[0.25, 0, 0.25]), scene, "--time", 1)


def test_a_constant_holds_in_every_moment_even_if_it_is_the_first_ones_value(lookmeter):
    shows(lookmeter, both(lamp=0.5), over(lookmeter, overrides={"lamp": {"intensity": 0.5}}), "--time", 1)


@pytest.mark.parametrize("expression, first, second", [
    ("worldPosition('crate').x", 0, 0.5), ("camera.position.x / 2", 0, 0.5), ("camera.fov / 180", 0.5, 0.5),
    ("-15 * screen('crate').x", 0, 0.5), ("time / 4", 0, 0.25)])
def test_expressions_see_the_moment(lookmeter, expression, first, second):
    scene = over(lookmeter, overrides={"lamp": {"intensity": f"={expression}"}})
    shows(lookmeter, both(lamp=first), scene)
    shows(lookmeter, both(lamp=second), scene, "--time", 1)


def test_parameters_phases_and_looks_reach_through_a_chain(lookmeter):
    lookmeter.write("looks.json", {"lookmeter": 1, "baseline": {"levels": {"sky": 0.25}},
                                   "looks": {"default": {}, "dim": {"absolute": True, "levels": {"sky": 0.1},
                                                                    "params": {"power": 0.2}}}})
    over(lookmeter, "rig/rig.json", extends="../page.frame", params={"power": 0.1}, looks="../looks.json",
         overrides={"lamp": {"intensity": "=power"}, "sky": {"intensity": 0}})
    scene = over(lookmeter, extends="rig/rig.json", params={"power": 0.3},
                 phases={"rest": {}, "late": {"params": {"power": 0.7}}},
                 overrides={"sky": {"intensity": "=levels.sky"}})
    shows(lookmeter, both(lamp=0.3), scene)
    shows(lookmeter, both(lamp=0.7), scene, "--phase", "late")
    shows(lookmeter, both(lamp=0.2, sky=0.1), scene, "--look", "dim")
    shows(lookmeter, both(lamp=0.6), scene, "--phase", "late", "--set", "power=0.6")


def luma(levels):
    return float(np.mean(levels @ [0.2126, 0.7152, 0.0722]))


def test_one_shots_changes_do_not_reach_the_next(lookmeter):
    scene = over(lookmeter, params={"on": True}, overrides={"porch": {"visible": "=on"}},
                 phases={"off": {"params": {"on": False}}, "on": {}})
    shots = lookmeter.report("render", scene, "--phase", "off,on", "--no-images", "--jobs", 1)["shots"]
    assert [shot["measures"]["meanLuma"] for shot in shots] == pytest.approx(
        [luma(strips(colour(lamp=0), colour(0))), luma(strips())], abs=0.5)


def test_solve_finds_the_intensity(lookmeter):
    scene = over(lookmeter, params={"power": 0}, overrides={"lamp": {"intensity": "=power"}})
    found = lookmeter.report("solve", scene, "--vary", "power=0..1", "--target", f"meanLuma={luma(both(lamp=0.7))}")
    assert found["solve"]["best"]["values"]["power"] == pytest.approx(0.7, abs=0.02)


def test_compare_ranks_phases(lookmeter):
    scene = over(lookmeter, params={"power": 0.5}, overrides={"lamp": {"intensity": "=power"}},
                 phases={"day": {}, "night": {"params": {"power": 0}}})
    shots = lookmeter.report("compare", scene, "--against", "phase=day", "--frames", 1)["shots"]
    assert {shot["phase"]: shot["measures"]["meanLuma"] for shot in shots} == pytest.approx(
        {"day": luma(strips()), "night": luma(both(lamp=0))}, abs=0.5)


def test_probes_and_overlays_see_the_changed_frame(lookmeter):
    scene = over(lookmeter, overrides={"crate": {"visible": False}},
                 overlays=[{"type": "rect", "rect": ["=size.x - 10", 0, 10, 10], "color": "#ff0000"}],
                 probes={name: {"type": "visibility", "object": name} for name in ("wall", "crate")})
    shows(lookmeter, strips(crate=colour(0), right=[255, 0, 0]), scene)
    measures = lookmeter.report("render", scene, "--no-images")["shots"][0]["measures"]
    assert (measures["wall"]["pixels"], measures["crate"]["pixels"]) == (100, 0)


@pytest.mark.parametrize("keys", [{}, {"overrides": {"lamp": {"intensity": 0}}}, {"renderer": {"exposure": 0.1}}])
def test_the_unchanged_recording_is_what_is_compared_with_the_browser(lookmeter, keys):
    browser = lookmeter.report("render", over(lookmeter, **keys), "--no-images")["shots"][0]["browser"]
    assert browser["matches"] and browser["meanLuma"] == pytest.approx(luma(strips()), abs=0.5)


def test_a_recording_alone_takes_a_grade_from_a_file_or_a_pipe(lookmeter):
    graded = ("--set", "grade.brightness=0.2")
    shows(lookmeter, strips() + 51, "page.frame", *graded)
    lookmeter.run("render", "-", *graded, "-o", "piped.png", input=recording(), text=False)
    assert (lookmeter.pixels("piped.png") == lookmeter.pixels("picture.png")).all()


def test_a_suite_holds_several_scenes_over_one_recording(lookmeter):
    over(lookmeter, "dark.json", overrides={"lamp": {"intensity": 0}})
    over(lookmeter, "green.json", overrides={"wall": {"material": {"color": [0, 1, 0]}}})
    probes = {"left": {"type": "region", "rect": [0, 0, "=size.x / 3", 10]}}
    expected = {"dark.json": colour(lamp=0), "page.frame": colour(), "green.json": colour([0, 1, 0])}
    lookmeter.write("suite.json", {"lookmeter": 1, "shots": {
        name.split(".")[0]: {"scene": name, "probes": probes,
                             "expect": {"left.meanLuma": {"min": luma(wall) - 1, "max": luma(wall) + 1}}}
        for name, wall in expected.items()}})
    shots = lookmeter.report("check", "suite.json", "--jobs", 1)["shots"]
    assert [shot["measures"]["left"]["meanLuma"] for shot in shots] == pytest.approx(
        [luma(wall) for wall in expected.values()], abs=1)


def refusal(lookmeter, scene):
    return lookmeter.run("render", scene, "--no-images", status=2).stderr


def nested(path, value):
    for key in reversed(path.split(".")):
        value = {key: value}
    return value


@pytest.mark.parametrize("path, value", [
    ("objects", [{"type": "group"}]), ("materials", {"red": {}}), ("cameras", {"wide": {}}), ("size", [30, 10]),
    ("pixelRatio", 2), ("viewports", {"phone": [10, 30]}), ("background", "red"), ("fog", False), ("animation", 0),
    ("renderer.toneMapping", "agx"), ("renderer.samples", 1), ("overrides.wall.position", [0, 0, 0]),
    ("overrides.wall.scale", 2), ("overrides.wall.renderOrder", 1), ("overrides.wall.castShadow", True),
    ("overrides.lamp.distance", 3), ("overrides.lamp.shadow", {}), ("overrides.wall.material", "paint"),
    ("overrides.wall.material.type", "basic"), ("overrides.wall.material.transparent", True),
    ("overrides.wall.material.map", None), ("overrides.bloom.material.defines", {"A": 1}),
    ("overrides.bloom.material.uniforms.noise", {"file": "noise.png"}), ("overrides.ghost.visible", True),
    ("overrides.ghost.visible", "=time < 5"), ("overrides.far.visible", True)])
def test_what_a_recording_cannot_do_is_refused_at_its_place(lookmeter, path, value):
    over(lookmeter, "inner.json", **nested(path, value))
    said = refusal(lookmeter, over(lookmeter, extends="inner.json"))
    assert "inner.json:" in said and f"$.{path}" in said
    assert "a recording cannot" in said and "capture it again, or extend its export" in said


@pytest.mark.parametrize("path, value, words", [
    ("overrides.lmap", {"intensity": 1}, 'did you mean "lamp"'),
    ("overrides.lamp.intensty", 1, 'did you mean "intensity"'),
    ("overrides.bloom.material.uniforms.bloomStrenght", 1, 'did you mean "bloomStrength"'),
    ("overrides.bloom.material.uniforms.factors", 1, "holds 2 numbers, and this has 1"),
    ("overrides.wall.intensity", 1, '"wall" is no light'),
    ("overrides.lamp.material", {"color": "red"}, '"lamp" has no material'),
    ("overrides.lamp.groundColor", "red", 'no light of "lamp" has "groundColor"'),
    ("overrides.wall.material.roughness", 1, 'no material of "wall" has "roughness"'),
    ("overrides.far.material.color", "rde", '"rde"'),
    ("renderer.exposure", "=time - 1", "below the least allowed"),
    ("overrides.lamp.intensity", "=worldPosition('porch').x", 'does not hold where "porch" is'),
    ("overrides.lamp.intensity", "=heightAt('wall', 0, 0)", "no surfaces")])
def test_a_mistake_is_named_at_its_place(lookmeter, path, value, words):
    said = refusal(lookmeter, over(lookmeter, **nested(path, value)))
    assert f"$.{path}" in said and words in said


def test_a_value_with_no_uniform_is_refused(lookmeter):
    said = refusal(lookmeter, over(lookmeter, overrides={"wall": {"material": {"alphaTest": 0.5}}}))
    assert "alphaTest" in said and "wall" in said


@pytest.mark.parametrize("file", ["page.frame", "scene.json"])
def test_a_recording_is_no_model(lookmeter, file):
    over(lookmeter)
    scene = lookmeter.scene("outer.json", objects=[{"type": "model", "file": file}])
    assert "a recording cannot be a model" in refusal(lookmeter, scene)
