"""Shaders written for three.js's ShaderMaterial, and what is said when they are wrong."""
import numpy as np
import pytest

from flat_scenes import SIDE, assert_close, flat_scene, middle, quad, shader
from srgb import encode

PLAIN_VERTEX = "void main() { gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0); }"


def test_the_output_includes_give_a_built_in_materials_pixel(lookmeter):
    material = shader("gl_FragColor = vec4(tint, 1.0);\n"
                      "#include <tonemapping_fragment>\n#include <colorspace_fragment>",
                      "uniform vec3 tint;", uniforms={"tint": {"value": "#ffc98a"}})
    assert_close(middle(lookmeter, [quad(material)], tone="aces"), (229, 206, 166))


def test_uniforms_of_every_kind_arrive(lookmeter):
    head = """struct Lamp { vec3 tint; float gain; };
              uniform Lamp lamps[2]; uniform int pick; uniform bool on; uniform float steps[3]; uniform mat3 swap;
              uniform ivec2 cell;"""
    body = "gl_FragColor = vec4(swap * lamps[pick].tint * lamps[pick].gain * (on ? steps[cell.y] : 0.0) * GAIN, 1.0);"
    uniforms = {"lamps": [{"tint": [1, 1, 1], "gain": 0}, {"tint": [0.2, 0.4, 0.8], "gain": 2}], "pick": 1, "on": True,
                "steps": [0, 0, 0.25], "cell": [0, 2], "swap": [0, 1, 0, 0, 0, 1, 1, 0, 0]}
    material = shader(body, head, uniforms=uniforms, defines={"GAIN": "2.0"})
    assert_close(middle(lookmeter, [quad(material)]), 255 * np.array([0.8, 0.2, 0.4]))


def test_materials_that_share_a_shader_keep_their_own_uniforms(lookmeter):
    def half(x, **uniforms):
        material = shader("gl_FragColor = vec4(a, b, 0.0, 1.0);", "uniform float a, b;", uniforms=uniforms)
        return quad(material, side=SIDE / 2, position=[x, 0, 0], name=f"at{x}")

    scene = flat_scene(lookmeter, [half(-4, a=1, b=1), half(4, a=1, bb=1)])
    picture = lookmeter.picture(scene)
    assert_close(picture[8, [2, 12]], [(255, 255, 0), (255, 0, 0)], within=0)
    [warning] = lookmeter.report("render", scene, "--no-images")["shots"][0]["warnings"]
    assert warning["code"] == "unset-shader-input" and warning["objects"] == ["at4"]
    assert warning["evidence"]["uniform"] == "b"


def test_mediump_has_32_bits_as_in_a_desktop_browser(lookmeter):
    material = shader("mediump float far = big + 36.0; gl_FragColor = vec4(vec3((far - 90000.0) / 255.0), 1.0);",
                      "precision mediump float; uniform float big;", uniforms={"big": 90000})
    assert_close(middle(lookmeter, [quad(material)]), (36, 36, 36), within=0)


def test_a_shader_sees_the_scenes_lights_and_unrolls_its_loop(lookmeter):
    body = """vec3 sum = ambientLightColor;
              #pragma unroll_loop_start
              for ( int i = 0; i < NUM_DIR_LIGHTS; i ++ ) {
                  sum += directionalLights[ i ].color * directionalLights[ i ].direction.z * float(UNROLLED_LOOP_INDEX);
              }
              #pragma unroll_loop_end
              gl_FragColor = linearToOutputTexel(vec4(sum, 1.0));"""
    lights = [{"type": "ambientLight", "color": [0.1, 0, 0]}, {"type": "directionalLight", "position": [0, 0, 1]},
              {"type": "directionalLight", "color": [0, 0.5, 1], "position": [4, 0, 3]}]
    material = shader(body, "#include <common>\n#include <lights_pars_begin>")
    assert_close(middle(lookmeter, [quad(material), *lights]), encode([0.1, 0.3, 0.6]))


@pytest.mark.parametrize("material", [
    shader("if (gl_FragCoord.x < 4.0) discard; gl_FragColor = vec4(1.0);"),
    shader("if (gl_FragCoord.x < 4.0) discard; ink = vec4(1.0);", "out vec4 ink;", glslVersion="GLSL3"),
    shader("if (gl_FragCoord.x < 4.0) discard; gl_FragColor = vec4(1.0);", "precision mediump float;",
           type="RawShaderMaterial",
           vertexShader="attribute vec3 position; uniform mat4 projectionMatrix, modelViewMatrix;\n" + PLAIN_VERTEX),
])
def test_an_objects_pixels_are_those_that_its_own_shader_keeps(lookmeter, material):
    scene = flat_scene(lookmeter, [quad(material, name="cut")], probes={"kept": {"type": "region", "object": "cut"}})
    measures = lookmeter.report("render", scene, "--no-images")["shots"][0]["measures"]
    assert measures["meanLuma"] == pytest.approx(255 * 0.75) and measures["kept"]["meanLuma"] == pytest.approx(255)


BROKEN = "#include <common>\n#ifdef NEVER\n#include <packing>\n#endif\nvoid main() {\n  float x = 1;\n}\n"


def refusal(lookmeter, material):
    done = lookmeter.run("render", flat_scene(lookmeter, [quad({"type": "shader", **material})]), status=2)
    assert not (lookmeter.folder / "out").exists()
    return done.stderr


def test_a_compile_error_names_the_users_own_line(lookmeter):
    lookmeter.write("glow.frag", BROKEN.replace("\n", "\r\n"))
    in_file = refusal(lookmeter, {"fragmentShader": {"file": "glow.frag"}})
    assert "glow.frag:6:" in in_file and "float x = 1;" in in_file and "write 1.0" in in_file
    assert "$.objects[0].material.fragmentShader, line 6" in refusal(lookmeter, {"fragmentShader": BROKEN})


@pytest.mark.parametrize("material, said", [
    (shader("#include <colourspace_fragment>"), 'did you mean "colorspace_fragment"'),
    (shader("#include <encodings_fragment>"), "write <colorspace_fragment>"),
    (shader("gl_FragColor = vec4(shade);", "varying float shade;"), "shade"),
    (shader("gl_FragColor = vec4(tint, 1.0);", "uniform vec3 tint;", uniforms={"tint": 1}), "uniforms.tint"),
    (shader("gl_FragColor = vec4(gain);", "uniform float gain;", uniforms={"gain": "#fff"}), "as float"),
    (shader("gl_FragColor = vec4(gain);", "uniform float gain;", uniforms={"gain": [1, 2]}), "as float"),
    (shader("", vertexShader="attribute vec3 position;\n" + PLAIN_VERTEX), "three.js declares"),
])
def test_a_wrong_shader_is_refused_with_a_way_out(lookmeter, material, said):
    assert said in refusal(lookmeter, material)


def test_an_include_that_only_three_has_is_reported_and_not_drawn(lookmeter):
    material = shader("gl_FragColor = vec4(1.0);", "#include <envmap_pars_fragment>")
    scene = flat_scene(lookmeter, [quad(material, name="orb")])
    shot = lookmeter.report("render", scene, "--no-images")["shots"][0]
    [warning] = [w for w in shot["warnings"] if w["code"] == "unsupported"]
    assert "envmap_pars_fragment" in warning["evidence"]["feature"] and warning["objects"] == ["orb"]
    assert shot["measures"]["meanLuma"] == 0
