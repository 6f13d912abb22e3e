"""Capturing and replaying tests/browser/apps/neon.js. Times are CPU seconds, of a command and all that it starts."""
import json
import shutil
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from .process import BenchError, Command, cpu_seconds, peak_megabytes, run
from .tools import ROOT, SIZE, Figures, Tools

PAGE = '<!doctype html><style>body{margin:0}canvas{display:block}</style><body><script src="main.js"></script>'
# The times of a recording of one moment and of one of ten, and the last of each.
SHORT, LONG = "0.1", "0.05..0.5:0.05"
LAST = {SHORT: "0.1", LONG: "0.5"}
VALUES = 10


def luma_of(text: str) -> float:
    return float(json.loads(text)["shots"][0]["measures"]["meanLuma"])


@dataclass(eq=False)
class Neon:
    tools: Tools

    @cache
    def site(self, dimmed: bool = False) -> Path:
        """The app reads its own changes from its address, so the dimmed build is given another."""
        folder = self.tools.scratch / ("dimmed" if dimmed else "neon")
        search = json.dumps("?change=light" if dimmed else "")
        run([ROOT / "node_modules/.bin/esbuild", ROOT / "tests/browser/apps/neon.js", "--bundle", "--minify",
             f"--define:location.search={search}", f"--outfile={folder}/main.js"])
        (folder / "index.html").write_text(PAGE)
        self.tools.note_browser()
        return folder

    def capture_command(self, folder: Path, times: str = SHORT, dimmed: bool = False) -> Command:
        return [self.tools.program, "capture", self.site(dimmed), "--size", SIZE, "--time", times, "-o", folder]

    @cache
    def scene(self, times: str) -> Path:
        """A scene file over a recording. Its parameter `power` is the lamp's intensity."""
        folder = self.tools.scratch / f"recording {times}"
        run(self.capture_command(folder, times), self.tools.cache())
        phases = {f"p{i}": {"params": {"power": 8 + i}} for i in range(1 + VALUES)}
        (folder / "lamp.json").write_text(json.dumps({
            "lookmeter": 1, "extends": "page.frame", "params": {"power": 25}, "phases": phases,
            "overrides": {"streetLamp": {"intensity": "=power"}}}))
        self.tools.report("render", folder / "page.frame", "--no-images")  # for the versions
        return folder / "lamp.json"

    def timed(self, *commands: Command) -> Figures:
        """The last command prints a report."""
        runs = [cpu_seconds(command, self.tools.cache()) for command in commands]
        return {"time": sum(seconds for seconds, _ in runs), "luma": luma_of(runs[-1][1])}

    def render_command(self, scene: Path, *flags: Any) -> Command:
        return [self.tools.program, "render", scene, "--no-images", "--jobs", "1", "--json", *flags]

    def capture(self) -> Figures:
        folder = self.tools.scratch / "capture"
        return self.timed(self.capture_command(folder), self.render_command(folder / "page.frame"))

    def screenshot(self) -> Figures:
        picture = self.tools.scratch / "screenshot.png"
        return self.timed(["node", ROOT / "bench/screenshot.mjs", shutil.which("chromium") or "chromium",
                           (self.site() / "index.html").as_uri(), SIZE, picture],
                          [self.tools.program, "measure", picture, "--json"])

    def capture_dimmed(self) -> Figures:
        folder = self.tools.scratch / "capture"
        return self.timed(self.capture_command(folder, dimmed=True),
                          [self.tools.program, "measure", folder / "page.png", "--json"])

    def replay(self, times: str = SHORT, phases: str = "p0") -> Figures:
        """The first phase is as dim as the dimmed build."""
        return self.timed(self.render_command(self.scene(times), "--time", LAST[times], "--phase", phases))

    def replay_memory(self) -> Figures:
        return {"peak": peak_megabytes(self.render_command(self.scene(SHORT), "--phase", "p0"), self.tools.cache())}

    def capture_memory(self) -> Figures:
        return {"peak": peak_megabytes(self.capture_command(self.tools.scratch / "capture"), self.tools.cache())}


def times_of_one_picture(ours: Figures, theirs: Figures) -> tuple[float, float]:
    if not abs(ours["luma"] - theirs["luma"]) < 0.2:
        raise BenchError(f"mean luma is {ours['luma']}, but {theirs['luma']} in the browser: the work is not the same")
    return ours["time"], theirs["time"]
