"""Ring and region probes. The camera has one unit to a CSS pixel, so every expected value can be counted."""
import pytest

AMBER, GREEN, BLUE = (200, 100, 50), (0, 160, 0), (0, 0, 100)
WIDTH, HEIGHT = 64, 48


def patch(name, color, left, top, width, height, z=0, **material):
    return {"name": name, "type": "mesh", "geometry": {"type": "plane", "width": width, "height": height},
            "position": [left + width / 2 - WIDTH / 2, HEIGHT / 2 - top - height / 2, z],
            "material": {"type": "basic", "color": "#%02x%02x%02x" % color, **material}}


def write_scene(lookmeter, objects, probes, **keys):
    camera = {"type": "orthographic", "left": -WIDTH / 2, "right": WIDTH / 2, "top": HEIGHT / 2, "bottom": -HEIGHT / 2,
              "position": [0, 0, 10]}
    return lookmeter.scene(**{"size": [WIDTH, HEIGHT], "renderer": {"toneMapping": "none", "samples": 1},
                              "background": "#000064", "cameras": {"main": camera}, "objects": objects,
                              "probes": probes, **keys})


def measure(lookmeter, objects, probes, *arguments, **keys):
    path = write_scene(lookmeter, objects, probes, **keys)
    return lookmeter.report("render", path, "--no-images", *arguments)["shots"][0]["measures"]


def ring_color(ring):
    return ring["r"], ring["g"], ring["b"]


def mean_color(area):
    return area["meanR"], area["meanG"], area["meanB"]


PATCHES = [patch("lamp", AMBER, 4, 6, 11, 11), patch("leaf", GREEN, 40, 30, 9, 9)]


def test_a_ring_finds_its_centre_four_ways(lookmeter):
    measures = measure(lookmeter, PATCHES, {
        "brightest": {"type": "ring", "radius": 3},
        "within": {"type": "ring", "radius": 3, "region": [30, 20, 34, 28]},
        "placed": {"type": "ring", "radius": 3, "at": [30, 10]},
        "followed": {"type": "ring", "radius": 3, "object": "le*"}})
    # Amber's luma is 117.7 and green's 114.4. The middle pixel of 4 to 14 is 9.
    assert measures["brightest"]["center"] == [9, 11] and ring_color(measures["brightest"]) == AMBER
    assert measures["within"]["center"] == [44, 34] and ring_color(measures["within"]) == GREEN
    assert measures["placed"]["center"] == [30, 10] and ring_color(measures["placed"]) == BLUE
    assert measures["followed"]["center"] == pytest.approx([44, 34]) and ring_color(measures["followed"]) == GREEN


@pytest.mark.parametrize("ratio", [1, 2, 3])
def test_a_ring_round_an_object_is_in_css_pixels(lookmeter, ratio):
    # The lamp reaches 5.5 from its middle, and 7.8 at its corners.
    measures = measure(lookmeter, PATCHES, {"inside": {"type": "ring", "object": "lamp", "radius": 5},
                                            "outside": {"type": "ring", "object": "lamp", "radius": 9}},
                       "--pixel-ratio", ratio)
    assert ring_color(measures["inside"]) == AMBER and ring_color(measures["outside"]) == BLUE


def test_a_screenshot_measured_at_a_probes_centre_agrees(lookmeter):
    path = write_scene(lookmeter, [patch("lamp", AMBER, 4.3, 6.8, 10, 10)],
                       {"edge": {"type": "ring", "object": "lamp", "radius": 6}})
    edge = lookmeter.report("render", path, "--pixel-ratio", 2, "-o", "a.png")["shots"][0]["measures"]["edge"]
    again = lookmeter.report("measure", "a.png", "--pixel-ratio", 2, "--ring", 6,
                             "--at", "%r,%r" % tuple(edge["center"]))
    assert 0 < edge["r"] < 200 and ring_color(again["shots"][0]["measures"]["ring6"]) == ring_color(edge)


def test_a_probes_values_may_be_expressions(lookmeter):
    probes = {"spot": {"type": "ring", "radius": "=reach", "at": "=vec2(9 + 35 * time, 11 + 23 * time)"}}
    path = write_scene(lookmeter, PATCHES, probes, params={"reach": 20})
    shots = lookmeter.report("render", path, "--no-images", "--time", "0,1", "--set", "reach=2")["shots"]
    assert [ring_color(shot["measures"]["spot"]) for shot in shots] == [AMBER, GREEN]


def test_a_region_by_rectangle(lookmeter):
    probes = {"half": {"type": "region", "rect": [10, 6, 10, 11]}}
    half = measure(lookmeter, PATCHES, probes, "--pixel-ratio", 2)["half"]
    assert mean_color(half) == (100, 50, 75) and half["warmCoverage"] == 50
    assert measure(lookmeter, PATCHES, probes, "--warm-threshold", 151)["half"]["warmCoverage"] == 0


def test_a_region_by_object_holds_only_its_visible_pixels(lookmeter):
    objects = [{"name": "both", "type": "group", "children": [patch("back", AMBER, 0, 0, 20, 10),
                                                              patch("front", GREEN, 5, 0, 15, 10, z=1)]}]
    measures = measure(lookmeter, objects, {name: {"type": "region", "object": name} for name in ("back", "both")})
    assert mean_color(measures["back"]) == AMBER
    assert measures["both"]["warmCoverage"] == 25


def test_a_glow_that_writes_no_depth_has_pixels_and_hides_none(lookmeter):
    glow = patch("glow", (40, 0, 0), 10, 0, 20, 10, z=1, transparent=True, depthWrite=False, blending="additive")
    measures = measure(lookmeter, [patch("leaf", GREEN, 0, 0, 20, 10), glow],
                       {name: {"type": "region", "object": name} for name in ("leaf", "glow")})
    # Half of each lies on the other.
    assert mean_color(measures["leaf"]) == (20, 160, 0)
    assert mean_color(measures["glow"]) == (40, 80, 50)


def test_a_probe_with_no_pixel_is_null(lookmeter):
    objects = [patch("hidden", AMBER, 5, 5, 5, 5), patch("cover", GREEN, 0, 0, 20, 20, z=1),
               patch("aside", AMBER, 500, 0, 5, 5)]
    probes = {"covered": {"type": "region", "object": "hidden"}, "off": {"type": "region", "rect": [100, 0, 5, 5]},
              "away": {"type": "ring", "object": "aside", "radius": 3},
              "nowhere": {"type": "ring", "region": [100, 0, 5, 5], "radius": 3}}
    measures = measure(lookmeter, objects, probes)
    assert [measures[name] for name in probes] == [None] * 4


def test_an_object_behind_the_camera_has_no_ring(lookmeter):
    behind = patch("lamp", AMBER, 30, 22, 4, 4, z=20)
    measures = measure(lookmeter, [behind], {"ember": {"type": "ring", "object": "lamp", "radius": 3}},
                       cameras={"main": {"position": [0, 0, 10]}})
    assert measures["ember"] is None


def test_probes_are_in_the_table_and_the_csv(lookmeter):
    path = write_scene(lookmeter, PATCHES, {"ember": {"type": "ring", "object": "lamp", "radius": 3},
                                            "foliage": {"type": "region", "object": "leaf"}})
    lines = [line.split() for line in lookmeter.run("render", path, "--no-images").stdout.splitlines()]
    assert ["scene", "ember", "9,11", "3.00", "200.00", "100.00", "50.00", "150.00", "117.65"] in lines
    assert ["scene", "foliage", "114.43", "0.00", "160.00", "0.00", "114.43", "114.43", "114.43"] in lines
    heading, row = [line.split(",")
                    for line in lookmeter.run("render", path, "--no-images", "--csv").stdout.splitlines()]
    assert row[heading.index("ember.rMinusB")] == "150" and row[heading.index("foliage.meanG")] == "160"


@pytest.mark.parametrize("probes, said", [
    ({"ember": {"type": "ring", "object": "lmap", "radius": 3}}, 'did you mean "lamp"'),
    ({"meanLuma": {"type": "region", "object": "lamp"}}, "$.probes.meanLuma"),
    ({"ring10": {"type": "ring", "radius": 3}}, "$.probes.ring10")])
def test_a_bad_probe_is_named(lookmeter, probes, said):
    assert said in lookmeter.run("render", write_scene(lookmeter, PATCHES, probes), status=2).stderr
