"""Glass, rarer lights, clipping, stencil and dashes in scene files. Each expected value is arithmetic."""
import math

import numpy as np
import pytest
from PIL import Image
from srgb import decode, encode

# One unit is 10 pixels, and the origin is the picture's middle.
FLAT = {"size": [40, 40], "cameras": {"eye": {"type": "orthographic", "left": -2, "right": 2, "top": 2, "bottom": -2}}}


def card(size=4, z=0, **material):
    return {"type": "mesh", "position": [0, 0, z], "geometry": {"type": "plane", "width": size, "height": size},
            "material": material}


def draw(lookmeter, *objects, renderer=None, **keys):
    settings = {"toneMapping": "none", "samples": 1, **(renderer or {})}
    return lookmeter.picture(lookmeter.scene(**{**FLAT, **keys}, renderer=settings, objects=objects))


def levels(*light):
    return pytest.approx([encode(each) for each in light], abs=1)


def test_a_volume_absorbs_by_beers_law(lookmeter):
    glass = card(type="physical", transmission=1, roughness=0, specularIntensity=0, thickness=2,
                 attenuationColor=[0.5, 0.8, 1], attenuationDistance=1)
    assert draw(lookmeter, glass, card(z=-1, color=[0.8] * 3))[20, 20] == levels(0.8 * 0.5 ** 2, 0.8 * 0.8 ** 2, 0.8)


def test_a_clearcoat_keeps_four_percent_from_what_is_under_it(lookmeter):
    coated = card(type="physical", color="black", emissive=[1, 0.5, 0.2], clearcoat=1)
    assert draw(lookmeter, coated)[20, 20] == levels(0.96, 0.48, 0.192)


def test_a_light_probe_gives_its_first_two_bands(lookmeter):
    """Ramamoorthi and Hanrahan's weights: 0.886227 for the constant band, and 1.023328 for the one along z."""
    harmonics = [1, 0.5, 0, 0, 0, 0, 0, 0.5, 0.25] + [0] * 18
    seen = draw(lookmeter, card(type="lambert"), {"type": "lightProbe", "sh": harmonics, "intensity": 2})[20, 20]
    assert seen == levels(*(2 * (0.886227 * a + 1.023328 * b) / math.pi for a, b in [(1, 0), (0.5, 0.5), (0, 0.25)]))


@pytest.mark.parametrize("towards, shines", [([0, 0, 0], 1), ([0, 0, 9], 0)])
def test_an_area_light_gives_its_form_factor_from_one_side(lookmeter, towards, shines):
    """Under the middle of a square of side 2 at a distance of 3."""
    ratio = (1 / 3) / math.hypot(1, 1 / 3)
    light = {"type": "rectAreaLight", "width": 2, "height": 2, "position": [0, 0, 3], "lookAt": towards, "intensity": 4}
    aside = {"eye": {"position": [1, 0, 5], "fov": 5}}  # seen exactly head on, three.js's own formula has no answer
    seen = draw(lookmeter, card(type="physical", specularIntensity=0), light, cameras=aside)[20, 20]
    assert seen == levels(*[shines * 4 * 4 / math.pi * ratio * math.atan(ratio)] * 3)


def test_a_spot_light_projects_its_map(lookmeter):
    Image.fromarray(np.uint8([[[255, 0, 0]] * 8 + [[0, 0, 128]] * 8] * 16)).save(lookmeter.folder / "slide.png")
    light = {"type": "spotLight", "position": [0, 0, 100], "angle": 2, "decay": 0, "intensity": math.pi,
             "map": "slide.png"}
    picture = draw(lookmeter, card(type="lambert"), light)
    assert picture[20, 8] == levels(1, 0, 0) and picture[20, 32] == levels(0, 0, decode(128))


@pytest.mark.parametrize("renderer, material, kept", [
    ({}, {"clippingPlanes": [[1, 0, 0, 1]]}, 30 * 40),
    ({}, {"clippingPlanes": [[1, 0, 0, 1], [0, 1, 0, 0]]}, 30 * 20),
    ({}, {"clippingPlanes": [[1, 0, 0, 1], [0, 1, 0, 0]], "clipIntersection": True}, 40 * 40 - 10 * 20),
    ({"clippingPlanes": [[-1, 0, 0, 0.5]]}, {"clippingPlanes": [[1, 0, 0, 1]]}, 15 * 40),
])
def test_planes_cut_what_lies_behind_them(lookmeter, renderer, material, kept):
    assert (draw(lookmeter, card(**material), renderer=renderer)[..., 0] == 255).sum() == kept


@pytest.mark.parametrize("test, kept", [("equal", 10 * 10), ("notEqual", 40 * 40 - 10 * 10)])
def test_a_stencil_masks_later_draws(lookmeter, test, kept):
    mask = card(1, colorWrite=False, depthWrite=False, stencilWrite=True, stencilRef=3, stencilZPass="replace")
    picture = draw(lookmeter, mask, card(stencilWrite=True, stencilRef=3, stencilFunc=test))
    assert (picture[..., 0] == 255).sum() == kept


def test_dashes_follow_the_distance_along_a_line(lookmeter):
    line = {"type": "line", "geometry": {"type": "buffer", "positions": [[-2, 0.05, 0], [2, 0.05, 0]]},
            "material": {"dashSize": 0.6, "gapSize": 0.4}}
    assert list(draw(lookmeter, line)[19, :, 0]) == ([255] * 6 + [0] * 4) * 4


def test_hashed_alpha_keeps_that_share_of_whole_pixels(lookmeter):
    picture = draw(lookmeter, card(alphaHash=True, opacity=0.3))[..., 0]
    assert set(picture.flat) == {0, 255} and (picture == 255).mean() == pytest.approx(0.3, abs=0.05)


def test_a_variance_shadow_is_dark_inside_and_blurred_by_its_radius(lookmeter):
    def row(radius):
        sun = {"type": "directionalLight", "position": [0, 0, 9], "intensity": math.pi, "castShadow": True,
               "shadow": {"radius": radius, "mapSize": 128, "bias": -0.001, "camera": {"far": 12}}}
        caster = {**card(2, 3, colorWrite=False, depthWrite=False), "castShadow": True}
        return draw(lookmeter, {**card(type="lambert"), "receiveShadow": True}, caster, sun,
                    renderer={"shadows": True, "shadowType": "vsm"})[20, :, 0]
    sharp, soft = row(1), row(6)
    assert [sharp[20], soft[20], sharp[0], soft[0]] == [0, 0, 255, 255]
    assert ((soft > 0) & (soft < 255)).sum() > 2 * ((sharp > 0) & (sharp < 255)).sum()
