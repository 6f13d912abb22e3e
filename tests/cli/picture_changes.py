"""Seeded changes to a picture that a person would see, and ones that nobody would.

Run it to print the table in docs/diff.md:  python3 tests/cli/picture_changes.py PARITY_CASES [SEED]
"""
import json
import subprocess
import sys
import tempfile
import zlib
from pathlib import Path

import numpy as np
from conftest import PROGRAM
from PIL import Image, ImageDraw, ImageFont

FONTS = ["DejaVuSans.ttf", "DejaVuSans-Bold.ttf", "DejaVuSerif.ttf", "DejaVuSansMono.ttf"]


def load(path):
    return np.asarray(Image.open(path).convert("RGB"), dtype=int)


def side_of(picture):
    """Of a square that takes 0.2% of it."""
    return round((0.002 * picture.shape[0] * picture.shape[1]) ** 0.5)


def place(picture, dice, width, height):
    return dice.integers(picture.shape[1] - width), dice.integers(picture.shape[0] - height)


def contrasting(color, dice, step):
    """Each channel `step` levels away, on a random side that has the room."""
    sign = np.where(color < step, 1, np.where(color > 255 - step, -1, dice.choice([-1, 1], 3)))
    return color + sign * step


def painted(picture, *squares):
    picture, side = picture.copy(), side_of(picture)
    for x, y, color in squares:
        picture[y:y + side, x:x + side] = color
    return picture


def thing(picture, dice, step):
    side = side_of(picture)
    x, y = place(picture, dice, 2 * side, side)
    return x, y, contrasting(np.median(picture[y:y + side, x:x + side], axis=(0, 1)).astype(int), dice, step)


def gone(picture, dice):
    return painted(picture, thing(picture, dice, 60)), picture


def faint_gone(picture, dice):
    return painted(picture, thing(picture, dice, 10)), picture


def thin_gone(picture, dice):
    length = side_of(picture) ** 2
    length, thickness = (length, 1) if length < picture.shape[1] else (length // 4, 4)
    x, y = place(picture, dice, length, thickness)
    lined = picture.copy()
    lined[y:y + thickness, x:x + length] += np.where(picture[y:y + thickness, x:x + length] < 128, 24, -24)
    return lined, picture


def moved(picture, dice):
    x, y, color = thing(picture, dice, 40)
    return painted(picture, (x, y, color)), painted(picture, (x + side_of(picture), y, color))


def swapped(picture, dice):
    (x, y, color), (u, v, _) = thing(picture, dice, 60), thing(picture, dice, 60)
    other = contrasting(color, dice, 30)
    return painted(picture, (x, y, color), (u, v, other)), painted(picture, (x, y, other), (u, v, color))


def digit(picture, dice):
    """White or black, whichever can be read, straight on the picture."""
    x, y = place(picture, dice, 30, 16)
    font = ImageFont.truetype(dice.choice(FONTS), 13)
    ink = "white" if picture[y:y + 16, x + 14:x + 30].mean() < 128 else "black"

    def score(last):
        image = Image.fromarray(picture.astype(np.uint8))
        ImageDraw.Draw(image).text((x, y), f"12{last}", ink, font)
        return np.asarray(image, dtype=int)

    return tuple(score(last) for last in dice.choice(10, 2, replace=False))


def turned(picture, other):
    """None where the picture is too nearly symmetrical for anyone to tell."""
    return (picture, other) if (abs(other - picture).max(axis=2) > 16).mean() > 0.002 else None


def transparency_lost(picture, dice):
    """The same over black, which is all that the measures see."""
    x, y, _ = thing(picture, dice, 0)
    opaque = np.dstack([picture, np.full(picture.shape[:2], 255)])
    return painted(opaque, (x, y, 0)), painted(opaque, (x, y, [0, 0, 0, 255]))


def strays(picture, dice):
    after = picture.copy()
    for _ in range(8):
        x, y = place(picture, dice, 0, 0)
        after[y, x] = dice.choice([0, 255], 3)
    return picture, after


VISIBLE = {
    "A thing of 0.2% is gone": gone,
    "The same, only 10 levels from its background": faint_gone,
    "The same, a thin line of 24 levels": thin_gone,
    "It moved by its own width": moved,
    "Two swapped colours": swapped,
    "One digit of 13 px text": digit,
    "Upside down": lambda picture, dice: turned(picture, picture[::-1]),
    "Mirrored": lambda picture, dice: turned(picture, picture[:, ::-1]),
    "The picture moved 1 pixel": lambda picture, dice: turned(picture, np.hstack([picture[:, :1], picture[:, :-1]])),
    "Transparency is lost in 0.2%": transparency_lost,
    "10% darker": lambda picture, dice: (picture, np.round(0.9 * picture)),
}
INVISIBLE = {
    "±1 level of noise in each channel": lambda picture, dice: (picture, picture + dice.integers(-1, 2, picture.shape)),
    "±1 level of grey noise": lambda picture, dice: (picture, picture + dice.choice([-1, 1], (*picture.shape[:2], 1))),
    "Eight stray pixels": strays,
}


def pairs(change, paths, seed):
    for path in paths:
        pair = change(load(path), np.random.default_rng([seed, zlib.crc32(path.read_bytes())]))
        if pair:
            yield pair


def verdicts(folder, all_pairs):
    """For each pair, whether it passes. `diff` and `check` must agree."""
    def run(*words):
        return subprocess.run([PROGRAM, *words], cwd=folder, capture_output=True, text=True)

    names = []
    for i, pair in enumerate(all_pairs):
        names.append(f"{i:04}")
        for side, picture in zip(["before", "after"], pair):
            (folder / side).mkdir(exist_ok=True)
            Image.fromarray(np.clip(picture, 0, 255).astype(np.uint8)).save(folder / side / f"{i:04}.png",
                                                                            compress_level=1)
    for side, flag in [("before", "--update"), ("after", "--json")]:
        shots = {name: {"image": f"{side}/{name}.png"} for name in names}
        (folder / "suite.json").write_text(json.dumps({"lookmeter": 1, "shots": shots}))
        done = run("check", "suite.json", flag)
        assert done.returncode in (0, 1), done.stderr
    failed = {check["shots"][0] for check in json.loads(done.stdout)["checks"] if not check["passed"]}
    by_diff = [run("diff", f"before/{name}.png", f"after/{name}.png").returncode for name in names]
    assert by_diff == [int(name in failed) for name in names]
    return [name not in failed for name in names]


def rasteriser_pairs(cases):
    return [(load(case / "reference-mesa.png"), load(case / "reference.png")) for case in sorted(cases.iterdir())]


def print_table(cases, seed):
    paths = sorted(cases.glob("*/reference.png"))
    rows = [(name, pairs(change, paths, seed), name in INVISIBLE) for name, change in {**VISIBLE, **INVISIBLE}.items()]
    print("| Change | Right verdict | Given |\n| --- | --- | --- |")
    for name, all_pairs, passes in [*rows, ("Mesa against SwiftShader", rasteriser_pairs(cases), True)]:
        with tempfile.TemporaryDirectory() as folder:
            given = verdicts(Path(folder), all_pairs)
        print(f"| {name} | {'pass' if passes else 'fail'} | {given.count(passes)} of {len(given)} |", flush=True)


if __name__ == "__main__":
    print_table(Path(sys.argv[1]), int(sys.argv[2]) if len(sys.argv) > 2 else 1)
