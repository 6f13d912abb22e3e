"""The reports of the gate, and users' names in them."""
import base64
import csv
import io
import json
import re
from html.parser import HTMLParser
from xml.etree import ElementTree

import pytest
from gate_support import card_scene, greys, suite
from PIL import Image

ALL = ["-o", "out", "--junit", "junit.xml", "--markdown", "summary.md"]


class Page(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.tags, self.words = [], ""
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, data):
        self.words += data


def read(lookmeter, name):
    return (lookmeter.folder / name).read_text()


@pytest.fixture
def failed(lookmeter):
    shots = {"fine": {"image": greys(lookmeter, "a.png", 100)}, "spare": {"image": "a.png"},
             "card": {"scene": card_scene(lookmeter), "pictures": True}}
    suite(lookmeter, shots, expect=["fine.meanLuma > 0", "spare.meanLuma > 0", "card.meanLuma > 90"])
    lookmeter.run("check", "suite.json", "--update")
    return lookmeter.run("check", "suite.json", "--only", "fine", "--only", "card", "--set", "ink=#646464", "--json",
                         *ALL, status=1).stdout


@pytest.mark.native
def test_junit_has_a_case_for_each_check(lookmeter, failed):
    top = ElementTree.parse(lookmeter.folder / "junit.xml").getroot()
    for element in [top, top.find("testsuite")]:
        assert [element.get(key) for key in ["tests", "failures", "skipped"]] == ["7", "3", "1"]
    found = {case.get("name"): case.findtext("failure") for case in top.iter("testcase")
             if case.find("skipped") is None}
    assert found == {check["name"]: None if check["passed"] else check["message"]
                     for check in json.loads(failed)["checks"]}


@pytest.mark.native
def test_markdown_puts_failures_first(lookmeter, failed):
    text = read(lookmeter, "summary.md")
    assert text.startswith("### ❌ lookmeter: 2 checks failed, 3 passed, 1 left out")
    assert text.index("card.meanLuma = 50") < text.index("| ✅ | <code>fine</code>")


@pytest.mark.native
def test_the_page_holds_its_pictures_and_puts_failures_first(lookmeter, failed):
    assert read(lookmeter, "out/report.json") == failed
    page = Page(read(lookmeter, "out/index.html"))
    assert all(value.startswith(("data:", "#")) for _, attributes in page.tags
               for key, value in attributes.items() if key in ("src", "href"))
    pictures = {attributes["alt"]: Image.open(io.BytesIO(base64.b64decode(attributes["src"].split(",")[1])))
                for tag, attributes in page.tags if tag == "img"}
    assert [name.split(":")[0] for name in pictures] == 5 * ["card"] + 2 * ["fine"]
    assert pictures["card: before"].getpixel((0, 0)) == (200, 200, 200)
    assert pictures["card: after"].getpixel((0, 0)) == (100, 100, 100)
    card = json.loads(failed)["shots"][1]
    assert lookmeter.pixels(card["image"]).mean() == 50
    assert {i: share for i, share in enumerate(card["histogram"]) if share} == {0: 50, 100 // 4: 50}


def test_markdown_fits_a_comment_however_much_fails(lookmeter):
    shots = {f"{'<' * 90}{i}": {"image": "a.png"} for i in range(400)}
    greys(lookmeter, "a.png", 100)
    suite(lookmeter, shots, expect=[{"name": "&" * 400, "that": "true"}] * 400)
    lookmeter.run("check", "suite.json", "--markdown", "summary.md", status=1)
    text = read(lookmeter, "summary.md")
    assert len(text.encode()) < 65536 and "failures are left out" in text


NAMES = ["<script>alert(1)</script>", "=1+1", "../x", "../../x", ".._x", "/x", "a|b`c*d*[e](f)", '"><img src=x>',
         "]]>&amp;", "</pre></code>", "\x1b[31mred", "two\nlines", "\uffff", "é" * 300]


@pytest.mark.native
def test_names_stay_text_and_files_stay_in_their_folders(lookmeter):
    shots = {name: {"scene": "../" + card_scene(lookmeter), "probes": {name: {"type": "ring"}}} for name in NAMES}
    expect = [{"name": name, "that": "false"} for name in NAMES]
    path = suite(lookmeter, shots, "deep/<b>.json", expect=expect)
    shown = [name.replace("\x1b", "\\x1b").replace("\n", "\\x0a") for name in NAMES]
    done = lookmeter.run("check", path, "-o", "deep/out", *ALL[2:], status=1)
    assert "\x1b" not in done.stdout + done.stderr and all(name in done.stdout for name in shown)

    written = {str(file.relative_to(lookmeter.folder)) for file in lookmeter.folder.rglob("*") if file.is_file()}
    assert {name for name in written if not name.startswith("deep/out/")} == {
        "scene.json", path, "junit.xml", "summary.md"}
    assert len(list((lookmeter.folder / "deep/out/pictures").rglob("*.png"))) == len(NAMES)

    cases = [case.get("name") for case in ElementTree.parse(lookmeter.folder / "junit.xml").iter("testcase")]
    assert cases[:len(NAMES)] == [name.replace("\uffff", "\\uffff") for name in shown]

    page = Page(read(lookmeter, "deep/out/index.html"))
    tags = [tag for tag, _ in page.tags]
    assert tags.count("script") == 1 and tags.count("img") == 2 * len(NAMES) and "b" not in tags
    assert NAMES[0] in page.words

    markdown = read(lookmeter, "summary.md")
    assert {tag for tag, _ in Page(markdown).tags} == {"code", "pre"}
    assert markdown.count("<pre>") == markdown.count("</pre>")
    rows = [line for line in markdown.splitlines() if line.startswith("| ❌")]
    assert len(rows) == len(NAMES) and all(len(re.findall(r"(?<!\\)\|", row)) == 7 for row in rows)

    table = list(csv.reader(io.StringIO(lookmeter.run("check", path, "--csv", status=1).stdout)))
    assert len(table) == 1 + len(NAMES) and not any(cell.startswith("=") for row in table for cell in row)


def test_golden_pictures_stay_in_their_folder_and_are_never_shared(lookmeter):
    greys(lookmeter, "a.png", 100)
    suite(lookmeter, {"../x": {"image": "a.png"}}, pictures=True)
    lookmeter.run("check", "suite.json", "--update")
    assert [file.name for file in (lookmeter.folder / "suite.golden").iterdir()] == ["_._x.png"]
    suite(lookmeter, {"a_b": {"image": "a.png"}, "a/b": {"image": greys(lookmeter, "b.png", 50)}})
    lookmeter.run("check", "suite.json", "--update")
    assert {file.name: lookmeter.pixels(file).mean() for file in (lookmeter.folder / "suite.golden").iterdir()} == {
        "a_b.png": 50, "a_b-2.png": 100}
    lookmeter.run("check", "suite.json")


def test_every_junit_case_has_a_key_of_its_own_and_a_time(lookmeter):
    names = ["same", "same (2)", "same", "same"]
    suite(lookmeter, {"a": {"image": greys(lookmeter, "a.png", 100)}}, golden=False,
          expect=[{"name": name, "that": "true"} for name in names])
    lookmeter.run("check", "suite.json", "--junit", "junit.xml")
    cases = list(ElementTree.parse(lookmeter.folder / "junit.xml").iter("testcase"))
    assert [case.get("name") for case in cases] == ["same", "same (2)", "same (3)", "same (4)"]
    assert all(float(case.get("time")) >= 0 for case in cases)


def test_one_failure_among_200_shots_makes_a_small_page_that_leads_with_it(lookmeter, root):
    for i in range(200):
        (lookmeter.folder / f"{i:03}.png").symlink_to(root / "tests/data/reports/score-120.png")
    suite(lookmeter, {"s": {"image": "*.png"}})
    lookmeter.run("check", "suite.json", "--update")
    (lookmeter.folder / "150.png").unlink()
    (lookmeter.folder / "150.png").symlink_to(root / "tests/data/reports/score-999.png")
    lookmeter.run("check", "suite.json", "-o", "out", status=1)
    text = read(lookmeter, "out/index.html")
    assert len(text.encode()) < 5e6
    assert [attributes["alt"] for tag, attributes in Page(text).tags if tag == "img"][:4] == [
        "s/150: before", "s/150: after", "s/150: what changed", "s/150: the largest change, enlarged"]
