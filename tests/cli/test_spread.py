"""--jobs, --shard and merge change no byte, and shards that do not make one run are refused."""
import json
import os
import random
import shutil
import signal
import subprocess
import time

import pytest
from conftest import PROGRAM
from flat_scenes import flat_scene, quad, shader

RUNS = {
    "render": ["render", "scene.json", "--look", "all", "--time", "0..0.4:0.2", "--region", "2,2,30,9"],
    "compare": ["compare", "scene.json", "--against", "look=dim"],
    "recipe": ["compare", "scene.json", "--frames", 2, "--interval", 0.5],
}


@pytest.fixture
def room(lookmeter):
    lookmeter.write("looks.json", {"lookmeter": 1, "authored": {"levels": {"lamp": 0.5}}, "looks": {
        "plain": {}, "dim": {"levels": {"lamp": 0.2}}, "blue": {"tint": "#0000ff"}, "hot": {"levels": {"lamp": 1}}}})
    lamp = shader("gl_FragColor = vec4(vec3(level + unset), 1);", "uniform float level, unset;",
                  uniforms={"level": "=levels.lamp * (1 - fract(beat) / 3)"})
    flat_scene(lookmeter, [quad(lamp, side=10, name="lamp")], looks="looks.json", tempo={"bpm": 120},
               probes={"away": {"type": "ring", "at": [900, 900], "radius": 2}})
    return lookmeter


def files_in(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def run_shards(lookmeter, run, count, folder="shards"):
    for index in range(1, count + 1):
        lookmeter.run(*run, "--shard", f"{index}/{count}", "-o", folder, "-j", 1 + index % 2)
    return [f"{folder}/shard-{index}-of-{count}.json" for index in range(1, count + 1)]


@pytest.mark.parametrize("name", RUNS)
def test_jobs_change_no_byte(room, name):
    seen = []
    for jobs in (1, 2, 5):
        done = room.run(*RUNS[name], "--jobs", jobs, "-o", "out")
        seen.append((done.stdout, done.stderr, files_in(room.folder / "out")))
        shutil.rmtree(room.folder / "out")
    assert "unset-shader-input" in seen[0][1]
    assert seen[0] == seen[1] == seen[2]


@pytest.mark.parametrize("name, count", [("render", 1), ("render", 5), ("compare", 6), ("recipe", 2)])
def test_merged_shards_are_one_run(room, name, count):
    whole = room.run(*RUNS[name], "-o", "out", "--json")
    expected = files_in(room.folder / "out")
    shutil.rmtree(room.folder / "out")
    reports = run_shards(room, RUNS[name], count, "out")
    random.Random(count).shuffle(reports)
    (room.folder / "scene.json").unlink()
    merged = room.run("merge", *reports, "-o", "out", "--json")
    assert (merged.stdout, merged.stderr) == (whole.stdout, whole.stderr)
    assert {k: v for k, v in files_in(room.folder / "out").items() if not k.startswith("shard-")} == expected


def test_shards_under_gnu_parallel(room):
    subprocess.run(["parallel", "--will-cite", "--quote", PROGRAM, *RUNS["compare"], "--shard", "{}/3", "-o",
                    "parts/part {}", "--no-reuse", ":::", "1", "2", "3"],
                   cwd=room.folder, check=True, capture_output=True)
    assert room.run("merge", "parts").stdout == room.run(*RUNS["compare"]).stdout


def test_shards_printed_as_json_and_reformatted(room):
    for index, order in ((1, ["--look", "all", "--size", "8x8"]), (2, ["--size", "8x8", "--look", "all"])):
        report = room.report("render", "scene.json", "--no-images", *order, "--shard", f"{index}/2")
        room.write(f"{index}.json", "\ufeff" + json.dumps(report, indent="\t").replace("\n", "\r\n"))
    whole = room.run("render", "scene.json", "--no-images", "--look", "all", "--size", "8x8", "--csv")
    assert room.run("merge", "1.json", "2.json", "--csv").stdout == whole.stdout


def test_a_pattern_may_take_in_the_copy_of_a_shard(room):
    reports = run_shards(room, RUNS["render"], 2)
    assert len(room.report("merge", "shards/report.json", *reports)["shots"]) == 12


def test_missing_repeated_and_mismatched_shards(room):
    first, second, third = run_shards(room, RUNS["render"], 3)

    def refusal(*reports):
        done = room.run("merge", *reports, "-o", "merged", status=2)
        assert not (room.folder / "merged").exists()
        return done.stderr

    def edited(change):
        report = json.loads((room.folder / third).read_text())
        change(report)
        return room.write("edited.json", report)

    def rerun(*more, shard="3/3"):
        return room.write("other.json", room.report(*RUNS["render"], *more, "--shard", shard))

    assert "shard 2/3 is missing" in refusal(first, third)
    assert "shard 2/3 is repeated" in refusal(first, second, second, third)
    assert "one of 4 shards" in refusal(first, second, rerun(shard="3/4"))
    assert "--exposure=2" in refusal(first, second, rerun("--exposure", 2))
    assert "Mesa 1.0" in refusal(first, second, edited(lambda report: report["gl"].update(mesa="1.0")))
    assert "do not hold the 12 shots" in refusal(first, second, edited(lambda report: report["shots"].pop()))
    assert "not the report of a shard" in refusal(first, second, edited(lambda report: report.pop("shard")))
    room.write("looks.json", (room.folder / "looks.json").read_text().replace("0.2", "0.3"))
    assert "looks.json" in refusal(first, second, rerun())


def test_a_report_cannot_choose_what_merge_writes(room):
    report = room.report(*RUNS["compare"], "--shard", "1/1")
    report["shard"]["arguments"].insert(0, "--output=elsewhere")
    assert "not a command that a shard runs" in room.run("merge", room.write("r.json", report), status=2).stderr
    assert not (room.folder / "elsewhere").exists()


def damage(report, path, value):
    *holders, last = path
    for key in holders:
        report = report[key]
    if value is None:
        del report[last]
    else:
        report[last] = value


@pytest.mark.parametrize("command, changes", [
    ("compare", [(["shots", 0, "frames"], None), (["shots", 0, "frames"], -1), (["shots", 0, "rank"], "first")]),
    ("check", [(["shots", 0, "name"], "other"), (["shots", 0, "command"], None), (["shots", 0, "suite"], 1),
               (["shots", 0, "picture", "size"], [8]), (["shots", 0, "picture", "file"], None),
               (["shots", 0, "views"], {"probes": "looks.json", "falseColor": "looks.json"}),
               (["shard", "parts", 0, "attachments"], [])])])
def test_a_damaged_shot_is_refused(room, command, changes):
    room.picture("scene.json")
    room.write("suite.json", {"lookmeter": 1, "golden": False,
                              "shots": {"a": {"image": "picture.png", "reference": "picture.png"}}})
    text = room.run(*(RUNS["recipe"] if command == "compare" else ["check", "suite.json"]), "--shard", "1/1", "--json",
                    "-o", "shards").stdout
    room.run("merge", room.write("r.json", text), "-o", "whole")
    for path, value in changes:
        report = json.loads(text)
        damage(report, path, value)
        message = room.run("merge", room.write("r.json", report), "-o", "out", status=2).stderr
        assert "$.shots[0]" in message and "again" in message, path
    assert not (room.folder / "out").exists()


def test_a_negative_luma_has_no_bar(room):
    report = room.report(*RUNS["recipe"], "--shard", "1/1")
    report["shots"][1]["measures"]["meanLuma"] = -7
    rows = [line for line in room.run("merge", room.write("r.json", report)).stdout.splitlines() if " -7.0" in line]
    assert rows and not set("".join(rows)) & set("█▏▎▍▌▋▊▉")


@pytest.mark.parametrize("flag, value", [("--shard", "0/2"), ("--shard", "3/2"), ("--shard", "1"), ("--shard", "1/0"),
                                         ("--shard", "1.5/2"), ("--jobs", "0"), ("--jobs", "many")])
def test_bad_values(room, flag, value):
    assert flag in room.run("render", "scene.json", flag, value, status=2).stderr


def test_the_first_failing_shot_is_the_one_reported(lookmeter):
    flat_scene(lookmeter, [quad({"type": "basic", "opacity": "=sqrt(2.5 - time)"})])
    errors = {lookmeter.run("render", "scene.json", "--time", "0..9:1", "-j", jobs, status=2).stderr for jobs in (1, 4)}
    assert len(errors) == 1 and 'in the shot "3"' in errors.pop()
    assert not (lookmeter.folder / "out").exists()


def test_a_worker_that_dies_fails_the_run(room):
    run = subprocess.Popen([PROGRAM, "render", "scene.json", "--time", "0..99999:1", "-j", "2"], cwd=room.folder,
                           stderr=subprocess.PIPE, text=True)
    try:
        workers = []
        while not workers and run.poll() is None:
            time.sleep(0.01)
            workers = subprocess.run(["pgrep", "-P", str(run.pid)], capture_output=True).stdout.split()
        os.kill(int(workers[0]), signal.SIGKILL)
        assert "a worker process ended early (Killed)" in run.communicate(timeout=60)[1]
    finally:
        run.kill()
    assert run.returncode == 3 and not (room.folder / "out").exists()


def tree(folder):
    return {str(path.relative_to(folder)): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_a_merged_gate_judges_across_shards(room):
    room.run("render", "scene.json", "-o", "live.png")
    room.write("golden/room.json", {
        "lookmeter": 1, "pictures": True, "expect": ["shots['room/dim'].meanLuma > live.meanLuma"],
        "shots": {"room": {"scene": "../scene.json", "look": "all"}, "live": {"image": "../live.png"}}})
    assert "--update" in room.run("check", "--update", "--shard", "1/2", status=2).stderr
    room.run("check", "--update", status=1)
    run_shards(room, ["check"], 3)
    for outputs in (["--json"], ["-o", "out", "--junit", "out/junit.xml", "--markdown", "out/summary.md"]):
        seen = []
        for run in (["check", "-j", 1], ["check", "-j", 3], ["merge", "shards"]):
            done = room.run(*run, *outputs, status=1)
            seen.append((done.stdout, done.stderr, tree(room.folder / "out")))
            shutil.rmtree(room.folder / "out", ignore_errors=True)
        assert seen[0] == seen[1] == seen[2]
    room.run("render", "scene.json", "--look", "hot", "-o", "live.png")
    assert "live.png" in room.run("merge", "shards", status=2).stderr
