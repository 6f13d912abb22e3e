"""Batches whose shots have much in common, with and without reuse. Times are wall seconds."""
import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from .process import BenchError, run
from .recordings import SHORT, Neon
from .tools import ROOT, Figures, Tools

UNCHANGED_SHOTS, SPRITE_SHOTS, NEON_VALUES = 20, 40, 40
VALLEY = str(ROOT / "scenes/valley.json")


@dataclass(eq=False)
class Reuse:
    tools: Tools
    neon: Neon

    def write(self, name: str, **keys: Any) -> Path:
        path = self.tools.scratch / "reuse" / name
        path.parent.mkdir(exist_ok=True)
        path.write_text(json.dumps({"lookmeter": 1, **keys}))
        return path

    def kept_cache(self) -> dict[str, str]:
        return {**self.tools.cache(), "XDG_CACHE_HOME": str(self.tools.scratch / "kept")}

    @cache
    def suite(self) -> Path:
        """Places along the road, so that no two shots have a picture in common."""
        shots = {f"drive-{i}": {"scene": VALLEY, "set": {"progress": round(0.1 + 0.04 * i, 2)}}
                 for i in range(UNCHANGED_SHOTS)}
        path = self.write("valley.json", shots=shots)
        run([self.tools.program, "check", path, "--update", "-o", path.parent / "report"], self.kept_cache())
        return path

    def check(self, *flags: str) -> Figures:
        seconds, text = run([self.tools.program, "check", self.suite(), "-o", self.suite().parent / "report", "--json",
                             *flags], self.kept_cache())
        reused = len(json.loads(text).get("reused", []))
        if reused != (0 if flags else UNCHANGED_SHOTS):
            raise BenchError(f"check {' '.join(flags)} reused {reused} of {UNCHANGED_SHOTS} shots")
        return {"time": seconds}

    def fade_sprite(self, *flags: str) -> Figures:
        """The sprite is over the truck, and about 40 pixels wide."""
        sprite = {"type": "sprite", "position": "=truckAt + vec3(0, 6, 0)", "scale": 2,
                  "material": {"color": "orange", "opacity": "=fade"}}
        phases = {f"p{i}": {"camera": "chase", "params": {"fade": (1 + i) / SPRITE_SHOTS}} for i in range(SPRITE_SHOTS)}
        scene = self.write("sprite.json", extends=VALLEY, params={"fade": 1}, phases=phases, objects=[sprite])
        seconds, report = self.tools.report("render", scene, "--phase", ",".join(phases), "--no-images", *flags)
        return {"time": seconds, "luma": sum(shot["measures"]["meanLuma"] for shot in report["shots"])}

    def recording(self) -> Path:
        return self.neon.scene(SHORT).with_name("page.frame")

    def solve_bloom(self) -> Figures:
        """Every value is tried at full size."""
        seconds, _ = self.tools.report("solve", self.recording(), "--maximize", "meanLuma", "--trial-ratio", "1",
                                       "--vary", f"bloom.strength=0.05..{NEON_VALUES / 20}:0.05")
        return {"time": seconds / NEON_VALUES}

    def compare_grades(self) -> Figures:
        grades = {f"g{i}": {"grade": {"gamma": 0.8 + i / 50}} for i in range(NEON_VALUES)}
        looks = self.write("grades.json", looks=grades)
        return {"time": self.tools.report("compare", self.recording(), "--looks", looks)[0] / NEON_VALUES}

    def capture_one(self) -> Figures:
        folder = self.tools.scratch / "capture"
        seconds, _ = run(self.neon.capture_command(folder), self.tools.cache())
        return {"time": seconds + self.tools.report("measure", folder / "page.png")[0]}
