"""The gate: expectations, goldens and warnings. It must not pass by accident."""
import json
import os
import random
import shutil
import subprocess

import pytest
from gate_support import card_scene, failures, greys, suite
from PIL import Image, ImageOps

NUMBERS = "a matches its golden numbers"


def check(lookmeter, *arguments, status=0):
    return lookmeter.report("check", "suite.json", *arguments, status=status)


def update(lookmeter, *arguments, status=0):
    return lookmeter.run("check", "suite.json", "--update", *arguments, status=status).stdout


def goldens(lookmeter):
    return json.loads((lookmeter.folder / "suite.golden.json").read_text())


def one_picture(lookmeter, level=100, shot=None, **keys):
    suite(lookmeter, {"a": {"image": greys(lookmeter, "a.png", level), **(shot or {})}}, **keys)


def test_a_failed_expectation_gives_its_values_its_gap_and_the_commands(lookmeter):
    shots = {"drive": {"image": greys(lookmeter, "d.png", 100)}, "end": {"image": greys(lookmeter, "e.png", 72)}}
    suite(lookmeter, shots, golden=False, expect=["end.meanLuma >= 0.9 * drive.meanLuma", "drive.meanLuma == 100"])
    said = lookmeter.run("check", "suite.json", status=1).stdout
    for words in ["end.meanLuma >= 0.9 * drive.meanLuma is false", "end.meanLuma = 72", "drive.meanLuma = 100",
                  "is 18 (20%) below", "measure e.png", "measure d.png", "1 check failed, 1 passed"]:
        assert words in said
    assert [each["passed"] for each in check(lookmeter, status=1)["checks"]] == [False, True]


@pytest.mark.native
def test_the_printed_command_makes_the_same_shot(lookmeter):
    card_scene(lookmeter, "my scene's.json", params={"ink": "red", "word": "a", "place": [0, 0]},
               phases={"one": {}, "t wo": {"time": 2}})
    settings = {"ink": "=color('#804020') * 0.5", "word": "12", "place": [-1, 2], "camera.position.x": -0.25}
    rendered = {"scene": "../my scene's.json", "phase": "all", "set": settings, "size": [40, 24], "pixelRatio": 2,
                "toneMapping": "agx", "exposure": 1.5, "shadows": False, "overlays": True, "ring": [3, 5],
                "at": [9, 9], "region": [2, 2, 30, 20], "warmThreshold": 20}
    read = {"image": "../" + greys(lookmeter, "a b.png", 90), "pixel": [[1, 1], [20, 3]], "raw": False}
    suite(lookmeter, {"s": rendered, "p": read}, "golden/suite.json", golden=False, expect="p.meanLuma > 0")
    shots = lookmeter.report("check", "--set", "camera.target.y=0.1")["shots"]
    assert [shot["name"] for shot in shots] == ["s/one", "s/t wo", "p"]
    for shot in shots:
        printed = subprocess.check_output(["bash", "-c", shot["command"] + " --json"], cwd=lookmeter.folder)
        [again] = json.loads(printed)["shots"]
        assert all(again.get(key) == shot.get(key) for key in ["measures", "size", "renderer", "phase", "time"])


def test_a_dimmed_picture_fails_at_the_default_tolerances(lookmeter, root):
    suite(lookmeter, {"a": {"image": "a.png"}})
    shutil.copy(root / "tests/data/reports/halo.png", lookmeter.folder / "a.png")
    update(lookmeter)
    assert check(lookmeter)["passed"]
    shutil.copy(root / "tests/data/reports/halo-darker.png", lookmeter.folder / "a.png")
    assert "meanLuma" in failures(check(lookmeter, status=1))[NUMBERS]


def test_a_blank_picture_never_becomes_a_golden_unless_allowed(lookmeter, root):
    one_picture(lookmeter, pictures=True)
    update(lookmeter)
    files = [lookmeter.folder / "suite.golden.json", lookmeter.folder / "suite.golden/a.png"]
    before = [file.read_bytes() for file in files]
    shutil.copy(root / "tests/data/reports/blank.png", lookmeter.folder / "a.png")
    assert "Refused to update" in update(lookmeter, status=1)
    assert [file.read_bytes() for file in files] == before
    assert not list(lookmeter.folder.rglob(".lookmeter-*"))
    suite(lookmeter, {"a": {"image": "a.png"}}, golden=False, expect="a.meanLuma >= 0")
    assert "blank-frame" in str(failures(check(lookmeter, status=1)))
    suite(lookmeter, {"a": {"image": "a.png"}}, allow=["blank-frame"])
    update(lookmeter)
    assert check(lookmeter)["passed"]


@pytest.mark.native
def test_an_unsupported_feature_fails_only_the_shots_of_its_scene(lookmeter):
    export = {"metadata": {"version": 4.7, "type": "Object"},
              "object": {"uuid": "s", "type": "Scene", "children": [{"uuid": "l", "type": "Teapot"}]}}
    lookmeter.write("export.json", export)
    card_scene(lookmeter, "odd.json", extends="export.json")
    shots = {"odd": {"scene": "odd.json"}, "sound": {"scene": card_scene(lookmeter)}}
    suite(lookmeter, shots)
    done = lookmeter.run("check", "suite.json", "--update", "--json", status=1)
    assert list(failures(json.loads(done.stdout))) == ["odd has no forbidden warning"]
    assert done.stderr.count("[unsupported]") == 1
    assert not (lookmeter.folder / "suite.golden.json").exists()
    shots["odd"]["allow"] = "unsupported"
    suite(lookmeter, shots)
    update(lookmeter)


def test_fail_on_fails_the_gate_but_does_not_block_the_update(lookmeter):
    one_picture(lookmeter, shot={"region": [10, 10, 100, 100]})
    update(lookmeter)
    for codes in [["region-cropped"], "all"]:
        one_picture(lookmeter, shot={"region": [10, 10, 100, 100]}, failOn=codes)
        assert "region-cropped" in str(failures(check(lookmeter, status=1)))
        assert "Refused" not in update(lookmeter, status=1)


@pytest.mark.native
def test_drift_names_both_versions_of_mesa(lookmeter):
    suite(lookmeter, {"a": {"scene": card_scene(lookmeter)}})
    update(lookmeter)
    ours = goldens(lookmeter)["gl"]["mesa"]
    assert "Mesa" not in failures(check(lookmeter, "--set", "ink=#808080", status=1))[NUMBERS]
    lookmeter.write("suite.golden.json", {**goldens(lookmeter), "gl": {"mesa": "1.2.3"}})
    assert check(lookmeter)["warnings"] == []
    report = check(lookmeter, "--set", "ink=#808080", status=1)
    assert "meanLuma: 100 → 64" in failures(report)[NUMBERS]
    assert f"Mesa 1.2.3 and this run by Mesa {ours}" in failures(report)[NUMBERS]
    assert [warning["code"] for warning in report["warnings"]] == ["other-mesa"]


def test_a_missing_golden_fails(lookmeter):
    one_picture(lookmeter)
    assert "--update" in failures(check(lookmeter, status=1))[NUMBERS]
    update(lookmeter)
    suite(lookmeter, {"a": {"image": "a.png"}, "b": {"image": "a.png"}})
    assert list(failures(check(lookmeter, status=1))) == ["b matches its golden numbers"]


@pytest.mark.parametrize("spoil", [
    lambda shot: shot["measures"].pop("meanLuma"),
    lambda shot: shot["measures"].clear(),
    lambda shot: shot["measures"].update(meanLuma=None),
    lambda shot: shot["measures"].update(meanLuma="100"),
    lambda shot: shot["measures"].update(ring10=None),
    lambda shot: shot["measures"].update(ring99={"r": 1}),
    lambda shot: shot.update(size=[32, 33]),
])
def test_a_golden_that_does_not_cover_the_shot_fails(lookmeter, spoil):
    one_picture(lookmeter, tolerance={"*": 1000})
    update(lookmeter)
    file = goldens(lookmeter)
    spoil(file["shots"]["a"])
    lookmeter.write("suite.golden.json", file)
    assert list(failures(check(lookmeter, status=1))) == [NUMBERS]


def test_a_shot_of_another_size_fails_though_its_numbers_hold(lookmeter):
    one_picture(lookmeter)
    update(lookmeter)
    greys(lookmeter, "a.png", 100, (32, 40))
    assert "32x40" in failures(check(lookmeter, status=1))[NUMBERS]


@pytest.mark.parametrize("expression", [
    "a.ring10.luma > 0", "!(a.ring10.luma > 0)", "a.ring10.luma != 1", "a.ring10 != 1", "max(a.ring10.luma, 1) > 0",
    "a.warmCoverage / a.clippedCoverage != 1", "a.meanLuma / a.clippedCoverage > 1", "!(sqrt(-a.meanLuma) < 1)",
    "0 / 0 != 1"])
def test_null_and_nan_fail_whichever_way_they_are_asked(lookmeter, expression):
    one_picture(lookmeter, shot={"at": [500, 500]}, golden=False, expect=[expression])
    assert list(failures(check(lookmeter, status=1))) == [expression]


def test_a_null_that_the_suite_asked_for_is_no_golden(lookmeter):
    one_picture(lookmeter, shot={"probes": {"off": {"type": "region", "rect": [90, 90, 5, 5]}}})
    assert "off is null" in update(lookmeter, status=1)
    assert "off is null" in failures(check(lookmeter, status=1))[NUMBERS]


@pytest.mark.parametrize("keys, said", [
    ({"shots": {}}, "no shots"),
    ({"golden": False}, "nothing to check"),
    ({"shots": {"a": {"image": "gone.png"}}}, "gone.png"),
    ({"shots": {"a": {"image": "gone/*.png"}}}, "no file matches"),
    ({"shots": {"a": {"image": []}}}, "empty"),
    ({"shots": {"a": {"image": "suite.json"}}}, "not a PNG"),
    ({"shots": {"a": {"image": "a.png", "reference": "gone.png"}}}, "gone.png"),
    ({"shots": {"a": {"scene": "gone.json"}}}, "gone.json"),
    ({"shots": {"a": {}}}, 'no "scene" or "image"'),
    ({"shots": {"a": {"image": "a.png", "phase": "x"}}}, "phase"),
    ({"shots": {"a": {"scene": "scene.json", "phase": "x"}}}, "phase"),
    ({"shots": {"a": {"scene": "scene.json", "set": {"inc": 1}}}}, '"ink"'),
    ({"shots": {"a": {"scene": "scene.json", "frames": 3}}}, "average"),
    ({"shots": {"a": {"image": "a.png", "probes": {"p": {"type": "ring", "object": "x"}}}}}, "no objects"),
    ({"expect": ["b.meanLuma > 0"]}, '"b"'),
    ({"expect": ["shots['b'].meanLuma > 0"]}, '"b"'),
    ({"expect": ["a.meanLum > 0"]}, '"meanLuma"'),
    ({"expect": ["a.meanLuma > 0 || a.nothing > 0"]}, '"nothing"'),
    ({"expect": ["a.meanLuma"]}, "not true or false"),
    ({"expect": ["'yes'"]}, "not true or false"),
    ({"expect": ["a.meanLuma >"]}, "$.expect[0]"),
    ({"expect": [True]}, "an expression in quotes"),
    ({"expcet": []}, '"expect"'),
    ({"tolerance": {"meanLum": 1}}, '"meanLuma"'),
    ({"tolerance": {"ring11.luma": 1}}, "ring11.luma"),
    ({"tolerance": {"meanLuma": -1}}, "below 0"),
    ({"failOn": ["far-plane"]}, "far-plane-clip"),
    ({"failOn": ["strobing"], "allow": ["strobing"]}, "both"),
])
def test_a_mistake_is_bad_input_and_writes_nothing(lookmeter, keys, said):
    card_scene(lookmeter)
    suite(lookmeter, **{"shots": {"a": {"image": greys(lookmeter, "a.png", 100)}}, **keys})
    before = set(lookmeter.folder.iterdir())
    done = lookmeter.run("check", "suite.json", "--update", "-o", "out", "--junit", "j.xml", status=2)
    assert said in done.stderr and "suite.json" in done.stderr
    assert set(lookmeter.folder.iterdir()) == before


@pytest.mark.parametrize("words, said", [
    ("", "no suite matches golden/*.json"),
    ("suite.golden.json", "not a suite"),
    ("scene.json", "lookmeter init"),
    ("suite.json --only b", '"b"'),
    ("suite.json --set ink=red", "nothing to set"),
    ("suite.json --set ink=red --update", "as it is written"),
    ("suite.json --junit suite.json", "would replace"),
    ("suite.json --markdown ./a.png", "would replace"),
    ("suite.json --junit x --markdown x", "two reports"),
    ("suite.json -o page.html", "give a folder"),
])
def test_bad_usage(lookmeter, words, said):
    card_scene(lookmeter)
    one_picture(lookmeter)
    assert said in lookmeter.run("check", *words.split(), status=2).stderr


def test_a_pipe_in_a_suite_is_refused_and_not_waited_for(lookmeter):
    os.mkfifo(lookmeter.folder / "pipe")
    for key in ["scene", "image"]:
        suite(lookmeter, {"a": {key: "pipe"}})
        lookmeter.run("check", "suite.json", status=2)


def test_drift_fails_exactly_when_it_passes_the_tolerance(lookmeter):
    dice = random.Random(5)
    one_picture(lookmeter, 100)
    update(lookmeter)
    for _ in range(20):
        step, allowed = dice.randint(-4, 4), dice.choice([0, 1, 2.5, 3])
        one_picture(lookmeter, 100 + step, tolerance={"meanLuma": allowed, "*": 50})
        check(lookmeter, status=int(abs(step) > allowed))


def test_the_nearest_tolerance_wins(lookmeter):
    one_picture(lookmeter, 100)
    update(lookmeter)

    def drifted(own, shared):
        one_picture(lookmeter, 105, shot={"tolerance": own}, tolerance=shared)
        lines = failures(check(lookmeter, status=1))[NUMBERS].splitlines()
        return [line.split(":")[0] for line in lines if "allowed" in line]

    assert drifted({}, {"*": 9, "ring10": 1, "r": 9, "g": 9, "ring10.g": 1}) == ["ring10.g", "ring10.b", "ring10.luma"]
    assert drifted({"mean*": 1}, {"*": 9, "meanR": 9}) == ["meanLuma", "meanR", "meanG", "meanB"]


def test_update_says_what_moved_and_is_stable(lookmeter):
    shots = {"b": {"image": greys(lookmeter, "b.png", 50)}, "a": {"image": greys(lookmeter, "a.png", 100)}}
    suite(lookmeter, shots)
    update(lookmeter)
    file = lookmeter.folder / "suite.golden.json"
    first = file.read_text()
    assert list(goldens(lookmeter)["shots"]) == ["a", "b"] and "center" not in first
    suite(lookmeter, dict(reversed(shots.items())))
    assert "Nothing moved" in update(lookmeter) and file.read_text() == first
    greys(lookmeter, "a.png", 80)
    said = update(lookmeter)
    assert "a: meanLuma: 100 → 80 (-20, -20%)" in said and "  b: " not in said
    assert len(file.read_text().splitlines()) == len(first.splitlines())


def test_update_neither_touches_nor_excuses_an_expectation(lookmeter):
    one_picture(lookmeter, expect=["a.meanLuma > 200"])
    written = (lookmeter.folder / "suite.json").read_bytes()
    update(lookmeter, status=1)
    assert (lookmeter.folder / "suite.json").read_bytes() == written
    assert list(failures(check(lookmeter, status=1))) == ["a.meanLuma > 200"]


def test_only_runs_a_part_and_keeps_the_other_goldens(lookmeter):
    shots = {name: {"image": greys(lookmeter, f"{name}.png", 100)} for name in ["a", "ab", "c"]}
    suite(lookmeter, shots, expect=["a.meanLuma > 0", "a.meanLuma > 0 || c.meanLuma > 0"])
    update(lookmeter)
    greys(lookmeter, "a.png", 60)
    (lookmeter.folder / "c.png").unlink()
    update(lookmeter, "--only", "a*")
    assert [shot["measures"]["meanLuma"] for shot in goldens(lookmeter)["shots"].values()] == [60, 100, 100]
    report = check(lookmeter, "--only", "a", "--only", "?b")
    assert report["leftOut"] == {"shots": ["c"], "checks": ["a.meanLuma > 0 || c.meanLuma > 0"]}
    suite(lookmeter, shots, golden=False, expect=["a.meanLuma > c.meanLuma"])
    assert "nothing is left" in lookmeter.run("check", "suite.json", "--only", "a", status=2).stderr


def test_a_screenshot_that_falls_out_of_a_glob_fails(lookmeter):
    for name, level in [("x/one", 50), ("y/one", 70)]:
        greys(lookmeter, f"[1]/shots/{name}.png", level)
    name = suite(lookmeter, {"live": {"image": "shots/*/*.png"}}, "[1]/suite.json",
                 expect="shots['live/x/one'].meanLuma == 50")
    lookmeter.run("check", name, "--update")
    (lookmeter.folder / "[1]/shots/y/one.png").unlink()
    assert list(failures(lookmeter.report("check", name, status=1))) == ["live/y/one matches its golden numbers"]
    assert "live/y/one: dropped" in lookmeter.run("check", name, "--update").stdout
    lookmeter.run("check", name)


def test_a_shot_taken_out_of_the_suite_is_only_warned_of(lookmeter):
    suite(lookmeter, {name: {"image": greys(lookmeter, "a.png", 100)} for name in "ab"})
    update(lookmeter)
    one_picture(lookmeter)
    assert [warning["code"] for warning in check(lookmeter)["warnings"]] == ["golden-unused"]


def test_a_golden_picture_sees_what_the_numbers_cannot(lookmeter):
    one_picture(lookmeter, shot={"ring": 0, "at": [16, 16]}, tolerance={"ring0": 20})
    update(lookmeter)
    assert (lookmeter.pixels("suite.golden/a.png") == lookmeter.pixels("a.png")).all()
    assert check(lookmeter)["shots"][0]["picture"]["deltaEMax"] == 0
    ImageOps.mirror(Image.open(lookmeter.folder / "a.png")).save(lookmeter.folder / "a.png")
    assert list(failures(check(lookmeter, status=1))) == ["a matches its picture"]
    assert "a: the picture is mirrored left to right" in update(lookmeter)
    (lookmeter.folder / "suite.golden/a.png").unlink()
    assert "missing" in failures(check(lookmeter, status=1))["a matches its picture"]


def test_a_reference_is_never_updated(lookmeter):
    one_picture(lookmeter, shot={"reference": greys(lookmeter, "true.png", 120)}, golden=False)
    update(lookmeter, status=1)
    assert lookmeter.pixels("true.png").mean() == 120
    greys(lookmeter, "true.png", 100, (8, 8))
    assert "8x8" in failures(check(lookmeter, status=1))["a matches its picture"]


@pytest.mark.native
def test_looks_are_averaged_over_the_cycle(lookmeter):
    looks = {"default": {}, "dim": {"params": {"steady": False}}, "same": {}}
    card_scene(lookmeter, looks="l.json", cycle=2,
               params={"ink": "=time < 1 || steady ? '#c8c8c8' : '#282828'", "steady": True})
    lookmeter.write("l.json", {"lookmeter": 1, "authored": {}, "looks": looks})
    shots = {"club": {"scene": "scene.json", "look": "all", "average": True}}
    suite(lookmeter, shots, golden=False, failOn="looks-indistinct",
          expect=["abs(shots['club/dim'].meanLuma - 60) < 1.2", "shots['club/default'].meanLuma == 100",
                  "shots['club/dim'].lumaRange[0] == 20"])
    assert [shot["name"] for shot in check(lookmeter)["shots"]] == ["club/default", "club/dim", "club/same"]
    shots["club"]["look"] = ["default", "same"]
    suite(lookmeter, shots, golden=False, failOn="looks-indistinct")
    assert "looks-indistinct" in str(failures(check(lookmeter, status=1)))
    suite(lookmeter, shots, expect="club.meanLuma > 0")
    assert "shots['club/default']" in lookmeter.run("check", "suite.json", status=2).stderr


@pytest.mark.native
def test_a_shot_has_probes_of_its_own(lookmeter):
    left = {"left": {"type": "region", "rect": [0, 0, 16, 32]}}
    shots = {"s": {"scene": card_scene(lookmeter), "probes": {"card": {"type": "visibility", "object": "card"}}},
             "plain": {"scene": "scene.json"}, "p": {"image": greys(lookmeter, "a.png", 100), "probes": left}}
    suite(lookmeter, shots, golden=False, expect=["s.card.count == 1", "p.left.meanLuma == 90"])
    assert "card" not in check(lookmeter)["shots"][1]["measures"]


def test_golden_files_are_passed_over_and_screenshots_need_no_gl(lookmeter):
    for name in "ab":
        suite(lookmeter, {"s": {"image": "../" + greys(lookmeter, "a.png", 100)}}, f"golden/{name}.json")
    lookmeter.run("check", "--update")
    report = lookmeter.report("check")
    assert [each["suite"] for each in report["checks"]] == 2 * ["golden/a.json"] + 2 * ["golden/b.json"]
    assert "gl" not in report
    assert lookmeter.report("check", "golden/a.golden.json", "golden/a.json", "golden") == report
    assert len(lookmeter.report("check", "--only", "b")["shots"]) == 1


def test_a_pattern_puts_no_limit_where_there_was_none(lookmeter):
    one_picture(lookmeter, 100, pictures=True)
    update(lookmeter)
    one_picture(lookmeter, 101, pictures=True, tolerance={"*": 5})
    check(lookmeter)
    one_picture(lookmeter, 101, pictures=True, tolerance={"*": 5, "changedCoverage": 0})
    assert "changedCoverage is 100" in failures(check(lookmeter, status=1))["a matches its picture"]


def test_a_golden_pins_its_rings(lookmeter):
    def spark_at(x):
        one_picture(lookmeter, tolerance={"lumaP50": 30}, pictures=False)
        picture = Image.open(lookmeter.folder / "a.png")
        picture.putpixel((x, 16), (140, 140, 140))
        picture.save(lookmeter.folder / "a.png")

    spark_at(2)
    update(lookmeter)
    file = goldens(lookmeter)
    assert file["shots"]["a"].pop("ringCenter") == [2, 16]
    spark_at(29)
    [shot] = check(lookmeter)["shots"]
    assert (shot["measures"]["ring10"]["luma"], shot["ringsAtGolden"]["ring10"]["luma"]) == (110, 90)
    lookmeter.write("suite.golden.json", file)
    assert "Only rings drifted" in failures(check(lookmeter, status=1))[NUMBERS]


@pytest.mark.native
def test_a_failure_gives_each_command_once(lookmeter):
    lookmeter.write("looks.json", {"lookmeter": 1, "authored": {}, "looks": {"a": {}, "b": {}}})
    shots = {"card": {"scene": card_scene(lookmeter, looks="looks.json"), "look": "all", "average": True}}
    path = suite(lookmeter, shots, golden=False, expect=["shots['card/a'].meanLuma > shots['card/b'].meanLuma"])
    [message] = failures(lookmeter.report("check", path, status=1)).values()
    assert message.count("\n$ ") == lookmeter.run("check", path, status=1).stdout.count("  $ ") == 1
