"""The table's rows: which trials each needs, and how its two figures follow from one round of them."""
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

from .exports import Studio
from .moment import Moment
from .process import BenchError
from .recordings import LONG, SHORT, VALUES, Neon, times_of_one_picture
from .reuse import NEON_VALUES, SPRITE_SHOTS, UNCHANGED_SHOTS, Reuse
from .tools import DRIVERS, Figures, Tools
from .wasm import WORKS, Builds, times_of_one_report

SCENES = ["scene-meadow", "scene-valley", "scene-club"]
KINDS = ["start", "cold", "frame", "memory", "flat", "compare", "accuracy", "measure", "scale",
         "export", "capture", "moment", "replay", "change", "unchanged", "sprite", "values", "wasm"]
BROWSER_FRAMES_FOR_LOOKS = 9 * 4

# These use no cache, or only what a shorter trial of their group has put there.
NEED_NO_WARM_UP = ("cold", "cold mesa", "swiftshader", "batch", "large", "many", "worst",
                   "our moment", "their moment")

Trials = dict[str, Callable[[], Figures]]
Round = dict[str, Figures]  # by trial


@dataclass
class Target:
    """A speed-up is theirs over ours, and has a least value. Any other ratio is ours over theirs."""
    low: float = 0
    high: float = float("inf")

    @property
    def is_speed_up(self) -> bool:
        return self.high == float("inf")

    @property
    def is_set(self) -> bool:
        return self.low > 0 or not self.is_speed_up

    def __str__(self) -> str:
        if self.is_speed_up:
            return f"≥ {self.low:g}× as fast"
        return f"{self.low:g} to {self.high:g}×" if self.low else f"≤ {self.high:g}×"


@dataclass
class Row:
    kind: str
    group: str  # rows of one group run together and share the trials that they name alike
    work: str
    against: str
    target: Target
    trials: Trials
    figures: Callable[[Round], tuple[float, float]]  # ours, theirs
    unit: str = "s"
    needs: tuple[str, ...] = ("parity", "browser")


def further_frame(driver: str, count: int, ran: Round) -> tuple[float, float]:
    return (ran["batch"]["time"] - ran["single"]["time"]) / count, ran[driver]["frame"]


def scene_rows(tools: Tools, scene: str, frames: int) -> Iterator[Row]:
    browsers: Trials = {driver: partial(tools.browser, scene, driver, frames) for driver in DRIVERS}
    yield Row("start", scene, f"Start to PNG and numbers, warm: `{scene}`", "the faster browser", Target(10),
              {"warm": partial(tools.render, scene, saved=True), **browsers},
              lambda ran: (ran["warm"]["time"], min(ran[driver]["start"] for driver in DRIVERS)))
    # SwiftShader keeps no cache, so its one run is both warm and cold.
    yield Row("cold", scene, f"The same with empty caches: `{scene}`", "the faster browser", Target(4),
              {"cold": partial(tools.render, scene, saved=True, cold=True), "swiftshader": browsers["swiftshader"],
               "cold mesa": partial(tools.browser, scene, "mesa", 1, cold=True)},
              lambda ran: (ran["cold"]["time"], min(ran["cold mesa"]["start"], ran["swiftshader"]["start"])))
    count = 5 * frames
    for driver, name, least in ("mesa", "the browser on Mesa", 1.5), ("swiftshader", "the browser on SwiftShader", 4):
        yield Row("frame", scene, f"Each further frame, measured: `{scene}`", name, Target(least),
                  {"single": partial(tools.render, scene), "batch": partial(tools.render, scene, 1 + count),
                   driver: browsers[driver]}, partial(further_frame, driver, count))
    yield Row("memory", f"memory of {scene}", f"Peak memory: `{scene}`", "the smaller browser", Target(high=0.25),
              {"ours": partial(tools.render_memory, scene, saved=True),
               **{driver: partial(tools.browser_memory, scene, driver) for driver in DRIVERS}},
              lambda ran: (ran["ours"]["peak"], min(ran[driver]["peak"] for driver in DRIVERS)), "MB")
    if scene == "scene-club":
        yield Row("compare", scene, "`compare` of the nine club looks", "four frames a look in the faster browser",
                  Target(1), {"compare": lambda: {"time": tools.compare()[0]}, **browsers},
                  lambda ran: (ran["compare"]["time"], min(
                      ran[driver]["start"] + (BROWSER_FRAMES_FOR_LOOKS - 1) * ran[driver]["frame"]
                      for driver in DRIVERS)))


def measure_times(ran: Round) -> tuple[float, float]:
    ours, theirs = ran["ours"], ran["imagemagick"]
    if not abs(ours["luma"] - theirs["luma"]) < 0.05:
        raise BenchError(f"mean luma is {ours['luma']}, but {theirs['luma']} by ImageMagick: the work is not the same")
    return ours["time"], theirs["time"]


def scale_row(what: str, less: str, large: Callable[[], Figures], small: Callable[[], Figures],
              needs: tuple[str, ...]) -> Row:
    return Row("scale", what, f"Ten times the {what}", less, Target(high=11), {"large": large, "small": small},
               lambda ran: (ran["large"]["time"], ran["small"]["time"]), needs=needs)


def changed_value(times: str, ran: Round) -> float:
    return (ran[f"all of {times}"]["time"] - ran[f"one of {times}"]["time"]) / VALUES


def recording_rows(neon: Neon) -> Iterator[Row]:
    needs = ("capture",)
    yield Row("capture", "capture", "Capture to numbers, in CPU time: `neon.js`", "a bare screenshot", Target(),
              {"capture": neon.capture, "screenshot": neon.screenshot},
              lambda ran: times_of_one_picture(ran["capture"], ran["screenshot"]), needs=needs)
    yield Row("replay", "replay", "A dimmer lamp by replay, in CPU time", "a second capture", Target(),
              {"replay": neon.replay, "capture": neon.capture_dimmed},
              lambda ran: times_of_one_picture(ran["replay"], ran["capture"]), needs=needs)
    yield Row("replay", "memory of replay", "Peak memory of that replay", "a capture", Target(high=1),
              {"replay": neon.replay_memory, "capture": neon.capture_memory},
              lambda ran: (ran["replay"]["peak"], ran["capture"]["peak"]), "MB", needs)
    yield Row("change", "change", "Each further value, in CPU time, on the last of ten moments",
              "a recording of one moment", Target(high=1.2),
              {f"{count} of {times}": partial(neon.replay, times, phases)
               for times in (LONG, SHORT) for count, phases in (("one", "p0"), ("all", "all"))},
              lambda ran: (changed_value(LONG, ran), changed_value(SHORT, ran)), needs=needs)


def wasm_rows(builds: Builds) -> Iterator[Row]:
    for work in WORKS:
        trials: Trials = {"wasm": partial(builds.wasm, work), "native": partial(builds.native, work),
                          "launched": partial(builds.launched, work)}
        for trial, against in ("native", "the native program"), ("launched", "the same through npm's launcher"):
            yield Row("wasm", f"wasm {work}", f"As WebAssembly, with Node's start: {work}", against, Target(high=3),
                      trials, partial(times_of_one_report, trial), needs=("wasm",))


def reuse_rows(reuse: Reuse) -> Iterator[Row]:
    yield Row("unchanged", "unchanged", f"`check` of {UNCHANGED_SHOTS} unchanged shots of the valley", "`--no-reuse`",
              Target(8), {"reused": reuse.check, "full": partial(reuse.check, "--no-reuse")},
              lambda ran: (ran["reused"]["time"], ran["full"]["time"]), needs=())
    yield Row("sprite", "sprite", f"{SPRITE_SHOTS} shots that differ in one sprite's opacity", "`--no-reuse`",
              Target(4), {"reused": reuse.fade_sprite, "full": partial(reuse.fade_sprite, "--no-reuse")},
              lambda ran: times_of_one_picture(ran["reused"], ran["full"]), needs=())
    for name, work, trial in (("solve", f"`solve` over {NEON_VALUES} bloom strengths", reuse.solve_bloom),
                              ("compare", f"`compare` of {NEON_VALUES} grades", reuse.compare_grades)):
        yield Row("values", "values", f"{work} of `neon.js`, for each", "a capture", Target(50),
                  {name: trial, "capture": reuse.capture_one}, partial(times_of, name, "capture"), needs=("capture",))


def times_of(ours: str, theirs: str, ran: Round) -> tuple[float, float]:
    return ran[ours]["time"], ran[theirs]["time"]


def all_rows(tools: Tools, scenes: list[str], frames: int, dense_frames: int) -> list[Row]:
    meadow, valley, _ = SCENES
    studio, neon = Studio(tools), Neon(tools)
    moment = Moment(studio)
    rows = [row for scene in scenes for row in scene_rows(tools, scene, frames)] + [
        Row("flat", "flat", f"Peak memory of 1,000 shots: `{meadow}`", "10 shots", Target(high=1.1),
            {"many": partial(tools.render_memory, meadow, 1000), "few": partial(tools.render_memory, meadow, 10)},
            lambda ran: (ran["many"]["peak"], ran["few"]["peak"]), "MB", ("parity",)),
        Row("accuracy", "accuracy", "`compare`: mean luma of the look furthest out",
            f"{dense_frames} full-size frames", Target(0.98, 1.02),
            {"worst": partial(tools.compare_accuracy, dense_frames)},
            lambda ran: (ran["worst"]["luma"], ran["worst"]["dense"]), "levels", ()),
        Row("measure", "measure", "`measure` of a 1080p PNG, every measure", "ImageMagick's mean luma", Target(2.5),
            {"ours": tools.measure, "imagemagick": tools.imagemagick}, measure_times, needs=("imagemagick",)),
        scale_row("objects", "2,000 meshes", partial(tools.render_boxes, 20000), partial(tools.render_boxes, 2000), ()),
        scale_row("pixels", f"`{valley}` at 1280×720", partial(tools.render, valley, size="4048x2277"),
                  partial(tools.render, valley), ("parity",)),
        scale_row("shots", f"10 of `{meadow}`", partial(tools.render, meadow, 100), partial(tools.render, meadow, 10),
                  ("parity",)),
        Row("export", "export", "Start to PNG and numbers, warm: the export of `studio.js`", "the browser on Mesa",
            Target(5), {"render": studio.render, "screenshot": studio.screenshot},
            lambda ran: times_of_one_picture(ran["render"], ran["screenshot"]), needs=("capture",)),
        Row("moment", "moment", "Capture, replay and check of `studio.js` at 2 s, in CPU time",
            "Playwright's `toHaveScreenshot`", Target(2), {"our moment": moment.ours, "their moment": moment.theirs},
            lambda ran: times_of_one_picture(ran["our moment"], ran["their moment"]), needs=("capture",)),
        *recording_rows(neon),
        *reuse_rows(Reuse(tools, neon)),
        *wasm_rows(Builds(tools)),
    ]
    return sorted(rows, key=lambda row: KINDS.index(row.kind))
