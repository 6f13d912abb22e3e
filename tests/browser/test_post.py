"""Post-processing, from exports and from scene files. Every expected picture is the one that Chromium drew."""
import json
import subprocess

import pytest
from canvas import PROGRAM, picture_in
from releases import assert_matches, capture, draw

EXPORTS = {
    150: ["bloomLast", "bloomAndGamma"],
    170: ["bloomAndFxaa"],
    185: ["bloom", "strongBloom", "bloomLast", "bloomAndFxaa", "oddBloomAndFxaa", "multisampledBloom",
          "transparentBloom", "byteBuffers", "shaderWithoutOutput", "depth", "smaa", "effects", "oddEffects",
          "byteEffects", "noiseEffects", "lensEffects", "movedLensEffects", "table", "tableEffects"],
}
BLOOM = {"type": "bloom", "strength": 0.15, "radius": 0.4, "threshold": 0.85}
EFFECTS = [{"type": "mipmapBloom", "intensity": 1.5, "threshold": 0.7, "levels": 5, "radius": 0.7},
           {"type": "toneMapping"}, {"type": "vignette", "offset": 0.3, "darkness": 0.8}]
SCENE_FILES = {"bloom": [BLOOM], "oddBloomAndFxaa": [BLOOM, {"type": "output"}, {"type": "fxaa"}],
               "transparentBloom": [{**BLOOM, "strength": 0.3}], "oddEffects": EFFECTS,
               "smaaOfPowersOfTwo": [{"type": "output"}, {"type": "smaa"}]}


@pytest.fixture(scope="module")
def export(tmp_path_factory):
    folders = {}

    def path_of(name, revision=185):
        if revision not in folders:
            names = EXPORTS[revision] + ["afterimage", "smaaOfPowersOfTwo"] * (revision == 185)
            folders[revision] = capture(tmp_path_factory.mktemp(f"post{revision}-"), revision, names)
        return folders[revision] / f"{name}.json"
    return path_of


def assert_draws(scene, expected, *flags):
    ours, warnings = draw(scene, *flags)
    assert warnings == {}
    theirs = picture_in(expected)
    assert_matches(ours, theirs, scene.name)
    assert (abs(ours - theirs).max(axis=2) > 2).mean() <= 0.001, "antialiasing changes few pixels, so 1% is too many"


def extend(export, **keys):
    scene = export.with_suffix(".scene.json")
    scene.write_text(json.dumps({"lookmeter": 1, "extends": export.name, **keys}))
    return scene


@pytest.mark.parametrize("revision, name", [(revision, name) for revision in EXPORTS for name in EXPORTS[revision]])
def test_an_export_draws_its_passes(export, revision, name):
    assert export(name, revision).with_suffix(".errors").read_text() == ""
    assert_draws(export(name, revision), export(name, revision))


@pytest.mark.parametrize("name", SCENE_FILES)
def test_a_scene_file_draws_the_same_passes_with_shaders_of_our_own(export, name):
    assert_draws(extend(export(name), post=SCENE_FILES[name]), export(name))


@pytest.mark.parametrize("name, odd", [("bloomAndFxaa", "oddBloomAndFxaa"), ("effects", "oddEffects")])
def test_passes_follow_another_size(export, name, odd):
    assert_draws(export(name), export(odd), "--size", "101x67", "--pixel-ratio", "1.5")


def test_passes_follow_another_camera(export):
    settings = ["camera.position=[0,2,3.5]", "camera.fov=70", "camera.near=0.5"]
    assert_draws(export("lensEffects"), export("movedLensEffects"), *(f"--set={one}" for one in settings))


def test_a_setting_and_an_override_change_a_pass_as_the_app_would(export):
    assert_draws(export("bloom"), export("strongBloom"), "--set", "bloom.strength=0.6")
    overrides = {"bloom": {"material": {"uniforms": {"bloomStrength": 0.6}}}}
    assert_draws(extend(export("bloom"), overrides=overrides), export("strongBloom"))


def test_the_values_of_merged_effects_have_their_names(export):
    listed = subprocess.check_output([PROGRAM, "values", export("effects"), "bloom"], text=True).split()
    assert {"bloom.intensity", "bloom.threshold", "bloom.radius", "bloom.vignetteDarkness"} <= set(listed)


def test_a_pass_that_cannot_be_carried_is_named_and_the_rest_are_drawn(export):
    ours, warnings = draw(export("afterimage"))
    (found,) = warnings["unsupported"]
    assert "AfterimagePass" in found["feature"] and "earlier frame" in found["feature"]
    assert_matches(ours, picture_in(export("bloom")))
