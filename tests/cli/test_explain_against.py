"""`explain --against`, on flat pictures whose Shapley values can be worked out on paper or by brute force."""
import itertools
import math
import random

import pytest

from four_squares import FLAT, square

GREY = "uniform float v; void main() { gl_FragColor = vec4(vec3(v), 1.0); }"


def near(value, within=1e-6):
    return pytest.approx(value, abs=within)


def grey_scene(lookmeter, level, looks=None, **keys):
    """A picture of one grey, whose level from 0 to 255 is the expression."""
    wall = {"type": "mesh", "geometry": {"type": "plane", "width": 64, "height": 64},
            "material": {"fragmentShader": GREY, "uniforms": {"v": f"=({level}) / 255"}}}
    if looks:
        keys["looks"] = lookmeter.write("looks.json", {"lookmeter": 1, **looks}).name
    return lookmeter.scene(**{**FLAT, "objects": [wall], **keys})


def explain(lookmeter, *arguments):
    report = lookmeter.report("explain", *arguments)
    for key in ("factors", "groups"):
        assert sum(each["effect"] for each in report[key]) == near(report["to"] - report["from"], 1e-9)
    return report


def effects(report, key="factors"):
    return {each["name"]: each["effect"] for each in report[key]}


def shapley(names, value):
    """By the definition: what each adds to every set of the others, weighted by the orders that begin so."""
    count = len(names)
    return {name: sum((value({*rest, name}) - value(set(rest))) / (count * math.comb(count - 1, size))
                      for size in range(count) for rest in itertools.combinations(set(names) - {name}, size))
            for name in names}


def test_two_multipliers_share_their_interaction(lookmeter):
    # 200, then 100 with a alone, 40 with b alone, and 20: a adds (-100 - 20) / 2, and b (-160 - 80) / 2.
    scene = grey_scene(lookmeter, "200 * a * b", params={"a": 1, "b": 1, "idle": 0, "same": 0, "derived": "=2 * a"},
                       phases={"x": {"params": {"same": 3}},
                               "y": {"params": {"a": 0.5, "b": 0.2, "idle": 1, "same": 3}}})
    report = explain(lookmeter, scene, "--phase", "y", "--against", "phase=x")
    assert (report["from"], report["to"]) == near((200, 20))
    assert effects(report) == near({"a": -60, "b": -120, "idle": 0})
    assert [each["error"] for each in report["factors"]] == [0, 0, 0] and report["method"]["orders"] is None
    assert [shot["name"] for shot in report["shots"]] == ["x", "y"]
    assert effects(explain(lookmeter, scene, "--phase", "y", "--against", "phase=x", "--set", "a=1")) == near(
        {"b": -160, "idle": 0})
    assert effects(explain(lookmeter, scene, "--set", "a=0.5", "--set", "b=0.2", "--against", "a=1", "--against",
                           "b=1")) == near({"a": -60, "b": -120})


def test_every_kind_of_difference_is_a_factor(lookmeter):
    looks = {"authored": {"levels": {"lamp": 1, "unused": 1}}, "normalizeTint": False,
             "looks": {"default": {}, "dim": {"levels": {"lamp": 0.5}, "tint": [0.2, 1, 1], "params": {"cue": 3},
                                              "grade": {"brightness": 0.2}}}}
    cameras = {"near": FLAT["cameras"]["flat"], "far": {**FLAT["cameras"]["flat"], "position": [0, 0, 9]}}
    cameras["near"] = {**cameras["near"], "position": [0, 0, 2]}
    scene = grey_scene(lookmeter, "40 * levels.lamp + 10 * tint.r + cue + camera.position.z + 11 * time", looks,
                       params={"cue": 0}, cameras=cameras, phases={"x": {}, "y": {"time": 1, "camera": "far"}})
    report = explain(lookmeter, scene, "--phase", "y", "--look", "dim", "--against", "phase=x",
                     "--against", "look=default")
    assert effects(report) == near(
        {"levels.lamp": -20, "tint": -8, "cue": 3, "grade.brightness": 51, "camera": 7, "time": 11})
    report = explain(lookmeter, scene, "--camera", "far", "--against", "camera=near")
    assert effects(report) == near({"camera.position": 7})
    report = explain(lookmeter, scene, "--look", "dim", "--against", "levels.lamp=2", "--against", "grade.brightness=0",
                     "--against", "camera.position.z=4", "--against", "tint==color(1)")
    assert effects(report) == near({"levels.lamp": -60, "grade.brightness": 51, "camera.position": -2, "tint": -8})


def test_many_factors_are_sampled_within_their_stated_error(lookmeter):
    dice = random.Random(1)
    levels = {f"l{i}": round(dice.uniform(0.6, 1.05), 2) for i in range(10)}
    looks = {"authored": {"levels": dict.fromkeys(levels, 1)},
             "looks": {"default": {}, "dim": {"levels": levels, "grade": {"gamma": 0.6, "brightness": -0.05}}}}
    scene = grey_scene(lookmeter, "220 * " + " * ".join(f"levels.{name}" for name in levels), looks)

    def value(on):
        level = round(220 * math.prod(level for name, level in levels.items() if f"levels.{name}" in on)) / 255
        return round(255 * max(0, level - 0.05 * ("grade.brightness" in on)) ** (1 / 0.6 if "grade.gamma" in on else 1))

    ask = [scene, "--look", "dim", "--against", "look=default"]
    sampled, exact = explain(lookmeter, *ask, "--orders", 32), explain(lookmeter, *ask)
    truth = shapley(list(effects(sampled)), value)
    assert (sampled["method"]["orders"], exact["method"]["orders"], len(truth)) == (32, None, 12)
    assert effects(exact) == near(truth, 0.01)
    misses = [abs(each["effect"] - truth[each["name"]]) / each["error"] for each in sampled["factors"]]
    assert max(misses) < 2 and sum(miss > 1 for miss in misses) <= 2
    assert max(each["error"] for each in sampled["factors"]) < 0.05 * (sampled["from"] - sampled["to"])
    assert sampled == explain(lookmeter, *ask, "--orders", 32)


def test_a_sequence_is_averaged_unless_a_time_is_given(lookmeter):
    # A breath of depth 0.8 starts at full, and has a mean of 0.6: 200, 120 with it alone, 100 with the level, and 60.
    looks = {"authored": {"levels": {"lamp": 1}}, "looks": {
        "default": {"sequence": {"type": "unified", "bars": 2, "depth": 0.8}},
        "slow": {"levels": {"lamp": 0.5}, "sequence": {"type": "breath", "bars": 2, "depth": 0.8}}}}
    scene = grey_scene(lookmeter, "200 * levels.lamp * sequence('all')", looks, zones={"all": {"at": 0, "side": 0}})
    ask = [scene, "--look", "slow", "--against", "look=default"]
    report = explain(lookmeter, *ask)
    assert effects(report) == near({"sequence.type": -60, "levels.lamp": -80}, 1)
    assert report["to"] == lookmeter.report("compare", scene)["shots"][1]["measures"]["meanLuma"]
    assert effects(explain(lookmeter, *ask, "--time", 0)) == near({"sequence.type": 0, "levels.lamp": -100})
    assert effects(explain(lookmeter, *ask, "--time", 0, "--average"))["sequence.type"] == near(-60, 1)


def probed_scene(lookmeter):
    lamp = square(0, {"type": "basic", "color": "=paint"}, name="lamp", position=["=x + y", 0, 0])
    return lookmeter.scene(**FLAT, params={"paint": "#c80000", "x": 4, "y": 0}, objects=[lamp],
                           probes={"a.b": {"type": "region", "object": "lamp"}})


@pytest.mark.parametrize("measure, change", [("meanR", 25), ("warmCoverage", 25), ("a.b.meanB", -100),
                                             ("ring2.rMinusB", 200)])
def test_any_measure_or_probe(lookmeter, measure, change):
    report = explain(lookmeter, probed_scene(lookmeter), "--against", "paint=#640064", "--measure", measure)
    assert effects(report) == near({"paint": change})


def test_nothing_differs(lookmeter):
    scene = probed_scene(lookmeter)
    assert explain(lookmeter, scene, "--against", "time=0")["factors"] == []
    assert "Nothing differs" in lookmeter.run("explain", scene, "--against", "time=0", "-o", "flat.png").stdout


def test_the_chart_has_a_bar_for_each_effect(lookmeter):
    scene = grey_scene(lookmeter, "100 + a + b", params={"a": 0, "b": 0})
    text = lookmeter.run("explain", scene, "--set", "a=60", "--set", "b=-20", "--against", "a=0", "--against", "b=0",
                         "-o", "why").stdout
    assert "+60.00" in text and (lookmeter.folder / "why/report.json").exists()
    chart = lookmeter.pixels("why/waterfall.png")
    up, down = ((chart == ink).all(axis=2).sum() for ink in ([0xff, 0xb4, 0x54], [0x6c, 0xb6, 0xff]))
    assert up / down == near(3, 0.1)


@pytest.mark.parametrize("arguments, words", [
    ("--against look", "NAME=VALUE"), ("--against phase=x", "unknown phase"), ("--against pain=1", "paint"),
    ("--against time=0,1", "one shot"), ("--against time=0 --against time=1", "twice"),
    ("--against x=1 --measure luma", "unknown measure"), ("--against x=1 --measure ring10", "ring10."),
    ("--against x=1 --orders 2", "--orders"), ("--against x=99 --measure a.b.meanR", "no value in the shot"),
    ("--against x=104 --against y=-100 --measure a.b.meanR", "with the x of")])
def test_bad_input_writes_nothing(lookmeter, arguments, words):
    done = lookmeter.run("explain", probed_scene(lookmeter), *arguments.split(), "-o", "why", status=2)
    assert words in done.stderr and not (lookmeter.folder / "why").exists()
