"""Looks in rendered shots. Expected values are the arithmetic of docs/looks.md."""
import numpy as np
import pytest

LOOKS = {
    "lookmeter": 1,
    "authored": {"levels": {"lasers": 0.2, "video wall": 1}},
    "baseline": {"levels": {"lasers": 0.5}},
    "looks": {
        "default": {},
        "blues": {"levels": {"lasers": 0.08}, "params": {"cue": "=2 * levels.lasers"},
                  "sequence": {"type": "trade", "bars": 2, "depth": 0.8}},
        "violet": {"tint": "#9d4dff"},
        "graded": {"grade": {"hue": 40, "saturation": 0.3, "brightness": -0.05, "contrast": 0.2, "gamma": 0.8}},
    },
}
# A shader with no output includes writes its value as it is, so a pixel is 255 times the expression.
RAW = "uniform vec3 value; void main() { gl_FragColor = vec4(value, 1.0); }"


def scene(lookmeter, value, **keys):
    lookmeter.write("room/looks.json", LOOKS)
    wall = {"type": "mesh", "geometry": {"type": "plane", "width": 99, "height": 99},
            "material": {"type": "shader", "uniforms": {"value": f"={value}"}, "fragmentShader": RAW}}
    return lookmeter.scene("room/scene.json", **{
        "size": [4, 4], "looks": "looks.json", "params": {"cue": 0.1}, "tempo": {"bpm": 120}, "objects": [wall],
        "zones": {"stage": {}, "bar": {"at": 0.5, "side": 1}}, "cycle": 4,
        "cameras": {"main": {"position": [0, 0, 5], "target": [0, 0, 0]}}, **keys})


def values(lookmeter, path, *arguments):
    shots = lookmeter.report("render", path, "--no-images", *arguments)["shots"]
    return np.array([[shot["measures"][key] / 255 for key in ("meanR", "meanG", "meanB")] for shot in shots])


def near(*rows):
    return pytest.approx(np.array(rows), abs=0.6 / 255)


def test_looks_are_an_axis_and_the_first_is_the_default(lookmeter):
    path = scene(lookmeter, "vec3(levels.lasers, levels['video wall'], cue)", phases={"a": {}, "b": {}})
    assert values(lookmeter, path) == near([0.5, 1, 0.1])
    assert values(lookmeter, path, "--look", "blues,default") == near([0.2, 1, 0.4], [0.5, 1, 0.1])
    shots = lookmeter.report("render", path, "--look", "all", "--phase", "all", "-o", "{look}/{phase}.png")["shots"]
    assert [(shot["name"], shot["look"]) for shot in shots] == [
        (f"{phase}_{look}", look) for phase in "ab" for look in LOOKS["looks"]]
    assert (lookmeter.folder / "violet/b.png").exists()


def test_scene_then_look_then_phase_then_command_line(lookmeter):
    path = scene(lookmeter, "vec3(cue)", phases={"plain": {}, "own": {"params": {"cue": 0.6}}})
    assert values(lookmeter, path, "--look", "blues", "--phase", "all") == near([0.4] * 3, [0.6] * 3)
    assert values(lookmeter, path, "--look", "blues", "--phase", "own", "--set", "cue=0.8") == near([0.8] * 3)
    assert values(lookmeter, path, "--look", "blues", "--set", "levels.lasers=0.45") == near([0.9] * 3)


def test_the_tint_is_normalised_and_not_clamped(lookmeter):
    path = scene(lookmeter, "tint / 4")
    # #9d4dff is (0.3372, 0.0742, 1) in linear light.
    violet = near([0.3372 * 2.2 / 4, 0.0742 * 2.2 / 4, 2.2 / 4])
    assert values(lookmeter, path, "--look", "violet") == violet
    assert values(lookmeter, path, "--set", "tint=#9d4dff") == violet


def test_a_sequence_follows_the_tempo(lookmeter):
    path = scene(lookmeter, "vec3(sequence('stage'), sequence('bar'), 0)")
    times = ("--look", "blues", "--time", "0,1,2")  # two bars at 120 bpm are 4 s
    assert values(lookmeter, path, *times) == near([1, 0.2, 0], [0.6, 0.6, 0], [0.2, 1, 0])
    assert values(lookmeter, path, *times, "--set", "sequence.type=sweep", "--set", "sequence.depth=1") == near(
        [1, 0, 0], [0, 0, 0], [0, 1, 0])


def test_instances_follow_the_look_from_shot_to_shot(lookmeter):
    wall = {"type": "mesh", "geometry": {"type": "plane", "width": 99, "height": 99}, "material": {"type": "basic"},
            "instances": {"count": 1,
                          "color": "=vec3(levels.lasers > 0.3 ? 1 : 0, sequence('stage') > 0.5 ? 1 : 0, 0)"}}
    path = scene(lookmeter, "0", objects=[wall], renderer={"toneMapping": "none"})
    assert values(lookmeter, path, "--look", "default,blues", "--time", "0,2") == near(
        [1, 1, 0], [1, 1, 0], [0, 1, 0], [0, 0, 0])


def test_with_no_looks_everything_is_at_full(lookmeter):
    path = scene(lookmeter, "levels.anything * sequence('bar') * tint * 0.6", looks=None)
    assert values(lookmeter, path) == near([0.6] * 3)
    assert values(lookmeter, path, "--set", "grade.gamma=0.5") == near([0.36] * 3)
    assert "looks file" in lookmeter.run("render", path, "--set", "levels.anything=1", status=2).stderr


def test_the_grade_is_applied_to_the_final_image(lookmeter):
    ramp = {"type": "shader", "fragmentShader": "void main() { gl_FragColor = vec4(gl_FragCoord.xy / 32., .4, 1.); }"}
    ball = {"type": "mesh", "geometry": {"type": "sphere", "radius": 2}, "material": ramp}
    path = scene(lookmeter, "0", objects=[ball], size=[32, 32], background="#122539")
    c = lookmeter.picture(path) / 255
    axis, angle = np.ones(3) / np.sqrt(3), np.radians(40)
    c = c * np.cos(angle) + np.cross(axis, c) * np.sin(angle) + (c @ axis)[..., None] * axis * (1 - np.cos(angle))
    luma = (c @ [0.2126, 0.7152, 0.0722])[..., None]
    c = np.clip((luma + (c - luma) * 1.3 - 0.05 - 0.5) * 1.2 + 0.5, 0, 1) ** (1 / 0.8)
    assert np.abs(lookmeter.picture(path, "--look", "graded") - 255 * c).max() <= 0.5001


def test_the_report_names_the_looks_file_and_its_edits(lookmeter):
    path = scene(lookmeter, "vec3(levels.lasers)")
    lookmeter.write("other.json", LOOKS)
    lookmeter.write("other.edits.json", {"lookmeter": 1, "edits": {"default": {"levels": {"lasers": 1}}, "gone": {}}})
    own, = lookmeter.report("render", path, "--no-images")["shots"]
    assert (own["looksFile"], own["editsFile"], own["lookEdited"]) == (str(path.parent / "looks.json"), None, False)
    report = lookmeter.report("render", path, "--no-images", "--looks", "other.json")
    other, = report["shots"]
    assert (other["looksFile"], other["editsFile"], other["lookEdited"]) == ("other.json", "other.edits.json", True)
    assert other["measures"]["meanR"] == 255 and [each["code"] for each in report["warnings"]] == ["edit-orphaned"]
    assert "other.edits.json" in lookmeter.run("render", path, "--no-images", "--looks", "other.json").stdout


def test_a_scene_inherits_its_looks_and_zones(lookmeter):
    scene(lookmeter, "vec3(levels.lasers, sequence('stage'), sequence('bar'))")
    path = lookmeter.scene(extends="room/scene.json", zones={"stage": {"side": 1}})
    assert values(lookmeter, path, "--look", "blues") == near([0.2, 0.2, 0.2])


@pytest.mark.parametrize("value, keys, arguments, named", [
    ("vec3(levels.lazers)", {}, "", 'did you mean "lasers"'),
    ("vec3(sequence('stag'))", {}, "", 'unknown zone "stag"'),
    ("tint", {}, "--look bleus", 'did you mean "blues"'),
    ("tint", {}, "--set levels.lazers=1", 'unknown level "lazers"'),
    ("tint", {}, "--set levels.lasers=2.5", "--set levels.lasers: 2.5 is out of range"),
    ("tint", {}, "--set grade.gamma=0", "out of range for grade.gamma"),
    ("tint", {}, "--look blues --set levels.lasers==cue", "a cycle"),
    ("tint", {}, "--looks none.json", "--looks: cannot read"),
    ("tint", {}, "--looks room/scene.json", "this is a scene"),
    ("tint", {"looks": "none.json"}, "", "$.looks: cannot read"),
    ("tint", {"params": {}}, "--look blues", '$.looks.blues.params.cue: unknown parameter "cue"'),
    ("tint", {"zones": {"a": {"side": 2}}}, "", "$.zones.a.side"),
    ("tint", {"zones": {"a": {"at": 1.5}}}, "", "$.zones.a.at"),
    ("tint", {"cycle": 0}, "", "$.cycle"),
    ("tint", {"size": ["=levels.lasers", 4]}, "", 'cannot depend on "levels"'),
])
def test_a_mistake_is_named(lookmeter, value, keys, arguments, named):
    assert named in lookmeter.run("render", scene(lookmeter, value, **keys), *arguments.split(), status=2).stderr
    assert not (lookmeter.folder / "out").exists()
