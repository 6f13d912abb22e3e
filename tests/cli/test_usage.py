"""The command line itself: help, mistakes, and where output goes."""
import os
import pty
import re
import subprocess

import pytest
from conftest import PROGRAM
from PIL import Image


@pytest.fixture
def picture(lookmeter):
    Image.linear_gradient("L").resize((8, 8)).save(lookmeter.folder / "a.png")
    return "a.png"


def commands(lookmeter):
    listed = lookmeter.run("--help").stdout.split("Commands:\n")[1].split("\n\n")[0]
    return [line.split()[0] for line in listed.splitlines()]


def test_version(lookmeter, picture):
    version = lookmeter.report("measure", picture)["version"]
    assert re.fullmatch(r"\d+\.\d+\.\d+", version)
    assert lookmeter.run("--version").stdout == f"lookmeter {version}\n"


def test_every_way_of_asking_for_help_gives_the_same(lookmeter):
    assert lookmeter.run("--help").stdout == lookmeter.run("-h").stdout == lookmeter.run("help").stdout
    assert {"render", "measure"} <= set(commands(lookmeter))
    for command in commands(lookmeter):
        text = lookmeter.run("help", command).stdout
        assert text.startswith(f"Usage: lookmeter {command} ")
        assert text == lookmeter.run(command, "--help").stdout == lookmeter.run(command, "-h").stdout


def test_the_manual_names_every_option(lookmeter, root):
    manual = "".join(page.read_text() for page in (root / "docs").glob("*.md"))
    for command in commands(lookmeter):
        options = re.findall(r"^  (?:-\w, )?(--[\w-]+)", lookmeter.run("help", command).stdout, re.M)
        assert options
        assert [option for option in options if not re.search(rf"{option}(?![\w-])", manual)] == []


def test_no_command_is_bad_usage(lookmeter):
    done = lookmeter.run(status=2)
    assert done.stdout == "" and "Usage:" in done.stderr


@pytest.mark.parametrize("words, said", [
    ("rendre", 'did you mean "render"'),
    ("help mesure", 'did you mean "measure"'),
    ("--json measure a.png", "a command must come first"),
    ("measure", "measure needs IMAGE"),
    ("render", "render needs SCENE"),
    ("render a.json b.json", 'unexpected argument "b.json"'),
    ("measure a.png --jsno", "did you mean --json?"),
    ("measure a.png -json", "did you mean --json?"),
    ("measure a.png --warm 5", "did you mean --warm-threshold?"),
    ("measure a.png --pix 1,1", "unknown option --pix"),
    ("measure a.png -x", "unknown option -x"),
    ("measure a.png --phase rest", "--phase: measure does not take this option"),
    ("render a.json --raw", "it is for measure"),
    ("render a.json --pixel 1,1", "render does not take this option"),
    ("measure a.png --ring", "--ring: needs a value"),
    ("measure a.png --ring=", "--ring: needs a value"),
    ("render a.json -o --json", "--output: needs a value"),
    ("measure a.png --json=1", "--json: takes no value"),
    ("measure a.png --json --csv", "together with --json"),
    ("measure - -", "only one picture"),
    ("measure a.png --ring 2.5", "--ring: 2.5 is not a whole number"),
    ("measure a.png --ring -1", "--ring: -1 is out of range"),
    ("measure a.png --ring 5,", '"" is not a number'),
    ("measure a.png --at 5", '--at: "5" is not 2 numbers'),
    ("measure a.png --at nan,1", "is not 2 numbers"),
    ("measure a.png --region 0,0,0,4", "is empty"),
    ("measure a.png --pixel-ratio 0", "out of range"),
    ("measure a.png --pixel-ratio 1,5", "a point as its decimal mark"),
    ("measure a.png --warm-threshold 256", "from 0 to 255"),
    ("render a.json --size 640", "like 1280x720"),
    ("render a.json --size 0x10", "--size: 0 is out of range"),
    ("render a.json --size 100000x100000", "out of range"),
    ("render a.json --samples 2", "neither 1 nor 4"),
    ("render a.json --exposure -1", "out of range"),
    ("render a.json --tone-mapping acse", 'did you mean "aces"'),
    ("render a.json --pipeline x", "direct, composer"),
    ("render a.json --gl vulkan", "--gl: unknown"),
    ("render a.json --set wake", "is not NAME=VALUE"),
    ("render a.json --time soon", "is not a time"),
    ("render a.json --time 0..1", "not a range with a step"),
    ("render a.json --time 0...5:1", "not a range with a step"),
    ("render a.json --time 0..1:0", "above 0"),
    ("render a.json --time 2..1:1", "backwards"),
    ("render a.json --time 0..1e12:1", "more than the limit"),
])
def test_a_mistake_is_named_once_with_a_way_out(lookmeter, picture, words, said):
    done = lookmeter.run(*words.split(), status=2)
    assert said in done.stderr
    assert done.stdout == ""
    assert re.fullmatch(r"lookmeter: .+\n  hint: .+\n", done.stderr)


def test_options_may_stand_anywhere_and_two_dashes_end_them(lookmeter, picture):
    expected = lookmeter.run("measure", picture, "--ring", "3", "--json").stdout
    assert lookmeter.run("measure", "--json", "--ring=3", picture).stdout == expected
    assert lookmeter.run("measure", picture, "--ring=3", "--json", env={"POSIXLY_CORRECT": "1"}).stdout == expected
    os.rename(lookmeter.folder / picture, lookmeter.folder / "--json")
    assert lookmeter.run("measure", "--", "--json").stdout.splitlines()[1].startswith("--json ")


def test_an_error_cannot_steer_the_terminal(lookmeter):
    stderr = lookmeter.run("measure", "\x1b[2J\nx.png", status=2).stderr
    assert "\x1b" not in stderr and r"\x1b[2J\x0ax.png" in stderr


def run_into(lookmeter, output, *arguments, env=None):
    return subprocess.run([PROGRAM, *arguments], cwd=lookmeter.folder, stdout=output, stderr=subprocess.PIPE, text=True,
                          env=env, timeout=60)


@pytest.mark.parametrize("arguments", [["measure", "a.png"], ["measure", "a.png", "--json"], ["--help"], ["--version"]])
def test_a_full_disk_or_a_closed_pipe_is_the_machines_fault(lookmeter, picture, arguments):
    with open("/dev/full", "w") as full:
        done = run_into(lookmeter, full, *arguments)
    assert done.returncode == 3 and "standard output: cannot write: No space left" in done.stderr
    reader, writer = os.pipe()
    os.close(reader)
    done = run_into(lookmeter, writer, *arguments)
    os.close(writer)
    assert done.returncode == 3 and "Broken pipe" in done.stderr


@pytest.mark.parametrize("variables, coloured", [
    ({}, True), ({"NO_COLOR": ""}, True), ({"NO_COLOR": "1"}, False), ({"TERM": "dumb"}, False)])
def test_colour_is_only_for_a_terminal_that_wants_it(lookmeter, picture, variables, coloured):
    env = {**os.environ, "TERM": "xterm", "NO_COLOR": "", **variables}
    ours, theirs = pty.openpty()
    assert run_into(lookmeter, theirs, "measure", picture, env=env).returncode == 0
    shown = os.read(ours, 65536)
    os.close(ours)
    os.close(theirs)
    assert b"meanLuma" in shown and (b"\x1b[" in shown) == coloured
    assert "\x1b" not in lookmeter.run("measure", picture, env=env).stdout
