"""The same commands on screenshots, by the native program and by the WebAssembly build."""
import json
import statistics
import zlib
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from .process import BenchError, Command, run
from .tools import ROOT, SHORT_RUNS, Figures, Tools

COUNT = 20
WORKS = ["`measure` of a 1080p PNG", f"`measure` of {COUNT}", "`diff` of two", f"`check` of {COUNT}"]


@dataclass(eq=False)
class Builds:
    tools: Tools

    @cache
    def commands(self) -> dict[str, Command]:
        """The second picture is slightly brighter, so every pixel's difference is worked out."""
        folder: Path = self.tools.scratch / "wasm"
        first, second, suite = folder / "a.png", folder / "b.png", folder / "suite.json"
        for picture, exposure in (first, "1"), (second, "1.01"):
            self.tools.report("render", ROOT / "scenes/valley.json", "--size", "1920x1080", "--exposure", exposure,
                              "-o", picture)
        suite.write_text(json.dumps({"lookmeter": 1, "shots": {f"s{i}": {"image": "a.png"} for i in range(COUNT)}}))
        self.tools.report("check", suite, "--update")
        self.tools.versions.add("Node " + run(["node", "--version"])[1].strip())
        return dict(zip(WORKS, [["measure", first], ["measure", *[first] * COUNT],
                                ["diff", first, second, "--tolerance", "*=1000"], ["check", suite]]))

    def time(self, program: Command, named: Path, work: str) -> Figures:
        # Node reads any extra certificates at every start, which says nothing of lookmeter.
        changes = {"LOOKMETER": str(named), "NODE_EXTRA_CA_CERTS": ""}
        runs = [run([*program, *self.commands()[work], "--json"], changes)
                for _ in range(SHORT_RUNS if work == WORKS[0] else 1)]
        measures = [shot["measures"] for shot in json.loads(runs[0][1])["shots"]]
        return {"time": statistics.median(seconds for seconds, _ in runs),
                "numbers": zlib.crc32(json.dumps(measures).encode())}

    def native(self, work: str) -> Figures:
        return self.time([self.tools.program], self.tools.program, work)

    def launched(self, work: str) -> Figures:
        return self.time(["node", ROOT / "src/js/launcher/main.js"], self.tools.program, work)

    def wasm(self, work: str) -> Figures:
        return self.time(["node", ROOT / "src/js/launcher/main.js"], self.tools.program.parent / "wasm/lookmeter.wasm",
                         work)


def times_of_one_report(other: str, ran: dict[str, Figures]) -> tuple[float, float]:
    if ran["wasm"]["numbers"] != ran[other]["numbers"]:
        raise BenchError("the WebAssembly build and the native program give different numbers")
    return ran["wasm"]["time"], ran[other]["time"]
