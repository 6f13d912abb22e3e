"""`look`: resolving and editing. Expected values are the arithmetic of docs/looks.md."""
import copy
import json
import random
import resource
import subprocess
import time

import pytest
from conftest import PROGRAM
from reports import codes

FILE, EDITS = "club.looks.json", "club.looks.edits.json"
CLUB = {
    "lookmeter": 1,
    "authored": {"levels": {"lasers": 0.2, "shafts": 1.7, "strobes": 0}, "grade": {"gamma": 0.7}},
    "baseline": {"levels": {"lasers": 0.5, "strobes": 0.4}, "grade": {"gamma": 0.9}},
    "looks": {
        "default": {},
        "blues": {"title": "Slow Blues", "levels": {"lasers": 0.08, "shafts": 1.7}, "grade": {"gamma": 0.62},
                  "params": {"cue": "fan"}, "sequence": {"type": "sweep", "bars": 4, "depth": 0.6}},
        "violet": {"tint": "#9d4dff"},
        "loud": {"levels": {"lasers": 1, "strobes": 0.3}, "grade": {"gamma": 2.9}},
        "mine": {"absolute": True, "levels": {"lasers": 1.7}},
    },
}


class Club:
    def __init__(self, lookmeter):
        self.lookmeter = lookmeter
        self.data = copy.deepcopy(CLUB)
        self.write()

    def write(self):
        self.lookmeter.write(FILE, self.data)

    def __call__(self, verb, *arguments):
        return self.lookmeter.report("look", verb, FILE, *arguments)

    def files(self):
        return {path.name: path.read_bytes() for path in self.lookmeter.folder.iterdir()}

    def edited(self):
        return [look["name"] for look in self("list")["looks"] if look["edited"]]

    def start(self, *arguments):
        return subprocess.Popen([PROGRAM, "look", "set", FILE, *arguments], cwd=self.lookmeter.folder,
                                stdout=subprocess.DEVNULL)


@pytest.fixture
def club(lookmeter):
    return Club(lookmeter)


def test_a_level_is_a_ratio_and_a_grade_an_offset(club):
    blues = club("resolve", "blues")
    assert blues["levels"] == {"lasers": pytest.approx(0.4 * 0.5), "shafts": 1.7, "strobes": 0.4}
    assert blues["grade"] == {"hue": 0, "saturation": 0, "brightness": 0, "contrast": 0,
                              "gamma": pytest.approx(0.9 - 0.08)}
    assert (blues["params"], blues["edited"], blues["warnings"]) == ({"cue": "fan"}, False, [])
    assert club("resolve", "mine")["levels"] == {"lasers": 1.7, "shafts": 1.7, "strobes": 0.4}


def test_limits_and_levels_with_no_ratio_are_warned_of(club):
    loud = club("resolve", "loud")
    assert (loud["levels"]["lasers"], loud["levels"]["strobes"], loud["grade"]["gamma"]) == (2, 0.3, 3)
    assert codes(loud) == ["level-clamped", "level-unscaled", "level-clamped"]
    assert loud["warnings"][0]["evidence"].items() >= {"key": "levels.lasers", "wanted": 2.5}.items()
    assert codes(club("set", "loud", "levels.lasers=1", "levels.strobes=1")) == ["level-clamped"]


def test_the_default_is_the_baseline_even_where_it_restates_a_zero(club):
    club.data["looks"]["default"] = copy.deepcopy(CLUB["authored"])
    club.write()
    default = club("resolve", "default")
    assert default["levels"] == {"lasers": 0.5, "shafts": 1.7, "strobes": 0.4}
    assert (default["grade"]["gamma"], default["warnings"]) == (0.9, [])
    club.data["looks"]["default"]["levels"]["lasers"] = 0.1
    club.write()
    assert codes(club("resolve", "default")) == ["default-differs"]


def test_tints_are_normalised_once_in_linear_light(club):
    violet = club("resolve", "violet")
    assert round(violet["tint"]["luminance"], 2) == 0.43 and violet["tint"]["linear"][2] == pytest.approx(2.2)
    assert codes(violet) == ["tint-capped"]
    assert club("save", "violet", "again")["tint"] == violet["tint"]
    assert club("set", "violet", "tint=#ff8f38")["tint"]["luminance"] == pytest.approx(0.72)
    assert club("set", "violet", "tint=yellow")["tint"]["linear"] == pytest.approx([1, 1, 0])
    assert club("set", "violet", "tint=black")["tint"]["linear"] == [0, 0, 0]


@pytest.mark.parametrize("whole_file", [False, True])
def test_a_stale_file_applies_its_literals(club, whole_file):
    (club.data if whole_file else club.data["looks"]["violet"])["normalizeTint"] = False
    club.data["looks"]["blues"]["absolute"] = True
    club.write()
    violet, blues = club("resolve", "violet"), club("resolve", "blues")
    assert (round(violet["tint"]["luminance"], 2), violet["warnings"]) == (0.20, [])
    assert (blues["levels"]["lasers"], blues["grade"]["gamma"]) == (0.08, 0.62)


def test_an_edit_sticks_to_its_look_and_spares_the_file(club, lookmeter):
    before = club.files()
    club("set", "blues", "levels.lasers=0.3", "cue=wash", "grade.hue=-20", "sequence.depth=0.9")
    club("set", "violet", "levels.shafts=1.9")
    assert club.files()[FILE] == before[FILE] and club.edited() == ["blues", "violet"]
    marked = [line.split()[0] for line in lookmeter.run("look", "list", FILE).stdout.splitlines() if "*" in line]
    assert marked == ["blues", "violet"]

    club.data["baseline"] = {"levels": {"lasers": 1}, "grade": {"gamma": 1.2}}
    club.write()
    blues = club("resolve", "blues")
    assert (blues["levels"]["lasers"], blues["grade"]["gamma"]) == (0.3, pytest.approx(1.12))
    assert (blues["params"], blues["sequence"]) == ({"cue": "wash"}, {"type": "sweep", "bars": 4, "depth": 0.9})

    blues = club("reset", "blues", "levels")
    assert (blues["levels"]["lasers"], blues["grade"]["hue"]) == (pytest.approx(0.4), -20)
    assert club("revert", "blues")["params"] == {"cue": "fan"} and club.edited() == ["violet"]
    club("revert", "violet")
    assert list(club.files()) == [FILE]


def test_a_looks_own_value_is_no_edit(club):
    club("set", "blues", "grade.gamma=1", "cue=x")
    assert not club("set", "blues", "grade.gamma=0.82", "levels.lasers=0.2", "cue=fan", "tint=white")["edited"]
    assert list(club.files()) == [FILE]


def test_a_saved_look_does_not_move_and_has_edits_of_its_own(club):
    blues = club("set", "blues", "levels.shafts=0.1", "tint=#4d7dff")
    club("save", "blues", "kept")
    club.data["baseline"] = {"levels": {"lasers": 1, "strobes": 1}, "grade": {"contrast": 0.3}, "tint": "red"}
    club.write()
    kept = club("resolve", "kept")
    assert all(kept[key] == blues[key] for key in ("levels", "grade", "tint", "sequence", "params"))
    assert club("set", "kept", "levels.shafts=2")["edited"]
    assert club("revert", "kept") == kept


def test_a_bake_moves_the_baseline_and_is_warned_of_once_it_hides_a_change(club):
    club("set", "default", "levels.shafts=1")
    club("set", "violet", "levels.shafts=0.5")
    blues = club("set", "blues", "levels.lasers=0.3", "cue=wash")
    dropped = [each["evidence"]["edits"] for each in club("bake", "blues")["warnings"]
               if each["code"] == "edit-dropped"]
    assert {"key": "levels.shafts", "value": 1} in dropped[0] and {"key": "cue", "value": "wash"} in dropped[1]
    default = club("resolve", "default")
    assert (default["levels"], default["grade"], default["warnings"]) == (blues["levels"], blues["grade"], [])
    assert club("resolve", "blues")["levels"]["lasers"] == pytest.approx(0.4 * 0.3) and club.edited() == ["violet"]

    club.data["baseline"]["levels"]["lasers"] = 0.6
    club.write()
    default = club("resolve", "default")
    assert default["levels"]["lasers"] == 0.3 and codes(default) == ["bake-shadows-baseline"]
    assert "bake-shadows-baseline" not in codes(club("bake", "default"))


def test_edits_of_what_has_gone_are_warned_of_and_kept(club, lookmeter):
    club("set", "blues", "levels.lasers=0.3")
    club("set", "default", "levels.shafts=1")
    lookmeter.write(FILE, {"lookmeter": 1, "authored": {"levels": {"lasers": 1}}, "looks": {"default": {}}})
    report = club("set", "default", "levels.lasers=0.7")
    assert codes(report) == ["edit-orphaned"] * 2
    assert report["warnings"][0]["evidence"]["level"] == "shafts" and report["warnings"][1]["objects"] == ["blues"]
    club.write()
    assert club("resolve", "blues")["levels"]["lasers"] == 0.3
    assert club("resolve", "default")["levels"]["shafts"] == 1

    del club.data["looks"]["blues"]
    club.write()
    assert "edit-orphaned" not in codes(club("revert", "blues"))


def test_a_saved_look_that_the_file_hides_keeps_its_edits_to_itself(club):
    club("save", "blues", "new")
    club("set", "new", "levels.lasers=2")
    club.data["looks"]["new"] = {}
    club.write()
    report = club("resolve", "new")
    assert (report["levels"]["lasers"], codes(report)) == (0.5, ["edit-orphaned"])


@pytest.mark.parametrize("words, named", [
    ("resolve bleus", 'did you mean "blues"'), ("set bleus tint=red", "bleus"), ("revert bleus", "bleus"),
    ("bake bleus", "bleus"), ("save bleus x", "bleus"), ("save blues mine", "already"), ("save blues a\x1bb", "name"),
    ("set blues levels.shafts=1 levels.lazers=1", 'unknown level "lazers"'), ("set blues levels.lasers=2.01", "2.01"),
    ("set blues levels.lasers=-1", "-1"), ("set blues levels.lasers=nan", "nan"), ("set blues grade.gamma=0", "0.1"),
    ("set blues levels.lasers=0,3", "decimal mark"), ("set blues grade.hue=181", "181"),
    ("set blues grade.gama=1", "gama"), ("set blues tint=#12", "#12"), ("set blues sequence.type=swoop", "swoop"),
    ("set blues sequence.depth=2", "depth"), ("set blues sequence.bars=0", "bars"), ("set blues cu=x", '"cu"'),
    ("set blues cue==1+", "cue"), ("set blues tint", "KEY=VALUE"), ("set blues", "usage"), ("list blues", "usage"),
    ("reset blues level", "level"), ("lsit", 'did you mean "list"'),
])
def test_a_mistake_is_named_and_changes_no_file(club, lookmeter, words, named):
    club("set", "blues", "grade.hue=5")
    before = club.files()
    verb, *rest = words.split(" ")
    assert named in lookmeter.run("look", verb, FILE, *rest, status=2).stderr
    assert club.files() == before


@pytest.mark.parametrize("look, place", [
    ({"levels": {"lazers": 1}}, "levels.lazers"), ({"levels": {"lasers": 2.5}}, "levels.lasers"),
    ({"levels": {"lasers": "1"}}, "levels.lasers"), ({"levels": [1]}, "levels"), ({"level": {}}, "level"),
    ({"grade": {"contrast": -2}}, "grade.contrast"), ({"tint": "#ff000080"}, "tint"), ({"absolute": 1}, "absolute"),
    ({"sequence": {"speed": 1}}, "sequence.speed"),
])
def test_a_fault_in_the_file_has_its_place(club, lookmeter, look, place):
    club.data["looks"]["bad"] = look
    club.write()
    assert f"$.looks.bad.{place}:" in lookmeter.run("look", "list", FILE, status=2).stderr


def test_a_damaged_edits_file_is_never_written_over(club, lookmeter):
    lookmeter.write(EDITS, '{"lookmeter": 1, "edits": {"blues": ')
    before = club.files()
    assert EDITS in lookmeter.run("look", "set", FILE, "blues", "tint=red", status=2).stderr
    assert club.files() == before


def test_a_scene_stands_for_its_looks_file_and_checks_parameters(club, lookmeter):
    lookmeter.scene("rooms/club.json", looks=f"../{FILE}", params={"cue": "", "haze": 0})
    assert lookmeter.report("look", "set", "rooms/club.json", "blues", "haze==time / 2")["warnings"] == []
    assert club("resolve", "blues")["params"] == {"cue": "fan", "haze": "=time / 2"}
    before = (lookmeter.folder / EDITS).read_bytes()
    for typed, named in ("params.smoke=1", "smoke"), ("haze==tiem", "tiem"):
        assert named in lookmeter.run("look", "set", "rooms/club.json", "blues", typed, status=2).stderr
    assert (lookmeter.folder / EDITS).read_bytes() == before
    assert codes(club("set", "blues", "params.smoke=1")) == ["param-unchecked"]
    assert "names no looks file" in lookmeter.run("look", "list", lookmeter.scene(), status=2).stderr
    assert "edits file" in lookmeter.run("look", "list", EDITS, status=2).stderr


def test_twenty_edits_at_once_are_all_kept(club):
    names = [f"level{i}" for i in range(20)]
    club.data["authored"]["levels"].update(dict.fromkeys(names, 1))
    club.write()
    running = [club.start("blues", f"levels.{name}={i / 100}") for i, name in enumerate(names)]
    assert [process.wait() for process in running] == [0] * 20
    levels = club("resolve", "blues")["levels"]
    assert [levels[name] for name in names] == [i / 100 for i in range(20)]
    assert sorted(club.files()) == [EDITS, FILE]


def test_a_kill_leaves_the_old_file_or_the_new(club, lookmeter):
    started = time.monotonic()
    assert club.start("blues", "grade.hue=100").wait() == 0
    whole_run, chance, hue = time.monotonic() - started, random.Random(4), 100
    for typed in range(1, 61):
        process = club.start("blues", f"grade.hue={typed}")
        time.sleep(chance.uniform(0, 1.2 * min(whole_run, 0.05)))
        process.kill()
        finished = process.wait() == 0
        now = json.loads((lookmeter.folder / EDITS).read_text())["edits"]["blues"]["grade"]["hue"]
        assert now == typed if finished else now in (hue, typed)
        hue = now
    club("set", "blues", "grade.hue=-1")
    assert sorted(club.files()) == [EDITS, FILE]


def test_a_write_that_fails_loses_nothing(club, lookmeter):
    club("set", "blues", "grade.hue=5")
    before = club.files()
    done = lookmeter.run("look", "save", FILE, "blues", "x", status=3,
                         preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (50, 50)))
    assert EDITS in done.stderr and club.files() == before


def test_a_linked_edits_file_stays_a_link(club, lookmeter):
    target = lookmeter.write("elsewhere/edits.json", {"lookmeter": 1})
    (lookmeter.folder / EDITS).symlink_to(target)
    club("set", "blues", "grade.hue=5")
    assert "blues" in target.read_text()
    club("revert", "blues")
    assert json.loads((lookmeter.folder / EDITS).read_text()) == {"lookmeter": 1}
