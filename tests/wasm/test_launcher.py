"""Which program the launcher takes, and that it stands in for it exactly. Shell scripts play the programs."""
import os
import shutil
import signal
import subprocess

import pytest
from processes import wait_for

PACKAGE = "node_modules/@lookmeter/linux-x64"


@pytest.fixture
def package(lookmeter, root):
    """An installed copy, with the WebAssembly build alone. It runs on the machine's own Node."""
    home = lookmeter.folder / "node_modules/lookmeter"
    shutil.copytree(root / "src/js/launcher", home / "src/js/launcher")
    lookmeter.write(home / "package.json", {"version": "1.2.3", "type": "module"})
    (home / "build/wasm").mkdir(parents=True)
    (home / "build/wasm/lookmeter.wasm").symlink_to(os.environ["LOOKMETER_WASM"])

    def launch(*words, named="", **options):
        return subprocess.Popen(["node", home / "src/js/launcher/main.js", *words], cwd=lookmeter.folder, text=True,
                                env={**os.environ, "LOOKMETER": named}, stdout=subprocess.PIPE,
                                stderr=subprocess.STDOUT, **options)
    return launch


def program(lookmeter, path, script):
    lookmeter.write(path, f"#!/bin/sh\n{script}\n").chmod(0o755)


def said(run):
    return run.communicate(timeout=100)[0]


def test_the_order_of_the_programs(lookmeter, package):
    assert "@lookmeter/linux-x64 is not installed" in said(package("init"))
    program(lookmeter, f"{PACKAGE}/bin/lookmeter", "echo packaged")
    lookmeter.write(f"{PACKAGE}/package.json", {"version": "1.2.2"})
    assert "is at 1.2.2, and lookmeter at 1.2.3" in said(package("init"))
    program(lookmeter, "node_modules/lookmeter/build/lookmeter", "echo built")
    assert said(package()) == "built\n"
    lookmeter.write(f"{PACKAGE}/package.json", {"version": "1.2.3"})
    assert said(package()) == "packaged\n"
    program(lookmeter, "mine", "echo named")
    assert said(package(named="./mine")) == "named\n"
    assert said(package(named="node_modules/lookmeter/src/js/launcher/main.js")) == "packaged\n"
    assert "LOOKMETER asks for it" in said(package("init", named="wasm"))
    missing = package(named="./none")
    assert "none did not start" in said(missing) and missing.returncode == 3


def test_words_input_and_status_pass_through(lookmeter, package):
    program(lookmeter, "mine", 'printf "[%s]" "$@" "$LOOKMETER_SCRIPTS"; cat; exit 42')
    run = package("a b", "", "*", "--version", named="./mine", stdin=subprocess.PIPE)
    scripts = lookmeter.folder / "node_modules/lookmeter/scripts"
    assert run.communicate("typed")[0] == f"[a b][][*][--version][{scripts}]typed"
    assert run.returncode == 42


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_a_signal_reaches_the_program_and_its_death_is_the_launchers(lookmeter, package, number):
    program(lookmeter, "mine", f"trap 'echo heard; trap - {number:d}; kill -{number:d} $$' {number:d}; touch ready\n"
                               "for i in $(seq 2000); do sleep 0.05; done")
    run = package(named="./mine")
    wait_for(run, (lookmeter.folder / "ready").exists)
    run.send_signal(number)
    assert said(run) == "heard\n" and run.returncode == -number


def test_capture_runs_in_this_node_and_is_told_whether_the_program_draws(lookmeter, package):
    lookmeter.write("node_modules/lookmeter/scripts/capture.mjs", "const { LOOKMETER, LOOKMETER_DRAWS } = process.env;"
                    "console.log(...process.argv.slice(2), LOOKMETER_DRAWS ?? LOOKMETER);")
    assert said(package("capture", "dist")) == "dist 0\n"
    assert said(package("capture", "dist", named="/bin/true")) == "dist /bin/true\n"
    assert "Usage" in said(package("capture", "--help"))
