"""When the machine fails, the status and the message say so, and what was stored stays.

test_gl.py has the machine with no GL, and test_look_command.py the kill during `look set`."""
import json
import os
import random
import resource
import shutil
import signal
import subprocess
import tempfile
import time
from pathlib import Path

import pytest
from conftest import PROGRAM, Lookmeter
from gate_support import card_scene, greys, suite
from processes import contents, group_is_gone, needs_memory_limit, start, wait_for, within

NOBODY = {"user": 65534, "group": 65534, "extra_groups": []} if os.geteuid() == 0 else {}
WRITERS = ["render scene.json", "compare scene.json --against phase=day -o out", "check suite.json --update",
           "check suite.json --junit junit.xml", "diff a.png b.png -o heat.png", "measure a.png --annotate",
           "explain scene.json --against phase=night -o out", "init", "look set club.json default grade.hue=9",
           "solve scene.json --vary camera.position.x=0..1:1 --maximize meanLuma -o out"]


def furnish(lookmeter):
    """A project whose goldens are out of date, so that --update has something to write."""
    card_scene(lookmeter, phases={"day": {}, "night": {"params": {"ink": "#404040"}}})
    lookmeter.write("club.json", {"lookmeter": 1, "looks": {"default": {}}})
    greys(lookmeter, "a.png", 100)
    suite(lookmeter, {"card": {"scene": "scene.json"}, "live": {"image": "a.png"}}, pictures=True)
    lookmeter.run("check", "suite.json", "--update")
    lookmeter.run("look", "set", "club.json", "default", "grade.hue=5")
    greys(lookmeter, "a.png", 140)
    greys(lookmeter, "b.png", 60)
    return lookmeter


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    return furnish(Lookmeter(tmp_path_factory.mktemp("project")))


@pytest.fixture(scope="module")
def read_only():
    """Outside pytest's folder, which no other user may enter, and with a copy of the program for the same reason."""
    with tempfile.TemporaryDirectory() as name:
        folder = furnish(Lookmeter(Path(name))).folder
        shutil.copy(PROGRAM, folder / "lookmeter")
        for path in [folder, *folder.rglob("*")]:
            path.chmod(0o555)
        yield folder


def run_as_a_user(folder, command, **env):
    clean = {name: value for name, value in os.environ.items() if not name.startswith(("XDG_", "MESA_SHADER", "HOME"))}
    clean["LSAN_OPTIONS"] = "detect_leaks=0"  # this user may not be able to read the list of Mesa's leaks
    return subprocess.run(["./lookmeter", *command.split()], cwd=folder, env={**clean, **env}, capture_output=True,
                          text=True, timeout=120, **NOBODY)


@pytest.mark.parametrize("command", WRITERS)
def test_a_disk_that_takes_no_more(project, command):
    before = contents(project.folder)
    done = project.run(*command.split(), status=3, env={"MESA_SHADER_CACHE_DISABLE": "true"},
                       preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (20, 20)))
    assert "cannot write" in done.stderr and "free some space" in done.stderr
    assert contents(project.folder) == before


@pytest.mark.parametrize("command", WRITERS)
def test_a_read_only_folder(read_only, command):
    done = run_as_a_user(read_only, command)
    assert done.returncode == 3 and "cannot write: Permission denied" in done.stderr, done.stderr


@pytest.mark.parametrize("env", [{}, {"HOME": ""}, {"HOME": "/nonexistent"}, {"HOME": "."},
                                 {"XDG_CACHE_HOME": "a.png"}],
                         ids=["unset", "empty", "missing", "read-only", "a file"])
def test_with_nowhere_for_the_shader_cache_the_numbers_are_the_same(read_only, env):
    done = run_as_a_user(read_only, "render scene.json --no-images --json", **env)
    assert (done.returncode, done.stderr) == (0, "")
    assert json.loads(done.stdout)["shots"][0]["measures"]["meanLuma"] == pytest.approx(0xc8 / 2)


def test_a_full_disk_under_the_shader_cache_and_the_output(lookmeter):
    """Left to itself, Mesa dies of SIGBUS here."""
    (lookmeter.folder / "disk").mkdir()

    def on_a_full_disk(*command):
        fill = 'mount -t tmpfs -o size=4k small disk && head -c 4096 /dev/zero > disk/ballast && exec "$@"'
        return subprocess.run(["unshare", "--map-root-user", "--mount", "sh", "-c", fill, "sh", *command], text=True,
                              cwd=lookmeter.folder, capture_output=True, timeout=120,
                              env={**os.environ, "MESA_SHADER_CACHE_DIR": "disk"})

    if on_a_full_disk("true").returncode != 0:
        pytest.skip("an extra check: it needs the right to mount a small disk")
    assert on_a_full_disk(PROGRAM, "render", card_scene(lookmeter)).returncode == 0
    done = on_a_full_disk(PROGRAM, "render", "scene.json", "-o", "disk")
    assert done.returncode == 3 and "No space left on device" in done.stderr


@pytest.mark.parametrize("command", ["render scene.json --no-images --time 0,1 --jobs 2", "check suite.json --json",
                                     "look list club.json", "color red"])
def test_a_closed_pipe(project, command):
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([PROGRAM, *command.split()], cwd=project.folder, stdout=writer, stderr=subprocess.PIPE,
                          text=True, timeout=120)
    os.close(writer)
    assert done.returncode == 3 and "Broken pipe" in done.stderr


@pytest.mark.parametrize("jobs", [1, 3])
def test_ctrl_c_keeps_the_last_run_and_ends_every_worker(lookmeter, jobs):
    lookmeter.run("render", card_scene(lookmeter), "--time", "1,2")
    before = contents(lookmeter.folder)
    with start(lookmeter, *"render scene.json --size 300x300 --time 1..99999:1 --jobs".split(), jobs) as process:
        wait_for(process, lambda: len(list(lookmeter.folder.glob("out/.*"))) > 2)
        os.killpg(process.pid, signal.SIGINT)
        said = process.communicate(timeout=120)[1]
    assert process.returncode == -signal.SIGINT and said.count("lookmeter:") == 1 and "Ctrl-C" in said
    assert group_is_gone(process) and contents(lookmeter.folder) == before


def test_a_kill_during_update_leaves_the_old_goldens_or_the_new(lookmeter):
    names = [f"shot{i}" for i in range(20)]
    suite(lookmeter, {name: {"image": greys(lookmeter, "a.png", 100)} for name in names}, pictures=True)
    started = time.monotonic()
    lookmeter.run("check", "suite.json", "--update", "--jobs", 1)
    whole_run, chance, stored = time.monotonic() - started, random.Random(8), 100
    for level in range(102, 162, 3):
        greys(lookmeter, "a.png", level)
        with start(lookmeter, "check", "suite.json", "--update", "--jobs", 1) as process:
            time.sleep(chance.uniform(0, 1.2 * min(whole_run, 0.2)))
            process.kill()
        shots = json.loads((lookmeter.folder / "suite.golden.json").read_text())["shots"]
        levels = {round(shots[name]["measures"]["meanLuma"]) for name in names}
        assert levels == {level} or (levels == {stored} and process.returncode != 0)
        stored = levels.pop()
        pictures = list(lookmeter.folder.glob("*/shot*.png"))
        assert len(pictures) == len(names) and all(lookmeter.pixels(path).shape == (32, 32, 3) for path in pictures)
    lookmeter.run("check", "suite.json", "--update")
    lookmeter.run("check", "suite.json")


def test_text_with_no_font(lookmeter):
    scene = card_scene(lookmeter, overlays=[{"type": "text", "text": "42 books", "position": [2, 2]}])
    said = lookmeter.run("render", scene, status=3, env={"LOOKMETER_FONTS": "nowhere"}).stderr
    assert "fonts-dejavu-core" in said and not (lookmeter.folder / "out").exists()


@needs_memory_limit
def test_too_little_memory_gives_the_right_numbers_or_none(lookmeter):
    """Halving closes in on the least memory that will do. Just under it, Mesa's own allocations fail."""
    cards = {"type": "mesh", "geometry": {"type": "plane", "width": 2, "height": 4, "heightSegments": 60000},
             "position": [-1, 0, 0], "material": {"color": "#c8c8c8"}}
    scene = card_scene(lookmeter, size=[1024, 1024], objects=[cards])
    command = ["render", scene, "--no-images", "--json", "--jobs", "1"]
    right = lookmeter.report(*command)["shots"][0]["measures"]
    too_little, enough = 64, 1088
    while enough - too_little > 1:
        tried = (too_little + enough) // 2
        done = subprocess.run([PROGRAM, *command], cwd=lookmeter.folder, capture_output=True, text=True, timeout=120,
                              preexec_fn=within(tried))
        if done.returncode == 0:
            assert json.loads(done.stdout)["shots"][0]["measures"] == right
            enough = tried
        else:
            assert done.returncode == 3 and "memory" in done.stderr, done.stderr
            too_little = tried
    assert 64 < too_little and enough < 1088
