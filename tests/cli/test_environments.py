"""Environments in scene files. Each expected value is arithmetic; tests/browser compares them with three.js."""
import numpy as np
import pytest
from PIL import Image
from srgb import decode, encode

PLAIN = {"size": [32, 32], "renderer": {"toneMapping": "none", "samples": 1}}
FACES = {"px": (200, 40, 40), "nx": (40, 200, 40), "py": (40, 40, 200), "ny": (200, 200, 40), "pz": (40, 200, 200),
         "nz": (200, 40, 200)}
CUBE = [f"{name}.png" for name in FACES]


def paint(lookmeter, name, size, *colors):
    """Upright stripes of equal width."""
    row = np.repeat(np.array(colors, np.uint8), size[0] // len(colors), axis=0)
    Image.fromarray(np.tile(row, (size[1], 1, 1))).save(lookmeter.folder / name)
    return name


def ball(**material):
    return {"type": "mesh", "name": "ball", "geometry": {"type": "sphere", "radius": 2}, "material": material}


def middle(lookmeter, *flags, **keys):
    return lookmeter.picture(lookmeter.scene(**PLAIN, **keys), *flags)[16, 16]


@pytest.fixture
def cube(lookmeter):
    for name, color in FACES.items():
        paint(lookmeter, f"{name}.png", (16, 16), color)
    return CUBE


@pytest.fixture
def grey(lookmeter):
    return paint(lookmeter, "grey.png", (64, 32), (128, 128, 128))


@pytest.mark.parametrize("target, face", [([1, 0, 0], "nx"), ([0, 0, -1], "nz"), ([0, 1, 0.01], "py")])
def test_a_cube_background_is_mirrored_in_x_as_three_js_has_it(lookmeter, cube, target, face):
    seen = middle(lookmeter, background=cube, cameras={"eye": {"position": [0, 0, 0], "target": target}})
    assert tuple(seen) == FACES[face]


@pytest.mark.parametrize("turn, stripe", [(0, 1), (90, 2), (-90, 0)])
def test_a_panorama_has_plus_x_in_its_middle_and_turns(lookmeter, turn, stripe):
    """Its u is atan2(z, x) / 2π + 1/2, so the camera's direction (1, 0, -1) is in the second of four stripes."""
    colors = list(FACES.values())[:4]
    seen = middle(lookmeter, background=paint(lookmeter, "sky.png", (64, 32), *colors), backgroundRotation=[0, turn, 0],
                  cameras={"eye": {"position": [0, 0, 0], "target": [1, 0, -1]}})
    assert tuple(seen) == colors[stripe]


def test_even_light_gives_a_matte_surface_its_albedo_and_a_white_metal_all_of_it(lookmeter, grey):
    light = decode(128) * 1.5
    for material, share in [({"type": "lambert", "color": [0.4, 0.4, 0.4]}, 0.4),
                            ({"type": "physical", "metalness": 1, "roughness": 0.7}, 1)]:
        seen = middle(lookmeter, environment=grey, environmentIntensity=1.5, objects=[ball(**material)])
        assert seen == pytest.approx([encode(light * share)] * 3, abs=1)


def test_a_mirror_shows_what_is_behind_the_camera_and_its_own_map_comes_first(lookmeter, cube, grey):
    for material in [{"type": "basic"}, {"type": "standard", "metalness": 1, "roughness": 0}]:
        mirror = {**ball(**material, envMap=cube), "geometry": {"type": "plane"}}
        seen = middle(lookmeter, environment=grey, objects=[mirror])
        assert seen == pytest.approx(FACES["pz"], abs=2)
    through = ball(type="basic", envMap={"file": cube, "mapping": "refraction"})
    assert tuple(middle(lookmeter, objects=[through])) == FACES["nz"]


def test_the_studio_has_no_tint_and_lights_white_to_about_one(lookmeter):
    scene = lookmeter.scene(**PLAIN, environment="studio", objects=[ball(type="lambert", color=[0.25] * 3)])
    picture = lookmeter.picture(scene)
    assert (picture == picture[..., :1]).all()
    assert 0.8 < 4 * decode(picture[8:24, 8:24, 0]).mean() < 1.5


def test_the_cache_changes_no_pixel_even_when_it_is_damaged_or_stale(lookmeter, cube):
    scene = lookmeter.scene(**PLAIN, environment=cube, objects=[ball(type="standard", metalness=1, roughness=0.5)])
    cached = {"env": {"XDG_CACHE_HOME": str(lookmeter.folder / "cache")}}
    first = lookmeter.picture(scene, **cached)
    *others, entry = sorted((lookmeter.folder / "cache/lookmeter").iterdir(), key=lambda path: len(path.name))

    def drawn_again():
        for other in others:
            other.unlink()
        return lookmeter.picture(scene, **cached)

    whole, number = entry.read_bytes(), entry.stat().st_ino
    assert (drawn_again() == first).all() and entry.stat().st_ino == number
    for damaged in (whole[:len(whole) // 2], whole[:100] + bytes(len(whole) - 200) + whole[-100:]):
        entry.write_bytes(damaged)
        assert (drawn_again() == first).all() and entry.read_bytes() == whole
    paint(lookmeter, "pz.png", (16, 16), (0, 0, 0))
    assert lookmeter.picture(scene, **cached)[16, 16].sum() < first[16, 16].sum() - 100


def test_explain_and_solve_reach_the_environment(lookmeter, grey):
    scene = lookmeter.scene(**PLAIN, environment=grey, objects=[ball(type="lambert")])
    assert "environment" in lookmeter.run("explain", scene, "--pixel", "16,16").stdout
    lookmeter.run("render", scene, "--set", "scene.environmentIntensity=2.5", "-o", "aim.png")
    found = lookmeter.report("solve", scene, "--vary", "scene.environmentIntensity", "--match", "aim.png")
    assert found["best"]["values"]["scene.environmentIntensity"] == pytest.approx(2.5, abs=0.03)


def test_a_metal_is_not_called_unlit_under_an_environment(lookmeter, grey):
    objects = [ball(type="standard", metalness=1, roughness=0.1), {"type": "directionalLight", "position": [0, 1, 3]}]

    def codes(**keys):
        report = lookmeter.report("render", lookmeter.scene(size=[96, 96], objects=objects, **keys))
        return [warning["code"] for warning in report["shots"][0]["warnings"]]
    assert "unlit-metal" in codes() and codes(environment=grey) == []


@pytest.mark.parametrize("keys, place, cause", [
    ({"environment": "missing.jpg"}, "$.environment", "cannot read"),
    ({"environment": "studo"}, "$.environment", "studio"),
    ({"environment": CUBE[:5]}, "$.environment", "a cube has six pictures, not 5"),
    ({"environment": [*CUBE[:5], "grey.png"]}, "$.environment", "64×32"),
    ({"environment": "wide.png"}, "$.environment", "too large to blur"),
    ({"environment": 3}, "$.environment", "the path of a panorama"),
    ({"environmentIntensity": 2}, "$.environmentIntensity", "no environment"),
    ({"background": "#123456", "backgroundBlurriness": 0.5}, "$.backgroundBlurriness", "no effect"),
])
def test_a_bad_environment_is_refused_with_its_place(lookmeter, cube, grey, keys, place, cause):
    paint(lookmeter, "wide.png", (8192, 2), (9, 9, 9))
    message = lookmeter.run("render", lookmeter.scene(**keys), status=2).stderr
    assert place in message and cause in message and "hint:" in message
