"""The visibility probe. The camera has one unit to a CSS pixel, so every expected value can be counted."""
import math
import random

import pytest
from test_probes import AMBER, GREEN, HEIGHT, WIDTH, patch, write_scene


def look(lookmeter, objects, *arguments, pattern="lamp*", probe="visibility", **keys):
    path = write_scene(lookmeter, objects, {"seen": {"type": probe, "object": pattern}}, **keys)
    return lookmeter.report("render", path, "--no-images", *arguments)["shots"][0]


def hidden(shot):
    return [warning["evidence"] for warning in shot["warnings"] if warning["code"] == "subject-hidden"]


def test_counts_areas_and_order(lookmeter):
    shot = look(lookmeter, [patch("lamp-far", AMBER, 4, 4, 8, 8, z=-20), patch("lamp-half", AMBER, 28, 20, 8, 8),
                            patch("lamp-gone", AMBER, 32, 30, 4, 4), patch("lamp-away", AMBER, 200, 0, 8, 8),
                            patch("wall", GREEN, 32, 0, 32, 48, z=1)])
    seen = shot["measures"]["seen"]
    assert seen["count"] == 2 and not shot["warnings"]
    assert seen["fraction"] == pytest.approx((64 + 32) / (64 + 64 + 16))
    assert seen["coverage"] == pytest.approx(100 * 96 / (WIDTH * HEIGHT))
    assert seen["items"] == [
        {"name": "lamp-half", "distance": 10, "x": 32, "y": 24, "fraction": 0.5},
        {"name": "lamp-far", "distance": pytest.approx(math.hypot(24, 16, 30)), "x": 8, "y": 8, "fraction": 1}]


@pytest.mark.parametrize("kind", ["mesh", "group", "sprite"])
def test_each_instance_counts(lookmeter, kind):
    shape = patch("shape", AMBER, 30, 22, 4, 4)
    lamp = {"mesh": shape, "group": {"type": "group", "children": [shape, {**shape, "position": [0, 5, 0]}]},
            "sprite": {"type": "sprite"}}[kind]
    instances = {"count": 5, "position": "=vec3(10 * index - 25, 0, 0)", "visible": "=index != 1"}
    seen = look(lookmeter, [{**lamp, "name": "lamp", "instances": instances},
                            patch("wall", GREEN, 42, 0, 32, 48, z=1)])["measures"]["seen"]
    assert [(item["index"], item["x"]) for item in seen["items"]] == [(2, 27), (3, 37), (0, 7)]
    assert (seen["count"], seen["fraction"]) == (3, pytest.approx(0.75, abs=0.02))


def test_only_what_writes_depth_hides(lookmeter):
    lamp = patch("lamp", AMBER, 8, 8, 8, 8)
    veil = patch("veil", GREEN, 0, 0, 30, 30, z=1, transparent=True, opacity=0.9, depthWrite=False)
    holes = {**veil, "material": {"type": "shader", "fragmentShader": "void main() { discard; }"}}
    assert look(lookmeter, [lamp, veil, holes])["measures"]["seen"]["fraction"] == 1


@pytest.mark.parametrize("ratio", [0.05, 0.25, 1])
def test_small_objects_are_found_at_any_pixel_ratio(lookmeter, ratio):
    """Specks of a fiftieth of a CSS pixel to three pixels, of which a wall hides those on the right."""
    dice = random.Random(5)
    lefts = [dice.choice([dice.uniform(1, 27), dice.uniform(34, 60)]) for _ in range(11)]
    sizes = [dice.choice([0.02, 0.3, 3]) for _ in lefts]
    specks = [patch(f"lamp{i}", AMBER, left, 2 + 4 * i, sizes[i], sizes[i]) for i, left in enumerate(lefts)]
    shot = look(lookmeter, specks + [patch("wall", GREEN, 32, 0, 32, 48, z=1)], "--pixel-ratio", ratio)
    seen, clear = shot["measures"]["seen"], [i for i, left in enumerate(lefts) if left < 32]
    assert sorted(item["name"] for item in seen["items"]) == sorted(f"lamp{i}" for i in clear)
    assert seen["fraction"] == pytest.approx(sum(sizes[i] ** 2 for i in clear) / sum(s * s for s in sizes), abs=0.05)


def test_perspective_gives_the_area_of_a_disc(lookmeter):
    """A ball of radius 1 at 20 subtends asin(1 / 20), and the picture's half height is tan 25 degrees."""
    ball = {"name": "lamp", "type": "mesh", "geometry": {"type": "sphere", "widthSegments": 64, "heightSegments": 32}}
    seen = look(lookmeter, [ball], cameras={"main": {"position": [0, 0, 20], "fov": 50}})["measures"]["seen"]
    radius = HEIGHT / 2 * math.tan(math.asin(1 / 20)) / math.tan(math.radians(25))
    assert seen["coverage"] == pytest.approx(100 * math.pi * radius ** 2 / (WIDTH * HEIGHT), rel=0.01)


@pytest.mark.parametrize("probe", ["visibility", "region", "ring"])
def test_a_hidden_subject_is_warned_of_with_its_cause(lookmeter, probe):
    lamp, wall = patch("lamp", AMBER, 8, 8, 8, 8), patch("wall", GREEN, 0, 0, 30, 30, z=1)
    assert not hidden(look(lookmeter, [lamp, patch("post", GREEN, 0, 0, 14, 30, z=1)], probe=probe))
    assert hidden(look(lookmeter, [lamp, wall], probe=probe))[0]["coveredBy"] == "wall"
    away = look(lookmeter, [{**lamp, "position": [500, 0, 0]}, wall], probe=probe)
    assert len(hidden(away)) == 1 and hidden(away)[0]["reason"] in ("offScreen", "ringOffScreen")
    if probe == "visibility":
        assert away["measures"]["seen"] == {"count": 0, "fraction": 0, "coverage": 0, "items": []}
    else:
        assert away["measures"]["seen"] is None and "off screen" in away["unmeasured"]["seen"]
    assert not hidden(look(lookmeter, [{**lamp, "visible": False}, wall], probe=probe))


def test_it_needs_an_object_that_exists(lookmeter):
    for probe, words in [({}, 'add "object"'), ({"object": "lanp"}, "lamp"), ({"object": "lamp", "rect": []}, "rect")]:
        path = write_scene(lookmeter, [patch("lamp", AMBER, 8, 8, 8, 8)], {"seen": {"type": "visibility", **probe}})
        assert words in lookmeter.run("render", path, status=2).stderr
