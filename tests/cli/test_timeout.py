"""--timeout ends any run, says what it was doing, and leaves nothing behind."""
import os

import pytest
from gate_support import card_scene, suite
from processes import contents, group_is_gone, start

# Every pixel takes `turns` turns, or as many as Mesa allows: hours for this picture.
ENDLESS = """uniform float turns;
void main() { float x = gl_FragCoord.x; for (float i = 0.0; i < turns; i++) x = sin(x + i); gl_FragColor = vec4(x); }"""


@pytest.fixture
def endless(lookmeter):
    sea = {"name": "sea", "type": "mesh", "geometry": {"type": "plane", "width": 2, "height": 2},
           "material": {"uniforms": {"turns": "=turns"}, "fragmentShader": ENDLESS}}
    lookmeter.scene(size=[2000, 2000], renderer={"samples": 1}, cameras={"flat": {"type": "orthographic"}},
                    params={"turns": 1e9}, phases={"storm": {}, "gale": {"params": {"turns": 2e9}}}, objects=[sea])
    suite(lookmeter, {"sea": {"scene": "scene.json", "phase": "all"}})
    return lookmeter


def time_out(lookmeter, *arguments):
    before = contents(lookmeter.folder)
    with start(lookmeter, *arguments) as process:
        printed, said = process.communicate(timeout=120)
    assert process.returncode == 3 and "timed out after" in said and printed == ""
    assert group_is_gone(process) and contents(lookmeter.folder) == before
    return said


@pytest.mark.parametrize("command", [
    "render scene.json --phase all --jobs 1 --json",
    "render scene.json --phase all --jobs 2",
    "compare scene.json --against phase=storm -o out",
    "check suite.json --update --junit junit.xml",
    "explain scene.json --against phase=gale",
    "solve scene.json --vary turns=1e8..1e9:1e8 --maximize meanLuma -o out",
])
def test_a_shader_that_never_finishes(endless, command):
    assert "0.3 s" in time_out(endless, *command.split(), "--timeout", 0.3)


def test_the_shot_and_the_object_are_named(endless):
    """A busy machine may need longer to get as far as drawing."""
    for seconds in 0.5, 3, 20:
        said = time_out(endless, "render", "scene.json", "--phase", "gale", "--timeout", seconds)
        if "drawing" in said:
            break
    assert "scene.json (phase gale, camera flat, time 0)" in said and 'shader of "sea"' in said


def test_pictures_that_were_finished_are_not_left(lookmeter):
    time_out(lookmeter, "render", card_scene(lookmeter), "--size", "400x400", "--time", "1..99999:1", "--timeout", 0.7)


@pytest.mark.parametrize("command", ["measure pipe", "diff pipe pipe", "merge pipe"])
def test_input_that_never_comes(lookmeter, command):
    os.mkfifo(lookmeter.folder / "pipe")
    time_out(lookmeter, *command.split(), "--timeout", 0.1)


def test_time_enough_changes_nothing(lookmeter):
    scene = card_scene(lookmeter)
    plain = lookmeter.report("render", scene)
    assert lookmeter.report("render", scene, "--timeout", 250) == plain
    assert lookmeter.report("render", scene, "--timeout", 0) == plain
    lookmeter.run("render", scene, "--shard", "1/1", "--timeout", 250, "-o", "shards")
    merged = lookmeter.report("merge", "shards", "--timeout", 200)
    assert merged["shots"][0]["measures"] == plain["shots"][0]["measures"]


@pytest.mark.parametrize("typed", ["-1", "soon", "nan", "1e300", "1,5"])
def test_a_bad_value(lookmeter, typed):
    assert "--timeout" in lookmeter.run("render", card_scene(lookmeter), "--timeout", typed, status=2).stderr


@pytest.mark.parametrize("gl", ["osmesa", "egl"])
@pytest.mark.parametrize("loops, turns, cut", [
    ("for (float i = 0.0; i < turns; i++)", 60000, False), ("for (float i = 0.0; i < turns; i++)", 70000, True),
    ("while (x > -turns)", 1, True), ("for (int i = 0; i < 200; i++) for (int k = 0; k < 200; k++)", 0, False),
    ("for (int i = 0; i < 300; i++) for (int k = 0; k < 300; k++)", 0, True)])
def test_a_loop_that_mesa_cuts_short_is_warned_of(lookmeter, loops, turns, cut, gl):
    """Mesa allows 65,535 turns: 200² is under that, and 300² over."""
    glsl = """uniform float turns;
              void main() { float x = gl_FragCoord.x; %s x = 0.5 * x + 0.1; gl_FragColor = vec4(x); }"""
    card = {"name": "card", "type": "mesh", "geometry": {"type": "plane"},
            "material": {"uniforms": {"turns": turns}, "fragmentShader": glsl % loops}}
    shot = lookmeter.report("render", card_scene(lookmeter, size=[8, 8], objects=[card]), "--gl", gl)["shots"][0]
    assert [warning["code"] for warning in shot["warnings"]] == ["loop-cut-short"] * cut
