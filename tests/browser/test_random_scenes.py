"""Seeded random scenes against live three.js. SEEDS=100..199 in the environment runs those in place of the usual."""
import os

import pytest
from canvas import assert_draws_as_canvas, assert_to_json_draws_as_canvas
from known_differences import CAUSES, marks_for

USUAL_SEEDS = [
    1, 2,
    0,  # a ShaderMaterial's lights, saved after a frame
    4,  # points whose map names another uv set
    25,  # a shadow material with vertex colours
    82,  # a missing attribute that reads an earlier draw's value
    109,  # a lit mesh with no normals
    124,  # a normal map of two channels
    133,  # the order of lights that would cast shadows
    125,  # a bump map on a wireframe
    151,  # a line with an alpha test
    201, 211, 299,  # mipmaps of linear bytes, rounded as llvmpipe rounds them
    302,  # variance shadows
    314, 352,  # an orthographic camera's small background, smoothed and behind glass
    356,  # the order of a blended BatchedMesh
    386,  # a spot light's map on what receives no shadow
    391,  # anisotropy with no mipmaps
    397,  # glass under a composer
    1000,  # both sides of a transparent BatchedMesh
    1030,  # an area light on a smooth clearcoat
    1170,  # the stencil of what glass shows, under a composer
    1242,  # NaN under a composer
    2278,  # a line with an alpha test and alpha to coverage
    *CAUSES[185],
]
# Chromium's GL crashes on this scene, so there is no canvas to compare with. It gets a browser of its own.
LOSES_CONTEXT = 92


class ContextLost(AssertionError):
    pass


def chosen_seeds():
    first, _, last = os.environ.get("SEEDS", "").partition("..")
    seeds = range(int(first), int(last or first) + 1) if first else USUAL_SEEDS
    return [seed for seed in seeds if seed != LOSES_CONTEXT]


@pytest.fixture(scope="module")
def scenes(capture_page):
    seeds, folders = chosen_seeds(), {}
    for start in range(0, len(seeds), 20):  # few enough for the time that one page is given
        batch = seeds[start:start + 20]
        folders.update(dict.fromkeys(batch, capture_page("?seeds=" + ",".join(map(str, batch)))))
    return folders


def assert_renders_as_canvas(export):
    assert export.with_suffix(".errors").read_text() == ""
    assert_draws_as_canvas(export, least_content=0)
    if export.with_suffix(".toJSON.json").exists():  # not under a composer, which toJSON cannot hold
        assert_to_json_draws_as_canvas(export, least_content=0)


@pytest.mark.parametrize("seed", [pytest.param(seed, marks=marks_for(185, seed)) for seed in chosen_seeds()])
def test_a_random_scene_renders_as_its_canvas(scenes, seed):
    assert_renders_as_canvas(scenes[seed] / f"{seed}.json")


@pytest.mark.xfail(reason="Chromium loses its WebGL context", raises=ContextLost, strict=True)
def test_the_scene_that_crashes_chromium_renders_as_its_canvas(capture_page):
    export = capture_page(f"?seeds={LOSES_CONTEXT}") / f"{LOSES_CONTEXT}.json"
    if "Chromium's GL crashed" in export.with_suffix(".errors").read_text():
        raise ContextLost
    assert_renders_as_canvas(export)
