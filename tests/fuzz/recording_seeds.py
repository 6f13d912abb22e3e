"""Recordings that use what the command-line tests' do not: every format, shape of texture and piece of state."""
import base64
import json
from itertools import product
from typing import Any, Iterator

import numpy as np

# Ranges of GL's numbers, each from its first up to its last. A few in them mean nothing, and are refused.
PLAIN_FORMATS = [(0x8051, 0x805B), (0x8229, 0x823C), (0x8814, 0x881B), (0x8C3A, 0x8C43), (0x8D62, 0x8D62),
                 (0x8F94, 0x8F9B)]
WHOLE_FORMATS = [(0x8231, 0x823C), (0x8D70, 0x8D8F), (0x906F, 0x906F)]
DEPTH_FORMATS = [(0x81A5, 0x81A6), (0x88F0, 0x88F0), (0x8CAC, 0x8CAD), (0x8D48, 0x8D48)]
COMPRESSED_FORMATS = [(0x83F0, 0x83F3), (0x8C4C, 0x8C4F), (0x8D64, 0x8D64), (0x8DBB, 0x8DBE), (0x8E8C, 0x8E8F),
                      (0x9270, 0x9279), (0x93B0, 0x93BD), (0x93D0, 0x93DD)]
OTHER_ENUMS = [(0x200, 0x207), (0x300, 0x308), (0x404, 0x408), (0x1400, 0x140B), (0x1902, 0x1908), (0x1E00, 0x1E03),
               (0x2600, 0x2601), (0x2700, 0x2703), (0x8001, 0x800B), (0x8033, 0x8034), (0x8363, 0x8370),
               (0x84F9, 0x84FA), (0x8B50, 0x8B6A), (0x8D94, 0x8D9F), (0x8DC1, 0x8DD7)]
# The formats, the format and type of their pixels, the bytes of 4×4 of them, and the prefix of their sampler.
KINDS = [(PLAIN_FORMATS, 0x1908, 0x1401, 64, ""), (WHOLE_FORMATS, 0x8D99, 0x1401, 64, "u"),
         (WHOLE_FORMATS, 0x8D99, 0x1400, 64, "i"), (DEPTH_FORMATS, 0x1902, 0x1406, 64, ""),
         (DEPTH_FORMATS, 0x84F9, 0x84FA, 64, ""), (COMPRESSED_FORMATS, 0, 0, 8, ""), (COMPRESSED_FORMATS, 0, 0, 16, "")]
# Its target, its layers, and the types of its float, int and unsigned samplers.
SHAPES = {"2D": (0xDE1, 1, 0x8B5E, 0x8DCA, 0x8DD2), "3D": (0x806F, 2, 0x8B5F, 0x8DCB, 0x8DD3),
          "Cube": (0x8513, 1, 0x8B60, 0x8DCC, 0x8DD4), "2DArray": (0x8C1A, 2, 0x8DC1, 0x8DCF, 0x8DD7)}
OLD_VERTEX = """#extension GL_ANGLE_multi_draw : require
attribute vec2 corner; attribute mat2 turn; uniform mat3 tilt[2]; varying vec2 at;
void main() { at = turn * corner; gl_Position = vec4(tilt[1] * vec3(at, gl_DrawID), 1.); gl_PointSize = 3.; }"""
OLD_FRAGMENT = """#extension GL_EXT_shader_texture_lod : enable
precision mediump float; uniform sampler2D paint; uniform bvec2 on; varying vec2 at;
void main() { if (on.y) discard; gl_FragColor = texture2DLodEXT(paint, at, 1.); }"""


def numbers_in(*lists: list[tuple[int, int]]) -> list[int]:
    return [number for ranges in lists for first, last in ranges for number in range(first, last + 1)]


def enum_words() -> str:
    """For the dictionary. The mutator takes these as numbers."""
    enums = numbers_in(PLAIN_FORMATS, WHOLE_FORMATS, DEPTH_FORMATS, COMPRESSED_FORMATS, OTHER_ENUMS)
    return "".join(f'"{number:#x}"\n' for number in [*enums, *(shape[0] for shape in SHAPES.values())])


def as_input(index: dict[str, Any], blobs: list[bytes]) -> bytes:
    """As recording_input.h has it."""
    uris = ["data:" + base64.b64encode(blob).decode() for blob in blobs]
    return json.dumps({**index, "blobs": uris}, separators=(",", ":")).encode()


def with_texture(recordings: Any, format: int, kind: tuple[Any, ...], shape: str, is_written: bool) -> Any:
    """It is uploaded and read, and between the two it may be drawn to, copied and given mipmaps."""
    _, layout, type, size, prefix = kind
    target, depth, *samplers = SHAPES[shape]
    page = recordings.Recording(4, 4)
    texture = page.texture(format, target=target, depth=depth, levels=2)
    page.command("upload", image=[texture, 0, 0], box=[0, 0, 4, 4, 1], blob=page.blob(bytes(range(size))),
                 **({"format": layout, "type": type} if layout else {}))
    if is_written:
        is_depth = kind[0] is DEPTH_FORMATS
        large, small = (page.target(depth=[texture, level, 0]) if is_depth else page.target([texture, level, 0])
                        for level in (0, 1))
        page.clear(target=large, scissor=[1, 1, 2, 2], stencil=[1, 255])
        page.rect([0, 0, 2, 2], [1, 0, 0], target=large)
        page.blit(large, small, mask=0x4500)
        if kind[0] is PLAIN_FORMATS:
            page.command("mipmap", texture=texture, levels=[0, 1])
    program = page.program(f"vec4(texture(paint, {'uv' if shape == '2D' else 'uv.xyx'}))",
                           f"uniform highp {prefix}sampler{shape} paint;")
    uniforms = page.index["programs"][program]["uniforms"]
    uniforms[2:] = [["paint", samplers[["", "i", "u"].index(prefix)], 1]]
    page.draw(program, textures={"paint": texture})
    page.moment()
    return page


def with_all_state(recordings: Any) -> Any:
    """WebGL 1 shaders, two draw buffers, each mode, and two moments that build on each other."""
    page = recordings.Recording(8, 8, samples=4)
    wall, lamp = page.object("wall"), page.object("lamp", "light")
    paint = page.picture(np.full((2, 2, 4), 99), levels=2)
    program = page.add("programs", {"vertex": OLD_VERTEX, "fragment": OLD_FRAGMENT,
                                    "attributes": {"corner": 0, "turn": 1},
                                    "uniforms": [["tilt[0]", 0x8B5B, 2], ["paint", 0x8B5E, 1], ["on", 0x8B57, 1]]})
    vertices = page.vertices([[-1, -1], [1, -1], [0, 1], [1, 1]], [[1, 0]] * 4,
                             index=np.array([0, 1, 2, 255, 3, 1], np.uint8))
    page.index["vertexArrays"][vertices]["attributes"].append({"location": 2, "type": 0x1406, "value": [0, 1, 0, 1]})
    state = {"blend": recordings.NORMAL, "blendColor": [1, 0, 0, 1], "scissor": [1, 1, 6, 6], "cull": 0x405,
             "stencil": [[0x207, 1, 255, 0x1E00, 0x1E00, 0x1E01, 255]] * 2, "polygonOffset": [1, 1],
             "sampleCoverage": [0.5, 1], "alphaToCoverage": True, "depthClamp": True, "zeroToOneDepth": True,
             "clipDistances": 0, "lineWidth": 2}
    both = page.target(page.texture(0x881A), page.texture(), depth=page.texture(0x81A6))
    page.clear(target=both, colors=[[0, 1, 0, 1], None])
    for modes, target in ((0, 1, 2), both), ((3, 4, 5, 6), page.screen):
        for mode in modes:
            page.draw(program, {"tilt": [np.eye(3)] * 2, "on": [1, 0]}, target=target, state=state, mode=mode,
                      textures={"paint": (paint, page.sampler(min=0x2703, anisotropy=4))}, vertexArray=vertices,
                      indexType=0x1401, ranges=[[0, 6, 1], [1, 2, 2]], object=wall, world=recordings.placed(),
                      bounds=[-1, -1, 0, 1, 1, 0], material=page.material("paint", color=([1, 1, 1], "tilt")),
                      view=page.view([page.light(lamp, "hemisphere", uniform="tilt", groundColor=[1, 0, 0])]))
        page.post("bloom", page.index["targets"][both]["color"][0][0])
        page.moment(behind=page.blob(recordings.png(np.zeros((2, 2, 3)))))
    return page


def all_pages(recordings: Any) -> Iterator[Any]:
    """`recordings` is tests/cli/recordings.py. The formats take the other shapes in turn."""
    yield with_all_state(recordings)
    for kind, is_written in product(KINDS, (False, True)):
        for format in numbers_in(kind[0]) if kind[1] or not is_written else []:
            for shape in "2D", list(SHAPES)[1 + format % 3]:
                yield with_texture(recordings, format, kind, shape, is_written)
