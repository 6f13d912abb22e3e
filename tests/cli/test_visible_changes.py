"""With no settings, `check` and `diff` give a person's verdict, and say where and how the picture changed."""
import itertools
import shutil

import numpy as np
import pytest
from conftest import ROOT
from gate_support import failures, suite
from picture_changes import FONTS, INVISIBLE, VISIBLE, load, pairs, rasteriser_pairs, verdicts
from PIL import Image, ImageDraw, ImageFont

REPORTS = ROOT / "tests/data/reports"
PICTURES = [*sorted((ROOT / "golden/parity").glob("*.png")), REPORTS / "score-120.png", REPORTS / "halo.png"]
PICTURE = "a matches its picture"


def save(lookmeter, name, pixels):
    Image.fromarray(np.clip(pixels, 0, 255).astype(np.uint8)).save(lookmeter.folder / name)
    return name


def gate(lookmeter, before, after, status, **keys):
    """The reports of `check` and `diff`, which must agree."""
    suite(lookmeter, {"a": {"image": "a.png"}}, **keys)
    shutil.copy(lookmeter.folder / before, lookmeter.folder / "a.png")
    lookmeter.run("check", "suite.json", "--update")
    shutil.copy(lookmeter.folder / after, lookmeter.folder / "a.png")
    flags = [word for name, value in keys.get("tolerance", {}).items() for word in ("--tolerance", f"{name}={value}")]
    return (lookmeter.report("check", "suite.json", status=status),
            lookmeter.report("diff", before, after, *flags, status=status))


@pytest.mark.parametrize("name", [*VISIBLE, *INVISIBLE])
def test_seeded_changes_get_a_persons_verdict(tmp_path, name):
    given = verdicts(tmp_path, pairs({**VISIBLE, **INVISIBLE}[name], PICTURES, seed=7))
    assert given and set(given) == {name in INVISIBLE}


def test_most_frames_from_two_rasterisers_pass(tmp_path, shared):
    given = verdicts(tmp_path, rasteriser_pairs(shared / "parity/cases"))
    assert given.count(True) >= 0.85 * len(given)


@pytest.mark.parametrize("font", FONTS)
def test_the_digits_that_look_most_alike_are_told_apart(tmp_path, font):
    def digit(text):
        """In the faintest grey that WCAG allows for text."""
        image = Image.new("RGB", (320, 180), "white")
        ImageDraw.Draw(image).text((50, 50), text, "#767676", ImageFont.truetype(font, 13))
        return np.asarray(image)

    assert not any(verdicts(tmp_path, [(digit(a), digit(b)) for a, b in itertools.combinations("35680", 2)]))


def test_changed_digits_are_boxed(lookmeter):
    before, after = REPORTS / "score-120.png", REPORTS / "score-999.png"
    y, x = np.nonzero(abs(load(before) - load(after)).max(axis=2) > 2)
    check, diff = gate(lookmeter, before, after, 1)
    rect = [x.min(), y.min(), np.ptp(x) + 1, np.ptp(y) + 1]
    assert [box["rect"] for box in diff["boxes"]] == [rect] and check["shots"][0]["picture"]["boxes"] == diff["boxes"]
    assert "{2}×{3} at {0},{1}".format(*rect) in failures(check)[PICTURE]
    lookmeter.run("diff", before, after, "-o", "out", status=1)
    outlined = np.nonzero((lookmeter.pixels("out/boxes.png") != load(after)).any(axis=2))
    assert [outlined[1].min(), outlined[0].min()] == [rect[0] - 5, rect[1] - 5]


def test_a_box_is_in_css_pixels_of_the_whole_picture(lookmeter):
    dark = np.zeros((100, 100, 3))
    lit = dark.copy()
    lit[40:60, 50:80] = 200
    report = lookmeter.report("diff", save(lookmeter, "a.png", dark), save(lookmeter, "b.png", lit), "--pixel-ratio", 2,
                              "--region", "10,10,40,40", status=1)
    assert [box["rect"] for box in report["boxes"]] == [[25, 20, 15, 10]]


@pytest.mark.parametrize("change, words", [
    (lambda a: load(REPORTS / "score-120-shifted.png"), "the picture moved 1 pixel right"),
    (lambda a: np.roll(a, (-3, -7), (0, 1)), "the picture moved 7 pixels left and 3 pixels up"),
    (lambda a: a[::-1], "the picture is upside down"),
    (lambda a: a[:, ::-1], "the picture is mirrored left to right"),
    (lambda a: np.round(0.8 * a), "as a whole it is 20% darker"),
    (lambda a: a - 2, "the whole picture is 2% darker"),
    (lambda a: a + [12, 0, -12], "warmer"),
])
def test_a_failure_says_how(lookmeter, change, words):
    before = REPORTS / "score-120.png"
    check, diff = gate(lookmeter, before, save(lookmeter, "b.png", change(load(before))), 1)
    assert words in diff["summary"]
    assert {message.splitlines()[0] for message in failures(check).values()} == {diff["summary"]}
    said = lookmeter.run("check", "suite.json", status=1).stdout
    assert said.count("FAIL suite.json") == 1 and "1 check failed" in said


def test_a_thing_that_moved_says_how_far(lookmeter):
    before, after = np.zeros((2, 90, 160, 3))
    before[40:50, 40:50] = after[42:52, 45:55] = before[10:30, 100:140] = after[10:30, 100:140] = (200, 100, 0)
    _, diff = gate(lookmeter, save(lookmeter, "1.png", before), save(lookmeter, "2.png", after), 1)
    assert [box["change"] for box in diff["boxes"]] == ["moved 5 pixels right and 2 pixels down"]


def test_a_clear_picture_is_not_blank_and_must_stay_clear(lookmeter):
    clear = REPORTS / "ink-on-clear.png"
    check, diff = gate(lookmeter, clear, clear, 0)
    assert not check["shots"][0]["warnings"] and diff["summary"] is None
    check, diff = gate(lookmeter, clear, REPORTS / "ink-lost.png", 1)
    assert "lost its transparency" in failures(check)[PICTURE] and "lost its transparency" in diff["summary"]


def test_a_golden_picture_keeps_every_pixel_and_its_alpha(lookmeter):
    name = save(lookmeter, "veil.png", np.random.default_rng(2).integers(0, 256, (256, 256, 4)))
    check, _ = gate(lookmeter, name, name, 0)
    assert check["shots"][0]["picture"]["changedCoverage"] == 0


@pytest.mark.parametrize("ground", [(0, 0, 0), (5, 5, 5), (255, 255, 255), (250, 250, 250), (160, 120, 100)])
def test_noise_passes_on_a_flat_colour_at_a_threshold(lookmeter, ground):
    before = np.full((90, 160, 3), ground)
    before[:4, :4] = 128
    after = before + np.random.default_rng(3).integers(-1, 2, before.shape)
    pictures = save(lookmeter, "1.png", before), save(lookmeter, "2.png", after)
    gate(lookmeter, *pictures, 0)
    gate(lookmeter, *pictures, 1, tolerance={"*Coverage": 0.1, "mean*": 0.05})


def test_one_level_all_one_way_is_no_noise_on_a_dim_picture(lookmeter):
    before = np.random.default_rng(4).integers(2, 6, (90, 160, 3))
    gate(lookmeter, save(lookmeter, "1.png", before), save(lookmeter, "2.png", before - 1), 1)


def test_a_sky_that_loses_its_stars_fails(lookmeter):
    sky = np.full((180, 320, 3), 40)
    starry = sky.copy()
    starry[5::30, 5::30] = 200
    _, diff = gate(lookmeter, save(lookmeter, "1.png", starry), save(lookmeter, "2.png", sky), 1, allow="blank-frame")
    assert diff["difference"]["visibleCoverage"] == pytest.approx(100 * 66 / (180 * 320))


def test_a_looser_error_accepts_faint_changes_but_not_strong_ones(lookmeter):
    before = load(REPORTS / "halo.png")
    faint, strong = before.copy(), before.copy()
    faint[100:108, :8] += 12
    strong[100:108, :8] += 120
    pictures = [save(lookmeter, f"{i}.png", each) for i, each in enumerate([before, faint, strong])]
    gate(lookmeter, *pictures[:2], 1)
    gate(lookmeter, *pictures[:2], 0, tolerance={"deltaEP99": 10})
    gate(lookmeter, *pictures[::2], 1, tolerance={"deltaEP99": 10})
    gate(lookmeter, *pictures[::2], 0, tolerance={"visibleCoverage": 0.5})
