"""`solve` on scenes whose answers are known on paper."""
import csv
import json
import math
import random
import shlex

import pytest
from flat_scenes import flat_scene, quad, shader
from reports import codes
from srgb import encode


def wall(lookmeter, brightness, **keys):
    """A shader with no includes is not encoded, so the luma is 255 times the value."""
    material = shader("gl_FragColor = vec4(vec3(level), 1);", "uniform float level;",
                      uniforms={"level": f"={brightness}"})
    speck = quad({"type": "basic", "color": "=color(0.5 * (" + brightness + "))"}, side=1, position=[0.5, 0.5, 1])
    return flat_scene(lookmeter, [quad(material), *([speck] if keys.pop("speck", False) else [])],
                      params={"a": 0, "b": 0}, **keys)


def solve(lookmeter, *arguments, **options):
    return lookmeter.report("solve", "scene.json", *arguments, **options)


def test_a_grid_finds_the_peak_and_its_flags_give_that_score(lookmeter):
    wall(lookmeter, "0.9 - abs(a - 0.3) / 2 - abs(b - 4) / 10")
    report = solve(lookmeter, "--vary", "a=0..1:0.1", "--vary", "b=0..5:2", "--maximize", "meanLuma", "-o", "out")
    assert report["best"]["values"] == {"a": 0.3, "b": 4} and report["best"]["score"] == pytest.approx(229.5, abs=0.6)
    assert report["evaluated"] == 11 * 4 and report["solved"]
    scores = [each["score"] for each in [report["best"], *report["runnersUp"]]]
    assert scores == sorted(scores, reverse=True) == [shot["measures"]["meanLuma"] for shot in report["shots"]]
    again = lookmeter.picture("scene.json", *shlex.split(report["best"]["flags"]))
    assert (again == lookmeter.pixels("out/best.png")).all() and lookmeter.pixels("out/sheet.png").std() > 10


@pytest.mark.parametrize("seed", range(4))
def test_refinement_finds_the_higher_of_two_hills(lookmeter, seed):
    a, b, other = (random.Random(seed * 3 + k).uniform(-0.9, -0.2) for k in range(3))
    wall(lookmeter, "0.5")
    hills = f"max(1 - 2 * distance(vec2(a, b), vec2({a}, {b})), 0.8 - distance(vec2(a, b), vec2({-other}, 0.5)))"
    best = solve(lookmeter, "--vary", "a=-1..1", "--vary", "b=-1..1", "--maximize", hills)["best"]
    assert math.dist((best["values"]["a"], best["values"]["b"]), (a, b)) < 0.005


def test_refinement_slides_along_a_constraint(lookmeter):
    """The most of a + 2b in the unit disc is the root of 5."""
    wall(lookmeter, "0.5")
    best = solve(lookmeter, "--vary", "a=0..1", "--vary", "b=0..1", "--maximize", "a + 2 * b", "--where",
                 "a * a + b * b <= 1")["best"]
    assert math.hypot(*best["values"].values()) <= 1 and best["score"] == pytest.approx(math.sqrt(5), abs=0.01)


@pytest.mark.parametrize("target", [7, 100.5, 240])
def test_a_root_is_where_the_transfer_curve_says(lookmeter, target):
    flat_scene(lookmeter, [quad({"type": "basic", "color": "=color(a)"})], params={"a": 0})
    report = solve(lookmeter, "--vary", "a=0..1", "--target", f"meanLuma={target}", "--trial-ratio", 0.5)
    assert encode(report["best"]["values"]["a"]) == pytest.approx(target, abs=1.1)
    assert report["best"]["score"] == pytest.approx(target, abs=0.51) and report["confirmed"] < 30


def test_a_target_out_of_reach_or_jumped_over(lookmeter):
    wall(lookmeter, "a < 0.4 ? a : 0.8")
    report = solve(lookmeter, "--vary", "a=0..1", "--target", "meanLuma=230", status=1)
    assert not report["solved"] and report["best"]["score"] == pytest.approx(204)
    arguments = ["solve", "scene.json", "--vary", "a=0..1", "--target", "meanLuma = 140"]
    assert "jump past it" in lookmeter.run(*arguments, status=1).stdout
    assert "--set a=0.39" in lookmeter.run(*arguments, "--tolerance", 40).stdout


def test_a_grid_gives_its_nearest_point_to_a_target(lookmeter):
    wall(lookmeter, "a")
    assert solve(lookmeter, "--vary", "a=0..1:0.2", "--target", "meanLuma=110")["best"]["values"] == {"a": 0.4}
    solve(lookmeter, "--vary", "a=0..1:0.2", "--target", "meanLuma=110", "--tolerance", 1, status=1)
    solve(lookmeter, "--vary", "a=0..0.4:0.2", "--target", "meanLuma=110", status=1)


@pytest.mark.parametrize("bias", [0.3, -0.03])
@pytest.mark.parametrize("vary", ["a=0..1:0.01", "a=0..1"])
def test_constraints_hold_at_full_size_when_small_pictures_mislead(lookmeter, vary, bias):
    wall(lookmeter, f"pixelRatio < 1 ? a - {bias} : a")
    report = solve(lookmeter, "--vary", vary, "--maximize", "a", "--where", "meanLuma <= 128.2", "--trial-ratio", 0.5)
    assert report["best"]["values"]["a"] == pytest.approx(0.5, abs=0.005)
    assert all(shot["measures"]["meanLuma"] <= 128.2 for shot in report["shots"])


def test_no_feasible_point(lookmeter):
    wall(lookmeter, "a")
    arguments = ["--vary", "a=0..1:0.02", "--minimize", "a", "--where", "meanLuma > 200", "--where", "a < 0.61",
                 "--trial-ratio", 0.5]
    report = solve(lookmeter, *arguments, status=1)
    assert report["best"] is None and report["nearest"]["values"] == {"a": 0.6}
    assert [each["unmetBy"] for each in report["where"]] == [31, 20]
    assert "No feasible point" in lookmeter.run("solve", "scene.json", *arguments, status=1).stdout


def test_a_camera_that_sees_past_a_wall_and_clears_the_ground(lookmeter):
    """From z = 10, the line to a target at z = -10 clears a wall 3 high at z = 0 from y = 6."""
    box = {"type": "mesh", "material": {"type": "basic"}}
    lookmeter.scene(size=[64, 64], cameras={"main": {"position": [0, 1, 10], "target": [0, 0, -10]}}, objects=[
        {**box, "name": "ground", "geometry": {"type": "box", "width": 4, "height": 1, "depth": 4},
         "position": [0, 4.5, 12]},
        {**box, "geometry": {"type": "plane", "width": 20, "height": 6}},
        {**box, "name": "gem", "geometry": {"type": "plane", "width": 0.4, "height": 0.4}, "position": [0, 0, -10]}],
        probes={"seen": {"type": "visibility", "object": "gem"}})
    search = ["--vary", "camera.position.y=0..12:0.5", "--minimize", "camera.position.y",
              "--where", "seen.fraction == 1"]
    assert solve(lookmeter, *search)["best"]["score"] == 6.5
    assert solve(lookmeter, *search,
                 "--where", "camera.position.y >= heightAt('ground', 0, 11) + 3")["best"]["score"] == 8


def test_candidates_without_a_score_and_flat_scores_are_warned_of(lookmeter):
    wall(lookmeter, "sqrt(a)")
    report = solve(lookmeter, "--vary", "a=-1..1:0.5", "--minimize", "meanLuma")
    assert report["best"]["values"] == {"a": 0}
    assert report["warnings"][0]["evidence"].items() >= {"skipped": 2, "candidates": 5}.items()
    assert codes(solve(lookmeter, "--vary", "b=0..1:0.5", "--minimize", "meanLuma")) == ["flat-score"]
    assert "a=-2" in lookmeter.run("solve", "scene.json", "--vary", "a=-2..-1", "--minimize", "a", status=2).stderr


def test_jobs_and_shards_change_no_byte(lookmeter):
    wall(lookmeter, "sqrt(a) * b", speck=True)
    search = ["solve", "scene.json", "--vary", "a=-0.2..1:0.1", "--vary", "b=0..1:0.25", "--maximize", "ring2.luma",
              "--where", "meanLuma < 200", "--trial-ratio", 0.5]
    whole = lookmeter.run(*search, "--json", "-j", 1).stdout
    assert lookmeter.run(*search, "--json", "-j", 3).stdout == whole
    for index in (1, 2, 3):
        lookmeter.run(*search, "--shard", f"{index}/3")
    assert lookmeter.run("merge", "out", "--json").stdout == whole
    assert json.loads(whole)["evaluated"] == 65
    wall(lookmeter, "a * b")
    assert "scene.json" in lookmeter.run("merge", "out", status=2).stderr


@pytest.mark.parametrize("arguments, words", [
    ("--vary a=0..1000:0.01 --vary b=0..1000:0.01 --maximize a", "10000200001 candidates"),
    ("--vary a=0..1:1e-300 --maximize a", "candidates"),
    ("--vary a=0..1 --maximize a --shard 1/2", "only a stepped grid"),
    ("--vary a=1..0 --maximize a", "empty"),
    ("--vary a=0..1:0 --maximize a", "step"),
    ("--vary a=0-1 --maximize a", "LOW..HIGH"),
    ("--vary =0..1 --maximize a", "unknown parameter"),
    ("--vary aa=0..1 --maximize a", "unknown parameter"),
    ("--vary camera.position=0..1 --maximize a", "camera.position.x"),
    ("--vary a=0..1 --set a=2 --maximize a", "twice"),
    ("--maximize a", "needs --vary"),
    ("--vary a=0..1", "exactly one"),
    ("--vary a=0..1 --maximize a --minimize b", "exactly one"),
    ("--vary a=0..1 --maximize meanluma", "meanLuma"),
    ("--vary a=0..1 --maximize ring10.warmth", "rMinusB"),
    ("--vary a=0..1 --maximize a --where meanLuma", "not true or false"),
    ("--vary a=0..1 --target meanLuma>=3", "--where"),
    ("--vary a=0..1 --maximize a --time 0,1", "one shot"),
    ("--vary a=0..1 --maximize a --tolerance 1", "only for --target"),
    ("--vary a=0..1 --maximize a --trial-ratio 2", "--trial-ratio"),
])
def test_mistakes(lookmeter, arguments, words):
    wall(lookmeter, "a")
    assert words in lookmeter.run("solve", "scene.json", *arguments.split(), "-o", "out", status=2).stderr
    assert not (lookmeter.folder / "out").exists()


def test_csv_holds_each_finalists_values_and_score(lookmeter):
    wall(lookmeter, "a")
    done = lookmeter.run("solve", "scene.json", "--vary", "a=0..0.8:0.4", "--maximize", "meanLuma / 2", "--csv")
    rows = list(csv.DictReader(done.stdout.splitlines()))
    assert [(float(row["values.a"]), float(row["score"])) for row in rows] == [(0.8, 102), (0.4, 51), (0, 0)]


def test_a_grid_says_how_far_its_best_is_from_the_target(lookmeter):
    wall(lookmeter, "a")
    grid = ["solve", "scene.json", "--vary", "a=0..0.8:0.4", "--target"]
    assert "misses the target by 32" in lookmeter.run(*grid, "meanLuma=70").stdout
    assert "misses" not in lookmeter.run(*grid, "meanLuma=102").stdout


@pytest.mark.parametrize("question, answer", [
    (["--target", "meanLuma=102"], 0.8), (["--minimize", "abs(meanLuma - 102)"], 0.8),
    (["--maximize", "a", "--where", "meanLuma < 102.5"], 0.8),
    (["--maximize", "a", "--where", "meanLuma < 102.5 && meanLuma > 100"], 0.8), (["--target", "meanLuma=200"], None)])
def test_a_grid_is_right_when_small_pictures_are_twice_as_bright(lookmeter, question, answer):
    """One lit row of two, or of one: so it is with lines, which are a pixel wide at any size."""
    row = shader("gl_FragColor = vec4(vec3(gl_FragCoord.y < 1.0 ? a : 0.0), 1);", "uniform float a;",
                 uniforms={"a": "=a"})
    flat_scene(lookmeter, [quad(row)], params={"a": 0})
    report = solve(lookmeter, "--size", "2x2", "--trial-ratio", 0.5, "--vary", "a=0..1:0.01", *question,
                   status=0 if answer else 1)
    assert report["best"]["values"] == {"a": answer or 1} and report["evaluated"] == 101
    assert report["confirmed"] < 80
