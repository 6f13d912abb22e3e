"""How warnings are told: once each, and not of what is only passing."""
import pytest
from diagnosed import mesh, raw, warnings_of, write


def text(name="title", **keys):
    return {"name": name, "type": "text", "text": "Hello", "position": [100, 80], "size": 24, "color": "#ffffff",
            **keys}


def test_like_warnings_are_said_once_and_each_shot_keeps_its_own(lookmeter):
    faint = [text(f"line {n}", color="=color(0.01 * (1 + time))", position=[100, 40 * n]) for n in (1, 2)]
    scene = write(lookmeter, [], overlays=faint)
    said = lookmeter.run("render", scene, "--no-images", "--time", "0,1,2").stderr.splitlines()
    assert len(said) == 2 and '"line 1"' in said[0] and '"line 2"' in said[1]
    assert all("These figures are from" in line for line in said)
    assert len({warning["message"] for warning in warnings_of(lookmeter, scene, "--time", "0,1,2")}) == 6


def test_two_like_warnings_of_one_shot_are_both_said(lookmeter):
    probes = {name: {"type": "region", "object": "lost"} for name in ("first", "second")}
    scene = write(lookmeter, [mesh("lost", "box", position=[0, 0, 10])], probes=probes)
    done = lookmeter.run("render", scene, "--no-images")
    assert done.stderr.count("[subject-hidden]") == len(warnings_of(lookmeter, scene)) == 2


def test_an_object_is_named_once(lookmeter):
    pair = [mesh("lamp", "box", "#ffc98a", position=[3, 0, -10]),
            raw("pool", "gl_FragColor = vec4(c, 1);", {"c": "#ffc98a"})]
    [warning] = warnings_of(lookmeter, write(lookmeter, pair))
    assert warning["objects"] == ["lamp", "pool"] and "also feeds" not in warning["message"]
    [warning] = warnings_of(lookmeter, write(lookmeter, [*pair, {**pair[1], "name": "pond", "position": [-3, 0, -10]}]))
    assert [warning["message"].count(f'"{name}"') for name in ("lamp", "pool", "pond")] == [1, 1, 1]


@pytest.mark.parametrize("opacity, warns", [
    ("=ramp", False), ("=1.2 - time", False),
    (0.2, True), ("=dim", True), ("=0.2 + 0.05 * sin(time)", True), ("=time < 2 ? 0.2 : 1", True)])
def test_text_in_mid_fade_is_not_faint(lookmeter, opacity, warns):
    scene = write(lookmeter, [], params={"ramp": "=min(1, time / 5)", "dim": 0.2}, overlays=[text(opacity=opacity)],
                  probes={"legible": {"type": "contrast", "overlay": "title"}})
    [shot] = lookmeter.report("render", scene, "--no-images", "--time", 1)["shots"]
    assert shot["measures"]["legible"]["ratio"] < 2
    assert [warning["code"] for warning in shot["warnings"]] == ["low-contrast"] * warns
