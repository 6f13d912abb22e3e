"""Lit pixels, against three.js's lighting model worked out by hand."""
import numpy as np
import pytest

from flat_scenes import MIDDLE, assert_close, flat_scene, middle, quad
from srgb import encode

ALBEDO = np.array([0.8, 0.4, 0.2])
MATTE = quad({"type": "lambert", "color": list(ALBEDO)})
ABOVE_PIXEL = [0.5, -0.5]  # the centre of the middle pixel


@pytest.mark.parametrize("light, irradiance", [
    ({"type": "ambientLight", "intensity": 2}, 2),
    ({"type": "hemisphereLight", "color": [1, 1, 1], "groundColor": [0.2, 0.2, 0.2], "position": [0, 4, 3]}, 0.84),
    ({"type": "directionalLight", "intensity": 3, "position": [4, 0, 3]}, 3 * 0.6),
    ({"type": "pointLight", "intensity": 30, "position": [*ABOVE_PIXEL, 4]}, 30 / 16),
    ({"type": "pointLight", "intensity": 8, "decay": 1, "distance": 8, "position": [*ABOVE_PIXEL, 4]},
     2 * (15 / 16) ** 2),
    ({"type": "spotLight", "intensity": 30, "position": [*ABOVE_PIXEL, 4], "target": [*ABOVE_PIXEL, 0]}, 30 / 16),
    ({"type": "spotLight", "intensity": 30, "angle": 20, "position": [*ABOVE_PIXEL, 4], "target": [4, 0, 0]}, 0),
])
def test_diffuse_light_is_albedo_over_pi_times_irradiance(lookmeter, light, irradiance):
    assert_close(middle(lookmeter, [MATTE, light]), encode(ALBEDO / np.pi * irradiance))


def test_many_lights_add_up(lookmeter):
    bulbs = {"type": "pointLight", "intensity": 1, "position": [*ABOVE_PIXEL, 4], "instances": {"count": 30}}
    assert_close(middle(lookmeter, [MATTE, bulbs]), encode(ALBEDO / np.pi * 30 / 16))


@pytest.mark.parametrize("light, share", [
    ({"type": "pointLight", "position": [*ABOVE_PIXEL, 4]}, 1 / 16),
    ({"type": "spotLight", "position": [*ABOVE_PIXEL, 4], "target": [*ABOVE_PIXEL, 0]}, 1 / 16),
    ({"type": "directionalLight", "position": [4, 0, 3]}, 0.6),
])
def test_every_light_up_to_the_limit_counts(lookmeter, light, share):
    """Each has its own strength, and the last has a third of it all."""
    strengths = [i + 1 for i in range(511)] + [511 * 512 / 4]
    lights = [{**light, "intensity": 2 * strength / sum(strengths) / share} for strength in strengths]
    assert_close(middle(lookmeter, [MATTE, *lights]), encode(ALBEDO / np.pi * 2))


def test_too_many_lights_are_refused(lookmeter):
    scene = flat_scene(lookmeter, [MATTE, {"type": "pointLight", "instances": {"count": 513}}])
    assert "the limit is 512" in lookmeter.run("render", scene, "--no-images", status=2).stderr


HEAD_ON = {"type": "directionalLight", "position": [0, 0, 1]}


def test_phong_adds_a_normalised_highlight(lookmeter):
    glossy = quad({"type": "phong", "color": list(ALBEDO), "specular": [0.1, 0.1, 0.1], "shininess": 30})
    assert_close(middle(lookmeter, [glossy, HEAD_ON]), encode((ALBEDO + 0.1 * 0.25 * 16) / np.pi))


def test_a_smooth_metal_reflects_the_peak_of_ggx(lookmeter):
    """Head on, D is 1 / (pi alpha^2) and V is 1/4; at this roughness under 2% is lost to a second bounce."""
    metal = quad({"type": "standard", "color": list(ALBEDO), "metalness": 1, "roughness": 0.3})
    pixel = middle(lookmeter, [metal, {**HEAD_ON, "intensity": 0.1}])
    assert_close(pixel, encode(0.1 * ALBEDO / (4 * np.pi * 0.3 ** 4)))


def test_a_metal_is_black_under_ambient_light_but_for_what_it_emits(lookmeter):
    metal = quad({"type": "standard", "metalness": 1, "emissive": [0.1, 0, 0], "emissiveIntensity": 2})
    assert_close(middle(lookmeter, [metal, {"type": "ambientLight"}]), encode([0.2, 0, 0]))


@pytest.mark.parametrize("kind", ["directionalLight", "spotLight", "pointLight"])
def test_a_shadow_falls_on_the_line_from_the_light_past_the_caster(lookmeter, kind):
    caster = {"type": "mesh", "geometry": {"type": "box"}, "material": {"type": "basic"}, "position": [3, 0, 3],
              "scale": 2, "castShadow": True}
    light = {"type": kind, "position": [6, 0, 6], "intensity": 2 if kind == "directionalLight" else 150,
             "castShadow": True}
    scene = flat_scene(lookmeter, [{**MATTE, "receiveShadow": True}, caster, light])
    shaded, plain = lookmeter.picture(scene, "--shadows"), lookmeter.picture(scene, "--no-shadows")
    assert plain[MIDDLE][0] > 100 and (shaded[MIDDLE] == 0).all()
    assert (shaded[2] == plain[2]).all() and plain[2, 8, 0] > 50
