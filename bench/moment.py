"""Gating tests/browser/apps/studio.js after two seconds of its clock. Times are CPU seconds."""
import shutil
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from .exports import Studio
from .process import Command, cpu_seconds, run
from .recordings import luma_of
from .tools import ROOT, SIZE, Figures

SECONDS = "2"
RUNNER: Command = ["node", ROOT / "node_modules/@playwright/test/cli.js", "test", "-c", ROOT / "bench/playwright"]


@dataclass(eq=False)
class Moment:
    studio: Studio

    @cache
    def suite(self) -> Path:
        """The scene stands still, so an earlier moment gives each side its golden, and fills the shader caches."""
        tools, folder = self.studio.tools, self.studio.site()
        suite = folder / "suite.json"
        suite.write_text('{"lookmeter": 1, "shots": {"page": {"scene": "captured/page.frame"}}}')
        run([tools.program, "check", suite, "--update"], tools.cache())
        run([*RUNNER, "--update-snapshots"], self.variables("0.02"))
        return suite

    def variables(self, seconds: str) -> dict[str, str]:
        folder = self.studio.site()
        return {**self.studio.tools.cache(), "BROWSER": shutil.which("chromium") or "chromium", "FOLDER": str(folder),
                "PAGE": (folder / "index.html").as_uri(), "SIZE": SIZE, "CLOCK_SECONDS": seconds}

    def ours(self) -> Figures:
        tools, folder, suite = self.studio.tools, self.studio.site(), self.suite()
        commands: list[Command] = [
            [tools.program, "capture", folder, "--size", SIZE, "--time", SECONDS, "-o", folder / "captured"],
            [tools.program, "check", suite, "--json"]]
        runs = [cpu_seconds(command, tools.cache()) for command in commands]
        return {"time": sum(seconds for seconds, _ in runs), "luma": luma_of(runs[-1][1])}

    def theirs(self) -> Figures:
        picture = self.suite().parent / "moment.png"
        return {"time": cpu_seconds(RUNNER, self.variables(SECONDS))[0],
                "luma": luma_of(run([self.studio.tools.program, "measure", picture, "--json"])[1])}
