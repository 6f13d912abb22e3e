"""Exports and toJSON files of several releases of three.js. Every expected picture is Chromium's screenshot.

SEEDS=100..199 in the environment runs those random scenes under each release, in place of the usual.
"""
import json
import os

import pytest
from canvas import picture_in
from known_differences import CAUSES, marks_for
from releases import assert_matches, capture, draw, screenshot

SINCE_R160 = ["roughMetal", "scaledCamera", "softShadows"]
EXPORTS = {
    130: ["lamps", "encodedLamps", "glass"],
    139: ["lamps", "encodedLamps", "physicalLamps", "shadows", "morphed", "varianceShadows", "environment"],
    150: ["knot", "lamps", "encodedLamps", "physicalLamps", "oldInclude", "transparentOverWhite"],
    160: [*SINCE_R160, "multiply", "legacyLampsByChoice", "oldInclude", "composerClearColor"],
    170: [*SINCE_R160, "multiply", "legacyLampsByChoice", "loneRenderPass", "morphed", "varianceShadows"],
    180: SINCE_R160,
    185: ["composerClearColor", "passClearColor", "loneRenderPass", "transparentOverWhite", "transparentOverLayers",
          "transparentComposer", "unmanagedColors", "linearOutput", "staleSphere", "unknownConstants", "matrixOfNaN",
          "instanceOfNaN", "numbersAsText", "colorLists", "scaledCamera"],
}
LEGACY = {"assumed": "legacyLights"}
# Each with evidence of its `assumed-renderer` warning, if it must have one.
TO_JSON = [(139, "lamps", LEGACY), (150, "encodedLamps", {**LEGACY, "linearOutput": False}),
           (150, "lamps", LEGACY), (160, "oldInclude", None), (170, "roughMetal", {"assumed": "noEnvironment"}),
           (185, "shadows", {"assumed": "shadows"}), (185, "unknownConstants", None), (185, "matrixOfNaN", None),
           (185, "colorLists", None)]
FIRST, _, LAST = os.environ.get("SEEDS", "1..3").partition("..")
SEEDS = {revision: list(range(int(FIRST), int(LAST or FIRST) + 1)) for revision in (139, 150, 160, 170, 180)}
if "SEEDS" not in os.environ:
    SEEDS = {revision: [*seeds, *CAUSES.get(revision, [])] for revision, seeds in SEEDS.items()}
FLAGS = ["--size", "160x120", "--tone-mapping", "none"]


def pairs(table):
    return [pytest.param(revision, name, marks=marks_for(revision, name))
            for revision, names in table.items() for name in names]


@pytest.fixture(scope="module")
def release(tmp_path_factory):
    folders = {}

    def folder_of(revision):
        if revision not in folders:
            names = [*EXPORTS[revision], *(name for made_by, name, _ in TO_JSON if made_by == revision),
                     *SEEDS.get(revision, ["environment", "transparentOverGradient"] if revision == 185 else [])]
            folders[revision] = capture(tmp_path_factory.mktemp(f"r{revision}-"), revision, dict.fromkeys(names))
        return folders[revision]
    return folder_of


@pytest.mark.parametrize("revision, name", pairs(EXPORTS) + pairs(SEEDS))
def test_an_export_renders_as_its_page(release, revision, name):
    export = release(revision) / f"{name}.json"
    page = screenshot(export.parent, name)
    assert export.with_suffix(".errors").read_text() == ""
    assert json.loads(export.read_text())["lookmeterExport"]["revision"] == revision
    assert_matches(picture_in(export), page, "the export's own picture")
    ours, warnings = draw(export)
    assert warnings == {}
    assert_matches(ours, page, f"r{revision} {name}")


@pytest.mark.parametrize("revision, name, assumed", TO_JSON)
def test_to_json_renders_as_its_page_and_says_what_it_assumed(release, revision, name, assumed):
    ours, warnings = draw(release(revision) / f"{name}.toJSON.json", *FLAGS)
    assert_matches(ours, screenshot(release(revision), name), f"r{revision} {name} by toJSON")
    assert list(warnings) == ["assumed-renderer"] * bool(assumed)
    assert not assumed or any(found.items() >= assumed.items() for found in warnings["assumed-renderer"])


def test_an_environment_that_to_json_left_out_is_named(release):
    found = draw(release(185) / "environment.toJSON.json", *FLAGS)[1]["assumed-renderer"]
    assert "noEnvironment" in [evidence["assumed"] for evidence in found]


def test_a_gradient_behind_the_canvas_is_named(release):
    found = draw(release(185) / "transparentOverGradient.json")[1]["unsupported"]
    assert any("behind a transparent canvas" in evidence["feature"] for evidence in found)


def test_a_background_in_a_scene_file_hides_the_page(release):
    scene = release(185) / "opaque.json"
    scene.write_text(json.dumps({"lookmeter": 1, "extends": "transparentOverWhite.json", "background": "#102030"}))
    assert list(draw(scene)[0][0, 0]) == [0x10, 0x20, 0x30]
