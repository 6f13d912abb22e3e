"""A run that ends early leaves what was there, and a lock holds until its run is gone."""
import os
import re
import signal
import socket
import subprocess

import pytest
from builds import native
from conftest import PROGRAM
from gate_support import greys, suite
from processes import contents, start, wait_for


def claim(lookmeter, machine, process):
    return lookmeter.write(f".lookmeter-lock-{re.sub(r'[^A-Za-z0-9_.-]', '_', machine)}-{process}", "")


@pytest.fixture
def changed(lookmeter):
    suite(lookmeter, {name: {"image": greys(lookmeter, f"{name}.png", 100)} for name in "ab"})
    native(lookmeter.folder, "check", "suite.json", "--update")
    greys(lookmeter, "a.png", 50)
    return lookmeter


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_while_an_update_waits_for_the_lock_loses_nothing(changed, number):
    claim(changed, socket.gethostname(), os.getpid())
    before = contents(changed.folder)
    run = start(changed, "check", "suite.json", "--update", "-o", "deep/out")
    wait_for(run, lambda: any((changed.folder / "suite.golden").glob(".lookmeter-*.tmp")))
    run.send_signal(number)
    assert "interrupted" in run.communicate(timeout=100)[1] and run.returncode == -number
    assert contents(changed.folder) == before


def test_the_claim_of_a_killed_run_is_removed(changed):
    gone = subprocess.Popen(["true"])
    gone.wait()
    left = claim(changed, socket.gethostname(), gone.pid)
    changed.run("check", "suite.json", "--update")
    assert not list(changed.folder.glob(".lookmeter*")) and not left.exists()


def test_an_old_claim_of_another_machine_is_named_and_kept(changed):
    left = claim(changed, "elsewhere", 1)
    os.utime(left, (0, 0))
    before = contents(changed.folder)
    assert left.name in changed.run("check", "suite.json", "--update", status=3).stderr
    assert contents(changed.folder) == before


def test_a_timeout_removes_the_pictures_that_were_finished(lookmeter):
    greys(lookmeter, "a.png", 100)
    with subprocess.Popen([PROGRAM, "measure", "a.png", "-", "--annotate", "--timeout", "2"], cwd=lookmeter.folder,
                          stdin=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as run:
        assert run.wait(100) == 3 and "timed out after 2 s" in run.stderr.read()
    assert list(contents(lookmeter.folder)) == ["a.png"]


def test_a_replaced_file_keeps_its_mode_and_a_link_stays_one(changed):
    real = changed.folder / "real.json"
    (changed.folder / "suite.golden.json").rename(real)
    (changed.folder / "suite.golden.json").symlink_to(real.name)
    real.chmod(0o600)
    before = real.read_bytes()
    changed.run("check", "suite.json", "--update")
    assert (changed.folder / "suite.golden.json").is_symlink()
    assert real.read_bytes() != before and real.stat().st_mode & 0o777 == 0o600
