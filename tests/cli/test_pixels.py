"""Unlit pixels, against three.js's figures and the arithmetic of blending."""
import numpy as np
import pytest
from PIL import Image

from flat_scenes import SIDE, assert_close, flat_scene, middle, quad, shader
from srgb import decode, encode

AMBER = "#ffc98a"
RAW_AMBER = shader("gl_FragColor = vec4(tint, 1.0);", "uniform vec3 tint;", uniforms={"tint": AMBER})


def test_one_amber_lands_in_three_places(lookmeter):
    """sRGB to linear, ACES, sRGB; the linear value itself; and the first added to the sky."""
    assert_close(middle(lookmeter, [quad({"type": "basic", "color": AMBER})], tone="aces"), (229, 206, 166))
    assert_close(middle(lookmeter, [quad(RAW_AMBER)], tone="aces"), (255, 149, 65))
    glow = {"type": "sprite", "scale": SIDE, "material": {"type": "sprite", "color": AMBER, "blending": "additive"}}
    assert_close(middle(lookmeter, [glow], tone="aces", background="#122539"), (247, 243, 223))


def test_a_background_is_not_tone_mapped_but_a_quad_of_its_colour_is(lookmeter):
    """three.js issue 19169."""
    def picture(**keys):
        square = quad({"type": "basic", "color": "#fff9be", **keys}, side=4)
        return lookmeter.picture(flat_scene(lookmeter, [square], tone="aces", background="#fff9be"))

    mapped = picture()
    assert_close(mapped[0, 0], (255, 249, 190), within=0)
    assert_close(mapped[8, 8], (227, 225, 204))
    assert (picture(toneMapped=False) == (255, 249, 190)).all()


@pytest.mark.parametrize("name, landed", [("hotpink", (240, 128, 191)), ("white", (226, 226, 226))])
def test_aces_washes_out_unlit_colours(lookmeter, name, landed):
    """react-three-fiber issue 2240."""
    assert_close(middle(lookmeter, [quad({"type": "basic", "color": name})], tone="aces"), landed)


@pytest.mark.parametrize("blending, landed", [("additive", (255, 255, 255)), ("normal", (255, 208, 97))])
def test_a_glow_vanishes_when_added_to_a_light_page(lookmeter, blending, landed):
    """three-globe issue 22."""
    glow = quad({"type": "basic", "color": "#ffd061", "transparent": True, "blending": blending})
    assert_close(middle(lookmeter, [glow], background="#c0c0c0"), landed, within=0)


SOURCE, BEHIND, ALPHA = np.array([200, 100, 50]), np.array([40, 120, 220]), 0.6
REVERSED = {"blending": "custom", "blendEquation": "reverseSubtract", "blendSrc": "srcAlpha", "blendDst": "one"}


@pytest.mark.parametrize("keys, expected", [
    ({"blending": "none"}, SOURCE),
    ({"blending": "normal"}, SOURCE * ALPHA + BEHIND * (1 - ALPHA)),
    ({"blending": "normal", "premultipliedAlpha": True}, SOURCE * ALPHA + BEHIND * (1 - ALPHA)),
    ({"blending": "additive"}, SOURCE * ALPHA + BEHIND),
    ({"blending": "multiply", "premultipliedAlpha": True}, SOURCE * ALPHA * BEHIND / 255 + BEHIND * (1 - ALPHA)),
    ({"blending": "subtractive", "premultipliedAlpha": True}, BEHIND * (1 - SOURCE * ALPHA / 255)),
    (REVERSED, BEHIND - SOURCE * ALPHA),
    ({"transparent": False}, SOURCE),
])
def test_blending_works_on_encoded_values(lookmeter, keys, expected):
    layer = quad({"type": "basic", "color": "#c86432", "opacity": ALPHA, "transparent": True, **keys})
    assert_close(middle(lookmeter, [layer], background="#2878dc"), np.clip(expected, 0, 255))


def test_the_composer_blends_in_linear_light_and_tone_maps_everything_once(lookmeter):
    layer = quad({**RAW_AMBER, "blending": "additive"})
    light = 2 * (decode([255, 201, 138]) + decode(BEHIND))
    for samples in (1, 4):
        pixel = middle(lookmeter, [layer], tone="reinhard", background="#2878dc",
                       renderer={"pipeline": "composer", "exposure": 2, "samples": samples})
        assert_close(pixel, encode(light / (1 + light)))


@pytest.mark.parametrize("fog, share", [
    ({"near": 5, "far": 25}, 3 * 0.25 ** 2 - 2 * 0.25 ** 3),
    ({"density": 0.08}, 1 - np.exp(-0.8 ** 2)),
])
def test_fog_is_mixed_in_after_encoding(lookmeter, fog, share):
    pixel = middle(lookmeter, [quad({"type": "basic", "color": "#c86432"})], fog={"color": "#2878dc", **fog})
    assert_close(pixel, SOURCE + share * (BEHIND - SOURCE))


def test_four_samples_give_an_edge_its_share_of_a_pixel(lookmeter):
    scene = flat_scene(lookmeter, [quad({"type": "basic"}, position=[SIDE / 2 + 0.5, 0, 0])])
    assert_close(lookmeter.picture(scene, "--samples", 4)[3, 7:10, 0], (0, 127.5, 255))


def test_a_texture_file_appears_upright_and_unchanged(lookmeter):
    texels = np.random.default_rng(1).integers(0, 256, (SIDE, SIDE, 3), dtype=np.uint8)
    Image.fromarray(texels).save(lookmeter.folder / "texels.png")
    on_quad = lookmeter.picture(flat_scene(lookmeter, [quad({"type": "basic", "map": "texels.png"})]))
    behind = lookmeter.picture(flat_scene(lookmeter, [], tone="aces", background={"file": "texels.png"}))
    assert_close(on_quad, texels)
    assert_close(behind, texels)


def test_a_point_whose_centre_is_off_screen_still_shows(lookmeter):
    """WebGL draws it, though desktop GL would not: 8 pixels wide, centred 2 past the edge."""
    point = {"type": "points", "geometry": {"positions": [[SIDE / 2 + 2, 0, 0]]}, "frustumCulled": False,
             "material": {"type": "points", "size": 8}}
    lit = lookmeter.picture(flat_scene(lookmeter, [point]))[:, :, 0] == 255
    assert lit.sum() == 2 * 8 and lit[4:12, -2:].all()


def test_a_wireframe_leaves_faces_empty(lookmeter):
    lit = lookmeter.picture(flat_scene(lookmeter, [quad({"type": "basic", "wireframe": True}, side=11)]))[:, :, 0] > 0
    assert lit[2, 4:12].all() and lit[4:12, 13].all() and not lit[4, 5] and not lit[11, 10]
    assert abs(lit.sum() - (4 * 11 + 10)) <= 4


def test_leaving_out_instances_beyond_the_view_changes_no_pixel(lookmeter):
    """A shader material's instances are never culled, so it shows what drawing them all gives."""
    rng = np.random.default_rng(3)
    instances = [{"position": list(rng.uniform(-30, 30, 3)), "rotation": list(rng.uniform(0, 360, 3)),
                  "scale": list(rng.uniform(0.1, 3, 3))} for _ in range(300)]

    def picture(material):
        cloud = {"type": "mesh", "geometry": {"type": "icosahedron", "detail": 1}, "material": material,
                 "rotation": [10, 20, 30], "scale": [1, 0.5, 1.5], "instances": instances}
        return lookmeter.picture(flat_scene(lookmeter, [cloud], cameras={"main": {}}), "--size", "96x64")

    culled = picture({"type": "basic"})
    assert 0.1 < (culled > 0).mean() < 0.9
    assert (culled == picture(shader("gl_FragColor = vec4(1.0);"))).all()
