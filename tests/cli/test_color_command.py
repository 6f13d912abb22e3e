"""`color`: the Meadow's published figures, and its arithmetic against the shaders."""
import os
import pty
import random
import subprocess

import pytest

from conftest import PROGRAM
from four_squares import FLAT

SKY = "rgb(17.9,36.9,57.3)"
TONE_MAPPINGS = ["none", "linear", "reinhard", "cineon", "aces", "agx", "neutral"]
RAW = "uniform vec3 c; void main() { gl_FragColor = vec4(c, 1.0); }"


def near(value, within=0.05):
    return pytest.approx(value, abs=within)


def any_color(dice):
    return f"#{dice.randrange(1 << 24):06x}"


def row_of(lookmeter, materials, background, *arguments):
    """The pixel that each material leaves on the background."""
    objects = [{"type": "mesh", "geometry": {"type": "plane", "height": 8}, "position": [i + 0.5, 0, 0],
                "material": material} for i, material in enumerate(materials)]
    scene = lookmeter.scene(**FLAT, background=background, objects=objects)
    return lookmeter.picture(scene, *arguments)[4, :len(materials)].tolist()


def test_the_pale_amber_cannot_pay_the_skys_debt(lookmeter):
    report = lookmeter.report("color", "#ffc98a", "--over", SKY, "--target", "rMinusB=40", status=1)
    assert report["authored"]["rMinusB"] == near(117)
    assert report["builtIn"]["rgb"] == near([228.7, 206.0, 165.6])
    assert report["builtIn"]["rMinusB"] == near(63.1)
    assert report["builtIn"]["warmthPerLuma"] == near(0.30, 0.005)
    assert report["raw"]["rgb"] == near([255.0, 148.9, 64.8])
    assert report["debt"] == near(39.4, 1e-9)
    assert report["result"]["rgb"] == near([246.6, 242.9, 222.9])
    assert report["reachable"] is False
    assert report["requiredOpacity"] == near(1.26, 0.005)
    assert report["ceiling"] == near(23.7)
    assert lookmeter.report("color", report["suggestion"], "--over", SKY)["result"]["rMinusB"] >= 40


def test_the_deep_orange_can(lookmeter):
    report = lookmeter.report("color", "#ff8f38", "--over", SKY, "--target", "rMinusB=40")
    assert report["builtIn"]["rgb"] == near([237.1, 165.6, 73.3])
    assert report["builtIn"]["warmthPerLuma"] == near(0.94, 0.005)
    assert report["reachable"] is True and report["suggestion"] is None
    assert report["requiredOpacity"] == near(0.485, 0.0005) == report["reachedAt"]
    assert report["reached"]["rgb"] == near([132.8, 117.2, 92.8])


@pytest.mark.parametrize("tone_mapping", TONE_MAPPINGS)
def test_arithmetic_and_shaders_agree(lookmeter, tone_mapping):
    dice = random.Random(tone_mapping)
    options = ["--tone-mapping", tone_mapping, "--exposure", round(dice.uniform(0.4, 2.5), 2)]
    colors = ["#000000", "#ffffff", "#ff0000", "#0000ff"] + [any_color(dice) for _ in range(28)]
    reports = [lookmeter.report("color", color, *options) for color in colors]
    built_in = row_of(lookmeter, [{"type": "basic", "color": c} for c in colors], "#000000", *options)
    raw = row_of(lookmeter, [{"fragmentShader": RAW, "uniforms": {"c": c}} for c in colors], "#000000", *options)
    for report, landed, landed_raw in zip(reports, built_in, raw):
        assert report["builtIn"]["rgb"] == near(landed, 0.52)
        assert report["raw"]["rgb"] == near(landed_raw, 0.52)


@pytest.mark.parametrize("blending", ["none", "normal", "additive", "subtractive", "multiply"])
def test_each_blend_is_the_renderers(lookmeter, blending):
    dice = random.Random(blending)
    behind = any_color(dice)
    layers = [(any_color(dice), dice.randrange(256) / 255) for _ in range(16)]
    materials = [{"type": "basic", "color": color, "opacity": opacity, "transparent": True, "blending": blending,
                  "premultipliedAlpha": blending in ("subtractive", "multiply")} for color, opacity in layers]
    for (color, opacity), drawn in zip(layers, row_of(lookmeter, materials, behind, "--tone-mapping", "aces")):
        report = lookmeter.report("color", color, "--over", behind, "--blending", blending, "--opacity", opacity)
        # The source, and each of two products, is rounded to 8 bits.
        assert report["result"]["rgb"] == near(drawn, 1.5)


@pytest.mark.parametrize("seed", range(8))
def test_a_suggestion_reaches_the_target_when_drawn(lookmeter, seed):
    dice = random.Random(seed)
    behind = "rgb({},{},{})".format(*(dice.randrange(20, 120) for _ in range(3)))
    blending, sign = dice.choice(["additive", "normal"]), dice.choice([1, -1])
    options = ["--tone-mapping", dice.choice(["aces", "none", "neutral"])]
    ask = ["--over", behind, "--blending", blending, "--target", f"rMinusB={110 * sign}", *options]
    suggestion = lookmeter.report("color", "#909090", *ask, status=1)["suggestion"]
    opacity = lookmeter.report("color", suggestion, *ask)["reachedAt"]
    material = {"type": "basic", "color": suggestion, "opacity": opacity, "transparent": True, "blending": blending}
    [(r, _, b)] = row_of(lookmeter, [material], behind, *options)
    assert r - b == near(110 * sign, 2)


def test_the_suggestion_is_the_nearest(lookmeter):
    # With no tone mapping, over black, red must come to 200 and a level to spare.
    report = lookmeter.report("color", "rgb(190,0,0)", "--tone-mapping", "none", "--target", "r=200", status=1)
    r, g, b = bytes.fromhex(report["suggestion"][1:])
    assert r == 201 and g + b <= 2


def test_clipping_decides_what_is_reached(lookmeter):
    # Red goes 200 + 200 a and clips at a = 0.275, where R - B is 255 - (200 + 100 a) = 27.5.
    ask = ["color", "rgb(200,0,100)", "--tone-mapping", "none", "--over", "rgb(200,200,200)", "--target"]
    report = lookmeter.report(*ask, "rMinusB=40", status=1)
    assert report["requiredOpacity"] == near(0.4, 1e-3) and report["ceiling"] == near(0)
    assert report["closest"] == near({"opacity": 0.275, "value": 27.5}, 0.01)
    assert lookmeter.report(*ask, "rMinusB=20")["reachedAt"] == near(0.2, 1e-3)
    assert lookmeter.report(*ask, "rMinusB=0")["requiredOpacity"] == 0
    assert lookmeter.report(*ask, "rMinusB=-20", status=1)["requiredOpacity"] is None
    assert lookmeter.report(*ask, "rMinusB=60", status=1)["suggestion"] is None
    assert "No colour reaches it" in lookmeter.run(*ask, "rMinusB=60", status=1).stdout


def test_an_alpha_is_the_opacity(lookmeter):
    report = lookmeter.report("color", "rgba(255,0,0,0.25)", "--tone-mapping", "none")
    assert report["result"]["rgb"] == near([63.75, 0, 0])
    assert lookmeter.report("color", "black")["authored"]["warmthPerLuma"] is None


@pytest.mark.parametrize("arguments, words", [
    ("#ffc98", "#ffc98"), ("red --over nope", "--over"), ("red --over #00000080", "no alpha"),
    ("red --opacity 1.5", "--opacity"), ("#ff000080 --opacity 1", "alpha too"), ("red --blending ad", "additive"),
    ("red --blending custom", "factors"), ("red --target 40", "MEASURE=NUMBER"), ("red --target warm=4", "rMinusB"),
    ("red --target luma=nan", "MEASURE=NUMBER"), ("red --blending none --target r=1", "changes nothing")])
def test_bad_input(lookmeter, arguments, words):
    assert words in lookmeter.run("color", *arguments.split(), status=2).stderr


def test_only_a_colour_terminal_gets_swatches(lookmeter):
    def on_terminal(**env):
        reader, writer = pty.openpty()
        subprocess.run([PROGRAM, "color", "#ffc98a"], stdout=writer, check=True, env={"TERM": "xterm", **env})
        os.close(writer)
        with open(reader, "rb", buffering=0) as screen:
            return screen.read(65536).decode()
    assert "\033[48;2;255;201;138m" in on_terminal()
    assert "\033" not in on_terminal(NO_COLOR="1") + lookmeter.run("color", "#ffc98a").stdout


@pytest.mark.parametrize("color, over, target, blending, past", [
    ("#ff8f38", "rgb(100,60,40)", "rMinusB=40", "additive", True),
    ("#3060ff", SKY, "rMinusB=-10", "additive", True),
    ("#ffffff", "#808080", "luma=100", "normal", True),
    ("#404040", "#404040", "luma=100", "multiply", True),
    ("#3060ff", SKY, "rMinusB=40", "additive", False),
    ("#ff8f38", "rgb(100,60,40)", "rMinusB=-10", "additive", False),
    ("#101010", "#404040", "luma=100", "normal", False),
    ("#c0c0c0", "#ffffff", "luma=100", "normal", False),
])
def test_a_background_already_past_the_target_needs_no_opacity(lookmeter, color, over, target, blending, past):
    arguments = ["color", color, "--over", over, "--target", target, "--blending", blending]
    report = lookmeter.report(*arguments, status=0 if past else 1)
    assert (report["alreadyPast"], report["reachable"], report["reachedAt"]) == (past, past, 0 if past else None)
    assert ("already past" if past else "out of reach") in lookmeter.run(*arguments, status=0 if past else 1).stdout
