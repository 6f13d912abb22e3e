"""Drawing the export of tests/browser/apps/studio.js, which has an environment, glass and a clearcoat."""
import shutil
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from .process import run
from .recordings import PAGE, luma_of
from .tools import ROOT, SIZE, Figures, Tools


@dataclass(eq=False)
class Studio:
    tools: Tools

    @cache
    def site(self) -> Path:
        """The built app, with its export beside it."""
        folder = self.tools.scratch / "studio"
        run([ROOT / "node_modules/.bin/esbuild", ROOT / "tests/browser/apps/studio.js", "--bundle", "--minify",
             f"--outfile={folder}/main.js"])
        (folder / "index.html").write_text(PAGE)
        run([self.tools.program, "capture", folder, "--size", SIZE, "-o", folder / "captured"], self.tools.cache())
        self.tools.note_browser()
        return folder

    def render(self) -> Figures:
        seconds, report = self.tools.report("render", self.site() / "captured/page.json", "-o",
                                            self.tools.scratch / "studio.png")
        return {"time": seconds, "luma": report["shots"][0]["measures"]["meanLuma"]}

    def screenshot(self) -> Figures:
        picture = self.tools.scratch / "screenshot.png"
        _, said = run(["node", ROOT / "bench/screenshot.mjs", shutil.which("chromium") or "chromium",
                       (self.site() / "index.html").as_uri(), SIZE, picture], self.tools.cache())
        return {"time": float(said), "luma": luma_of(run([self.tools.program, "measure", picture, "--json"])[1])}
