"""no-headroom, cool-additive and mixed-pipelines, on scenes that have the cause and on look-alikes that do not."""
import pytest
from diagnosed import GLOW, found, glow, mesh, raw, warnings_of, write

GOLD, NIGHT, AMBER, PALE, ORANGE = "#bfad8c", "#122539", "#ffb340", "#ffc98a", "#ff8f38"
ADDED = {"blending": "additive", "transparent": True, "depthWrite": False}
SPREAD = ["=12 * random(index, 'x') - 6", "=6 * random(index, 'y') - 3", -10]
INCLUDES = "\n#include <tonemapping_fragment>\n#include <colorspace_fragment>"
PLAIN = "gl_FragColor = vec4(tint, 1.0);"
PANEL = mesh("panel", "plane", GOLD, position=[4, 0, -11], scale=7)
SIZED = "void main() { gl_PointSize = 5.0; gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0); }"
TURNED = "void main() { gl_Position = projectionMatrix * (modelViewMatrix[3] + vec4(position * 2.0 + 2.0, 0.0)); }"


def shapes(color, opacity):
    """One light, drawn in every way there is."""
    added = {**ADDED, "color": color, "opacity": opacity}
    cloud = {"name": "it", "type": "points", "geometry": {"count": 60, "position": SPREAD}}
    shaded = f"gl_FragColor = vec4(tint, {opacity:.2f});{INCLUDES}"
    return {
        "a sprite": glow("it", color, {"opacity": opacity}),
        "a small sprite in a corner": glow("it", color, {"opacity": opacity}, scale=0.7, position=[7, -4, -10]),
        "a sprite that writes depth": glow("it", color, {"opacity": opacity, "depthWrite": True}),
        "a ring": mesh("it", {"type": "ring", "innerRadius": 2.8, "outerRadius": 3}, material=added,
                       position=[0, 0, -10]),
        "a cone": mesh("it", "cone", material=added, position=[0, 0, -10], scale=3),
        "instances": mesh("it", "plane", material={**added, "color": "#ffffff", "map": GLOW},
                          instances={"count": 12, "position": SPREAD, "color": color}),
        "points": {**cloud, "material": {"type": "points", **added, "size": 1.2, "map": GLOW}},
        "points of a shader": {**cloud, "material": raw("", shaded, {"tint": color},
                                                        {**ADDED, "vertexShader": SIZED})["material"]},
        "a line": {**cloud, "type": "line", "geometry": {"count": 5, "position": SPREAD},
                   "material": {"type": "line", **added}},
        "a quad that its shader moves": raw("it", shaded, {"tint": color}, {**ADDED, "vertexShader": TURNED}),
        "custom blending": glow("it", color, {"opacity": opacity, "blending": "custom", "blendSrc": "srcAlpha",
                                              "blendDst": "one"}),
    }


@pytest.mark.parametrize("shape", shapes(AMBER, 1))
def test_amber_needs_room(lookmeter, shape):
    light = [shapes(AMBER, 1)[shape]]
    assert found(lookmeter, light, background=GOLD) == {"no-headroom": ["it"]}
    assert found(lookmeter, light, background="#201810") == {}


@pytest.mark.parametrize("shape", shapes(PALE, 0.5))
def test_pale_amber_cannot_pay_off_a_blue_sky(lookmeter, shape):
    """ACES leaves it an R - B of 63, and half of that is less than the sky's 39. Orange has 164."""
    assert found(lookmeter, [shapes(PALE, 0.5)[shape]], background=NIGHT, tone="aces") == {"cool-additive": ["it"]}
    assert found(lookmeter, [shapes(ORANGE, 0.7)[shape]], background=NIGHT, tone="aces") == {}


FIRE = mesh("fire", "plane", material={**ADDED, "color": ORANGE, "map": GLOW}, instances={
    "count": 40, "scale": 3, "position": ["=random(index, 'x')", "=random(index, 'y')", -10]})
HEALTHY = {
    "white sparks on gold": ([glow("it", "#ffffff")], {"background": GOLD}),
    "white sparks at night": ([glow("it", "#fff8f0")], {"background": NIGHT}),
    "a blue glow at night": ([glow("it", "#4080ff")], {"background": NIGHT}),
    "a core that alone clips": ([glow("it", [6, 3, 0.5])], {"background": "#303030"}),
    "a white core in a halo": ([glow("it", ORANGE), glow("core", "#ffffff", scale=1.5)], {"background": NIGHT}),
    "a fire that piles up": ([FIRE], {"background": "#282018"}),
    "a halo round a lamp": ([glow("it", AMBER), mesh("lamp", "plane", "#fff0c0", position=[0, 0, -10.5], scale=0.5)],
                            {"background": "#201810"}),
    "a faint glow on gold": ([glow("it", AMBER, {"opacity": 0.25})], {"background": GOLD}),
    "a faint haze at night": ([glow("it", PALE, {"opacity": 0.05})], {"background": NIGHT}),
    "normal blending": ([glow("it", AMBER, {"blending": "normal"})], {"background": GOLD}),
    "a glow behind a white wall": ([glow("it", AMBER), mesh("wall", "plane", "#ffffff", position=[0, 0, -8], scale=5)],
                                   {"background": GOLD}),
    "a glow behind a blue wall": ([glow("it", PALE, {"opacity": 0.3}),
                                   mesh("wall", "plane", "#6080e0", position=[0, 0, -8], scale=5)], {}),
    "a long faint tail": ([glow("it", ORANGE, {"map": {**GLOW, "size": 128, "stops": [
        [0, "#ffffffff"], [0.2, "#ffffffc0"], [0.3, "#ffffff10"], [1, "#ffffff00"]]}}, scale=9)],
        {"background": NIGHT, "tone": "aces"}),
    "a tone curve after the blend": ([glow("it", AMBER)], {"background": GOLD, "pipeline": "composer", "tone": "aces"}),
}


@pytest.mark.parametrize("case", HEALTHY)
def test_healthy_glows(lookmeter, case):
    objects, keys = HEALTHY[case]
    assert found(lookmeter, objects, **keys) == {}


def test_only_the_glow_over_the_bright_panel_is_named(lookmeter):
    lights = [glow("left", AMBER, position=[-4, 0, -10]), glow("right", AMBER, position=[4, 0, -10])]
    assert found(lookmeter, [PANEL, *lights], samples=4, size=(1280, 720)) == {"no-headroom": ["right"]}


def test_one_faulty_glow_is_found_among_hundreds(lookmeter):
    crowd = glow("crowd", AMBER, position=[0, 0, 0], scale=1, instances={
        "count": 400, "position": ["=-8 * random(index, 'x')", SPREAD[1], -10]})
    assert found(lookmeter, [PANEL, crowd, glow("odd", AMBER, position=[4, 0, -10], scale=1)]) == {
        "no-headroom": ["odd"]}


def test_a_composer_has_the_same_faults(lookmeter):
    assert found(lookmeter, [glow("it", [2, 1.2, 0.2])], background=GOLD, pipeline="composer") == {
        "no-headroom": ["it"]}
    assert found(lookmeter, [glow("it", PALE, {"opacity": 0.15})], background="#3060c0", pipeline="composer",
                 tone="aces") == {"cool-additive": ["it"]}


def about(levels):
    return pytest.approx(levels, abs=0.5)


def test_the_evidence_is_what_arithmetic_gives(lookmeter):
    """(191, 173, 140) + (255, 179, 64) clips to (255, 255, 204). 0.4 PALE + (0, 40, 120) has an R - B of -73."""
    def evidence(color, opacity, background):
        quad = mesh("it", "plane", color, {**ADDED, "opacity": opacity}, position=[0, 0, -10], scale=3)
        [warning] = warnings_of(lookmeter, write(lookmeter, [quad], background=background))
        return warning["evidence"]
    assert evidence(AMBER, 1, GOLD) == {"clippedPercent": about(100), "behind": about([191, 173, 140]),
                                        "result": about([255, 255, 204]), "untested": 0}
    assert evidence(PALE, 0.4, "#002878") == {
        "coolPercent": about(100), "addedRMinusB": about(47), "behindRMinusB": about(-120), "resultRMinusB": about(-73),
        "behind": about([0, 40, 120]), "untested": 0}


def test_looking_leaves_the_next_picture_alone(lookmeter):
    scene = write(lookmeter, [PANEL, glow("it", AMBER, position=[4, 0, -10])], samples=4)
    lookmeter.run("render", scene, "--time", "0..1:1", "-o", "{time}.png")
    assert (lookmeter.pixels("0.png") == lookmeter.pixels("1.png")).all()


LAMP = mesh("lamp", "plane", PALE, position=[3, 0, -10])


@pytest.mark.parametrize("objects", [
    [LAMP, raw("pool", PLAIN, {"tint": PALE})],
    [LAMP, raw("pool", f"{PLAIN} // #include <colorspace_fragment>", {"tint": PALE})],
    [LAMP, raw("pool", f"{PLAIN}\n#include <colorspace_fragment>", {"tint": PALE})],
    [LAMP, raw("pool", f"{PLAIN}\n#include <tonemapping_fragment>", {"tint": PALE})],
    [{**LAMP, "material": {"type": "lambert", "emissive": PALE}}, raw("pool", PLAIN, {"tint": "rgb(255, 201, 138)"})],
    [mesh("lamp", "plane", "#ffffff", instances=[{"position": [3, 0, -10], "color": PALE}]),
     raw("pool", PLAIN, {"tint": PALE})],
], ids=["raw", "commented out", "not tone mapped", "not encoded", "emissive", "instance"])
def test_one_colour_down_two_paths(lookmeter, objects):
    assert found(lookmeter, objects, tone="aces") == {"mixed-pipelines": ["lamp", "pool"]}


@pytest.mark.parametrize("objects, keys", [
    ([LAMP, raw("pool", PLAIN + INCLUDES, {"tint": PALE})], {}),
    ([LAMP, raw("pool", PLAIN, {"tint": ORANGE})], {}),
    ([LAMP, raw("pool", PLAIN, {"tint": PALE})], {"pipeline": "composer"}),
    ([LAMP, raw("pool", PLAIN, {"tint": ORANGE, "unread": PALE})], {}),
    ([LAMP, raw("pool", "gl_FragColor = vec4(pow(tint, vec3(1.0 / 2.2)), 1.0);", {"tint": PALE})], {"tone": "none"}),
    ([{**LAMP, "visible": False}, raw("pool", PLAIN, {"tint": PALE})], {}),
    ([mesh("lamp", "plane", "#ffffff", position=[3, 0, -10]), raw("pool", PLAIN, {"tint": "#ffffff"})], {}),
    ([mesh("lamp", "plane", "#00ff00", position=[3, 0, -10]), raw("pool", PLAIN, {"tint": [0, 1, 0]})], {}),
], ids=["includes", "two colours", "composer", "unread", "by hand", "hidden", "white", "an axis"])
def test_colours_that_do_not_part(lookmeter, objects, keys):
    assert found(lookmeter, objects, **{"tone": "aces", **keys}) == {}


def test_both_landings_are_given(lookmeter):
    """The Meadow's figures: (228.7, 206.0, 165.6) and (255.0, 148.9, 64.8)."""
    [warning] = warnings_of(lookmeter, write(lookmeter, [LAMP, raw("pool", PLAIN, {"tint": PALE})], tone="aces"))
    assert warning["evidence"] == {
        "color": list(bytes.fromhex(PALE[1:])), "builtInObject": LAMP["name"], "builtInResult": about([229, 206, 166]),
        "shaderObject": "pool", "shaderResult": about([255, 149, 65]), "uniform": "tint", "toneMaps": False,
        "encodes": False}
