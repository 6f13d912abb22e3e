"""Looks, edits, suites, goldens and shards as people save them, where they keep them, and in their own locale.

test_scene_as_typed.py has scenes and GLSL, and test_image_files.py the forms of pictures."""
import json
import re
import subprocess
import unicodedata

import pytest
from conftest import Lookmeter
from gate_support import card_scene, greys, suite
from PIL import Image

COMMANDS = {"club.json": "look resolve club.json rêve", "club.edits.json": "look resolve club.json rêve",
            "suite.json": "check suite.json", "suite.golden.json": "check suite.json", "shard.json": "merge shard.json"}
FORMS = {
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "bom": lambda text: text.encode("utf-8-sig"),
    "tabs and escapes": lambda text: json.dumps(json.loads(text), indent="\t").encode(),
    "one line": lambda text: json.dumps(json.loads(text), ensure_ascii=False, separators=(",", ":")).encode(),
    "exponents": lambda text: re.sub(r"(?<=: )(\d+)(\.\d+)?(?=\s*[,}])",
                                     lambda m: f"{m[1]}{m[2] or '.'}0E+00", text).encode(),
}


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    lookmeter = Lookmeter(tmp_path_factory.mktemp("typed"))
    lookmeter.write("club.json", {"lookmeter": 1, "authored": {"levels": {"lasers": 0.25, "haze": 0.5}},
                                  "looks": {"default": {}, "rêve": {"levels": {"haze": 0.125}}}})
    lookmeter.run("look", "set", "club.json", "rêve", "levels.lasers=0.75")
    suite(lookmeter, {"été": {"image": greys(lookmeter, "a.png", 100)}}, expect=["été.meanLuma > 99.5"],
          tolerance={"meanLuma": 0.5})
    lookmeter.run("check", "suite.json", "--update")
    lookmeter.write("shard.json", lookmeter.run("render", card_scene(lookmeter), "--shard", "1/1", "--json").stdout)
    return lookmeter


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("name", COMMANDS)
def test_another_form_gives_the_clean_result(project, name, form):
    clean = (project.folder / name).read_text()
    expected = project.report(*COMMANDS[name].split())
    saved = FORMS[form](clean)
    assert saved != clean.encode()
    try:
        project.write(name, saved)
        assert project.report(*COMMANDS[name].split()) == expected
    finally:
        project.write(name, clean)


@pytest.mark.parametrize("typed, said", [
    ('{"Levels": {"lasers": 0.5}}', 'did you mean "levels"'), ('{"levels": {"Lasers": 0.5}}', '"lasers"'),
    ('{"levels": {"lasers": 0,5}}', "club.json:1"), ('{"levels": {"lasers": "0,5"}}', "number"),
    ('{“levels”: {}}', "straight double quotes")])
def test_what_could_be_misread_is_refused(lookmeter, typed, said):
    lookmeter.write("club.json", '{"lookmeter": 1, "authored": {"levels": {"lasers": 1}}, "looks": {"a": %s}}' % typed)
    assert said in lookmeter.run("look", "resolve", "club.json", "a", status=2).stderr


def test_utf16_is_refused_by_name(lookmeter):
    lookmeter.write("suite.json", '{"lookmeter": 1}'.encode("utf-16"))
    assert "UTF-16" in lookmeter.run("check", "suite.json", status=2).stderr


@pytest.mark.parametrize("stored, typed", [("NFC", "NFD"), ("NFD", "NFC")])
def test_accents_that_are_encoded_another_way_are_named(lookmeter, stored, typed):
    stored, typed = (unicodedata.normalize(form, "été") for form in (stored, typed))
    scene = card_scene(lookmeter, phases={stored: {}})
    greys(lookmeter, f"{stored}.png", 100)
    suite(lookmeter, {stored: {"image": f"{stored}.png"}}, golden=False, expect=[f"{typed}.meanLuma > 0"])
    lookmeter.run("render", scene, "--phase", stored, "--no-images")
    for command in ["render", scene, "--phase", typed], ["measure", f"{typed}.png"], ["check", "suite.json"]:
        assert "accents are encoded another way" in lookmeter.run(*command, status=2).stderr


@pytest.mark.parametrize("form", ["NFC", "NFD"])
def test_paths_with_spaces_accents_and_brackets(lookmeter, form):
    folder = unicodedata.normalize(form, "Mes scènes [été] 100%")
    card_scene(lookmeter, f"{folder}/{folder}.json")
    lookmeter.run("render", f"{folder}/{folder}.json", "-o", f"{folder}/vue {form} 1.png")
    name = suite(lookmeter, {"card": {"scene": f"{folder}.json"}, "vues": {"image": "vue *.png"}},
                 f"{folder}/ma suite.json", pictures=True, expect=["abs(card.meanLuma - 100) < 0.001"])
    lookmeter.run("check", name, "--update")
    for shard in "1/2", "2/2":
        lookmeter.run("check", name, "--shard", shard, "-o", f"{folder}/en morceaux")
    assert len(lookmeter.report("merge", f"{folder}/en morceaux", "-o", f"{folder}/à voir")["shots"]) == 2
    assert (lookmeter.folder / folder / "à voir/index.html").exists()


def test_a_locale_with_a_decimal_comma_changes_no_byte(lookmeter):
    """Made here, since few machines have one installed."""
    numeric = 'LC_NUMERIC\ndecimal_point ","\nthousands_sep "."\ngrouping 3\nEND LC_NUMERIC\n'
    signs = "".join(f"<U{ord(sign):04X}> \\x{ord(sign):02x}\n" for sign in ",.")
    lookmeter.write("charmap", f"<code_set_name> ASCII\nCHARMAP\n{signs}END CHARMAP\n")
    subprocess.run(["localedef", "-c", "-f", "./charmap", "./comma"], cwd=lookmeter.folder, input=numeric, text=True,
                   capture_output=True)
    comma = {"LOCPATH": str(lookmeter.folder), "LC_NUMERIC": "comma", "LC_ALL": "", "LANG": "C"}
    assert subprocess.run(["/usr/bin/printf", "%.1f", "1"], env=comma, capture_output=True).stdout == b"1,0"
    glsl = "void main() { gl_FragColor = vec4(K, 0.25, 0.5, 1.0); }"
    card = {"type": "mesh", "geometry": {"type": "plane", "width": 1.5}, "scale": "=0.5 + time",
            "material": {"defines": {"K": 0.75}, "fragmentShader": glsl}}
    scene = card_scene(lookmeter, objects=[card])
    for output in ["--json"], ["--csv"], []:
        command = ["render", scene, "--time", "0.25", "--exposure", "1.5", *output]
        assert lookmeter.run(*command, env=comma).stdout == lookmeter.run(*command).stdout


@pytest.mark.parametrize("name, options", [("shot.jpg", {"quality": 95}), ("SHOT.JPEG", {"progressive": True}),
                                           ("shot.webp", {"quality": 95}), ("exact.webp", {"lossless": True}),
                                           ("misnamed.png", {"format": "jpeg"})])
def test_jpeg_and_webp_screenshots(lookmeter, name, options):
    """The picture's mean luma is 100, which a lossy format keeps to within a level."""
    Image.open(lookmeter.folder / greys(lookmeter, "a.png", 100)).save(lookmeter.folder / name, **options)
    assert lookmeter.report("measure", name)["shots"][0]["measures"]["meanLuma"] == pytest.approx(100, abs=1)
    lookmeter.run("diff", "a.png", name, "--tolerance", "meanLuma=1")
    suite(lookmeter, {"live": {"image": name}}, pictures=True, expect=["abs(live.meanLuma - 100) <= 1"])
    lookmeter.run("check", "suite.json", "--update")
    lookmeter.run("check", "suite.json", "-o", "out")
    Image.open(lookmeter.folder / greys(lookmeter, "a.png", 80)).save(lookmeter.folder / name, **options)
    lookmeter.run("check", "suite.json", status=1)
    lookmeter.run("diff", name, greys(lookmeter, "a.png", 100), "--tolerance", "meanLuma=1", status=1)
