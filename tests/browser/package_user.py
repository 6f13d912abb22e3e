"""A project that has this checkout as its package `lookmeter`."""
import json
import os
import subprocess

from canvas import PROGRAM, ROOT
from PIL import Image

# An unlit card that fills the view, so that it shows `paint` itself. Its edge keeps it from being blank.
CARD = {"lookmeter": 1, "size": [32, 16], "params": {"paint": "#804020", "level": 1},
        "renderer": {"toneMapping": "none"}, "cameras": {"main": {"position": [0, 0, 1], "target": [0, 0, 0]}},
        "objects": [{"type": "mesh", "name": "card", "geometry": {"type": "plane", "width": 9, "height": 9},
                     "material": {"type": "basic", "color": "=paint"}},
                    {"type": "mesh", "name": "edge", "geometry": {"type": "plane", "width": 0.4, "height": 9},
                     "position": [0.8, 0, 0.1], "material": {"type": "basic", "color": "#00ff00"}}]}


def make_project(folder):
    (folder / "node_modules").mkdir(parents=True)
    (folder / "node_modules/lookmeter").symlink_to(ROOT)
    for name in ("vitest", "three", "@types"):
        (folder / "node_modules" / name).symlink_to(ROOT / "node_modules" / name)
    (folder / "temporary").mkdir()
    (folder / "card.json").write_text(json.dumps(CARD))
    picture = Image.new("RGB", (40, 20), (100, 100, 100))
    picture.save(folder / "grey.png")
    picture.paste((200, 200, 200), (0, 0, 20, 20))
    picture.paste((0, 0, 0), (20, 0, 40, 20))
    picture.save(folder / "halves.png")
    return folder


def run_in(folder, *words, status=0, **variables):
    # Vitest looks at these to tell whether it runs in CI.
    env = {name: value for name, value in os.environ.items() if name in ("PATH", "HOME", "GALLIVM_PERF")}
    done = subprocess.run(words, cwd=folder, capture_output=True, text=True, timeout=300, env={
        **env, "LOOKMETER": str(PROGRAM), "TMPDIR": str(folder / "temporary"), "NO_COLOR": "1", **variables})
    assert done.returncode == status, done.stdout + done.stderr
    return done.stdout + done.stderr
