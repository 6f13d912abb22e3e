"""The examples, built, captured and gated as docs/start.md and docs/capture.md say."""
import json
import os
import re
import shutil
import subprocess

import pytest
from canvas import PROGRAM, ROOT


@pytest.fixture
def example(tmp_path):
    (tmp_path / "node_modules").symlink_to(ROOT / "node_modules")
    return shutil.copytree(ROOT / "examples/r3f", tmp_path / "r3f", ignore=shutil.ignore_patterns("dist", "captures"))


def build_and_capture(example):
    subprocess.run([ROOT / "node_modules/.bin/esbuild", "main.jsx", "--bundle", "--minify", "--jsx=automatic",
                    "--outdir=dist"], cwd=example, check=True)
    subprocess.run(["node", ROOT / "scripts/capture.mjs", ".", "--size", "480x270"], cwd=example, check=True)
    return {file.name: file.read_bytes() for file in (example / "captures").iterdir()}


def gate(example):
    done = subprocess.run([PROGRAM, "check", "suite.json", "--json"], cwd=example, capture_output=True, text=True)
    assert done.stdout, done.stderr
    return done.returncode, [check["name"] for check in json.loads(done.stdout)["checks"] if not check["passed"]]


def test_the_gate_passes_until_the_fire_is_dimmed(example):
    bright = build_and_capture(example)
    assert gate(example) == (0, [])

    source = example / "main.jsx"
    source.write_text(source.read_text().replace("const FIRE = 14;", "const FIRE = 4;"))
    dim = build_and_capture(example)
    status, failed = gate(example)
    assert status == 1
    assert any("night.warmCoverage > 10" in name for name in failed), failed
    assert not any("day" in name or "hud" in name for name in failed), failed

    # There is no fire by day, so those files show that a capture repeats to the byte.
    assert {name for name in bright if bright[name] == dim[name]} == \
        {"day.frame", "day.png", "day.notext.png", "day.nohud.png", "day.json"}


def test_the_porch_works_as_written_with_an_installed_program(tmp_path):
    env = {key: value for key, value in os.environ.items() if not key.startswith(("MAKE", "MFLAGS", "LOOKMETER"))}
    subprocess.run(["make", "install-files", f"PREFIX={tmp_path}/tools", f"BUILD={PROGRAM.parent}"], cwd=ROOT, env=env,
                   check=True)
    env["PATH"] = f"{tmp_path}/tools/bin{os.pathsep}{env['PATH']}"
    project = tmp_path / "project"
    shutil.copytree(tmp_path / "tools/share/lookmeter/examples/porch", project / "examples/porch")
    (project / "node_modules").symlink_to(ROOT / "node_modules")

    script = re.search(r"^```bash\n(cd examples/porch\n.*?)^```", (ROOT / "docs/start.md").read_text(), re.M | re.S)[1]
    done = subprocess.run(["bash", "-c", script], cwd=project, env=env, capture_output=True, text=True)
    assert done.returncode == 1 and "lamp.intensity 12 → 4" in done.stdout, done.stdout + done.stderr
    assert done.stdout.count("page.frame matches the browser") == 2
