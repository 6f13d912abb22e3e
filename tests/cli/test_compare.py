"""`compare` on scenes whose means are known on paper."""
import csv
import io
import json
import math
import random
import re
from html.parser import HTMLParser

import pytest

from reports import codes

PULSE = "exp(-6 * fract(beat))"
PULSE_MEAN = (1 - math.exp(-6)) / 6
CAMERA = {"position": [0, 0, 5], "target": [0, 0, 0]}


def wall(brightness):
    """Fills the picture. A shader with no includes is not encoded, so the luma is 255 times the value."""
    return {"name": "wall", "type": "mesh", "geometry": {"type": "plane", "width": 100, "height": 100},
            "material": {"type": "shader", "uniforms": {"level": f"={brightness}"},
                         "fragmentShader": "uniform float level; void main() { gl_FragColor = vec4(vec3(level), 1); }"}}


def room(lookmeter, brightness, more=(), **keys):
    keys = {"size": [8, 8], "renderer": {"samples": 1}, "cameras": {"main": CAMERA}, "tempo": {"bpm": 114}, **keys}
    return lookmeter.scene(objects=[wall(brightness), *more], **keys)


def with_looks(lookmeter, looks, brightness="levels.wall", **keys):
    lookmeter.write("looks.json", {"lookmeter": 1, "authored": {"levels": {"wall": 0.4}}, "looks": looks})
    return room(lookmeter, brightness, looks="looks.json", **keys)


def level(value, **keys):
    return {"levels": {"wall": value}, **keys}


def by_name(report):
    return {shot["name"]: shot for shot in report["shots"]}


def luma(shot):
    return shot["measures"]["meanLuma"]


def pulse_integral(beats):
    return math.floor(beats) * PULSE_MEAN + (1 - math.exp(-6 * (beats % 1))) / 6


@pytest.mark.parametrize("seed", range(6))
def test_a_sharp_pulse_is_averaged_for_any_tempo_cycle_and_start(lookmeter, seed):
    dice = random.Random(seed)
    bpm, start = dice.uniform(60, 200), dice.uniform(0, 9) * (seed % 2)
    beats = 4 * (dice.randint(1, 8) if seed < 3 else dice.uniform(1, 8))
    scene = room(lookmeter, PULSE, tempo={"bpm": bpm}, cycle=beats * 60 / bpm, phases={"on": {"time": start}})
    report = lookmeter.report("compare", scene)
    shot, first = report["shots"][0], start * bpm / 60
    assert luma(shot) == pytest.approx(255 * (pulse_integral(first + beats) - pulse_integral(first)) / beats, rel=0.005)
    assert shot["lumaRange"] == [1, 255]  # 255 exp(-6) is 0.6
    assert shot["ratio"] == 1 and codes(report) == []
    times = shot["sampling"]["times"]
    assert len(times) == shot["frames"] and start <= min(times) and max(times) < start + beats * 60 / bpm


@pytest.mark.parametrize("brightness, mean", [
    ("fract(4 * beat) < 0.07 ? 1 : 0", 0.07),
    ("fract(2 * beat + 0.3) < 0.11 ? 1 : 0.1", 0.11 + 0.89 * 0.1),
    ("max(0, cos(6.283185307 * beat / 16)) * " + PULSE, PULSE_MEAN / math.pi),
    ("abs(beat - 9.3) < 0.1 ? 1 : 0.02", 0.2 / 16 + 0.02 * 15.8 / 16),
])
def test_strobes_sweeps_and_lone_flashes_are_averaged(lookmeter, brightness, mean):
    shot = lookmeter.report("compare", room(lookmeter, brightness, cycle=16 * 60 / 114))["shots"][0]
    assert luma(shot) == pytest.approx(255 * mean, rel=0.02)


BUSY = [{"type": "mesh", "geometry": {"type": "box"}}] * 17  # too many for the generous count of frames


@pytest.mark.parametrize("rate, busy", [(288, False), (96, False), (144, False), (7776, False), (32, True), (288, True),
                                        (9 + 1 / 16, True), (23 - 1 / 16, True)])
def test_a_strobe_cannot_lock_onto_the_frames(lookmeter, rate, busy):
    hidden = [{**box, "position": [0, 0, -3]} for box in BUSY] if busy else []
    scene = room(lookmeter, f"fract({rate} * beat + 0.2) < 0.75 ? 0.6 : 0.4", hidden, cycle=16 * 60 / 114)
    shot = lookmeter.report("compare", scene)["shots"][0]
    assert luma(shot) == pytest.approx(255 * (0.75 * 0.6 + 0.25 * 0.4), rel=0.02)


def test_looks_with_one_tint_share_its_warning(lookmeter):
    scene = with_looks(lookmeter, {"default": {}, "a": level(0.2, tint="#9d4dff"), "b": level(0.8, tint="#9d4dff")})
    assert lookmeter.run("compare", scene).stderr.count("[tint-capped] a, b:") == 1
    [warning] = lookmeter.report("look", "list", scene)["warnings"]
    assert (warning["code"], warning["objects"]) == ("tint-capped", ["a", "b"])


def test_a_flash_too_short_to_average_is_warned_of(lookmeter):
    shot = lookmeter.report("compare", room(lookmeter, "fract(beat) < 0.002 ? 1 : 0"))["shots"][0]
    assert abs(luma(shot) - 255 * 0.002) <= shot["lumaError"]
    assert "average-uncertain" in codes(shot)


def test_looks_are_ranked_against_the_first(lookmeter):
    scene = with_looks(lookmeter, {"default": {}, "dim": level(0.2), "loud": level(0.8)})
    report = lookmeter.report("compare", scene)
    assert [(s["name"], s["ratio"], s["rank"], s["frames"]) for s in report["shots"]] == [
        ("default", 1, 2, 1), ("dim", 0.5, 3, 1), ("loud", 2, 1, 1)]
    assert report["against"] == {"axis": "look", "name": "default"} and codes(report) == []

    table = lookmeter.run("compare", scene).stdout
    assert re.findall(r"(\w+) +([\d.]+)× .* (█+)", table) == [
        ("loud", "2.00", "█" * 24), ("default", "1.00", "█" * 12), ("dim", "0.50", "█" * 6)]
    rows = csv.DictReader(io.StringIO(lookmeter.run("compare", scene, "--csv").stdout))
    assert [(row["look"], row["ratio"], row["lumaRange.1"]) for row in rows] == [
        ("default", "1", "102"), ("dim", "0.5", "51"), ("loud", "2", "204")]


def test_the_reference_is_measured_even_when_it_is_not_chosen(lookmeter):
    scene = with_looks(lookmeter, {"default": {}, "dim": level(0.2), "loud": level(0.8)})
    shots = by_name(lookmeter.report("compare", scene, "--look", "dim", "--against", "look=loud"))
    assert {name: shot["ratio"] for name, shot in shots.items()} == {"dim": 0.25, "loud": 1}


def test_phases_rank_across_their_own_cameras_and_other_axes_rank_apart(lookmeter):
    scene = with_looks(lookmeter, {"default": {}, "dim": level(0.2)}, "levels.wall * k", params={"k": 1},
                       cameras={"main": CAMERA, "other": CAMERA},
                       phases={"drive": {}, "end": {"camera": "other", "params": {"k": 2}}})
    shots = by_name(lookmeter.report("compare", scene, "--against", "phase=end"))
    assert {name: shot["ratio"] for name, shot in shots.items()} == {"drive": 0.5, "end": 1}
    shots = by_name(lookmeter.report("compare", scene, "--phase", "all"))
    assert (shots["end_dim"]["ratio"], shots["end_dim"]["reference"]) == (0.5, "end_default")
    shots = by_name(lookmeter.report("compare", scene, "--against", "camera=other"))
    assert [shot["reference"] for shot in shots.values()] == ["other", "other"]


def test_a_dark_reference_gives_no_ratios(lookmeter):
    report = lookmeter.report("compare", with_looks(lookmeter, {"off": level(0), "on": {}}))
    assert [shot["ratio"] for shot in report["shots"]] == [None, None]


def test_the_span_is_the_cycle_or_the_longest_sequence_or_a_bar(lookmeter):
    looks = {"default": {}, "two": {"sequence": {"type": "breath", "bars": 2, "depth": 1}},
             "four": {"sequence": {"type": "breath", "bars": 4, "depth": 0.5}}}
    keys = {"zones": {"all": {"at": 0, "side": 0}}, "tempo": {"bpm": 120}}
    scene = with_looks(lookmeter, looks, "levels.wall * sequence('all')", **keys)
    shots = by_name(lookmeter.report("compare", scene))
    # A breath is 1 − depth / 2 on average.
    assert [shot["ratio"] for shot in shots.values()] == pytest.approx([1, 0.5, 0.75], abs=0.003)
    assert shots["default"]["frames"] == 1

    def span(*flags):
        return lookmeter.report("compare", scene, *flags)["shots"][0]["sampling"]["span"]
    assert (shots["two"]["sampling"]["span"], span("--look", "two"), span("--look", "default")) == (8, 4, 2)
    assert span("--look", "two", "--set", "sequence.bars=3") == 6
    with_looks(lookmeter, looks, cycle=5, **keys)
    assert span() == 5


def test_four_frames_locked_onto_the_beat_are_far_out_and_warned_of(lookmeter):
    report = lookmeter.report("compare", room(lookmeter, PULSE, cycle=8.42), "--frames", 4, "--interval", 0.55)
    expected = sum(255 * math.exp(-6 * (k * 0.55 * 114 / 60 % 1)) for k in range(4)) / 4
    assert luma(report["shots"][0]) == pytest.approx(expected, abs=0.5) and report["shots"][0]["frames"] == 4
    assert codes(report) == ["strobing"]
    assert report["warnings"][0]["evidence"]["beat"] == pytest.approx(60 / 114)
    assert report["warnings"][0]["evidence"]["cycleMissedPercent"] == pytest.approx(100 * (1 - 3 * 0.55 / 8.42))


@pytest.mark.parametrize("brightness, flags, misleads", [
    (PULSE, ["--frames", 16], False),
    (PULSE, ["--interval", 0.05], False),
    ("0.5", ["--frames", 4, "--interval", 0.55], False),
    ("0.5 + 0.4 * sin(time * 6.2832 / 8.42)", ["--interval", 60 / 114], False),
    ("0.5 + 0.4 * sin(time * 6.2832 / 8.42)", ["--frames", 20, "--interval", 0.1], True),
    (PULSE, ["--interval", 60 / 114], True),
    (PULSE, ["--interval", 60 / 114 / 4], True),
])
def test_only_a_recipe_that_misleads_is_warned_of(lookmeter, brightness, flags, misleads):
    report = lookmeter.report("compare", room(lookmeter, brightness, cycle=8.42), *flags)
    assert codes(report) == ["strobing"] * misleads


def test_looks_that_measure_alike_are_warned_of_unless_their_colours_differ(lookmeter):
    alike = lookmeter.report("compare", with_looks(lookmeter, {"a": {}, "b": level(0.41)}))
    assert codes(alike) == ["looks-indistinct"]
    assert codes(lookmeter.report("compare", with_looks(lookmeter, {"a": {}, "b": level(0.44)}))) == []
    lookmeter.write("looks.json", {"lookmeter": 1, "looks": {"a": {"params": {"c": "#ff0000"}},
                                                             "b": {"params": {"c": "#004c00"}}}})
    report = lookmeter.report("compare", lookmeter.scene(size=[8, 8], params={"c": "#000000"}, background="=c",
                                                         looks="looks.json"))
    assert report["shots"][1]["ratio"] == pytest.approx(1, abs=0.01) and codes(report) == []


def test_a_looks_own_warnings_and_a_frames_are_given_once(lookmeter):
    scene = with_looks(lookmeter, {"default": {}, "violet": {"tint": "#9d4dff"}}, PULSE)
    assert sorted(codes(by_name(lookmeter.report("compare", scene))["violet"])) == ["blank-frame", "tint-capped"]


def test_a_strobe_that_is_mostly_dark_is_not_blank(lookmeter):
    lamp = {"type": "mesh", "geometry": {"type": "box"}, "position": [0, 0, 2], "visible": "=fract(beat) < 0.25",
            "material": {"type": "basic"}}
    assert codes(lookmeter.report("compare", room(lookmeter, "0", [lamp]))["shots"][0]) == []


def test_probes_are_averaged_and_those_that_leave_the_picture_are_warned_of(lookmeter):
    probes = {"steady": {"type": "ring", "at": [4, 4], "radius": 2},
              "fleeting": {"type": "ring", "at": ["=fract(beat) < 0.25 ? 4 : 400", 4], "radius": 2},
              "never": {"type": "ring", "at": [400, 4], "radius": 2}}
    shot = lookmeter.report("compare", room(lookmeter, "fract(beat)", probes=probes))["shots"][0]
    measures = shot["measures"]
    assert "center" not in measures["steady"] and measures["steady"]["radius"] == 2 and measures["never"] is None
    assert [measures["steady"]["luma"], measures["fleeting"]["luma"]] == pytest.approx([255 / 2, 255 / 8], abs=0.1)
    assert measures["whiteCoverage"] == pytest.approx(100 * 5.5 / 255, abs=0.2)  # from 249.5 up
    partly = [warning["evidence"] for warning in shot["warnings"] if warning["code"] == "partly-measured"]
    assert len(partly) == 1 and "fleeting" in partly[0]["measure"]


def test_small_frames_stand_in_where_size_makes_no_difference(lookmeter):
    shot = lookmeter.report("compare", room(lookmeter, PULSE, size=[256, 160]))["shots"][0]
    assert (shot["size"], shot["pixelRatio"], shot["sampling"]["pixelRatio"]) == ([256, 160], 1, 0.5)
    assert luma(shot) == pytest.approx(255 * PULSE_MEAN, rel=0.005)
    shot = lookmeter.report("compare", "scene.json", "--pixel-ratio", 1)["shots"][0]
    assert shot["sampling"]["pixelRatio"] == 1


@pytest.mark.parametrize("behind, visible, share", [(0, "true", 1), (0.4, "true", 1), (0.2, "fract(beat) < 0.5", 0.5)])
def test_lines_which_keep_their_width_in_small_frames_are_not_overcounted(lookmeter, behind, visible, share):
    lines = [{"type": "line", "geometry": {"type": "buffer", "positions": [[-9, y, 0.1], [9, y, 0.1]]},
              "visible": f"={visible}", "material": {"type": "line", "toneMapped": False}}
             for y in (-1.51, -0.77, 0.01, 0.77, 1.51)]
    scene = room(lookmeter, f"{behind} + 0 * time", lines, size=[256, 160])
    covered = share * 5 / 160
    assert luma(lookmeter.report("compare", scene)["shots"][0]) == pytest.approx(
        255 * (covered + behind * (1 - covered)), rel=0.005)


class Page(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.tags, self.addresses, self.words = [], [], ""
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.addresses += [value for name, value in attributes if name in ("src", "href")]

    def handle_data(self, data):
        self.words += data


def test_a_folder_gets_a_sheet_a_plot_the_report_and_a_page_in_which_names_stay_text(lookmeter):
    name = '../<script>"x"&amp;</script>'
    scene = with_looks(lookmeter, {"default": {}, name: level(0.8, title="<b>Loud</b>")}, size=[40, 30])
    report = lookmeter.report("compare", scene, "-o", "out")
    out = lookmeter.folder / "out"
    assert sorted(path.name for path in out.iterdir()) == ["index.html", "luma.png", "report.json", "sheet.png"]
    assert json.loads((out / "report.json").read_text()) == report
    sheet = lookmeter.pixels("out/sheet.png")
    assert [(sheet == grey).all(axis=2).sum() for grey in (102, 204)] == [1200, 1200]
    page = Page((out / "index.html").read_text())
    assert name in page.words and "<b>Loud</b>" in page.words and not {"script", "b"} & set(page.tags)
    assert page.tags.count("img") == 3 and all(address.startswith("data:") for address in page.addresses)

    lookmeter.run("compare", scene, "-o", "alone.png")
    assert (lookmeter.pixels("alone.png") == sheet).all()


def test_a_missing_font_is_the_machines_fault_and_matters_only_for_pictures(lookmeter):
    scene, nowhere = room(lookmeter, "0.5"), {"LOOKMETER_FONTS": str(lookmeter.folder)}
    assert "fonts-dejavu-core" in lookmeter.run("compare", scene, "-o", "out", status=3, env=nowhere).stderr
    assert not (lookmeter.folder / "out").exists()
    lookmeter.run("compare", scene, env=nowhere)


@pytest.mark.parametrize("flags, named", [
    (["--against", "look=dmi"], "dmi"), (["--against", "default"], "look=default"), (["--against", "look=all"], "all"),
    (["--against", "phase"], "no phases"), (["--frames", 0], "--frames"), (["--frames", 2.5], "whole"),
    (["--interval", 0], "--interval"), (["--interval", 0.000002], "limit"), (["--time", "0..2:1"], "one start"),
    (["--look", "dim,dim"], "once"),
])
def test_bad_flags_are_named_and_write_nothing(lookmeter, flags, named):
    scene = with_looks(lookmeter, {"default": {}, "dim": level(0.2)})
    assert named in lookmeter.run("compare", scene, *flags, "-o", "out", status=2).stderr
    assert not (lookmeter.folder / "out").exists()
