"""Bundles pages as their authors would ship them, and records them in one browser."""
import contextlib
import itertools
import json
import subprocess

from canvas import ROOT
from PIL import Image

PAGES = ROOT / "tests/browser"
HTML = """<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,">
<style>body { margin: 0; background: #000 } canvas { display: block }</style>
<body><script type="module" src="%s.js"></script>"""


def bundle(folder, entries):
    subprocess.run([ROOT / "node_modules/.bin/esbuild", *entries, "--bundle", "--minify", "--format=esm",
                    "--entry-names=[name]", "--log-level=error", f"--outdir={folder}"], check=True)
    for entry in entries:
        (folder / f"{entry.stem}.html").write_text(HTML % entry.stem)
    Image.new("RGB", (1, 1)).save(folder / "behind.png")
    return folder


@contextlib.contextmanager
def recorder(site, folder):
    """Gives a function from a page to its recording, with a moment after each count of frames. Each is made once."""
    numbers, made = itertools.count(), {}

    def record(page, frames=(3,), size=(128, 80)):
        if (page, frames, size) not in made:
            name, _, query = page.partition("?")
            output = folder / f"{next(numbers)}.frame"
            job = {"root": str(site), "page": f"{name}.html?{query}", "frames": frames, "size": size,
                   "output": str(output)}
            print(json.dumps(job), file=node.stdin, flush=True)
            errors = json.loads(node.stdout.readline())
            assert not errors, errors[0]
            made[page, frames, size] = output
        return made[page, frames, size]

    with subprocess.Popen(["node", PAGES / "record.mjs"], stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                          text=True) as node:
        yield record
