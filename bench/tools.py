"""How each contestant is asked to do a piece of work. Times are seconds."""
import json
import re
import shutil
import statistics
import tempfile
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from .process import BenchError, Command, peak_megabytes, run

ROOT = Path(__file__).resolve().parents[1]
SIZE = "1280x720"
DRIVERS = {"mesa": "llvmpipe", "swiftshader": "SwiftShader"}  # and what each calls itself
SHORT_RUNS = 5

Figures = dict[str, float]


@dataclass
class Tools:
    program: Path
    parity: Path
    peer: Path  # our own copy of the parity set's capture folder
    scratch: Path
    versions: set[str] = field(default_factory=set)

    def cache(self, cold: bool = False) -> dict[str, str]:
        """No run finds a picture that an earlier one drew."""
        shutil.rmtree(self.scratch / "cache/lookmeter", ignore_errors=True)
        return {"MESA_SHADER_CACHE_DIR": tempfile.mkdtemp(dir=self.scratch) if cold else str(self.scratch / "warm"),
                "XDG_CACHE_HOME": str(self.scratch / "cache")}

    def report(self, *arguments: str | Path, cold: bool = False) -> tuple[float, Any]:
        seconds, text = run([self.program, *arguments, "--json"], self.cache(cold))
        report = json.loads(text)
        if "reused" in report:
            raise BenchError(f"{arguments[0]} took pictures from the cache of an earlier run")
        if report.get("gl"):
            self.versions.add(f"lookmeter {report['version']} on Mesa {report['gl']['mesa']}")
        return seconds, report

    def render_arguments(self, scene: str, shots: int = 1, size: str = SIZE, saved: bool = False) -> Command:
        folder = self.parity / "cases" / scene
        case = json.loads((folder / "case.json").read_text())
        arguments: list[str | Path] = [
            "render", folder / case["scene"], "--camera", case["camera"], "--size", size, "--samples", "4",
            "--tone-mapping", case["tone_mapping"], "--exposure", str(case["exposure"]),
            "--shadows" if case["shadows"] else "--no-shadows"]
        if saved:
            return [*arguments, "-o", self.scratch / "shot.png"]
        # The scenes are still, so the lens moves a little: no frame may be had by copying the last.
        fov = find_fov(json.loads((folder / case["scene"]).read_text())["object"], case["camera"])
        return [*arguments, "--no-images", "--time", f"0..{shots - 1}:1", "--set", f"camera.fov=={fov} + time / 1000"]

    def render(self, scene: str, shots: int = 1, size: str = SIZE, saved: bool = False, cold: bool = False) -> Figures:
        seconds, report = self.report(*self.render_arguments(scene, shots, size, saved), cold=cold)
        if len(report["shots"]) != shots:
            raise BenchError(f"{scene}: asked for {shots} shots and got {len(report['shots'])}")
        return {"time": seconds}

    def render_memory(self, scene: str, shots: int = 1, saved: bool = False) -> Figures:
        return {"peak": peak_megabytes([self.program, *self.render_arguments(scene, shots, saved=saved)], self.cache())}

    def install_peer(self) -> None:
        """npm writes beside the script, and the parity set may be read-only."""
        self.peer.mkdir(parents=True, exist_ok=True)
        for file in (self.parity / "capture").iterdir():
            if file.is_file():
                shutil.copyfile(file, self.peer / file.name)
        run(["npm", "install", "--ignore-scripts", "--no-package-lock", "--prefix", self.peer])
        self.note_browser()

    def note_browser(self) -> None:
        self.versions.add(run(["chromium", "--version"])[1].split(" built")[0].strip())

    def browser_command(self, scene: str, driver: str, frames: int) -> Command:
        return ["node", self.peer / "capture.mjs", "--driver", driver, "--bench", str(frames), "--size", SIZE,
                "--samples", "4", self.parity / "cases" / scene]

    def browser(self, scene: str, driver: str, frames: int, cold: bool = False) -> Figures:
        """By the peer's own clock, which leaves out closing the browser."""
        text = run(self.browser_command(scene, driver, frames), self.cache(cold))[1]
        start = re.search(r"^cold start to first PNG +([\d.]+) ms", text, re.MULTILINE)
        frame = re.search(r"^frame with readback +([\d.]+) ms", text, re.MULTILINE)
        if not start or not frame or DRIVERS[driver] not in text:
            raise BenchError(f"the browser did not report its times on {driver}:\n{text}")
        self.versions.add(text.split(" on ")[0])
        return {"start": float(start[1]) / 1000, "frame": float(frame[1]) / 1000}

    def browser_memory(self, scene: str, driver: str) -> Figures:
        return {"peak": peak_megabytes(self.browser_command(scene, driver, 1), self.cache(), children_only=True)}

    def compare(self) -> tuple[float, Any]:
        return self.report("compare", ROOT / "scenes/club.json", "--size", SIZE, "--samples", "4")

    def compare_accuracy(self, frames: int) -> Figures:
        """The mean luma of the look that `compare` has most wrong, and its average over evenly spaced renders."""
        looks = self.compare()[1]["shots"]
        sampling = looks[0]["sampling"]
        times = ",".join(f"{sampling['start'] + sampling['span'] * (i + 0.5) / frames:.6f}" for i in range(frames))
        shots = self.report("render", ROOT / "scenes/club.json", "--size", SIZE, "--samples", "4", "--look", "all",
                            "--time", times, "--no-images")[1]["shots"]
        pairs: list[tuple[float, float]] = [
            (look["measures"]["meanLuma"],
             statistics.fmean(shot["measures"]["meanLuma"] for shot in shots if shot["look"] == look["look"]))
            for look in looks]
        luma, dense = max(pairs, key=lambda pair: abs(pair[0] / pair[1] - 1))
        return {"luma": luma, "dense": dense}

    def screenshot(self) -> Path:
        path = self.scratch / "1080p.png"
        if not path.exists():
            self.report("render", ROOT / "scenes/valley.json", "--size", "1920x1080", "-o", path)
            self.versions.add(" ".join(run(["convert", "-version"])[1].split()[1:3]))
        return path

    def measure(self) -> Figures:
        runs = [self.report("measure", self.screenshot()) for _ in range(SHORT_RUNS)]
        return {"time": statistics.median(seconds for seconds, _ in runs),
                "luma": runs[0][1]["shots"][0]["measures"]["meanLuma"]}

    def imagemagick(self) -> Figures:
        command: Command = ["convert", self.screenshot(), "-grayscale", "Rec709Luma", "-format", "%[fx:255*mean]",
                            "info:"]
        runs = [run(command) for _ in range(SHORT_RUNS)]
        return {"time": statistics.median(seconds for seconds, _ in runs), "luma": float(runs[0][1])}

    def render_boxes(self, count: int) -> Figures:
        """Separate lit meshes that share out the same part of the picture, however many they are."""
        path = self.scratch / f"boxes-{count}.json"
        if not path.exists():
            side = round(count ** 0.5)
            boxes = [{"type": "mesh", "geometry": {"type": "box"}, "material": "paint", "scale": 3 / side,
                      "position": [8 * (i % side) / side - 4, 4 * (i // side) / side - 2, 0]} for i in range(count)]
            path.write_text(json.dumps({
                "lookmeter": 1, "cameras": {"main": {"position": [0, 0, 5], "target": [0, 0, 0]}},
                "materials": {"paint": {"type": "lambert"}},
                "objects": [{"type": "directionalLight", "position": [1, 2, 3]}, *boxes]}))
        return {"time": self.report("render", path, "--size", SIZE, "--samples", "4", "--no-images")[0]}


def find_fov(node: Any, camera: str) -> float | None:
    if node.get("name") == camera and "fov" in node:
        return float(node["fov"])
    return next(filter(None, (find_fov(child, camera) for child in node.get("children", []))), None)
