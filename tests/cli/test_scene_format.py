"""What the keys of a scene file draw. Expected values are arithmetic, on the flat scene."""
import base64
import io
import json
import math
import re

import numpy as np
import pytest
from four_squares import BLACK, BLUE, FLAT, GREEN, RED, SQUARE, WHITE, at, cells, draw, square
from PIL import Image

from srgb import encode


def png(*texels):
    out = io.BytesIO()
    Image.fromarray(np.array([texels], dtype=np.uint8)).save(out, "PNG")
    return out.getvalue()


def shader(declarations, color, **keys):
    return {"fragmentShader": [declarations, f"void main() {{ gl_FragColor = vec4({color}, 1.0); }}"], **keys}


def test_definitions_may_stand_in_any_order_and_shadow_built_in_names(lookmeter):
    assert draw(lookmeter, square(0, {"color": "=shade"}, position="=place(cell)"),
                params={"shade": "=time > 0 ? 'red' : 'blue'", "cell": "=time", "time": 2},
                functions={"place(n)": "=vec3(left(n) + 4, 0, 0)", "left( n )": "=8 * n"}) == [BLACK, BLACK, RED, BLACK]


def test_a_phase_sets_time_camera_and_parameters(lookmeter):
    cameras = {**FLAT["cameras"], "moved": {**FLAT["cameras"]["flat"], "position": [-8, 0, 5], "target": [-8, 0, 0]}}
    keys = {"params": {"shade": "red"}, "cameras": cameras,
            "phases": {"rest": {}, "end": {"time": 2, "camera": "moved", "params": {"shade": "lime"}}}}
    moving = square(0, {"color": "=shade"}, position=["=4 + 8 * time", 0, 0])
    assert draw(lookmeter, moving, **keys) == [RED, BLACK, BLACK, BLACK]
    assert draw(lookmeter, moving, arguments=["--phase", "end"], **keys) == [BLACK, BLACK, BLACK, GREEN]


@pytest.mark.parametrize("instances", [
    [{"position": at(0), "color": "red"}, {"position": at(1), "visible": False}, at(2)],
    {"count": "=n", "params": {"x": "=left + 4", "left": "=8 * index"}, "position": ["=x", 0, 0],
     "color": "=index == 0 ? 'red' : 'white'", "visible": "=index != count - 2"}])
@pytest.mark.parametrize("drawn", [
    {"type": "mesh", "geometry": SQUARE},
    {"type": "group", "children": [{"type": "sprite", "scale": 8}]}])
def test_instances_draw_alike_as_a_list_or_a_count_and_by_gl_or_repeated(lookmeter, drawn, instances):
    assert draw(lookmeter, {**drawn, "position": [8, 0, 0], "instances": instances},
                params={"n": 3}) == [BLACK, RED, BLACK, WHITE]


def test_nested_instances_and_their_materials_see_each_index(lookmeter):
    inner = {"type": "mesh", "geometry": SQUARE, "material": {"color": ["=outer", "=index", 1]},
             "instances": {"count": 2, "position": ["=4 + 8 * index", 0, 0]}}
    outer = {"type": "group", "children": [inner],
             "instances": {"count": 2, "params": {"outer": "=index"}, "position": ["=16 * index", 0, 0]}}
    assert draw(lookmeter, outer) == [BLUE, [0, 255, 255], [255, 0, 255], WHITE]


def test_no_instances_draw_nothing(lookmeter):
    none = [square(0, instances=[]), square(1, instances={"count": 0}),
            {"type": "sprite", "position": at(2), "scale": 8, "instances": {"count": 0}}]
    assert draw(lookmeter, *none, square(3)) == [BLACK, BLACK, BLACK, WHITE]


def test_instance_attributes_reach_the_shader_whatever_their_order(lookmeter):
    material = shader("varying vec3 c;", "c", vertexShader="""
        attribute float level; attribute vec3 shade; varying vec3 c;
        void main() {
            c = level * shade;
            gl_Position = projectionMatrix * modelViewMatrix * instanceMatrix * vec4(position, 1.0);
        }""")
    instances = [{"attributes": {"level": 0.2, "shade": "red"}},
                 {"position": [8, 0, 0], "attributes": {"shade": "blue", "level": 0.4}}]
    assert draw(lookmeter, square(0, material, instances=instances)) == [[51, 0, 0], [0, 0, 102], BLACK, BLACK]


def test_each_repeated_light_aims_at_its_own_target(lookmeter):
    lamp = {"type": "group", "instances": [at(0), at(3)], "children": [
        {"type": "group", "name": "spot"},
        {"type": "spotLight", "position": [0, 0, 4], "target": "spot", "angle": 30, "decay": 0, "intensity": 9}]}
    floor = [square(cell, {"type": "lambert"}) for cell in range(4)]
    assert draw(lookmeter, lamp, *floor) == [WHITE, BLACK, BLACK, WHITE]


def test_a_parametric_surface_has_the_normals_of_its_slope(lookmeter):
    """The plane z = x / 2 has a normal whose z is 1 / sqrt(1.25); a light of intensity pi along z gives that."""
    slope = {"type": "parametric", "slices": 2, "stacks": 1, "params": {"x": "=8 * u - 4"},
             "position": "=vec3(x, 8 * v - 4, x / 2)", "color": "red"}
    found = draw(lookmeter, square(1, {"type": "lambert", "vertexColors": True}, geometry=slope),
                 {"type": "directionalLight", "position": [0, 0, 1], "intensity": math.pi})
    assert found[1] == pytest.approx([encode(1 / math.sqrt(1.25)), 0, 0], abs=0.6)


@pytest.mark.parametrize("geometry", [
    {"positions": [at(0), at(2)], "colors": ["red", [0, 0, 1]]},
    {"type": "BufferGeometry", "positions": at(0) + at(2), "colors": [1, 0, 0, 0, 0, 1]},
    {"count": 2, "position": "=vec3(16 * index, 0, 0)", "color": "=vec3(1 - index, 0, index)", "translate": [4, 0, 0]}])
def test_vertices_may_be_listed_flat_or_generated(lookmeter, geometry):
    points = {"type": "points", "geometry": geometry, "material": {"size": 4, "vertexColors": True}}
    assert draw(lookmeter, points) == [RED, BLACK, BLUE, BLACK]


def test_a_list_of_materials_follows_the_groups(lookmeter):
    """The fifth face of a BoxGeometry looks along +z."""
    faces = ["plain"] * 4 + [{"color": "lime"}, "plain"]
    box = square(0, faces, geometry={"type": "box", "width": 8, "height": 8})
    assert draw(lookmeter, box, materials={"plain": {"color": "red"}})[0] == GREEN


def test_uniforms_of_every_kind(lookmeter):
    lookmeter.write("grey.png", png([51, 102, 153]))
    declared = """struct Lamp { vec3 color; float level; };
        uniform Lamp lamps[2]; uniform float steps[5]; uniform mat3 turn; uniform bool on; uniform int n;
        uniform vec3 shade; uniform sampler2D grey;"""
    uniforms = {"lamps": [{"color": "red", "level": 0}, {"color": "blue", "level": "=0.2 + time"}],
                "steps": [0, 0.2, 0.4, 0.6, 0.8], "turn": [0, 1, 0, 0, 0, 1, 1, 0, 0], "on": True, "n": {"value": 3},
                "shade": {"type": "c", "value": "#ffc98a"}, "grey": {"value": {"file": "grey.png"}}}
    colors = ["lamps[1].color * lamps[1].level", "turn * vec3(on ? steps[n] : 0.0, PART, 0.0)", "shade",
              "texture2D(grey, vec2(0.5)).rgb"]
    squares = [square(cell, shader(declared, color, uniforms=uniforms, defines={"PART": 0.4, "OFF": False}))
               for cell, color in enumerate(colors)]
    # The third is #ffc98a decoded to linear and written raw.
    assert draw(lookmeter, *squares) == [[0, 0, 51], [0, 153, 102], [255, 149, 65], [51, 102, 153]]


def test_a_colour_map_is_srgb_unless_it_says_otherwise(lookmeter):
    grey = png([128, 128, 128])
    lookmeter.write("maps/grey one.png", grey)
    maps = ["maps/grey one.png", {"file": "data:image/png;base64," + base64.b64encode(grey).decode()},
            {"file": "maps/grey one.png", "colorSpace": "linear"}]
    found = draw(lookmeter, *(square(cell, {"map": map_}) for cell, map_ in enumerate(maps)))
    assert [color[0] for color in found[:3]] == pytest.approx([128, 128, encode(128 / 255)], abs=0.6)


def test_a_linear_gradient_mixes_encoded_values_at_texel_centres(lookmeter):
    """HTML's canvas: colours are mixed as encoded, and a stop at the same offset makes a hard edge."""
    stops = [[0.25, "#000"], [0.75, "#fff"], [0.75, "red"]]
    background = {"type": "linear", "stops": stops, "to": [1, 0], "size": [32, 8]}
    row = lookmeter.picture(lookmeter.scene(**FLAT, background=background))[3]
    expected = [[255 * max(0, (x + 0.5 - 8) / 16)] * 3 if x < 24 else RED for x in range(32)]
    assert np.abs(row - expected).max() <= 1


def test_a_radial_gradient_fades_from_the_middle_to_the_edge(lookmeter):
    glow = {"type": "radial", "size": 8, "stops": [[0, "#fff"], [1, "#ffffff00"]], "minFilter": "nearest",
            "magFilter": "nearest"}
    picture = lookmeter.picture(lookmeter.scene(**FLAT, objects=[square(0, {"map": glow, "transparent": True})]))
    y, x = np.mgrid[0:8, 0:8] - 3.5
    assert np.abs(picture[:, :8, 0] - 255 * np.clip(1 - np.hypot(x, y) / 4, 0, 1)).max() <= 1


def test_custom_blending(lookmeter):
    difference = {"color": "#204060", "transparent": True, "blending": "custom", "blendSrc": "one", "blendDst": "one",
                  "blendEquation": "reverseSubtract"}
    assert draw(lookmeter, square(0, difference), background="#808080")[0] == [0x60, 0x40, 0x20]


@pytest.mark.parametrize("fog, share", [({"near": 0, "far": 10}, 0.5), ({"density": 0.2}, 1 - math.exp(-1))])
def test_fog_is_linear_or_exp2_by_its_keys(lookmeter, fog, share):
    """The square is 5 from the camera."""
    found = draw(lookmeter, square(0, {"color": "black"}), fog={"color": "white", **fog})
    assert found[0] == pytest.approx([255 * share] * 3, abs=0.6)


def test_viewports_take_what_they_leave_out_from_the_top_level(lookmeter):
    scene = lookmeter.scene(size=[8, 4], viewports={"a": [6, 2], "b": {"pixelRatio": 2}})
    shots = lookmeter.report("render", scene, "--viewport", "all", "--no-images")["shots"]
    assert [shot["size"] for shot in shots] == [[6, 2], [16, 8]]


def test_the_manuals_first_example_renders(lookmeter, root):
    example = re.search(r"```json\n(.*?)```", (root / "docs/scene.md").read_text(), re.S).group(1)
    scene = lookmeter.write("example.json", json.loads(example))
    ring = lookmeter.report("render", scene, "--size", "64x64", "--no-images")["shots"][0]["measures"]["ember"]
    assert ring["center"] == pytest.approx([32, 32], abs=0.5)


def test_a_scene_may_come_from_standard_input(lookmeter):
    lookmeter.run("render", "-", "-o", "piped.png", input=json.dumps({"lookmeter": 1, **FLAT, "background": "blue"}))
    assert lookmeter.pixels("piped.png")[0, 0].tolist() == BLUE
    assert cells(lookmeter, lookmeter.scene(**FLAT)) == [BLACK] * 4
