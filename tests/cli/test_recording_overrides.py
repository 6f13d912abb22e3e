"""Scene files that extend a recording. Its shaders are simple sums, so each pixel follows from arithmetic."""
import numpy as np
import pytest
from recordings import ADDITIVE, Recording, placed
from srgb import decode

LIT = """struct Light { vec3 color; };
uniform Light pointLights[1];
uniform vec3 diffuse, ambientLightColor;
uniform float toneMappingExposure;"""
PAINT, SKY = np.array([0.8, 0.4, 0.2]), 0.25
MOMENTS = [{"lamp": 0.5, "crate": 0.0}, {"lamp": 0.25, "crate": 0.5}]


def colour(paint=PAINT, lamp=0.5, sky=SKY, exposure=1.0, bloom=0.0, haze=0.0):
    """In levels. The bloom and the haze are added to the right-hand strip alone."""
    return 255 * (np.array(paint) * (np.array(lamp) + sky) * exposure + [0, haze, bloom])


def strips(wall=None, crate=None, right=None):
    """The wall, the crate and the passes, each as recorded unless it is given."""
    recorded = [colour(), colour(), colour(0, bloom=0.2, haze=0.2)]
    return np.array([own if given is None else given for own, given in zip(recorded, [wall, crate, right])])


def recording(moments=MOMENTS):
    page = Recording(30, 10)
    wall, porch = page.object("wall"), page.object("porch", "group")
    crate, lamp = page.object("crate", parent=porch), page.object("lamp", "light", porch)
    sky = page.object("sky", "light")
    page.object("ghost", hidden=True)
    page.object("far")
    paint = page.material("paint", "lambert", color=(PAINT, "diffuse"))
    lit = page.program("vec4(diffuse * (pointLights[0].color + ambientLightColor) * toneMappingExposure, 1.)", LIT,
                       uniforms={"pointLights[0].color": "vec3"})
    glow = page.program("vec4(0., 0., bloomStrength, 1.)", "uniform float bloomStrength;")
    haze = page.program("vec4(0., factors[0] * factors[1], 0., 1.)", "uniform float factors[2];")
    for time, moment in enumerate(moments):
        power = moment["lamp"]
        view = page.view([page.light(lamp, "point", power, "pointLights[0].color", world=placed(z=2)),
                          page.light(sky, "ambient", SKY, "ambientLightColor")], placed(time, z=5), toneMapping=1)
        uniforms = {"diffuse": PAINT, "pointLights[0].color": [power] * 3, "ambientLightColor": [SKY] * 3,
                    "toneMappingExposure": 1}
        page.clear()
        for left, owner, x in [(0, wall, -10), (10, crate, moment["crate"])]:
            page.draw(lit, uniforms, [left, 0, 10, 10], object=owner, material=paint, view=view, world=placed(x),
                      bounds=[-5, -5, 0, 5, 5, 0])
        for program, values in [(glow, {"bloomStrength": 0.2}), (haze, {"factors": [0.5, 0.4]})]:
            page.draw(program, values, [20, 0, 10, 10], state={"depth": None, "blend": ADDITIVE}, pass_="bloom")
        page.moment(np.repeat(both(lamp=power), 10, axis=0))
    return bytes(page)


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
    assert found["best"]["values"]["power"] == pytest.approx(0.7, abs=0.02)


def test_compare_ranks_phases(lookmeter):
    lookmeter.write("page.frame", recording(MOMENTS[:1]))
    scene = over(lookmeter, params={"power": 0.5}, overrides={"lamp": {"intensity": "=power"}},
                 phases={"day": {}, "night": {"params": {"power": 0}}})
    shots = lookmeter.report("compare", scene, "--against", "phase=day")["shots"]
    assert {shot["phase"]: shot["measures"]["meanLuma"] for shot in shots} == pytest.approx(
        {"day": luma(strips()), "night": luma(both(lamp=0))}, abs=0.5)


def test_probes_and_overlays_see_the_changed_frame(lookmeter):
    scene = over(lookmeter, overrides={"crate": {"visible": False}},
                 overlays=[{"type": "rect", "rect": ["=size.x - 10", 0, 10, 10], "color": "#ff0000"}],
                 probes={name: {"type": "visibility", "object": name} for name in ("wall", "crate")})
    shows(lookmeter, strips(crate=colour(0), right=[255, 0, 0]), scene)
    measures = lookmeter.report("render", scene, "--no-images")["shots"][0]["measures"]
    assert (measures["wall"]["fraction"], measures["crate"]["fraction"]) == (1, 0)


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
        name.split(".")[0]: {"scene": name, "probes": probes} for name in expected}})
    lookmeter.run("check", "suite.json", "--update")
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
