"""Times lookmeter and its peers on the same work, in turn, and prints their ratios as a Markdown table."""
import argparse
import os
import re
import shutil
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from .process import BenchError
from .rows import KINDS, NEED_NO_WARM_UP, SCENES, Round, Row, Trials, all_rows
from .table import HEAD, line
from .tools import ROOT, Tools

# One is not random, and the other is long and steady.
RUN_ONCE = ("accuracy", "flat")


def positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number from 1")
    return int(text)


def some_of(names: list[str]) -> Callable[[str], list[str]]:
    def parse(text: str) -> list[str]:
        for name in text.split(","):
            if name not in names:
                raise argparse.ArgumentTypeError(f"{name!r} is not one of {', '.join(names)}")
        return [name for name in names if name in text.split(",")]
    return parse


def read_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python3 -m bench", description=__doc__)
    add = parser.add_argument
    add("--rows", type=some_of(KINDS), default=KINDS, help=f"a comma list of {', '.join(KINDS)} (default all)")
    add("--scenes", type=some_of(SCENES), default=SCENES, help=f"a comma list of {', '.join(SCENES)} (default all)")
    add("--rounds", type=positive, default=3, help="for the timed rows (default 3)")
    add("--memory-rounds", type=positive, default=2, help="for the memory rows (default 2)")
    add("--frames", type=positive, default=3, help="timed in each browser run; ours are five times as many (default 3)")
    add("--dense-frames", type=positive, default=61, help="of each look, for the accuracy row (default 61)")
    add("--program", type=Path, default=ROOT / "build/lookmeter", help="(default build/lookmeter)")
    add("--parity", type=Path, default=ROOT.parent / "shared/parity",
        help="the folder with the scenes and the browser peer (default ../shared/parity)")
    return parser.parse_args()


def what_is_missing(parity: Path, program: Path) -> dict[str, str]:
    """Why, by the names that rows give their needs."""
    missing = {}
    if not (parity / "cases").is_dir():
        missing["parity"] = f"the parity set is not at {parity} (name its folder with --parity)"
    if not (parity / "capture/capture.mjs").is_file() or not all(map(shutil.which, ["node", "npm", "chromium"])):
        missing["browser"] = f"the browser peer needs {parity}/capture, node, npm and chromium"
    if not (ROOT / "node_modules/playwright-core").is_dir() or not all(map(shutil.which, ["node", "chromium"])):
        missing["capture"] = "capturing needs node, chromium and `npm install`"
    if not shutil.which("convert"):
        missing["imagemagick"] = "ImageMagick's convert is not on the PATH"
    if not (program.parent / "wasm/lookmeter.wasm").is_file() or not shutil.which("node"):
        missing["wasm"] = "the WebAssembly rows need node and `make wasm`"
    return missing


def interleave(group: str, trials: Trials, count: int) -> list[Round]:
    """Every trial once a round, forwards and backwards in turn, so that none always follows the same other."""
    for name, trial in trials.items():
        if name not in NEED_NO_WARM_UP:
            trial()
    rounds = []
    for index in range(count):
        print(f"{group}: round {index + 1} of {count}", file=sys.stderr)
        rounds.append({name: trials[name]() for name in list(trials)[::-1 if index % 2 else 1]})
    return rounds


def run_rows(rows: list[Row], options: argparse.Namespace) -> tuple[list[str], list[str]]:
    """The table's lines, and the groups that failed. A whole run is long, so one failure does not lose the rest."""
    results, failures = {}, []
    for group in dict.fromkeys(row.group for row in rows):
        members = [row for row in rows if row.group == group]
        kind = members[0].kind
        count = 1 if kind in RUN_ONCE else options.memory_rounds if kind == "memory" else options.rounds
        trials = {name: trial for row in members for name, trial in row.trials.items()}
        try:
            results[group] = interleave(group, trials, count)
        except BenchError as error:
            print(f"{group}: {error}", file=sys.stderr)
            failures.append(group)
    return [line(row, results[row.group]) for row in rows if row.group in results], failures


def machine() -> str:
    model = re.search(r"^model name\s*: (.*)", Path("/proc/cpuinfo").read_text(), re.MULTILINE)
    return f"{len(os.sched_getaffinity(0))} cores of {model[1] if model else os.uname().machine}"


def main() -> None:
    options = read_options()
    program, parity = options.program.resolve(), options.parity.resolve()
    if not program.is_file():
        raise BenchError(f"{program} is not there: run make")
    load, missing = os.getloadavg()[0], what_is_missing(parity, program)
    with tempfile.TemporaryDirectory(prefix="lookmeter-bench-") as scratch:
        tools = Tools(program, parity, program.parent / "bench-peer", Path(scratch))
        chosen = [row for row in all_rows(tools, options.scenes, options.frames, options.dense_frames)
                  if row.kind in options.rows]
        rows = [row for row in chosen if not missing.keys() & row.needs]
        reasons = "; ".join(why for need, why in missing.items() if any(need in row.needs for row in chosen))
        if not rows:
            raise BenchError(f"no row can run: {reasons or 'the compare row needs scene-club among --scenes'}")
        if reasons:
            print(f"Leaving out {len(chosen) - len(rows)} rows: {reasons}.", file=sys.stderr)
        if any("browser" in row.needs for row in rows):
            tools.install_peer()
        lines, failures = run_rows(rows, options)
        print(HEAD, *lines, sep="\n")
    print(f"\n{machine()}, at load {load:.1f} before the run. {', '.join(sorted(tools.versions, key=str.lower))}.")
    if reasons:
        print(f"{len(chosen) - len(rows)} rows are left out: {reasons}.")
    if failures:
        raise BenchError(f"these failed, for the reasons above: {', '.join(failures)}")


if __name__ == "__main__":
    try:
        main()
    except BenchError as error:
        sys.exit(f"bench: {error}")
