"""--set, --vary and `values` with the names of a frame's values. A matte surface gives albedo / pi x irradiance."""
import numpy as np
import pytest
from recordings import Recording, png
from srgb import encode
from test_recording_overrides import both, colour, recording, strips

ALBEDO = np.array([0.8, 0.4, 0.2])


def card(x, **keys):
    return {"type": "mesh", "geometry": {"type": "plane", "width": 4, "height": 4}, "position": [x, 0, 0],
            "material": {"type": "lambert", "color": list(ALBEDO)}, **keys}


def lit(irradiance=2, albedo=ALBEDO):
    return encode(np.array(albedo) / np.pi * irradiance)


def cards(lookmeter, *more, **keys):
    """Three cards, at x = -6, 0 and 6, in a view 18 wide. The last has no name."""
    return lookmeter.scene(**{
        "size": [18, 6], "background": "#000000", "renderer": {"toneMapping": "linear", "samples": 1},
        "cameras": {"front": {"type": "orthographic", "position": [0, 0, 5], "top": 3, "bottom": -3}},
        "objects": [card(-6, name="Wall.001 north"), card(0, name="crate"),
                    {"type": "group", "name": "car", "children": [card(6)]},
                    {"type": "directionalLight", "name": "sun", "intensity": 2, "position": [0, 0, 3]}, *more],
        **keys}).name


def shown(lookmeter, scene, *settings):
    return lookmeter.picture(scene, *(word for each in settings for word in ("--set", each)))[3, 3::6]


def listed(lookmeter, *arguments):
    return {entry["name"]: entry for entry in lookmeter.report("values", *arguments)["values"]}


@pytest.fixture
def page(lookmeter):
    return lookmeter.write("page.frame", recording()).name


@pytest.mark.parametrize("settings, expected", [
    (["sun.intensity=1"], [lit(1)] * 3),
    (["exposure=0.25"], [lit(0.5)] * 3),
    (["sun.position.x=4"], [lit(2 * 0.6)] * 3),
    (["sun.position.x=4", "sun.position.z=4"], [lit(2 * 0.5 ** 0.5)] * 3),
    (["sun.intensity=1", "sun.intensity==time + 3"], [lit(3)] * 3),
    (["Wall.001 north.material.color=#00ff00"], [lit(albedo=[0, 1, 0]), lit(), lit()]),
    (["crate.color.b=0.6"], [lit(), lit(albedo=[0.8, 0.4, 0.6]), lit()]),
    (["crate.rotation.y=60"], [lit(), lit(1), lit()]),
    (["crate.position.y=9", "car.visible=false"], [lit(), lit(0), lit(0)]),
])
def test_set_changes_a_scenes_values(lookmeter, settings, expected):
    assert shown(lookmeter, cards(lookmeter), *settings) == pytest.approx(np.array(expected), abs=1)


def test_what_was_culled_comes_into_view_only_if_it_moves(lookmeter):
    scene = cards(lookmeter, card(50, name="far", material={"type": "basic", "color": "#0000ff"}))
    assert shown(lookmeter, scene, "far.position=0,0,1")[1].tolist() == [0, 0, 255]
    draws = [lookmeter.report("render", scene, "--no-images", *more)["shots"][0]["counts"]["draws"]
             for more in ([], ["--set", "sun.intensity=1"])]
    assert draws == [3, 3]


def test_shared_names_and_labels(lookmeter):
    scene = cards(lookmeter, {"type": "ambientLight", "name": "sun", "intensity": 1})
    assert shown(lookmeter, scene, "sun.intensity=0.5") == pytest.approx(np.array([lit(1)] * 3), abs=1)
    names = listed(lookmeter, scene)
    assert names["sun.intensity"] == {"name": "sun.intensity", "value": 2, "fixed": False, "objects": 2,
                                      "differs": True}
    label = next(name for name in names if name.endswith(" of car.material.color"))
    assert shown(lookmeter, scene, f"{label}=#000000").any(axis=1).tolist() == [True, True, False]


def test_a_parameter_wins_a_clash(lookmeter):
    scene = cards(lookmeter, {"type": "ambientLight", "intensity": "=exposure"}, params={"exposure": 0})
    assert shown(lookmeter, scene, "exposure=0.5")[0] == pytest.approx(lit(2.5), abs=1)


def test_a_turn_past_a_quarter_keeps_its_spelling(lookmeter):
    scene = cards(lookmeter, card(0, name="door", rotation=[0, 120, 0]))
    assert listed(lookmeter, scene, "door.rotation")["door.rotation"]["value"] == [0, 120, 0]


def test_a_value_need_only_be_in_one_shot(lookmeter):
    scene = cards(lookmeter, {"type": "ambientLight", "name": "moon", "visible": "=time > 0.5"})
    assert "not lit in this shot" in lookmeter.run("render", scene, "--set", "moon.intensity=1", status=2).stderr
    lookmeter.run("render", scene, "--set", "moon.intensity=0.5", "--time", "0,1", "-o", "{time}.png")
    assert np.array([lookmeter.pixels(f"{time}.png")[3, 3] for time in (0, 1)]) == pytest.approx(
        np.array([lit(2), lit(2.5)]), abs=1)


@pytest.mark.parametrize("setting, words", [
    ("sun.intensty=1", 'did you mean "sun.intensity"'),
    ("create.color=red", 'did you mean "crate.color"'),
    ("exposur=1", 'did you mean "exposure"'),
    ("crate.position.w=1", "unknown parameter or value"),
    ("crate.geometry=1", "unknown parameter or value"),
    ("sun.intensity=bright", "expected a number"),
    ("crate.material.side=both", "front, back, double"),
    ("camera.near=1e6", "cannot see from"),
    ("fog=linear", "not to a new kind"),
    ("empty.position.x=1", "nothing that is drawn"),
])
def test_mistakes(lookmeter, setting, words):
    scene = cards(lookmeter, {"type": "group", "name": "empty"})
    assert words in lookmeter.run("render", scene, "--no-images", "--set", setting, status=2).stderr


@pytest.mark.parametrize("setting, expected", [
    ("lamp.intensity=0.25", both(lamp=0.25)),
    ("exposure=0.5", both(exposure=0.5)),
    ("wall.material.color=0.2,0.4,0.8", strips(wall=colour([0.2, 0.4, 0.8]))),
    ("bloom.strength=0.6", strips(right=colour(0, bloom=0.6, haze=0.2))),
    ("bloom.factors.y=0.8", strips(right=colour(0, bloom=0.2, haze=0.4))),
])
def test_set_changes_a_recordings_values(lookmeter, page, setting, expected):
    assert lookmeter.picture(page, "--set", setting)[5, 5::10] == pytest.approx(expected, abs=1)


def test_a_setting_is_stronger_than_an_override(lookmeter, page):
    lookmeter.scene(extends=page, overrides={"lamp": {"intensity": 0}, "sky": {"intensity": 0.5}})
    assert lookmeter.picture("scene.json", "--set", "lamp.intensity=0.25")[5, 5::10] == pytest.approx(
        both(lamp=0.25, sky=0.5), abs=1)


def test_values_says_what_a_recording_cannot_change(lookmeter, page):
    names = listed(lookmeter, page, "*")
    assert (names["lamp.intensity"]["value"], names["bloom.strength"]["value"]) == (0.5, 0.2)
    assert not any(names[name]["fixed"] for name in ("lamp.intensity", "wall.material.color", "renderer.exposure"))
    for name, value in [("wall.material.opacity", 0.5), ("renderer.toneMapping", "agx"), ("camera.far", 5)]:
        assert names[name]["fixed"]
        assert "Or choose from: " in lookmeter.run("render", page, "--set", f"{name}={value}", status=2).stderr
    assert "no value's name fits" in lookmeter.run("values", page, "moon", status=2).stderr


def test_the_list_is_short_unless_asked(lookmeter):
    scene = cards(lookmeter, *(card(i, name=f"box{i}") for i in range(100)))
    lines = lookmeter.run("values", scene).stdout.splitlines()
    assert len(lines) < 70 and any(line.split() == ["sun.intensity", "2"] for line in lines) and "more" in lines[-1]
    assert len(listed(lookmeter, scene, "box*.material.opacity")) == 100


def test_explain_shares_a_change_among_values(lookmeter, page):
    """The lamp and the bloom light different strips, each a third of the picture."""
    report = lookmeter.report("explain", page, "--against", "lamp.intensity=0.25", "--against", "bloom.strength=0.8")
    luma = np.array([0.2126, 0.7152, 0.0722])
    assert [(each["name"], each["group"], each["from"], each["to"], each["effect"]) for each in report["factors"]] == [
        ("lamp.intensity", "values", 0.25, 0.5, pytest.approx((colour() - colour(lamp=0.25)) @ luma * 2 / 3, abs=0.7)),
        ("bloom.strength", "values", 0.8, 0.2, pytest.approx(-0.6 * 255 * luma[2] / 3, abs=0.1))]


def picture_of(lookmeter, rows):
    return lookmeter.write("goal.png", png(np.broadcast_to(np.repeat(rows, 10, axis=0), (10, 30, 3)))).name


def solve(lookmeter, *arguments, **options):
    return lookmeter.report("solve", *arguments, "-j", "1", **options)


def test_solve_finds_the_values_behind_a_picture(lookmeter, page):
    """The strength is beyond four times the recorded one, so its range must widen."""
    rows = both(lamp=0.35)
    rows[2] = colour(0, bloom=0.93, haze=0.2)
    report = solve(lookmeter, page, "--vary", "lamp.intensity", "--vary", "bloom.strength", "--match",
                   picture_of(lookmeter, rows))
    assert report["best"]["values"] == pytest.approx({"lamp.intensity": 0.35, "bloom.strength": 0.93}, abs=1 / 255)
    assert [(each["low"], each["high"]) for each in report["vary"]] == [(0, 2), (0, 3.2)]


def test_a_misspelt_value_is_refused_with_the_nearest(lookmeter):
    scene = lookmeter.scene(cameras={"eye": {}})
    message = lookmeter.run("render", scene, "--set", "camera.positon.x=3", status=2).stderr
    assert 'did you mean "camera.position' in message


def test_solve_varies_a_colour_by_its_channels(lookmeter, page):
    goal = picture_of(lookmeter, strips(wall=colour([0.3, 0.7, 0.55])))
    assert solve(lookmeter, page, "--vary", "wall.color", "--match", goal)["best"]["values"] == pytest.approx(
        {"wall.color.r": 0.3, "wall.color.g": 0.7, "wall.color.b": 0.55}, abs=1 / 255 / 0.75)


def test_the_wrong_value_is_no_solution_unless_the_region_hides_it(lookmeter, page):
    arguments = page, "--vary", "bloom.strength", "--match", picture_of(lookmeter, both(lamp=0.1))
    assert solve(lookmeter, *arguments, status=1)["shots"][0]["match"]["changedCoverage"] == pytest.approx(200 / 3)
    assert solve(lookmeter, *arguments, "--region", "20,0,10,10")["best"]["values"] == {"bloom.strength": 0.2}
    assert solve(lookmeter, *arguments, "--tolerance", "40")["solved"]


def test_solve_aims_at_a_golden(lookmeter):
    scene = cards(lookmeter)
    lookmeter.write("suite.json", {"lookmeter": 1, "shots": {
        name: {"scene": scene, "set": {"sun.intensity": power}} for name, power in [("dusk", 0.7), ("noon", 3)]}})
    arguments = scene, "--vary", "sun.intensity", "--match", "suite.json"
    assert "no goldens" in lookmeter.run("solve", *arguments, status=2).stderr
    lookmeter.run("check", "suite.json", "--update")
    assert "dusk, noon" in lookmeter.run("solve", *arguments, status=2).stderr
    assert solve(lookmeter, *arguments, "--golden", "dusk")["best"]["values"] == {"sun.intensity": 0.7}


def test_a_large_recording_is_tried_at_its_own_size(lookmeter):
    large = Recording(640, 360)
    large.clear()
    large.rect(None, [0.5] * 3, object=large.object("wall"), material=large.material("", color=([0.5] * 3, "diffuse")))
    large.moment([128] * 3)
    report = solve(lookmeter, lookmeter.write("large.frame", bytes(large)), "--vary", "wall.color.g", "--target",
                   f"meanLuma={0.2848 * 128 + 0.7152 * 51}")
    assert report["best"]["values"]["wall.color.g"] == pytest.approx(0.2, abs=1 / 255)


@pytest.mark.parametrize("arguments, words", [
    ("--vary wall.visible --maximize meanLuma", "not a number"),
    ("--vary exposure --vary renderer.exposure --maximize meanLuma", "twice"),
    ("--vary exposure --set renderer.exposure=2 --maximize meanLuma", "twice"),
    ("--vary wall.opacity --maximize meanLuma", "no uniform"),
    ("--vary wall.color --vary crate.color --vary lamp.color --maximize meanLuma", "limit of 8"),
    ("--vary exposure --match small.png", "is 3×2, but the shot is 30×10"),
    ("--vary exposure --match page.frame", "neither a picture nor a suite"),
    ("--vary exposure --match small.png --golden a", "not a suite"),
    ("--vary exposure --maximize meanLuma --golden a", "only for --match"),
])
def test_mistakes_in_a_search(lookmeter, page, arguments, words):
    lookmeter.write("small.png", png(np.zeros((2, 3, 3))))
    assert words in lookmeter.run("solve", page, *arguments.split(), status=2).stderr
