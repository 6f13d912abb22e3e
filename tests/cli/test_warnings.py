"""The overlays' warnings, ignoreWarnings, floods, and the faults of the scenes in scenes/."""

import numpy as np
import pytest
from diagnosed import MARK, dome, found, glow, mesh, raw, warnings_of, write
from PIL import Image

DAY = "#b0a890"
SHADOW = {"color": "rgba(30, 18, 24, 0.36)", "blur": 16, "spread": 10}


def rect(color, box=(60, 30, 200, 120), **keys):
    return {"name": "it", "type": "rect", "rect": list(box), "color": color, **keys}


@pytest.mark.parametrize("overlay, code", [
    (rect("rgba(0, 0, 0, 0.4)", (0, 0, 320, 180)), "full-frame-dim"),
    (rect("#100818", (-50, -50, 420, 280), opacity=0.15, blur=10), "full-frame-dim"),
    (rect("rgba(0, 0, 0, 0.03)", (0, 0, 320, 180)), None),
    (rect("rgba(255, 255, 255, 0.4)", (0, 0, 320, 180)), None),
    (rect("rgba(30, 18, 24, 0.36)"), "plate-edge"),
    (rect("rgba(30, 18, 24, 0.36)", shadow=SHADOW), "plate-edge"),
    (rect("rgba(30, 18, 24, 0.36)", (60, 60, 200, 40), shadow=SHADOW), "plate-edge"),
    (rect("#000000", opacity=0.6, blur=3, radius=20), "plate-edge"),
    (rect("rgba(255, 255, 255, 0.5)"), "plate-edge"),
    (rect("rgba(0, 0, 0, 0.5)", (0, 120, 320, 60)), "plate-edge"),
    (rect("rgba(26, 15, 20, 0.72)", blur=24), None),
    (rect("rgba(26, 15, 20, 0.72)", (100, 60, 100, 40), blur=6), None),
    (rect("#203040", radius=8), None),
    (rect("#203040", radius=8, shadow=SHADOW), None),
    (rect("rgba(0, 0, 0, 0.5)", (60, 30, 200, 4)), None),
    (rect("rgba(0, 0, 0, 0.02)"), None),
])
def test_rectangles(lookmeter, overlay, code):
    assert found(lookmeter, [], background=DAY, overlays=[overlay]) == ({code: ["it"]} if code else {})


def tiles(columns, rows, color="rgba(0, 0, 0, 0.4)"):
    width, height = 320 / columns, 180 / rows
    return [rect(color, (x * width, y * height, width, height), name=f"tile{x}-{y}")
            for y in range(rows) for x in range(columns)]


@pytest.mark.parametrize("columns, rows", [(2, 1), (1, 2), (1, 3), (4, 3), (20, 10), (80, 1)])
def test_rectangles_that_together_cover_the_picture_are_one_dim(lookmeter, columns, rows):
    [warning] = warnings_of(lookmeter, write(lookmeter, [MARK], background=DAY, overlays=tiles(columns, rows)))
    assert warning["code"] == "full-frame-dim" and warning["objects"][0] == "tile0-0"
    figures = [warning["evidence"][name] for name in ("coveredPercent", "alpha", "lostPercent")]
    assert figures == pytest.approx([100, 0.4, 40], rel=0.005)


def test_what_is_and_is_not_a_piece_of_a_dim(lookmeter):
    def raised(*overlays):
        return found(lookmeter, [], background=DAY, overlays=overlays)

    left, right = tiles(2, 1)
    plate = rect("rgba(0, 0, 0, 0.5)")
    assert raised(left, right, plate) == {"full-frame-dim": ["tile0-0", "tile1-0"], "plate-edge": ["it"]}
    assert raised({**left, "rect": [0, 0, 200, 180]}, right) == {"full-frame-dim": ["tile0-0", "tile1-0"]}
    assert raised(left, {**right, "color": "#203040"}) == {"plate-edge": ["tile0-0"]}
    for partial in ([left, {**left, "name": "again"}], tiles(3, 1)[::2]):
        scene = write(lookmeter, [MARK], background=DAY, overlays=partial)
        assert {warning["code"] for warning in warnings_of(lookmeter, scene)} == {"plate-edge"}


def test_an_edge_is_the_same_at_any_pixel_ratio_and_unseen_in_the_dark(lookmeter):
    for blur, codes in ((4, ["plate-edge"]), (24, [])):
        scene = write(lookmeter, [], background=DAY, overlays=[rect("rgba(0, 0, 0, 0.5)", blur=blur)])
        assert [w["code"] for w in warnings_of(lookmeter, scene, "--pixel-ratio", 3)] == codes
    assert found(lookmeter, [], background="#080808", overlays=[rect("rgba(0, 0, 0, 0.5)")]) == {}


def test_a_vignette_spares_the_middle_but_a_dark_image_does_not(lookmeter):
    radius = np.hypot(*np.meshgrid(np.linspace(-1, 1, 64), np.linspace(-1, 1, 64))) / np.sqrt(2)
    for alpha, expected in ((0.8 * radius, {}), (0.4 + 0.3 * radius, {"full-frame-dim": ["it"]})):
        Image.fromarray(np.dstack([0 * alpha] * 3 + [255 * alpha]).astype(np.uint8)).save(lookmeter.folder / "v.png")
        overlay = {"name": "it", "type": "image", "file": "v.png", "rect": [0, 0, 320, 180]}
        assert found(lookmeter, [], background=DAY, overlays=[overlay]) == expected


def test_half_black_takes_half_the_light(lookmeter):
    scene = write(lookmeter, [], background="#c8c8c8", overlays=[rect("rgba(0, 0, 0, 0.5)", (0, 0, 320, 180))])
    [warning] = warnings_of(lookmeter, scene)
    figures = [warning["evidence"][name] for name in ("lostPercent", "lumaBefore", "lumaAfter")]
    assert figures == pytest.approx([50, 200, 100], abs=0.5)


def text(name, color="#c0c0c0", y=20):
    return {"name": name, "type": "text", "text": "Go", "position": [150, y], "color": color}


def test_a_text_needs_no_probe(lookmeter):
    assert found(lookmeter, [], background=DAY, overlays=[text("faint"), text("dark", "#000000", 80)]) == {
        "low-contrast": ["faint"]}


@pytest.mark.parametrize("kind", ["ring", "region", "visibility"])
@pytest.mark.parametrize("place", [[0, 0, -10], [90, 0, -10], [0, 0, 10]], ids=["covered", "aside", "behind"])
def test_any_probe_says_when_its_object_is_hidden(lookmeter, kind, place):
    objects = [mesh("coin", "box", position=place), mesh("door", "box", "#603020", position=[0, 0, -6], scale=2)]
    probes = {"p": {"type": kind, "object": "co*"}}
    assert found(lookmeter, objects, probes=probes) == {"subject-hidden": ["co*"]}
    assert found(lookmeter, objects, probes=probes, ignoreWarnings={"subject-hidden": "coin"}) == {}


LAMPS = [{"name": "lamps", "type": "group", "children": [glow("left", "#ffb340", position=[-3, 0, -10])]},
         glow("right", "#ffb340", position=[3, 0, -10])]


@pytest.mark.parametrize("ignored, left", [
    ("left", ["right"]), ("lamps", ["right"]), ("r*", ["left"]), (["left", "right"], []), (True, []), ("*", []),
    (False, ["left", "right"]), ("mark", ["left", "right"])])
def test_ignoring_by_object(lookmeter, ignored, left):
    warnings = found(lookmeter, LAMPS, background=DAY, ignoreWarnings={"no-headroom": ignored})
    assert sorted(warnings.get("no-headroom", [])) == left


def test_ignoring_touches_one_code_and_is_inherited(lookmeter):
    write(lookmeter, LAMPS, background=DAY, overlays=[rect("rgba(0, 0, 0, 0.5)"), text("title", y=5)],
          ignoreWarnings={"plate-edge": "it", "cool-additive": True, "low-contrast": "t*"})
    for own, codes in (({}, ["no-headroom"]), ({"no-headroom": True, "plate-edge": False}, ["plate-edge"])):
        heir = lookmeter.scene("heir.json", extends="scene.json", ignoreWarnings=own)
        assert [w["code"] for w in warnings_of(lookmeter, heir)] == codes


def test_a_model_ignores_only_for_its_own_objects(lookmeter):
    lookmeter.scene("lamp.json", objects=[LAMPS[0]], ignoreWarnings={"no-headroom": True})
    assert found(lookmeter, [LAMPS[1], {"type": "model", "file": "lamp.json"}], background=DAY) == {
        "no-headroom": ["right"]}


def test_an_unnamed_object_is_ignored_by_what_its_warning_calls_it(lookmeter):
    sky = dome(position=[0, 0, -150])
    del sky["name"]
    [label] = found(lookmeter, [sky])["far-plane-clip"]
    assert found(lookmeter, [sky], ignoreWarnings={"far-plane-clip": label}) == {}


@pytest.mark.parametrize("ignored, words", [
    ({"no-headrom": True}, ["unknown warning code", "no-headroom"]),
    ({"no-headroom": ["left", "lfet"]}, ["[1]", "lfet"]),
    ({"plate-edge": "left"}, ["unknown overlay"]),
    ({"no-headroom": 1}, ["true for the whole scene"]),
    ({"no-lights": "left"}, ["whole scene"]),
    ({"blank-frame": True}, ["cannot ignore", "allow"]),
    (["no-headroom"], ["an object such as"])])
def test_a_slip_is_an_error(lookmeter, ignored, words):
    said = lookmeter.run("render", write(lookmeter, LAMPS, ignoreWarnings=ignored), status=2).stderr
    assert all(word in said for word in ["ignoreWarnings", *words])


def test_a_flood_is_one_warning(lookmeter):
    shaded = [raw(f"q{i}", "gl_FragColor = vec4(tint, 1.0);", {"tint": "#4080c0"}) for i in range(300)]
    for quad in shaded:
        quad["material"]["uniforms"] = {}
    [warning] = warnings_of(lookmeter, write(lookmeter, shaded, ignoreWarnings={"unset-shader-input": "q0"}))
    assert warning["objects"] == [f"q{i}" for i in range(1, 9)] and warning["message"].endswith('"q8" and others')


def test_a_flood_with_varied_evidence_ends_after_five(lookmeter):
    scene = write(lookmeter, [], background=DAY, overlays=[text(f"t{i}", y=4 * i) for i in range(40)])
    assert [len(w["objects"]) for w in warnings_of(lookmeter, scene)] == [1, 1, 1, 1, 8]


@pytest.mark.parametrize("scene, arguments, expected", [
    ("meadow", ["--phase", "all", "--viewport", "all", "--pixel-ratio", 1], {}),
    ("meadow", ["--set", "fixed=0"], {"cool-additive": "halo", "mixed-pipelines": "halo"}),
    ("valley", ["--phase", "all"], {}),
    ("valley", ["--phase", "overlook", "--set", "void=1"], {"far-plane-clip": "sky"}),
    ("valley", ["--phase", "overlook", "--set", "noHeadroom=1"], {"no-headroom": "glow"}),
    ("valley", ["--phase", "overlook", "--set", "scrim=1"], {"full-frame-dim": "scrim"}),
    ("valley", ["--phase", "overlook", "--set", "emptyShot=1"], {"subject-hidden": "porch*"}),
    ("valley", ["--phase", "overlook", "--set", "plateEdge=1"], {"plate-edge": "plate"}),
    ("club", ["--look", "all"], {}),
    ("club", ["--camera", "wide"], {"camera-blocked": "crowd-near"})])
def test_each_story_raises_its_own(lookmeter, root, scene, arguments, expected):
    size = [] if scene == "meadow" else ["--pixel-ratio", 0.4]
    warnings = warnings_of(lookmeter, root / f"scenes/{scene}.json", *arguments, *size)
    # The faulty plate is also too thin for its text.
    assert {w["code"]: w["objects"][0] for w in warnings
            if (w["code"], "plate-edge" in expected) != ("low-contrast", True)} == expected


def test_compare_blames_the_camera_once_for_each_look(lookmeter, root):
    report = lookmeter.report("compare", root / "scenes/club.json", "--camera", "wide", "--size", "160x90",
                              "--look", "default,slow-blues")
    assert [[w["code"] for w in shot["warnings"]].count("camera-blocked") for shot in report["shots"]] == [1, 1]
