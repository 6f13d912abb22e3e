"""Seeded random scenes against live three.js. SEEDS=100..199 in the environment runs those in place of the usual."""
import os

import pytest
from canvas import assert_draws_as_canvas, assert_to_json_draws_as_canvas

USUAL_SEEDS = [
    1, 2, 3, 5,
    0,  # a ShaderMaterial's lights, saved after a frame
    4,  # points whose map names another uv set
    25,  # a shadow material with vertex colours
    109,  # a lit mesh with no normals
    124,  # a normal map of two channels
    133,  # the order of lights that would cast shadows
    151,  # a line with an alpha test
]


def chosen_seeds():
    first, _, last = os.environ.get("SEEDS", "").partition("..")
    return list(range(int(first), int(last or first) + 1)) if first else USUAL_SEEDS


@pytest.fixture(scope="module")
def scenes(capture_page):
    seeds, folders = chosen_seeds(), {}
    for start in range(0, len(seeds), 20):  # few enough for the time that one page is given
        batch = seeds[start:start + 20]
        folders.update(dict.fromkeys(batch, capture_page("?seeds=" + ",".join(map(str, batch)))))
    return folders


@pytest.mark.parametrize("seed", chosen_seeds())
def test_a_random_scene_renders_as_its_canvas(scenes, seed):
    export = scenes[seed] / f"{seed}.json"
    assert export.with_suffix(".errors").read_text() == ""
    assert_draws_as_canvas(export, least_content=0)
    if export.with_suffix(".toJSON.json").exists():  # not under a composer, which toJSON cannot hold
        assert_to_json_draws_as_canvas(export, least_content=0)
