"""The react-three-fiber example, built, captured and gated as docs/capture.md says."""
import json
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
        {"day.png", "day.notext.png", "day.nohud.png", "day.json"}
