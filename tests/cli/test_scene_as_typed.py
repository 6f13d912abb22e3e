"""A scene file as people type and save it draws what the clean file does."""
import json

import pytest
from four_squares import BLACK, FLAT, RED, cells, draw, square

AMBER = [0xff, 0xc9, 0x8a]
CLEAN = json.dumps({"lookmeter": 1, **FLAT, "objects": [square(0, {"color": "#ffc98a"}, name="a//b /*c*/")]}, indent=1)
GLSL = "// rougeâtre\n#define RED \\\n vec4(1.0, 0.0, 0.0, 1.0)\nvoid main() {\n gl_FragColor = RED;\n}\n"


@pytest.mark.parametrize("text", [
    "\ufeff" + CLEAN,
    CLEAN.replace("\n", "\r\n"),
    "// a meadow\n" + CLEAN.replace('"objects": [', '"objects": [ /* just\n one */ // so far'),
    CLEAN.replace('"#ffc98a"', '"#ffc98a",').replace("\n ]\n}", ",\n ],\n}"),
    CLEAN.replace('"type"', '"comment": "why", "type"').replace('"flat"', '"comment": "views", "flat"'),
], ids=["bom", "crlf", "comments", "trailing commas", "comment keys"])
def test_text(lookmeter, text):
    assert text != CLEAN
    assert cells(lookmeter, lookmeter.write("typed.json", text)) == [AMBER, BLACK, BLACK, BLACK]


def test_colours(lookmeter):
    """hotpink is (255, 105, 180) in CSS Color 4."""
    typed = ["#FFF", "HotPink", "0xffc98a", "rgb(255, 201, 138)"]
    assert draw(lookmeter, *(square(cell, {"color": color}) for cell, color in enumerate(typed))) == [
        [255, 255, 255], [255, 105, 180], AMBER, AMBER]


def test_three_js_spellings(lookmeter):
    material = {"type": "MeshBasicMaterial", "color": "#400000", "blending": "AdditiveBlending",
                "side": "THREE.DoubleSide", "depthFunc": "LessEqualDepth"}
    turned_away = square(0, material, type="Mesh", rotation=[0, 180, 0],
                         geometry={"type": "PlaneGeometry", "width": 8, "height": 8})
    found = draw(lookmeter, turned_away, background="#102030",
                 renderer={"toneMapping": "NoToneMapping", "toneMappingExposure": 1})
    assert found[0] == [0x50, 0x20, 0x30]


@pytest.mark.parametrize("saved", [GLSL.encode(), GLSL.encode("utf-8-sig"), GLSL.encode("latin-1"),
                                   GLSL.replace("\n", "\r\n").encode(), GLSL.replace("\n", "\r").encode(),
                                   GLSL.replace(" ", "\u00a0").encode()],
                         ids=["plain", "bom", "latin-1", "crlf", "cr", "no-break spaces"])
def test_glsl_files(lookmeter, saved):
    lookmeter.write("red.glsl", saved)
    assert draw(lookmeter, square(0, {"type": "shader", "fragmentShader": {"file": "red.glsl"}}))[0] == RED


def test_utf16_glsl_is_refused_by_name(lookmeter):
    lookmeter.write("red.glsl", GLSL.encode("utf-16"))
    scene = lookmeter.scene(objects=[square(0, {"fragmentShader": {"file": "red.glsl"}})])
    assert "UTF-16" in lookmeter.run("render", scene, status=2).stderr
