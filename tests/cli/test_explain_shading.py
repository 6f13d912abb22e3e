"""The shading of `explain --pixel`. A matte surface gives albedo / pi x irradiance."""
import json

import numpy as np
import pytest
from conftest import ROOT
from flat_scenes import flat_scene, quad, shader
from jsonschema import Draft7Validator
from recordings import GL, Recording, png
from srgb import decode, encode

SCHEMA = Draft7Validator(json.loads((ROOT / "schemas/shading.schema.json").read_text()))
ALBEDO, BRICK = np.array([0.8, 0.4, 0.2]), [138, 74, 56]
SUN = {"type": "directionalLight", "name": "sun", "intensity": 3, "position": [4, 0, 3]}
SKY = {"type": "ambientLight", "name": "sky", "intensity": 0.6}


def near(value, within=0.002):
    return pytest.approx(np.array(value, float), abs=within)


def shading_of(lookmeter, file, pixel="8,8"):
    shading = lookmeter.report("explain", file, "--pixel", pixel)["shading"]
    if shading:
        SCHEMA.validate(shading)
    return shading


def explain(lookmeter, *objects, pixel="8,8", **keys):
    return shading_of(lookmeter, flat_scene(lookmeter, objects, **keys), pixel)


def parts(shading):
    return {part["name"] or part["kind"]: part for part in shading["parts"]}


def matte(**keys):
    return {"type": "lambert", "color": list(ALBEDO), **keys}


def test_lights_emission_tone_mapping_and_fog(lookmeter):
    """The wall is 10 units away, halfway through the fog, which comes after the curve and the encoding."""
    shading = explain(lookmeter, quad(matte(emissive=[0, 0, 0.5]), name="wall"), SUN, SKY, tone="reinhard",
                      renderer={"exposure": 2}, fog={"color": "#ff0000", "near": 5, "far": 15})
    expected = {"sun": ALBEDO / np.pi * 3 * 0.6, "sky": ALBEDO / np.pi * 0.6, "emission": np.array([0, 0, 0.5])}
    light, luminance = sum(expected.values()), np.array([0.2126, 0.7152, 0.0722])
    assert (shading["object"], shading["light"], shading["addsUp"]) == ("wall", near(light), True)
    assert {name: (part["light"], part["share"]) for name, part in parts(shading).items()} == {
        name: (near(value), near(value @ luminance / (light @ luminance))) for name, value in expected.items()}
    mapped = encode(2 * light / (1 + 2 * light))
    curve, fog = shading["steps"]
    assert (curve["curve"], curve["before"], curve["after"]) == ("reinhard", near(encode(light), 0.1),
                                                                 near(mapped, 0.1))
    assert (fog["amount"], fog["after"]) == (near(0.5), near((mapped + [255, 0, 0]) / 2, 0.1))
    assert "50% of the way" in lookmeter.run("explain", "scene.json", "--pixel", "8,8").stdout


def test_the_composer_has_fog_before_tone_mapping(lookmeter):
    shading = explain(lookmeter, quad({"type": "basic", "color": [1, 1, 1]}), tone="reinhard",
                      renderer={"pipeline": "composer"}, fog={"color": "#000000", "near": 5, "far": 15})
    assert list(parts(shading)) == ["unlit"]
    assert [(step["name"], step["after"]) for step in shading["steps"]] == [
        ("fog", near(encode([0.5] * 3), 0.1)), ("toneMapping", near(encode([1 / 3] * 3), 0.1))]


def test_a_shadow_takes_its_intensity(lookmeter):
    """The sun comes down at 3 in 4, so a roof 3 above the wall and 4 to the right shades its middle."""
    sun = {**SUN, "position": [8, 0, 6], "castShadow": True, "shadow": {"intensity": 0.75}}
    objects = (quad(matte(), receiveShadow=True), sun, SKY,
               quad(matte(side="double"), 3, position=[4, 0, 3], castShadow=True))
    shaded, free = (parts(explain(lookmeter, *objects, pixel=pixel, renderer={"shadows": True}))
                    for pixel in ("8,8", "3,8"))
    assert (shaded["sun"]["shadow"], free["sun"]["shadow"]) == (near(0.75), near(0))
    assert shaded["sun"]["unshadowed"] == near(ALBEDO / np.pi * 1.8)
    assert "shadow" not in shaded["sky"]


@pytest.mark.parametrize("space, acts_as", [("srgb", BRICK), ("linear", encode(np.array(BRICK) / 255))])
def test_the_texel_and_its_colour_space(lookmeter, space, acts_as):
    """Neither the material's colour nor the instance's is part of the texel."""
    lookmeter.write("bricks.png", png([[[0, 0, 0], BRICK]]))
    texture = {"file": "bricks.png", "colorSpace": space, "magFilter": "nearest"}
    shading = explain(lookmeter, quad(matte(map=texture), instances={"count": 2, "color": [1, 0, 1]}), SKY)
    assert shading["textures"] == [{"name": "map", "colorSpace": space, "size": [2, 1], "texel": near(BRICK, 0.5),
                                    "actsAs": near(acts_as, 0.5)}]
    assert shading["light"] == near(decode(acts_as) * ALBEDO * [1, 0, 1] / np.pi * 0.6)


@pytest.mark.parametrize("veil, shown", [({"opacity": 0.3}, "wall"), ({"opacity": 0.7}, "veil"),
                                         ({"blending": "additive"}, "wall")])
def test_the_surface_is_the_one_that_shows_most(lookmeter, veil, shown):
    front = quad({"type": "basic", "transparent": True, **veil}, name="veil", position=[0, 0, 1])
    assert explain(lookmeter, quad(matte(), name="wall"), front, SKY)["object"] == shown


def test_no_surface_and_no_linear_light(lookmeter):
    assert explain(lookmeter, quad(matte(), 2), SKY, pixel="0,0") is None
    assert explain(lookmeter, quad(shader("gl_FragColor = vec4(1.0);")))["light"] is None
    assert "cannot be told apart" in lookmeter.run("explain", "scene.json", "--pixel", "8,8").stdout


SHADER = """struct Light { vec3 color; };
struct Shadow { float shadowBias; };
uniform Light pointLights[1];
uniform vec3 diffuse, emissive, ambientLightColor;
uniform float envMapIntensity, toneMappingExposure;
uniform bool receiveShadow;
uniform sampler2D map;
vec3 toneMapping(vec3 c) { c *= toneMappingExposure; return c / (1. + c); }
vec4 linearToOutputTexel(vec4 c) { return vec4(1.055 * pow(c.rgb, vec3(1. / 2.4)) - .055, c.a); }
vec4 shade() {
    vec4 diffuseColor = vec4(diffuse, 1.);
    %s;
    vec3 lamp = pointLights[0].color * (receiveShadow ? .25 : 1.);
    vec4 color = vec4(diffuseColor.rgb * (%s + .5 * envMapIntensity) + emissive + vec3(0., .125, 0.), 1.);
    (color.xyz = toneMapping(color.xyz));
    color = linearToOutputTexel( color );
    return color;
}"""
MAP_CODE = ["vec4 sampledDiffuseColor = texture(map, uv); diffuseColor *= sampledDiffuseColor",
            "(diffuseColor *= texture(map, (uv)))"]


def recorded(lookmeter, map_code=MAP_CODE[0], lighting="lamp + ambientLightColor", samples=0):
    """A wall in a shadow that takes three quarters, with a green glow that no value turns off."""
    page = Recording(16, 16, samples)
    wall, lamp, sky = page.object("wall"), page.object("lamp", "light"), page.object("sky", "light")
    shadow = {"mapSize": [16, 16], "intensity": 1, "bias": 0, "normalBias": 0, "radius": 1}
    view = page.view([page.light(lamp, "point", 8, "pointLights[0].color", shadow=shadow),
                      page.light(sky, "ambient", 0.25, "ambientLightColor")], toneMapping=2)
    material = page.material("", "lambert", color=(ALBEDO, "diffuse"), emissive=([0, 0, 0.5], "emissive"),
                             emissiveIntensity=(1, None))
    program = page.program("shade()", "#define TONE_MAPPING\n" + SHADER % (map_code, lighting),
                           uniforms={"pointLights[0].color": "vec3"})
    bricks = page.picture([[[*BRICK, 255]]], format=GL.SRGB8_ALPHA8)
    page.clear()
    page.draw(program, {"diffuse": ALBEDO, "emissive": [0, 0, 0.5], "ambientLightColor": [0.25] * 3,
                        "pointLights[0].color": [8] * 3, "envMapIntensity": 2, "toneMappingExposure": 1,
                        "receiveShadow": 1}, textures={"map": bricks}, object=wall, material=material, view=view)
    page.moment()
    return shading_of(lookmeter, lookmeter.write("page.frame", bytes(page)))


@pytest.mark.parametrize("map_code, samples", zip(MAP_CODE, [0, 4]))
def test_a_recording(lookmeter, map_code, samples):
    shading = recorded(lookmeter, map_code, samples=samples)
    surface = ALBEDO * decode(BRICK)
    expected = {"lamp": 2 * surface, "sky": surface / 4, "emission": np.array([0, 0, 0.5]), "environment": surface,
                "other": np.array([0, 0.125, 0])}
    assert {name: part["light"] for name, part in parts(shading).items()} == {
        name: near(value, 0.004) for name, value in expected.items()}
    assert shading["addsUp"] and parts(shading)["lamp"]["shadow"] == near(0.75)
    assert (shading["textures"][0]["colorSpace"], shading["textures"][0]["texel"]) == ("srgb", near(BRICK, 0.5))
    light = sum(expected.values())
    assert [(step["name"], step["after"]) for step in shading["steps"]] == [
        ("toneMapping", near(encode(light / (1 + light)), 0.5))]


def test_parts_that_do_not_add_up_have_no_shares(lookmeter):
    shading = recorded(lookmeter, "diffuseColor *= 2. * texture(map, uv)", "max(lamp, 8. * ambientLightColor)")
    assert shading["addsUp"] is False and {part["share"] for part in shading["parts"]} == {None}
    assert "texel" not in shading["textures"][0]
    assert "do not add up" in lookmeter.run("explain", "page.frame", "--pixel", "8,8").stdout
