"""The render command: which shots it takes, what it calls them, and which files it leaves."""
import base64
import csv
import io
import json
import os
import pty
import resource
import select
import signal
import struct
import subprocess
import sys
import time

import pytest
from conftest import PROGRAM

# With no tone mapping an unlit colour lands as it is written.
QUAD = {"name": "quad", "type": "mesh", "geometry": {"type": "plane", "width": 2, "height": 2},
        "material": {"type": "basic", "color": "=paint"}}
SCENE = {
    "size": [16, 12], "renderer": {"toneMapping": "none", "samples": 1}, "background": "#000040",
    "params": {"paint": "#c86432"}, "objects": [QUAD],
    "cameras": {"near": {"position": [0, 0, 4]}, "far": {"position": [0, 0, 8]}},
}
PHASES = {"rest": {}, "call": {"time": 3, "camera": "far", "params": {"paint": "#00ff00"}}}
VIEWPORTS = {"desktop": {"size": [16, 12]}, "phone": {"size": [8, 14], "pixelRatio": 2}}


def scene(lookmeter, **keys):
    return lookmeter.scene(**{**SCENE, **keys}).name


def shots(lookmeter, *arguments):
    return lookmeter.report("render", *arguments, "--no-images")["shots"]


def files(lookmeter):
    """Everything in the folder but the scene, hidden files and empty folders included."""
    found = [path for path in lookmeter.folder.rglob("*") if path.is_file() or not any(path.iterdir())]
    return sorted(str(path.relative_to(lookmeter.folder)) for path in found if path.name != "scene.json")


def test_by_default_it_fills_the_folder_out(lookmeter):
    done = lookmeter.run("render", scene(lookmeter, phases=PHASES), "--json")
    assert files(lookmeter) == ["out/report.json", "out/rest.png"] and done.stderr == ""
    assert (lookmeter.folder / "out/report.json").read_text() == done.stdout
    report = json.loads(done.stdout)
    assert report["gl"]["backend"] in ("osmesa", "egl") and report["gl"]["mesa"][0].isdigit()
    (shot,) = report["shots"]
    assert shot.pop("measures") == lookmeter.report("measure", "out/rest.png")["shots"][0]["measures"]
    assert shot == {
        "name": "rest", "phase": "rest", "camera": "near", "look": None, "scene": "scene.json", "viewport": None,
        "time": 0, "set": {}, "framedCamera": False, "defaultLights": False, "counts": {"draws": 1, "triangles": 2},
        "renderer": {"toneMapping": "none", "exposure": 1, "samples": 1, "shadows": False, "pipeline": "direct"},
        "image": "out/rest.png", "size": [16, 12], "pixelRatio": 1, "warnings": []}


def test_a_lone_shot_with_no_phase_is_named_after_the_scene(lookmeter):
    done = lookmeter.run("render", scene(lookmeter), "--phase", "all", "--viewport", "all", "-o", "a/b/")
    assert files(lookmeter) == ["a/b/report.json", "a/b/scene.png"]
    assert "Wrote a/b/scene.png and a/b/report.json" in done.stdout


def test_lists_multiply_and_names_join_the_axes_that_vary(lookmeter):
    path = scene(lookmeter, phases=PHASES, viewports=VIEWPORTS)
    taken = shots(lookmeter, path, "--time", "0,0.5", "--viewport", "all", "--camera", "far", "--phase", "call, rest")
    assert [shot["name"] for shot in taken] == [
        f"{phase}_{viewport}_{seconds}" for phase in ("call", "rest") for viewport in VIEWPORTS for seconds in (0, 0.5)]
    assert {(shot["viewport"], *shot["size"]) for shot in taken} == {("desktop", 16, 12), ("phone", 16, 28)}
    assert {shot["camera"] for shot in taken} == {"far"}
    assert files(lookmeter) == []


def test_a_phase_brings_its_camera_time_and_parameters_and_the_command_line_wins(lookmeter):
    path = scene(lookmeter, phases=PHASES)
    centre = ["--at", "8,6", "--ring", 0]
    (call,) = shots(lookmeter, path, "--phase", "call", *centre)
    assert (call["camera"], call["time"], call["measures"]["ring0"]["g"]) == ("far", 3, 255)
    (mine,) = shots(lookmeter, path, "--phase", "call", "--camera", "near", "--time", -1, *centre,
                    "--set", "paint=red", "--set", "paint=#102030", "--set", "camera.fov==40 + time")
    assert (mine["camera"], mine["time"], mine["measures"]["ring0"]["g"]) == ("near", -1, 0x20)
    assert mine["set"] == {"paint": "#102030", "camera.fov": "=40 + time"}


def test_a_name_may_hold_a_comma_or_be_all(lookmeter):
    path = scene(lookmeter, phases={"a,b": {}, "all": {}, "c": {}})
    assert [shot["phase"] for shot in shots(lookmeter, path, "--phase", "a,b", "--phase", "all")] == ["a,b", "all"]


def test_the_renderer_flags_take_the_place_of_the_scenes(lookmeter):
    (shot,) = shots(lookmeter, scene(lookmeter), "--tone-mapping", "LinearToneMapping", "--exposure", 0, "--samples", 4,
                    "--no-shadows", "--shadows", "--pipeline", "composer", "--size", "10x6", "--pixel-ratio", 1.5)
    assert shot["renderer"] == {"toneMapping": "linear", "exposure": 0, "samples": 4, "shadows": True,
                                "pipeline": "composer"}
    assert shot["size"] == [15, 9] and shot["measures"]["meanLuma"] == 0


def test_instances_count_as_triangles_of_one_draw(lookmeter):
    boxes = {**QUAD, "geometry": {"type": "box"}, "instances": {"count": 5, "position": "=vec3(index / 10, 0, 0)"}}
    assert shots(lookmeter, scene(lookmeter, objects=[boxes]))[0]["counts"] == {"draws": 1, "triangles": 5 * 12}


def test_one_picture_or_a_pattern_writes_no_report(lookmeter):
    path = scene(lookmeter, phases=PHASES)
    lookmeter.run("render", path, "-o", "one.PNG")
    lookmeter.run("render", path, "--phase", "all", "-o", "{phase}/{camera}-{look}-{viewport}-{time}-{name}.png")
    assert files(lookmeter) == ["call/far-default-default-3-call.png", "one.PNG",
                                "rest/near-default-default-0-rest.png"]


def test_no_images_writes_a_report_only_into_a_folder_that_is_named(lookmeter):
    (shot,) = shots(lookmeter, scene(lookmeter), "-o", "numbers")
    assert shot["image"] is None and files(lookmeter) == ["numbers/report.json"]


def test_csv(lookmeter):
    done = lookmeter.run("render", scene(lookmeter, phases={"=1+1": {}, "b": {"time": -2}}), "--phase", "all", "--csv")
    assert [(row["name"], row["camera"], row["time"]) for row in csv.DictReader(io.StringIO(done.stdout))] == [
        ("'=1+1", "near", "0"), ("b", "near", "-2")]


@pytest.mark.parametrize("output", ["deep/out", "deep/out/{phase}.png", "deep/out/{phase}/x.png"])
def test_no_name_leaves_the_output_folder(lookmeter, output):
    names = ["../x", "..", f"{lookmeter.folder}/abs", ".hidden", "a\nb", "é" * 300, "{camera}"]
    report = lookmeter.report("render", scene(lookmeter, phases={name: {} for name in names}), "--phase", "all",
                              "-o", output)
    assert [shot["phase"] for shot in report["shots"]] == names
    pictures = [path for path in files(lookmeter) if path != "deep/out/report.json"]
    assert pictures == sorted(shot["image"] for shot in report["shots"])
    assert all(path.startswith("deep/out/") and "/." not in path for path in pictures)


@pytest.mark.parametrize("arguments, said", [
    ("--phase rset", '--phase: unknown phase "rset"\n  hint: did you mean "rest"'),
    ("--phase rest,nope", "choose from: rest, call"),
    ("--camera side", "choose from: near, far"),
    ("--viewport phone", "none is defined"),
    ("--animation walk", "--animation: "),
    ("--set pant=red", 'did you mean "paint"'),
    ("--set paint==1+", "--set paint: "),
    ("--phase all -o x.png", 'the shots "rest" and "call" would both write x.png\n  hint: put {phase} in the name'),
    ("--phase rest,rest", "ask for each shot once"),
    ("-o {phse}.png", 'did you mean "phase"'),
    ("-o {phase}", "end it with .png"),
    ("--no-images -o x.png", "--no-images writes none"),
    ("--size 16000x16000", "--size: a picture of 16000x16000 pixels cannot be drawn"),
    ("--pixel-ratio 0.01", "--pixel-ratio: a picture of 0x0 pixels"),
    ("--phase all --time 1..99999:1", "199998 shots are more than the limit"),
    ("-o scene.json/out", "cannot write"),
])
def test_bad_input_exits_2_and_writes_nothing(lookmeter, arguments, said):
    done = lookmeter.run("render", scene(lookmeter, phases=PHASES), *arguments.split(), status=2)
    assert said in done.stderr
    assert done.stdout == "" and files(lookmeter) == []


def test_names_that_become_one_path_are_an_error(lookmeter):
    done = lookmeter.run("render", scene(lookmeter, phases={"a/b": {}, "a_b": {}}), "--phase", "all", status=2)
    assert "would both write out/a_b.png" in done.stderr


def test_the_report_does_not_replace_the_scene(lookmeter):
    path = lookmeter.scene("report.json", **SCENE)
    before = path.read_text()
    assert "would replace the scene" in lookmeter.run("render", path, "-o", ".", status=2).stderr
    assert path.read_text() == before


def test_a_late_failure_leaves_earlier_output_as_it_was(lookmeter):
    path = scene(lookmeter, phases={"good": {}, "bad": {"params": {"paint": "no colour"}}})
    lookmeter.write("out/good.png", "from before")
    assert 'in the shot "bad"' in lookmeter.run("render", path, "--phase", "all", status=2).stderr
    assert files(lookmeter) == ["out/good.png"]
    assert (lookmeter.folder / "out/good.png").read_text() == "from before"


def test_a_full_disk_exits_3_and_leaves_nothing(lookmeter):
    # The picture fits under the limit, and the report does not.
    done = lookmeter.run("render", scene(lookmeter), status=3, env={"MESA_SHADER_CACHE_DISABLE": "true"},
                         preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (600, 600)))
    assert "out/report.json: cannot write" in done.stderr and files(lookmeter) == []


def start_long_run(lookmeter, *arguments, **options):
    return subprocess.Popen([PROGRAM, "render", scene(lookmeter), "--size", "400x400", "--time", "1..50000:1",
                             *arguments],
                            cwd=lookmeter.folder, stdout=subprocess.DEVNULL,
                            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL), **options)


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_leaves_nothing(lookmeter, ending):
    with start_long_run(lookmeter) as process:
        while process.poll() is None and len(list(lookmeter.folder.glob("out/.*"))) < 3:
            time.sleep(0.01)
        process.send_signal(ending)
        assert process.wait() == -ending
    assert files(lookmeter) == []


def test_a_terminal_sees_progress(lookmeter):
    ours, theirs = pty.openpty()
    shown = b""
    with start_long_run(lookmeter, "--no-images", stderr=theirs, env={**os.environ, "TERM": "xterm"}) as process:
        while b"left" not in shown and process.poll() is None:
            if select.select([ours], [], [], 0.1)[0]:
                shown += os.read(ours, 4096)
        process.terminate()
    os.close(ours)
    os.close(theirs)
    assert b"[" in shown and b" of 50000 shots, about " in shown


def test_the_same_command_gives_the_same_bytes_on_one_thread_or_many(lookmeter):
    path = scene(lookmeter, phases=PHASES)
    runs = []
    for threads in ("0", "3"):
        done = lookmeter.run("render", path, "--phase", "all", "--samples", 4, env={"LP_NUM_THREADS": threads})
        runs.append([done.stdout] + [(lookmeter.folder / name).read_bytes() for name in files(lookmeter)])
    assert len(runs[0]) == 4 and runs[0] == runs[1]


def test_a_blank_frame_is_warned_of_in_its_own_shot(lookmeter):
    path = scene(lookmeter, cameras={"on": {"position": [0, 0, 4]},
                                     "off": {"position": [0, 0, 4], "target": [0, 0, 9]}})
    done = lookmeter.run("render", path, "--camera", "all", "--no-images", "--json")
    report = json.loads(done.stdout)
    assert [[warning["code"] for warning in shot["warnings"]] for shot in report["shots"]] == [[], ["blank-frame"]]
    assert report["warnings"] == []
    assert "[blank-frame] off: the picture is one flat colour, #000040. No object is in view" in done.stderr


def test_what_an_imported_file_lacks_is_said(lookmeter):
    corners = base64.b64encode(struct.pack("<9f", 0, 0, 0, 1, 0, 0, 0, 1, 0)).decode()
    lookmeter.write("model.gltf", {
        "asset": {"version": "2.0"}, "extensionsUsed": ["ACME_sparkle"], "scenes": [{"nodes": [0]}],
        "nodes": [{"mesh": 0}], "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0}]}],
        "materials": [{"extensions": {"ACME_sparkle": {}}}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3", "min": [0, 0, 0],
                       "max": [1, 1, 0]}],
        "bufferViews": [{"buffer": 0, "byteLength": 36}],
        "buffers": [{"byteLength": 36, "uri": f"data:application/octet-stream;base64,{corners}"}]})
    done = lookmeter.run("render", "model.gltf", "--size", "16x16", "--time", "0,1")
    assert "has no camera" in done.stdout and "has no lights" in done.stdout
    assert done.stderr.count("[unsupported]") == 1
    report = json.loads((lookmeter.folder / "out/report.json").read_text())
    assert "unsupported" in [warning["code"] for warning in report["warnings"]]
    for shot in report["shots"]:
        assert shot["framedCamera"] and shot["defaultLights"]
        assert "unsupported" not in [warning["code"] for warning in shot["warnings"]]


def peak_kilobytes(lookmeter, *arguments):
    # A sanitizer holds freed memory back unless it is told not to.
    env = {**os.environ, "ASAN_OPTIONS": os.environ.get("ASAN_OPTIONS", "") + ":quarantine_size_mb=0"}
    # A child's peak starts from its parent's, so the parent must be a small process, which pytest is not.
    parent = ("import resource, subprocess, sys; subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL); "
              "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)")
    return int(subprocess.check_output([sys.executable, "-c", parent, PROGRAM, *arguments],
                                       cwd=lookmeter.folder, env=env))


def test_memory_does_not_grow_with_the_pictures(lookmeter):
    path = scene(lookmeter, probes={"lit": {"type": "region", "object": "quad"}})
    few, many = [peak_kilobytes(lookmeter, "render", path, "--size", "512x512", "--time", f"1..{count}:1")
                 for count in (3, 33)]
    # Keeping thirty more pictures would take 30 MB.
    assert many - few < 15 * 1024
