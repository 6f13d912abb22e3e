"""A wrong scene file exits 2 with its file, line, JSON path and a way out, and leaves nothing behind."""
import copy
import random
import re

import pytest
from four_squares import square

RED = "void main() { gl_FragColor = vec4(1.0); }"


def one(**keys):
    return {"objects": [square(0, **keys)]}


def refusal(lookmeter, scene, *arguments):
    done = lookmeter.run("render", scene, *arguments, status=2)
    assert done.stdout == "" and not (lookmeter.folder / "out").exists()
    assert "hint:" in done.stderr
    return done.stderr


CASES = [
    ({"parms": {"a": 1}, "background": "=a"}, "parms", 'did you mean "params"'),
    ({"lookmeter": 2}, "lookmeter", "format 2"),
    ({"size": [64]}, "size", "[width, height]"),
    ({"size": [64, 0]}, "size[1]", "between 1 and 16384"),
    ({"renderer": {"samples": 2}}, "renderer.samples", "give 1, or 4"),
    ({"renderer": {"toneMapping": "acse"}}, "renderer.toneMapping", 'did you mean "aces"'),
    ({"background": "#12345"}, "background", "#12345"),
    ({"fog": {"near": 1, "density": 1}}, "fog.density", "not both"),
    ({"fog": {"densty": 1}}, "fog.densty", 'did you mean "density"'),
    ({"cameras": {"main": {"fov": 210}}}, "cameras.main.fov", "210"),
    ({"cameras": {"main": {"near": 5, "far": 1}}}, "cameras.main", "sees nothing"),
    ({"cameras": {"main": {"type": "orthographic", "left": 1}}}, "cameras.main", "only one of"),
    ({"cameras": {"main": {}}, "phases": {"a": {"camera": "mian"}}}, "phases.a.camera", 'did you mean "main"'),
    ({"params": {"wake": 0}, "phases": {"a": {"params": {"waek": 1}}}}, "phases.a.params.waek", 'you mean "wake"'),
    ({"params": {"x": "=a", "a": "=b", "b": "=f()"}, "functions": {"f()": "=a"}}, "params.a", "a -> b -> a"),
    ({"params": {"a": "=a + 1"}}, "params.a", "a -> a"),
    ({"params": {f"p{i}": f"=p{i + 1}" for i in range(300)} | {"p300": 1}}, "params.p200", "more than 200"),
    ({"params": {"a": "=1 +"}}, "params.a", "1 +"),
    ({"params": {"wake": 0, "a": "=waek"}}, "params.a", 'did you mean "wake"'),
    ({"params": {"2a": 1}}, "params", "start with a letter"),
    ({"functions": {"f(x)": "=g(x)", "g(x)": "=f(x)"}}, "functions", '"f" calls itself, in a chain of calls with "g"'),
    ({"functions": {"f": "=1"}}, "functions.f", "ground(x, z)"),
    ({"functions": {"f(x)": "=x", "f(y)": "=y"}}, "functions", "already defined"),
    ({"functions": {"f(x)": "x"}}, "functions", "starts with ="),
    ({"curves": {"c": {"points": [[0, 0, 0]]}}}, "curves.c.points", "two or more"),
    ({"objects": {}}, "objects", "a list"),
    ({"objects": [{"type": "mseh"}]}, "objects[0].type", 'did you mean "mesh"'),
    ({"objects": [{"type": "mesh", "geomtry": {}}]}, "objects[0]", 'did you mean "geometry"'),
    ({"objects": [{"type": "spotLight", "target": "nobody"}]}, "objects[0].target", 'unknown object "nobody"'),
    ({"objects": [{"type": "sprite", "material": {"type": "basic"}}]}, "objects[0].material", '"type": "sprite"'),
    ({"objects": [{"type": "sprite", "instances": {"count": 600000}}]}, "objects[0].instances", "limit of 500000"),
    ({"objects": [{"type": "sprite", "instances": [{"attributes": {"a": 1}}]}]}, "objects[0].instances", "a uniform"),
    ({"objects": [{"type": "sprite", "instances": {"count": 0}, "children": [{}]}]}, "objects[0].children[0]", "type"),
    (one(postion=[0, 0, 0]), "objects[0].postion", 'did you mean "position"'),
    (one(position=[0, 0]), "objects[0].position", "vec"),
    (one(position="=vec3(index)", instances=[]), "objects[0].position", "index"),
    ({**one(material="glwo"), "materials": {"glow": {}}}, "objects[0].material", 'did you mean "glow"'),
    (one(material={"opacity": "half"}), "objects[0].material.opacity", "a number"),
    (one(material={"roughness": 1}), "objects[0].material.roughness", "that has it: standard"),
    (one(material={"blendSrc": "one"}), "objects[0].material.blendSrc", '"blending": "custom"'),
    (one(material=[{}, {}]), "objects[0].material", "with groups"),
    (one(material={"map": "gone.png"}), "objects[0].material.map", "gone.png"),
    (one(material={"map": "scene.json"}), "objects[0].material.map", "scene.json"),
    (one(material={"map": "https://textures.invalid/a.png"}), "objects[0].material.map", "never opens a network"),
    (one(material={"map": "data:image/png;base64,@@"}), "objects[0].material.map", "base64"),
    (one(material={"map": {"type": "radial", "stops": [[1, "red"], [0, "red"]]}}),
     "objects[0].material.map.stops[1][0]", "in order"),
    (one(material={"type": "shader"}), "objects[0].material", '"fragmentShader" is missing'),
    (one(material={"fragmentShader": []}), "objects[0].material.fragmentShader", "empty"),
    (one(material={"fragmentShader": "glow.glsl"}), "objects[0].material.fragmentShader", '{"file": "glow.glsl"}'),
    (one(material={"fragmentShader": {"file": "gone.glsl"}}), "objects[0].material.fragmentShader.file", "gone.glsl"),
    (one(material={"fragmentShader": RED, "uniforms": {"a": "rde"}}), "objects[0].material.uniforms.a", "rde"),
    (one(geometry={"type": "box", "widht": 1}), "objects[0].geometry.widht", 'did you mean "width"'),
    ({**one(geometry={"type": "box", "width": "=w"}), "params": {"w": "=1 + time"}}, "objects[0].geometry.width",
     'depend on "time" (through the parameter "w")'),
    (one(geometry={"type": "box", "width": "=index"}, instances=[]), "objects[0].geometry.width", "all the instances"),
    (one(geometry={"type": "parametric", "position": "=u"}), "objects[0].geometry.position", "3 numbers"),
    (one(geometry={"type": "parametric", "slices": 1e5, "stacks": 1e5}), "objects[0].geometry", "over the limit"),
    (one(geometry={"positions": [0, 0]}), "objects[0].geometry.positions", "x, y and z"),
    (one(geometry={"positions": [0, 0, 0], "colors": []}), "objects[0].geometry.colors", "0 items for 1"),
    (one(geometry={"positions": [0, 0, 0], "index": [1]}), "objects[0].geometry.index[0]", "between 0 and 0"),
    (one(instances={"count": 1.5}), "objects[0].instances.count", "whole"),
    (one(instances={"count": 1, "params": {"p": "=q", "q": "=p"}}), "objects[0].instances.params.p", "p -> q -> p"),
    (one(instances=[{}, {"attributes": {"a": 1}}]), "objects[0].instances[1].attributes.a", "the same attributes"),
    ({**one(name="fly"), "probes": {"p": {"type": "ring", "object": "fyl"}}}, "probes.p.object", 'you mean "fly"'),
    ({"probes": {"p": {"type": "region"}}}, "probes.p", "where to measure"),
    ({**one(instances={"count": "=n"}), "params": {"n": "=m", "m": 1}, "phases": {"a": {"params": {"m": 2}}}},
     "phases.a.params.m", "$.objects[0].instances.count"),
]


@pytest.mark.parametrize("keys, path, words", CASES, ids=[case[1] for case in CASES])
def test_mistakes(lookmeter, keys, path, words):
    message = refusal(lookmeter, lookmeter.scene(**keys))
    assert re.search(r"scene\.json:\d+: " + re.escape("$." + path), message), message
    assert words in message


def test_the_line_is_that_of_the_mistake(lookmeter):
    scene = lookmeter.write("scene.json", '{"lookmeter": 1,\r\n/* one\r\ntwo */\r\n"fog": {\r\n"farr": 3}}')
    assert "scene.json:5: $.fog.farr" in refusal(lookmeter, scene)


def test_setting_what_geometry_was_built_from_is_refused(lookmeter):
    scene = lookmeter.scene(params={"w": 2}, **one(geometry={"type": "box", "width": "=w"}))
    assert "$.objects[0].geometry.width" in refusal(lookmeter, scene, "--set", "w=3")


def test_a_cycle_that_a_phase_makes_is_refused(lookmeter):
    scene = lookmeter.scene(params={"a": 0, "b": "=a"}, phases={"p": {"params": {"a": "=b"}}}, **one(scale="=b"))
    assert re.search("a.+b.+a|b.+a.+b", refusal(lookmeter, scene).split("$")[-1])


@pytest.mark.parametrize("content, words", [
    ({"lookmeter": 1, "shots": {"a": {}}}, "a suite, not a scene"),
    ({"lookmeter": 1, "shots": [], "warnings": []}, "a report, not a scene"),
    ({"lookmeter": 1, "looks": {"default": {}}}, "a looks file, not a scene"),
    (b"\x89PNG\r\n\x1a\n", "a picture, not a scene"),
    ({"name": "a-package"}, "not a lookmeter scene"),
    ([], "not a lookmeter scene"),
    ({"objects": []}, '"lookmeter" is missing')])
def test_other_kinds_of_file_are_named(lookmeter, content, words):
    assert words in refusal(lookmeter, lookmeter.write("given.json", content))


def places(value):
    """Every (container, key) in a JSON value."""
    keys = value.keys() if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else []
    return [place for key in keys for place in [(value, key), *places(value[key])]]


def test_any_wrong_value_is_refused_without_a_crash(lookmeter):
    """The unknown phase stops a file that still loads, before it costs a render."""
    whole = {"params": {"n": 2}, "functions": {"f(x)": "=x"}, "curves": {"c": {"points": [[0, 0, 0], [1, 0, 0]]}},
             "fog": {"near": 1}, "viewports": {"v": {"size": [4, 4]}}, "cameras": {"c": {"fov": 9}},
             "materials": {"m": {"fragmentShader": [RED], "uniforms": {"u": [{"a": 1}]}, "defines": {"D": 1}}},
             "objects": [
                 square(0, "m", name="a", instances=[{"attributes": {"k": 1}}]),
                 {"type": "points", "geometry": {"positions": [[0, 0, 0]], "attributes": {"k": [1]}, "index": [0]},
                  "material": {"map": {"type": "radial", "size": 2, "stops": [[0, "red"]]}}},
                 {"type": "mesh", "geometry": {"type": "parametric", "position": ["=u", "=f(v)", 0]},
                  "instances": {"count": "=n"}, "children": [{"type": "spotLight", "target": "a", "shadow": {}}]}],
             "overrides": {"a": {"scale": 2, "material": {"uniforms": {"u": [{"a": 2}]}}}},
             "probes": {"p": {"type": "ring", "object": "a"}}, "phases": {"p": {"camera": "c"}}}
    assert 'unknown phase "absent"' in refusal(lookmeter, lookmeter.scene(**whole), "--phase", "absent")
    chance = random.Random(7)
    for index in range(len(places(whole))):
        changed = copy.deepcopy(whole)
        container, key = places(changed)[index]
        container[key] = chance.choice([None, True, -1, 1e300, "", "=", "=time", [], [[]], {}, [{}], {"a": None}])
        refusal(lookmeter, lookmeter.scene(**changed), "--phase", "absent")
