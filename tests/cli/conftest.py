"""Runs the built program as a user would. LOOKMETER names it; build/lookmeter is the default."""
import json
import os
import subprocess
import tempfile
from pathlib import Path

import numpy as np
import pytest
from jsonschema import Draft7Validator
from PIL import Image

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = Path(os.environ.get("LOOKMETER", ROOT / "build/lookmeter")).resolve()
SHARED = ROOT.parent / "shared"
WARNING = Draft7Validator(json.loads((ROOT / "schemas/warning.schema.json").read_text()))
# Compiled shaders are shared, for speed. Pictures are not: a test that compares two runs must draw twice.
os.environ.setdefault("MESA_SHADER_CACHE_DIR", str(ROOT / "build/shader-cache"))


def pytest_configure(config):
    config.addinivalue_line("markers", "native: it needs GL or a Linux process, so tests/wasm/run leaves it out")


def check_warning(warning):
    assert "evidence" in warning
    WARNING.validate(warning)


class Lookmeter:
    """The program, in an empty folder of the test's own."""

    def __init__(self, folder):
        self.folder = folder

    def run(self, *arguments, status=0, env=None, **options):
        options.setdefault("text", True)
        with tempfile.TemporaryDirectory() as cache:
            done = subprocess.run([PROGRAM, *map(str, arguments)], cwd=self.folder, capture_output=True, timeout=300,
                                  env={**os.environ, "XDG_CACHE_HOME": cache, **(env or {})}, **options)
        assert done.returncode == status, f"exit {done.returncode}\n{done.stdout}\n{done.stderr}"
        return done

    def report(self, *arguments, **options):
        report = json.loads(self.run(*arguments, "--json", **options).stdout)
        for holder in (report, *report.get("shots", [])):
            for warning in holder.get("warnings", []):
                check_warning(warning)
        return report

    def write(self, name, content):
        """Writes bytes, text, or anything else as JSON."""
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if not isinstance(content, (bytes, str)):
            content = json.dumps(content, indent=1)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    def scene(self, name="scene.json", **keys):
        return self.write(name, {"lookmeter": 1, **keys})

    def pixels(self, name):
        """A picture as rows of [r, g, b]."""
        return np.asarray(Image.open(self.folder / name).convert("RGB"), dtype=int)

    def picture(self, scene, *arguments, **options):
        """Renders one shot and returns its pixels."""
        self.run("render", scene, *arguments, "-o", "picture.png", **options)
        return self.pixels("picture.png")


@pytest.fixture(autouse=True)
def own_cache(tmp_path_factory, monkeypatch):
    """For the tests that start the program themselves."""
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.mktemp("cache")))


@pytest.fixture
def lookmeter(tmp_path):
    return Lookmeter(tmp_path)


@pytest.fixture
def root():
    return ROOT


@pytest.fixture
def shared():
    """The reference data kept beside the checkout. Checks that need it are extras."""
    if not SHARED.is_dir():
        pytest.skip("an extra check: it needs ../shared, which is not here")
    return SHARED
