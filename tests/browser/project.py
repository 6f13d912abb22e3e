"""A user's project with a small WebGL page, and running lookmeter in it."""
import json
import subprocess

from canvas import PROGRAM, ROOT
from capturing import pixels, without_progress

RED, GREEN, BLUE = [255, 0, 0], [0, 255, 0], [0, 0, 255]
# `paint` fills a canvas with a colour, but for its left edge, so that it is not blank.
PAINT = """
function add(id, width = innerWidth, height = innerHeight, surfaceOf = (canvas) => canvas) {
  const canvas = document.body.appendChild(Object.assign(document.createElement('canvas'), { id, width, height }));
  canvas.style.display = 'block';
  return surfaceOf(canvas).getContext('webgl2');
}
function paint(gl, ...color) {
  gl.disable(gl.SCISSOR_TEST);
  gl.clearColor(...color, 1);
  gl.clear(gl.COLOR_BUFFER_BIT);
  gl.enable(gl.SCISSOR_TEST);
  gl.scissor(0, 0, 2, 99);
  gl.clearColor(1, 1, 1, 1);
  gl.clear(gl.COLOR_BUFFER_BIT);
}
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
"""


class Project:
    def __init__(self, folder):
        self.folder = folder
        self.site, self.out = folder / "site", folder / "captures"
        self.site.mkdir()

    def write(self, script, html="", address="main.js"):
        (self.site / "main.js").write_text(PAINT + script)
        (self.site / "index.html").write_text(
            f'<!doctype html><body style="margin: 0">{html}<script type="module" src="{address}"></script>')

    def bundle(self, script, html=""):
        """A page whose script imports three.js."""
        self.write("", html)
        subprocess.run([ROOT / "node_modules/.bin/esbuild", "--bundle", "--minify", "--format=esm",
                        f"--outfile={self.site}/main.js"], input=script, text=True, cwd=ROOT, check=True)

    def run(self, *words, status=0):
        done = subprocess.run([PROGRAM, *words], cwd=self.folder, capture_output=True, text=True)
        assert done.returncode == status, done.stdout + done.stderr
        return without_progress(done)

    def capture(self, *flags, page="site", status=0):
        return self.run("capture", page, "--size", "64x48", *flags, status=status)

    def files(self):
        return {file.name: file.read_bytes() for file in self.out.iterdir()}

    def shown(self, name="page"):
        return pixels(self.out / f"{name}.nohud.png")[-1, -1].tolist()

    def replayed(self, *flags):
        self.run("render", "captures/page.frame", "-o", "replay.png", *flags)
        return pixels(self.folder / "replay.png")

    def shots(self):
        return json.loads((self.folder / "golden/captures.golden.json").read_text())["shots"]
