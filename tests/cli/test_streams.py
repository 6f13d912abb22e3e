"""Outputs that are added to and never replaced, and file names that are not UTF-8."""
import json
import os
import subprocess

import pytest
from conftest import PROGRAM
from PIL import Image


@pytest.fixture
def shell(lookmeter):
    """Runs a script in a folder with a picture and its suite, and returns what is in `log` afterwards."""
    Image.radial_gradient("L").resize((64, 64)).save(lookmeter.folder / "a.png")
    lookmeter.write("golden/suite.json", {"lookmeter": 1, "shots": {"a": {"image": "../a.png"}}})
    lookmeter.run("check", "--update")

    def run(script):
        subprocess.run(["bash", "-ec", f'lookmeter() {{ "$0" "$@"; }}; {script}', PROGRAM], cwd=lookmeter.folder,
                       check=True, timeout=300)
        return (lookmeter.folder / "log").read_bytes()
    return run


@pytest.mark.parametrize("redirection", [">", ">>"])
@pytest.mark.parametrize("path", ["/dev/stdout", "/dev/stderr", "/dev/fd/5", "/proc/self/fd/1", "link", "log"])
def test_a_report_joins_the_log_in_order(shell, path, redirection):
    report, printed = shell("lookmeter check --markdown log >printed"), shell("mv printed log")
    log = shell(f"rm log; ln -s /dev/fd folder; ln -s folder/5 link; exec {redirection}log 2>&1 5>&1;"
                f"echo before; lookmeter check --markdown {path}; echo after")
    assert report and printed and log == b"before\n" + report + printed + b"after\n"


@pytest.mark.parametrize("path", ["/dev/fd/7", "/proc/$$/fd/7"])
def test_a_descriptor_of_its_own_keeps_its_lines(shell, path):
    log = shell(f"echo before >log; exec 7>>log; lookmeter check --junit {path}; echo after >&7")
    assert log.startswith(b"before\n<?xml") and log.endswith(b"</testsuites>\nafter\n")


def test_a_picture_goes_through_a_link_to_a_descriptor(shell):
    log = shell("echo before >log; ln -s /dev/fd/7 b.png; lookmeter measure a.png --annotate -o b.png 7>>log")
    assert log.startswith(b"before\n\x89PNG")


def test_named_pipes_get_their_reports(shell):
    markdown = shell("lookmeter check --markdown log")
    log = shell("mkfifo p q; timeout 60 cat p q >log & lookmeter check --junit p --markdown q; wait")
    assert log.startswith(b"<?xml") and log.endswith(b"</testsuites>\n" + markdown)


def test_the_step_summary_is_added_to_and_any_other_file_replaced(shell):
    report = shell("echo old >log; GITHUB_STEP_SUMMARY=a.png lookmeter check --markdown log")
    assert b"old" not in report[:4]
    assert shell("echo old >log; export GITHUB_STEP_SUMMARY=$PWD/log; lookmeter check --markdown ./log;"
                 "lookmeter check --markdown $GITHUB_STEP_SUMMARY") == b"old\n" + 2 * report


@pytest.mark.parametrize("path", ["/dev/fd/9", "/dev/stdin"])
def test_a_descriptor_that_is_not_open_for_writing_is_refused(shell, path):
    assert b"not open for writing" in shell(f"echo kept >in; ! lookmeter check --junit {path} <in 2>log")
    assert shell("mv in log") == b"kept\n"


def test_names_in_latin_1_stay_apart_and_are_found_again(lookmeter):
    first, second, scene = (os.fsdecode(name) for name in (b"caf\xe9.png", b"caf\xe8.png", b"sc\xe8ne.json"))
    lookmeter.scene(scene, size=[8, 8], background="#336699", phases={"a": {}, "b": {}})
    for name in (first, second):
        lookmeter.run("render", scene, "-o", name)
    assert [shot["name"] for shot in lookmeter.report("measure", first, second)["shots"]] == [
        "caf\\xe9.png", "caf\\xe8.png"]
    lookmeter.run("diff", first, second)
    for shard in ("1/2", "2/2"):
        lookmeter.run("compare", scene, "--against", "phase", "--shard", shard, "-o", "shards")
    whole = lookmeter.run("compare", scene, "--against", "phase", "--json").stdout
    assert lookmeter.report("merge", "shards") == json.loads(whole)
