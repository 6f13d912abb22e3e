"""The causes of a failed check, and of the change between two files. docs/causes.md has the rules."""
import json
import os
import random
import xml.etree.ElementTree as xml

import pytest
from changed_scenes import changed, random_scene
from PIL import Image
from recordings import Recording

WIDTH, HEIGHT = 100, 20


def tile(name, left, color, width=10, **keys):
    """Covers `width` columns from `left`, exactly."""
    return {"type": "mesh", "geometry": {"type": "plane", "width": width, "height": HEIGHT},
            "position": [left + width / 2, 0, 0], "material": {"type": "basic", "color": color},
            **({"name": name} if name else {}), **keys}


def flat(*objects, **keys):
    camera = {"type": "orthographic", "left": 0, "right": WIDTH, "top": HEIGHT / 2, "bottom": -HEIGHT / 2}
    return {"lookmeter": 1, "size": [WIDTH, HEIGHT], "renderer": {"toneMapping": "none", "samples": 1},
            "cameras": {"main": camera}, "objects": list(objects), **keys}


def renew(lookmeter, scene):
    lookmeter.write("suite.json", {"lookmeter": 1, "shots": {"shot": {"scene": "scene.json"}}})
    lookmeter.write("scene.json", scene)
    return lookmeter.run("check", "suite.json", "--update").stdout


def fail(lookmeter, before, after, *arguments):
    renew(lookmeter, before)
    lookmeter.write("scene.json", after)
    return lookmeter.report("check", "suite.json", *arguments, status=1)["shots"][0]


def brief(shot):
    return [(cause["object"], cause["property"], cause["share"]) for cause in shot["causes"]]


def test_a_share_is_the_part_of_the_change_that_undoing_takes_back(lookmeter):
    """In levels: 10 columns by 60, 20 columns by 90, and nothing for the tile that is hidden."""
    behind = {"position": [5, 0, -1]}
    shot = fail(lookmeter, flat(tile("a", 0, "#640000"), tile("b", 30, "#006400", 20), tile("c", 0, "red", **behind)),
                flat(tile("a", 0, "#a00000"), tile("b", 30, "#000a00", 20), tile("c", 0, "blue", **behind)))
    assert brief(shot) == [("b", "material.color", 0.75), ("a", "material.color", 0.25)]
    assert [(cause["from"], cause["to"], cause["rect"]) for cause in shot["causes"]] == [
        ("#006400", "#000a00", [30, 0, 20, HEIGHT]), ("#640000", "#a00000", [0, 0, 10, HEIGHT])]
    assert shot["unexplained"] == 0


def test_what_is_gone_is_placed_unless_it_was_hidden(lookmeter):
    wall = tile("wall", 60, "#202020")
    shot = fail(lookmeter, flat(tile("a", 0, "#640000"), tile("crate", 30, "#00c800"), wall,
                                tile("spare", 0, "red", position=[5, 0, -1])), flat(tile("a", 0, "#c80000"), wall))
    assert brief(shot) == [("crate", "present", None), ("a", "material.color", 0.3333)]
    assert (shot["causes"][0]["shareThere"], shot["causes"][0]["rect"]) == (0.6667, [30, 0, 10, HEIGHT])


def test_objects_with_no_names_are_matched_in_any_order(lookmeter):
    tiles = [tile(None, 10 * i, "#808080") for i in range(8)]
    later = [tile(None, 90, "#000010", 5), *reversed(tiles[:5] + [tile(None, 50, "#ffffff")] + tiles[6:])]
    assert [each[:2] for each in brief(fail(lookmeter, flat(*tiles), flat(*later)))] == [
        ("mesh 4", "material.color"), ("mesh 1", "present")]


def test_one_edit_is_one_cause(lookmeter):
    def scene(x, paint):
        parts = [tile(None, 4 * i, "white", 2) | {"material": "paint"} for i in range(12)]
        return flat({"type": "group", "name": "fence", "position": [x, 0, 0], "children": parts},
                    materials={"paint": {"type": "basic", "color": paint}})

    assert brief(fail(lookmeter, scene(0, "red"), scene(50, "red"))) == [("fence", "position", 1)]
    cause, = fail(lookmeter, scene(0, "red"), scene(0, "blue"))["causes"]
    assert (cause["property"], cause["share"], len(cause["objects"])) == ("material.color", 1, 12)
    moved = scene(0, "red")
    moved["cameras"]["main"] |= {"position": [-30, 0, 5], "target": [-30, 0, 0]}
    cause, = fail(lookmeter, scene(0, "red"), moved)["causes"]
    assert (cause["summary"], cause["share"]) == ("the camera moved, (0, 0, 5) → (-30, 0, 5)", 1)
    assert fail(lookmeter, scene(0, "red"), flat())["causes"][0]["summary"] == "fence is gone"


def test_a_new_group_round_old_objects_is_no_cause(lookmeter):
    wrapped = {"type": "group", "position": [20, 0, 0], "children": [tile("a", -20, "red"), tile("b", 10, "blue")]}
    shot = fail(lookmeter, flat(tile("a", 0, "red"), tile("b", 30, "lime")), flat(wrapped))
    assert brief(shot) == [("b", "material.color", 1)]


def test_what_moved_out_of_view_is_brought_back(lookmeter):
    assert brief(fail(lookmeter, flat(tile("a", 0, "red")), flat(tile("a", 500, "red")))) == [("a", "position", 1)]


def test_what_no_difference_explains_is_said(lookmeter):
    renew(lookmeter, flat(tile("a", 0, "#640000")))
    golden = lookmeter.folder / "suite.golden/shot.png"
    picture = Image.open(golden).convert("RGB")
    picture.paste((0, 100, 0), (50, 0, 80, HEIGHT))
    picture.save(golden)
    assert "No difference between the two frames explains" in lookmeter.run("check", "suite.json", status=1).stdout
    lookmeter.write("scene.json", flat(tile("a", 0, "#c80000")))
    assert "25% of the change\n  75% of the change is not explained" in lookmeter.run(
        "check", "suite.json", status=1).stdout


def test_the_true_cause_of_a_random_change_comes_first(lookmeter):
    """CAUSE_SCENES=600 gives the figures in docs/causes.md."""
    count = int(os.environ.get("CAUSE_SCENES", 45))
    dice = [random.Random(seed) for seed in range(count)]
    scenes = [random_scene(each) for each in dice]
    lookmeter.write("suite.json", {"lookmeter": 1, "shots": {f"s{i}": {"scene": f"{i}.json"} for i in range(count)}})
    for i, scene in enumerate(scenes):
        lookmeter.write(f"{i}.json", scene)
    lookmeter.run("check", "suite.json", "--update")
    made = []
    for i, scene in enumerate(scenes):
        later, changes = changed(dice[i], scene, [1, 1, 1, 2, 3][i % 5])
        lookmeter.write(f"{i}.json", later)
        made.append(changes)
    shots = lookmeter.report("check", "suite.json", status=1)["shots"]
    single, several = [], []
    for shot, changes in zip(shots, made):
        if "causes" in shot:
            # Opacity does nothing until `transparent` is set too, so undoing either takes it all back.
            first = [(cause["object"], cause["property"].replace("transparent", "opacity")) for cause in shot["causes"]]
            (single if len(changes) == 1 else several).append((bool(first) and first[0] in changes, first, changes))
    for name, trials in ("single", single), ("several", several):
        print(name, sum(trial[0] for trial in trials), "of", len(trials), [each for each in trials if not each[0]])
    assert len(single) > count / 2
    assert sum(trial[0] for trial in single) >= 0.95 * len(single)
    assert sum(trial[0] for trial in several) >= 0.9 * len(several)


def test_200_differences_among_2000_objects_take_30_frames(lookmeter):
    """Each tile is a pixel. 150 change, by up to 151 levels, and 50 more that are hidden behind them."""
    def scene(later):
        def dot(i, z, level):
            return {"type": "mesh", "name": f"dot{i}.{z}", "geometry": {"type": "plane"},
                    "position": [i % WIDTH + 0.5, i // WIDTH - HEIGHT / 2 + 0.5, -z],
                    "material": {"type": "basic", "color": f"#{level:02x}0000"}}
        return flat(*[dot(i, 0, 50 + (i // 10 + 2) * (later and i % 10 == 0 and i < 1500)) for i in range(1950)],
                    *[dot(i + 1, 1, 100 + i * later + later) for i in range(50)])

    shot = fail(lookmeter, scene(False), scene(True))
    assert shot["causeFrames"] <= 30
    assert [cause["object"] for cause in shot["causes"]] == [f"dot{i}.0" for i in range(1490, -1, -10)]
    total = sum(range(2, 152))
    assert [cause["share"] for cause in shot["causes"]] == [round(step / total, 4) for step in range(151, 1, -1)]


def test_one_light_among_many_that_change_nothing_is_found_by_halving(lookmeter):
    def scene(later):
        lights = [{"type": "pointLight", "name": f"far{i}", "distance": 1, "position": [0, 0, 50 + i],
                   "intensity": 1 + later} for i in range(40)]
        lights[23] = {"type": "ambientLight", "name": "room", "intensity": 1 + later}
        return flat(tile("a", 0, "white") | {"material": {"type": "lambert"}}, *lights)

    shot = fail(lookmeter, scene(False), scene(True))
    assert brief(shot) == [("room", "intensity", 1)] and shot["causeFrames"] <= 30


def test_every_report_has_the_causes_as_text(lookmeter):
    name = "<b>&\x1b[31m"
    shot = fail(lookmeter, flat(tile(name, 0, "red")), flat(tile(name, 0, "blue")), "-o", "out", "--junit", "j.xml",
                "--markdown", "m.md")
    end = ".material.color #ff0000 → #0000ff: 100% of the change"
    terminal = lookmeter.run("check", "suite.json", status=1).stdout
    assert end in terminal and "\x1b" not in terminal
    assert end in "".join(xml.parse(lookmeter.folder / "j.xml").getroot().itertext())
    for file in "m.md", "out/index.html":
        text = (lookmeter.folder / file).read_text()
        assert end in text and "<b>" not in text
    assert shot["causes"][0]["outline"] == "M0 0h10M0 20h10M0 0v20M10 0v20"


def test_shards_name_the_same_causes(lookmeter):
    whole = fail(lookmeter, flat(tile("a", 0, "red")), flat(tile("a", 0, "blue")))
    for shard in 1, 2:
        lookmeter.run("check", "suite.json", "--shard", f"{shard}/2", "-o", f"{shard}.json")
    assert lookmeter.report("merge", "1.json", "2.json", status=1)["shots"][0]["causes"] == whole["causes"]


def test_a_digest_has_a_line_for_each_object_and_is_renewed_only_when_it_changes(lookmeter):
    digest = lookmeter.folder / "suite.golden/shot.digest.json"
    renew(lookmeter, flat(tile("a", 0, "red"), tile("b", 500, "blue")))
    before = digest.read_text()
    assert json.loads(before)["objects"][1]["position"] == [505, 0, 0]
    assert "Nothing moved" in renew(lookmeter, flat(tile("a", 0, "red"), tile("b", 500, "blue")))
    assert "a new digest" in renew(lookmeter, flat(tile("a", 0, "red"), tile("b", 600, "blue")))
    assert sum(a != b for a, b in zip(before.splitlines(), digest.read_text().splitlines())) == 1
    lookmeter.write("suite.json", {"lookmeter": 1, "shots": {"other": {"scene": "scene.json"}}})
    lookmeter.run("check", "suite.json", "--update")
    assert not digest.exists()


@pytest.mark.parametrize("damage, said", [
    (None, "The golden has no digest"),
    (lambda text: text[:200], "shot.digest.json:"),
    (lambda text: text.replace('"lookmeterDigest": 1', '"lookmeterDigest": 2'), "reads version 1 of a digest"),
    (lambda text: text.replace('"material": "a"', '"material": "z"'), 'there is no material "z"'),
    (lambda text: text.replace('"depth": 1', '"depth": 2'), "$.objects[0].depth"),
    (lambda text: "\ufeff" + text.replace("\n", "\r\n"), "a.material.color"),
])
def test_a_digest_is_read_only_on_a_failure_and_its_faults_are_said(lookmeter, damage, said):
    renew(lookmeter, flat(tile("a", 0, "red")))
    digest = lookmeter.folder / "suite.golden/shot.digest.json"
    digest.write_bytes(damage(digest.read_text()).encode()) if damage else digest.unlink()
    assert "causes" not in lookmeter.report("check", "suite.json")["shots"][0]
    lookmeter.write("scene.json", flat(tile("a", 0, "blue")))
    assert said in lookmeter.run("check", "suite.json", status=1).stdout


def test_any_value_in_a_digest_is_safe_to_undo(lookmeter):
    dice = random.Random(1)
    scene = random_scene(dice)
    renew(lookmeter, scene)
    lookmeter.write("scene.json", scene | {"background": "white"})
    digest = json.loads((lookmeter.folder / "suite.golden/shot.digest.json").read_text())
    odd = [0, -1, 1e300, None, "", "custom", True, [], [0, 0], [1e9, 1e9], [0, 0, 0], [1e300, None, 1]]
    for _ in range(8):
        spoilt = json.loads(json.dumps(digest))
        for entry in [spoilt["frame"], *spoilt["objects"], *spoilt["materials"].values()]:
            key = dice.choice([*sorted(set(entry) - {"type", "material", "name", "depth"}), "scale", "shadow.mapSize",
                               "blending"])
            entry[key] = dice.choice(odd)
        lookmeter.write("suite.golden/shot.digest.json", spoilt)
        assert "causes" in lookmeter.report("check", "suite.json", status=1)["shots"][0]


def recording(color, version="185"):
    page = Recording(engine={"name": "three.js", "version": version})
    page.clear()
    page.draw(page.program(f"vec4({color[0]}., {color[1]}., {color[2]}., 1.)"), object=page.object("wall"))
    page.moment([255 * channel for channel in color])
    return bytes(page)


def test_a_new_release_is_one_cause_for_all_its_shaders(lookmeter):
    lookmeter.write("old.frame", recording([1, 0, 0], "170"))
    for version, summary in ("185", "three.js went from r170 to r185"), ("170", "wall.material.shader changed"):
        lookmeter.write("new.frame", recording([0, 1, 0], version))
        cause, = lookmeter.report("explain", "new.frame", "--against", "old.frame")["causes"]
        assert (cause["summary"], cause["share"], cause["shareThere"]) == (summary, None, 1)


def test_a_screenshot_that_changed_over_the_same_canvas_blames_the_page(lookmeter):
    def capture(canvas, caption):
        lookmeter.write("page.frame", recording(canvas))
        picture = Image.new("RGB", (30, 10), tuple(255 * channel for channel in canvas))
        picture.paste(caption, (0, 0, 10, 10))
        picture.save(lookmeter.folder / "page.png")

    lookmeter.write("suite.json", {"lookmeter": 1, "shots": {"page": {"image": "page.png"}}})
    capture([1, 0, 0], "white")
    lookmeter.run("check", "suite.json", "--update")
    capture([1, 0, 0], "blue")
    assert "The page changed, not the scene" in lookmeter.run("check", "suite.json", status=1).stdout
    capture([0, 1, 0], "blue")
    said = lookmeter.run("check", "suite.json", status=1).stdout
    assert "The canvas changed too" in said and "The page changed" not in said


def test_two_files_are_explained_diffed_and_compared(lookmeter):
    lookmeter.write("a.json", flat(tile("wall", 0, "#323232", WIDTH)))
    lookmeter.write("b.json", flat(tile("wall", 0, "#969696", WIDTH)))
    explained = lookmeter.report("explain", "b.json", "--against", "a.json")
    assert brief(explained) == [("wall", "material.color", 1)] and explained["causes"][0]["from"] == "#323232"
    assert lookmeter.report("diff", "a.json", "b.json", status=1)["causes"] == explained["causes"]
    assert "No pixel differs" in lookmeter.run("explain", "a.json", "--against", "a.json").stdout
    lookmeter.run("render", "a.json", "-o", "a.png")
    lookmeter.run("diff", "a.png", "a.json")
    ranked = lookmeter.report("compare", "a.json", "b.json")["shots"]
    assert [(shot["name"], shot["ratio"]) for shot in ranked] == [("a.json", 1), ("b.json", pytest.approx(3))]


@pytest.mark.parametrize("arguments, said", [
    (["explain", "a.json", "--against", "none.json"], "none.json"),
    (["explain", "a.json", "--against", "a.json", "--against", "time=1"], "a whole reference"),
    (["explain", "a.json", "--against", "a.json", "--measure", "meanR"], "--measure"),
    (["explain", "a.json", "--against", "small.json"], "its picture is 8x8, and the other's 100x20"),
    (["diff", "a.png", "a.png", "--time", "1"], "both files are pictures"),
    (["compare", "a.json", "small.json", "--against", "look"], "the first is the reference"),
])
def test_a_question_that_two_files_cannot_answer_is_refused(lookmeter, arguments, said):
    lookmeter.write("a.json", flat())
    lookmeter.write("small.json", flat(size=[8, 8]))
    assert said in lookmeter.run(*arguments, status=2).stderr
