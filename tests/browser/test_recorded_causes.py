"""Real recordings, changed in the app and changed here. The expected picture is that of the app, rebuilt."""
import json
import shutil
import subprocess

import numpy as np
import pytest
from canvas import PROGRAM
from capturing import pixels
from recording import PAGES, bundle, recorder

SIZE = (240, 136)


@pytest.fixture(scope="module")
def record(tmp_path_factory):
    site = bundle(tmp_path_factory.mktemp("site"), [PAGES / "apps/neon.js", PAGES / "apps/yard.js"])
    with recorder(site, tmp_path_factory.mktemp("recordings")) as run:
        yield lambda page: run(page, (2,), SIZE)


def report(folder, *arguments, status=0):
    done = subprocess.run([PROGRAM, *map(str, arguments), "--json"], cwd=folder, capture_output=True, text=True)
    assert done.returncode == status, done.stdout + done.stderr
    return json.loads(done.stdout)


def check(folder, before, after):
    """The shot of a gate whose golden is from `before`, which is gone by then."""
    (folder / "suite.json").write_text(json.dumps({"lookmeter": 1, "shots": {"page": {"scene": "page.frame"}}}))
    shutil.copy(before, folder / "page.frame")
    report(folder, "check", "suite.json", "--update")
    shutil.copy(after, folder / "page.frame")
    return report(folder, "check", "suite.json", status=1)["shots"][0]


def named(shot):
    return [(cause["object"], cause["property"]) for cause in shot["causes"]]


@pytest.mark.parametrize("page, change, culprit, values", [
    ("neon?", "light", "streetLamp.intensity", (25, 8)),
    ("neon?", "map", "wall.material.map.colorSpace", ("srgb", "linear")),
    ("neon?", "bloom", "bloom.strength", (0.5, 1.4)),
    ("yard?", "sun", "sun.intensity", (2.5, 1)),
    ("yard?", "sunset", "sun.position", ([3, 5, 4], [-5, 2, 1])),
    ("yard?", "cone", "lamp.angle", (pytest.approx(np.degrees(0.5)), pytest.approx(np.degrees(0.25)))),
    ("yard?", "lamp", "lamp.position", ([-2, 4, 2], [2, 4, 2])),
    ("yard?", "fill", "fill.present", (False, True)),
    ("yard?", "exposure", "renderer.exposure", (1, 1.6)),
    ("yard?", "fog", "scene.fog.far", (18, 9)),
    ("yard?", "sky", "scene.background", ("#8098b0", "#203048")),
    ("yard?composer&", "sky", "scene.background", ("#8098b0", "#203048")),
    ("yard?", "camera", "camera.position", ([0, 2, 6], [0.3, 2, 6])),
    ("yard?", "cart", "cart.position", ([1.5, 0, 1], [0.7, 0, 1])),
    ("yard?", "paint", "mesh 1 of cart.material.color", ("#3070c0", "#c03030")),
    ("yard?", "ball&change=unseen", "mesh 2.material.color", ("#c0b040", "#20a040")),
])
def test_undoing_the_one_cause_gives_the_old_picture_back(tmp_path, record, page, change, culprit, values):
    shot = check(tmp_path, record(page), record(f"{page}change={change}"))
    cause, = shot["causes"]
    assert (f"{cause['object']}.{cause['property']}", cause["from"], cause["to"]) == (culprit, *values)
    assert cause["share"] > 0.99 and shot["unexplained"] < 0.01


@pytest.mark.parametrize("page, change, culprit", [
    ("neon", "missing", ("crate", "present")),
    ("yard", "gone", ("mesh 7", "present")),
    ("yard", "dark", ("lamp", "present")),
    ("yard", "hidden", ("cart", "visible")),
    ("yard", "away", ("cart", "position")),
    ("yard", "bricks", ("wall", "material.map")),
])
def test_what_cannot_be_undone_is_placed(tmp_path, record, page, change, culprit):
    shot = check(tmp_path, record(f"{page}?"), record(f"{page}?change={change}"))
    assert named(shot) == [culprit]
    assert shot["causes"][0]["share"] is None and shot["causes"][0]["shareThere"] > 0.5


def test_several_causes_come_largest_first(tmp_path, record):
    shot = check(tmp_path, record("yard?"), record("yard?change=exposure&change=ball&change=gone"))
    assert named(shot)[0] == ("renderer", "exposure")
    assert sorted(named(shot)[1:]) == [("mesh 7", "material.color"), ("mesh 7", "present")]


@pytest.mark.parametrize("page, change, overrides", [
    ("neon?", "light", {"streetLamp": {"intensity": 8}}),
    ("yard?", "sun", {"sun": {"intensity": 1}}),
    ("yard?", "hidden", {"cart": {"visible": False}}),
    ("yard?", "paint", {"cart": {"material": {"color": "#c03030"}}}),
])
def test_an_override_gives_the_picture_of_the_rebuilt_app(tmp_path, record, page, change, overrides):
    shutil.copy(record(page), tmp_path / "page.frame")
    (tmp_path / "scene.json").write_text(json.dumps({"lookmeter": 1, "extends": "page.frame", "overrides": overrides}))
    report(tmp_path, "render", "scene.json", "-o", "ours.png")
    browser = pixels(f"{record(f'{page}change={change}')}.2.png")
    assert np.abs(pixels(f"{record(page)}.2.png") - browser).max() > 20
    assert np.abs(pixels(tmp_path / "ours.png") - browser).max() <= 2


def test_a_pixel_under_bloom_names_the_crate_and_then_the_bloom(tmp_path, record):
    x, y = 150, 80
    explained = report(tmp_path, "explain", record("neon?"), "--pixel", f"{x},{y}")
    steps = {draw["object"]: draw for draw in explained["draws"]}
    assert list(steps)[-3:] == ["crate", "bloom", "output"]
    assert steps["crate"]["authored"] == pytest.approx([0x3f, 0x90, 0x70], abs=0.01)
    assert steps["bloom"]["after"][0] > steps["bloom"]["before"][0] + 10, "the pink sign glows over it"
    assert explained["final"] == steps["output"]["after"] == list(pixels(f"{record('neon?')}.2.png")[y, x])


def test_an_object_probe_finds_the_crate_through_bloom(tmp_path, record):
    """The crate's pixels are those that change most when the app leaves it out."""
    shutil.copy(record("neon?"), tmp_path / "page.frame")
    (tmp_path / "scene.json").write_text(json.dumps({"lookmeter": 1, "extends": "page.frame", "probes": {
        "crate": {"type": "region", "object": "crate"}, "seen": {"type": "visibility", "object": "crate"}}}))
    measures = report(tmp_path, "render", "scene.json", "--no-images")["shots"][0]["measures"]
    with_it, without = (pixels(f"{record(page)}.2.png") for page in ("neon?", "neon?change=missing"))
    own = np.abs(with_it - without).max(axis=2) > 2
    assert measures["seen"]["coverage"] == pytest.approx(100 * own.mean(), rel=0.1)
    assert measures["crate"]["meanG"] == pytest.approx(with_it[own][:, 1].mean(), abs=2)
