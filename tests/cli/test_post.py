"""A scene file's post-processing. The scenes are flat, so that expected values come from arithmetic."""
import math

import pytest

LIGHT = 0.05
SCALE = {"type": "shader", "name": "scale", "uniforms": {"by": 2},
         "fragmentShader": "uniform sampler2D tDiffuse; uniform float by; varying vec2 vUv;"
                           "void main() { gl_FragColor = vec4(by * texture2D(tDiffuse, vUv).rgb, 1.0); }"}


def byte(light):
    return 255 * (1.055 * light ** (1 / 2.4) - 0.055)


def glow(strength, radius):
    """What a bloom adds to an even light of 1. Each level blurs the last twice, and loses the Gaussian's tails."""
    kept, total = 1, 0
    for level in range(5):
        reach = 6 + 4 * level
        sigma = reach / 3
        kept *= sum(0.39894 / sigma * math.exp(-0.5 * (tap / sigma) ** 2) for tap in range(1 - reach, reach)) ** 2
        weight = 1 - 0.2 * level
        total += kept * (weight + radius * (1.2 - 2 * weight))
    return 3 * strength * total


def grey(lookmeter, *post, name="scene.json", **keys):
    wall = {"type": "mesh", "name": "wall", "geometry": {"type": "plane", "width": 50, "height": 50},
            "material": {"color": [LIGHT] * 3}}
    return lookmeter.scene(name, **{"size": [24, 16], "renderer": {"toneMapping": "none"}, "objects": [wall],
                                    "cameras": {"near": {"position": [0, 0, 5]}}, "post": list(post),
                                    **keys})


def red(lookmeter, scene, *flags):
    return lookmeter.picture(scene, *flags)[8, 12, 0]


def test_bloom_adds_its_blurs_above_the_threshold(lookmeter):
    scene = grey(lookmeter, {"type": "bloom", "strength": "=power", "radius": 0.3}, params={"power": 0.5})
    assert red(lookmeter, scene) == pytest.approx(byte(LIGHT * (1 + glow(0.5, 0.3))), abs=1)
    assert red(lookmeter, scene, "--set", "power=0.1") == pytest.approx(byte(LIGHT * (1 + glow(0.1, 0.3))), abs=1)
    for setting in ("bloom.threshold=0.06", "bloom.visible=false"):
        assert red(lookmeter, scene, "--set", setting) == pytest.approx(byte(LIGHT), abs=1)


@pytest.mark.parametrize("post, expected", [
    ([SCALE], byte(2 * LIGHT)),
    ([SCALE, SCALE, {**SCALE, "visible": False}, SCALE], byte(8 * LIGHT)),
    ([{"type": "output"}, SCALE], 2 * byte(LIGHT)),
    ([SCALE, {"type": "output", "encoded": False}], 255 * 2 * LIGHT),
])
def test_passes_run_in_order_around_the_output(lookmeter, post, expected):
    assert red(lookmeter, grey(lookmeter, *post)) == pytest.approx(expected, abs=1)


def test_tone_mapping_happens_once_where_it_is_listed(lookmeter):
    scene = grey(lookmeter, {"type": "toneMapping"}, SCALE, renderer={"toneMapping": "reinhard", "exposure": 10})
    assert red(lookmeter, scene) == pytest.approx(byte(2 * 0.5 / 1.5), abs=1)


def test_a_file_changes_replaces_or_removes_the_passes_that_it_extends(lookmeter):
    grey(lookmeter, SCALE, name="base.json")
    for keys, times in (({"overrides": {"scale": {"material": {"uniforms": {"by": 3}}}}}, 3), ({"post": []}, 1),
                        ({"post": [{**SCALE, "uniforms": {"by": 5}}]}, 5),
                        ({"overrides": {"*": {"material": {"type": "basic", "color": [0.2] * 3}}}}, 8)):
        assert red(lookmeter, lookmeter.scene(extends="base.json", **keys)) == pytest.approx(byte(times * LIGHT), abs=1)


def test_explain_lists_each_pass(lookmeter):
    report = lookmeter.report("explain", grey(lookmeter, SCALE, SCALE), "--pixel", "12,8")
    assert [draw["object"] for draw in report["draws"]] == ["wall", "scale", "scale-2", "output"]
    reds = [draw["after"][0] for draw in report["draws"]]
    assert reds == pytest.approx([byte(times * LIGHT) for times in (1, 2, 4, 4)], abs=1)
    assert report["warnings"] == []


def test_explain_does_not_claim_a_curve_that_no_pass_applies(lookmeter):
    scene = grey(lookmeter, {"type": "output", "toneMapped": False}, renderer={"toneMapping": "linear", "exposure": 9})
    report = lookmeter.report("explain", scene, "--pixel", "12,8")
    wall = report["draws"][0]
    assert (wall["toneMapped"], wall["encoded"]) == (False, True)
    assert [wall["source"][0], wall["after"][0]] == pytest.approx([byte(LIGHT)] * 2, abs=1)
    assert report["shading"]["steps"] == []


def test_solve_and_causes_reach_a_pass(lookmeter):
    old = grey(lookmeter, {"type": "bloom", "strength": 0.2}, name="old.json")
    new = grey(lookmeter, {"type": "bloom", "strength": 0.6}, name="new.json")
    (cause,) = lookmeter.report("explain", new, "--against", old)["causes"]
    assert (cause["object"], cause["property"], cause["from"], cause["to"]) == ("bloom", "strength", 0.2, 0.6)
    assert cause["share"] == pytest.approx(1)
    target = byte(LIGHT * (1 + glow(0.4, 0)))
    found = lookmeter.report("solve", old, "--vary", "bloom.strength=0..1", "--target", f"meanLuma={round(target)}")
    assert found["shots"][0]["values"]["bloom.strength"] == pytest.approx(0.4, abs=0.02)


@pytest.mark.parametrize("post, keys, said", [
    ([{"type": "blom"}], {}, "bloom"),
    ([{"type": "bloom", "strenght": 1}], {}, "strength"),
    ([{"type": "bloom", "strength": -1}], {}, "$.post[0].strength"),
    ([{"type": "shader"}], {}, "fragmentShader"),
    ([{"type": "shader", "fragmentShader": "void main() { oops; }"}], {}, "$.post[0].fragmentShader"),
    ([{"type": "output"}] * 2, {}, "already finished"),
    ([{"type": "fxaa"}] * 65, {}, "more than 64"),
    ([{"type": "bloom"}] * 24, {}, "more than 256 buffers"),
    ([SCALE], {"renderer": {"pipeline": "direct"}}, "composer pipeline"),
    ([SCALE], {"overrides": {"output": {"visible": False}}}, "cannot be hidden"),
    ([SCALE], {"overrides": {"scale": {"material": {"type": "basic"}}}}, "cannot be replaced"),
])
def test_a_bad_pass_is_refused(lookmeter, post, keys, said):
    assert said in lookmeter.run("render", grey(lookmeter, *post, **keys), status=2).stderr
