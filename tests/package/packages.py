"""The tarballs that `make npm` wrote, and a shell with nothing of this checkout in it."""
import json
import os
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
VERSION = json.loads((ROOT / "package.json").read_text())["version"]
FOLDER = Path(os.environ.get("NPM_OUT", ROOT / "build/npm")).resolve()
TOOLS = Path(os.environ.get("NPM_TOOLS", ROOT / "build/npm-work/tools")).resolve()
MAIN, NATIVE = FOLDER / f"lookmeter-{VERSION}.tgz", FOLDER / f"lookmeter-linux-x64-{VERSION}.tgz"


def run(folder, *words, status=0, **variables):
    env = {name: value for name, value in os.environ.items()
           if not name.startswith(("LOOKMETER", "MAKE", "MFLAGS", "GIT_", "NODE_PATH"))}
    done = subprocess.run(words, cwd=folder, env={**env, **variables}, stdin=subprocess.DEVNULL, capture_output=True,
                          text=True, timeout=900)
    assert done.returncode == status, done.stdout + done.stderr
    return done


def new_project(parent):
    project = parent / "mon café"
    project.mkdir()
    (project / "package.json").write_text('{"private": true, "type": "module"}\n')
    return project
