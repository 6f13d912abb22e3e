"""The measure command: its flags, and its table, JSON and CSV. Expected values are worked out from the pixels."""
import csv
import io
import unicodedata

import pytest
from PIL import Image

AMBER, BLUE = (200, 100, 50), (0, 0, 100)
AMBER_LUMA = 0.2126 * 200 + 0.7152 * 100 + 0.0722 * 50
BLUE_LUMA = 0.0722 * 100


def halves(lookmeter, name="a.png", scale=1):
    """40 by 20: amber on the left, blue on the right."""
    image = Image.new("RGB", (40 * scale, 20 * scale), BLUE)
    image.paste(AMBER, (0, 0, 20 * scale, 20 * scale))
    image.save(lookmeter.folder / name, "PNG")
    return name


def shot(lookmeter, *arguments):
    (only,) = lookmeter.report("measure", *arguments)["shots"]
    return only


def rows(done):
    return list(csv.DictReader(io.StringIO(done.stdout)))


def test_the_report(lookmeter):
    report = lookmeter.report("measure", halves(lookmeter))
    assert report["lookmeter"] == 1 and report["warnings"] == [] and "gl" not in report
    (only,) = report["shots"]
    assert only.pop("measures")["meanLuma"] == pytest.approx((AMBER_LUMA + BLUE_LUMA) / 2)
    assert only == {"name": "a.png", "phase": None, "camera": None, "look": None, "image": "a.png", "size": [40, 20],
                    "pixelRatio": 1, "warnings": []}


def test_standard_input(lookmeter):
    data = (lookmeter.folder / halves(lookmeter)).read_bytes()
    (piped,) = lookmeter.report("measure", "-", input=data, text=False)["shots"]
    assert (piped["name"], piped["image"]) == ("stdin", None)
    assert piped["measures"] == shot(lookmeter, "a.png")["measures"]
    assert "standard input" in lookmeter.run("measure", "-", input="", status=2).stderr


@pytest.mark.native
def test_it_loads_no_gl(lookmeter):
    loaded = lookmeter.run("measure", halves(lookmeter), env={"LD_DEBUG": "files"}).stderr
    assert "libpng" in loaded
    assert not any(library in loaded for library in ("libOSMesa", "libEGL", "libGL", "libLLVM"))


def test_the_flags_reach_the_measures_and_the_report_says_so(lookmeter):
    halves(lookmeter)
    right = shot(lookmeter, "a.png", "--region", "20,0,20,20")
    assert right["region"] == [20, 0, 20, 20] and right["measures"]["meanLuma"] == pytest.approx(BLUE_LUMA)
    # Amber's R - B is 150.
    assert shot(lookmeter, "a.png", "--warm-threshold", 150)["measures"]["warmCoverage"] == 50
    strict = shot(lookmeter, "a.png", "--warm-threshold", 150.5)
    assert strict["measures"]["warmCoverage"] == 0 and strict["warmThreshold"] == 151
    assert shot(lookmeter, "a.png", "--raw")["raw"] is True


def test_rings_and_pixels_add_up(lookmeter):
    measures = shot(lookmeter, halves(lookmeter), "--at", "30, 10", "--ring", "2,3", "--ring", "3,500",
                    "--pixel", "0,0", "--pixel", "39,19")["measures"]
    assert [key for key in measures if key.startswith("ring")] == ["ring2", "ring3", "ring500"]
    assert measures["ring3"]["center"] == [30, 10] and measures["ring3"]["rMinusB"] == -100
    assert measures["ring500"] is None
    assert [(p["r"], p["g"], p["b"]) for p in measures["pixels"]] == [AMBER, BLUE]


def test_lengths_are_css_pixels(lookmeter):
    dense = shot(lookmeter, halves(lookmeter, scale=3), "--pixel-ratio", 3, "--region", "20,0,20,20", "--at", "30,10",
                 "--ring", 5)
    assert dense["size"] == [120, 60] and dense["pixelRatio"] == 3
    assert dense["measures"]["meanLuma"] == pytest.approx(BLUE_LUMA) and dense["measures"]["ring5"]["b"] == 100


def test_the_table_holds_every_measure(lookmeter):
    arguments = [halves(lookmeter), "--pixel", "1,2", "--ring", "3,500"]
    measures = shot(lookmeter, *arguments)["measures"]
    blocks = [block.splitlines() for block in lookmeter.run("measure", *arguments).stdout.split("\n\n")]
    levels, coverages, ring, _, pixel = [dict(zip(heading.split(), row.split())) for heading, row in blocks]
    for key, value in measures.items():
        if isinstance(value, (int, float)):
            assert float({**levels, **coverages}[key]) == pytest.approx(value, abs=0.0051)
    assert (ring["probe"], ring["rMinusB"]) == ("ring3", "150.00")
    assert (pixel["at"], pixel["r"]) == ("1,2", "200.00")
    assert "ring500  null" in blocks[3][1]


def test_the_table_lines_up_whatever_the_script(lookmeter):
    names = [halves(lookmeter, name) for name in ("plain.png", "夕焼け.png", "cafe\u0301.png", "\x1b[31m.png")]
    stdout = lookmeter.run("measure", *names).stdout
    assert "\x1b" not in stdout

    def width(line):
        return sum(0 if unicodedata.combining(c) else 1 + (unicodedata.east_asian_width(c) == "W") for c in line)

    for block in stdout.split("\n\n"):
        assert len(block.splitlines()) == 5 and len({width(line) for line in block.splitlines()}) == 1


def test_a_few_warm_pixels_do_not_read_as_none(lookmeter):
    image = Image.new("RGB", (200, 200), BLUE)
    image.putpixel((0, 0), AMBER)
    image.save(lookmeter.folder / "a.png")
    assert "<0.01" in lookmeter.run("measure", "a.png").stdout


def test_csv_has_a_row_a_shot_with_the_reports_numbers(lookmeter):
    # The ring misses the small picture, whose cells stay empty.
    arguments = [halves(lookmeter), halves(lookmeter, "b.png", scale=4), "--at", "0,0", "--ring", 100]
    small, large = rows(lookmeter.run("measure", *arguments, "--csv"))
    measures = lookmeter.report("measure", *arguments)["shots"][1]["measures"]
    assert (large["name"], large["width"], large["height"]) == ("b.png", "160", "80")
    assert float(large["meanLuma"]) == measures["meanLuma"]
    assert float(large["ring100.rMinusB"]) == measures["ring100"]["rMinusB"] < 0
    assert small["ring100.rMinusB"] == "" and "ring100" not in small


@pytest.mark.parametrize("name, cell", [
    ("=1+1", "'=1+1"), ("+1", "'+1"), ("-1", "'-1"), ("@A1", "'@A1"), (" =1", "' =1"), ('a,"b"', 'a,"b"'),
    ("a\nb", r"a\x0ab"), ("\t=1", r"\x09=1")])
def test_a_name_stays_text_in_csv(lookmeter, name, cell):
    (row,) = rows(lookmeter.run("measure", "--csv", "--", halves(lookmeter, name)))
    assert row["name"] == row["image"] == cell and row["width"] == "40"


def test_a_flat_picture_is_warned_of_on_standard_error(lookmeter):
    for name in "abcde":
        Image.new("RGB", (4, 4), BLUE).save(lookmeter.folder / f"{name}.png")
    done = lookmeter.run("measure", *[f"{name}.png" for name in "abcde"], halves(lookmeter, "f.png"), "--csv")
    assert [row["warnings"] for row in rows(done)] == ["blank-frame"] * 5 + [""]
    (line,) = done.stderr.splitlines()
    assert line.startswith("warning [blank-frame] a.png, b.png, c.png and 2 more: ") and "#000064" in line


@pytest.mark.parametrize("arguments, said", [
    (["missing.png"], "missing.png"), (["notes.png"], "notes.png: "), (["."], "folder"),
    (["--pixel", "40,0"], "a.png: the pixel 40,0 is off the picture"),
    (["--region", "50,0,5,5"], "a.png: the region")])
def test_a_failure_names_the_file_and_prints_no_report(lookmeter, arguments, said):
    lookmeter.write("notes.png", "not a picture")
    done = lookmeter.run("measure", halves(lookmeter), *arguments, "--json", status=2)
    assert said in done.stderr and done.stdout == ""
