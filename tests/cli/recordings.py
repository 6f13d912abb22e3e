"""Builds .frame files for tests, as docs/frame-format.md describes them.

    page = Recording(30, 10)
    page.clear()
    page.rect([0, 0, 10, 10], [1, 0, 0], object=page.object("wall"))
    page.moment()
    lookmeter.write("page.frame", bytes(page))

A method that adds to a table returns the entry's number, and one that adds a command returns the command. Keywords
that a method does not name go into the entry as they are, and `page.index` may be changed at will.
"""
import gzip
import io
import json
import re
import struct

import numpy as np
from PIL import Image


class GL:
    POINTS, LINES, TRIANGLES, TRIANGLE_STRIP = 0, 1, 4, 5
    BYTE, UNSIGNED_BYTE, SHORT, UNSIGNED_SHORT, INT, UNSIGNED_INT, FLOAT = range(0x1400, 0x1407)
    TEXTURE_2D, TEXTURE_3D, TEXTURE_CUBE_MAP, TEXTURE_2D_ARRAY = 0xDE1, 0x806F, 0x8513, 0x8C1A
    RGBA8, SRGB8_ALPHA8, RGBA16F, RGBA32F, RGBA8UI, DXT1 = 0x8058, 0x8C43, 0x881A, 0x8814, 0x8D7C, 0x83F0
    DEPTH_COMPONENT24, DEPTH24_STENCIL8 = 0x81A6, 0x88F0
    DEPTH_COMPONENT, RGB, RGBA, RGBA_INTEGER = 0x1902, 0x1907, 0x1908, 0x8D99
    NEVER, LESS, EQUAL, LEQUAL, GREATER, NOTEQUAL, GEQUAL, ALWAYS = range(0x200, 0x208)
    NEAREST, LINEAR, LINEAR_MIPMAP_LINEAR, REPEAT, CLAMP_TO_EDGE = 0x2600, 0x2601, 0x2703, 0x2901, 0x812F
    FRONT, BACK, CW, CCW, KEEP, REPLACE = 0x404, 0x405, 0x900, 0x901, 0x1E00, 0x1E01
    DEPTH_BUFFER_BIT, STENCIL_BUFFER_BIT, COLOR_BUFFER_BIT = 0x100, 0x400, 0x4000


# For a state's `blend`.
ADDITIVE, NORMAL = [0x8006, 0x8006, 1, 1, 1, 1], [0x8006, 0x8006, 0x302, 0x303, 1, 0x303]
UNIFORM_TYPES = {"float": GL.FLOAT, "vec2": 0x8B50, "vec3": 0x8B51, "vec4": 0x8B52, "int": GL.INT, "bool": 0x8B56,
                 "uint": GL.UNSIGNED_INT, "mat3": 0x8B5B, "mat4": 0x8B5C, "sampler2D": 0x8B5E, "sampler3D": 0x8B5F,
                 "samplerCube": 0x8B60, "sampler2DShadow": 0x8B62, "sampler2DArray": 0x8DC1, "usampler2D": 0x8DD2}
SIGNATURE = b"\x89FRAME\r\n"
TABLES = ("values", "textures", "samplers", "programs", "targets", "states", "vertexArrays", "objects", "materials",
          "views", "commands", "moments")
# A rectangle with no attributes. `box` is its left, bottom, right and top, and `z` its depth, all from -1 to 1.
RECTANGLE = """uniform vec4 box;
uniform float z;
out vec2 uv;
void main() {
    uv = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    gl_Position = vec4(mix(box.xy, box.zw, uv), z, 1.);
}"""


def placed(x=0, y=0, z=0):
    return [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, x, y, z, 1]


def png(pixels):
    file = io.BytesIO()
    Image.fromarray(np.asarray(pixels).round().astype(np.uint8)).save(file, "PNG")
    return file.getvalue()


def pack(index, blobs, version=1):
    """The file. The index's `blobs` are worked out, unless it has some."""
    stored = [gzip.compress(blob, 1, mtime=0) for blob in blobs]
    text = json.dumps({"blobs": [[len(small), len(blob)] for small, blob in zip(stored, blobs)], **index}).encode()
    packed = gzip.compress(text, 1, mtime=0)
    return SIGNATURE + struct.pack("<3I", version, len(packed), len(text)) + packed + b"".join(stored)


def unpack(file):
    """The index, without its `blobs`, and the blobs."""
    end = 20 + struct.unpack_from("<I", file, 12)[0]
    index, blobs = json.loads(gzip.decompress(file[20:end])), []
    for stored, _ in index.pop("blobs"):
        blobs.append(gzip.decompress(file[end:end + stored]))
        end += stored
    return index, blobs


def declared_uniforms(glsl):
    """Those of plain types, with the size of each: {"color": ("vec3", 1), "factors[0]": ("float", 2)}."""
    return {name + "[0]" * bool(size): (kind, int(size or 1))
            for kind, names in re.findall(r"uniform (?:\w+p )?(\w+) ([^;{]+);", glsl) if kind in UNIFORM_TYPES
            for name, size in re.findall(r"(\w+)(?:\[(\d+)])?", names)}


class Recording:
    """`canvas` is the canvas's texture, and `screen` the target that has it and a depth buffer."""

    def __init__(self, width=30, height=10, samples=0, **keys):
        self.width, self.height, self.blobs = width, height, []
        self.index = {"engine": {"name": "three.js", "version": "185"}, "size": [width, height], "pixelRatio": 1,
                      "mediump": False, "unsupported": [], **{table: [] for table in TABLES}, **keys}
        self.object("", "object", None, label="the scene")
        self.canvas = self.texture(samples=samples)
        self.screen = self.target(self.canvas, depth=self.texture(GL.DEPTH24_STENCIL8, samples=samples))

    def __bytes__(self):
        return pack(self.index, self.blobs)

    def add(self, table, entry):
        self.index[table].append(entry)
        return len(self.index[table]) - 1

    def once(self, table, entry):
        return self.index[table].index(entry) if entry in self.index[table] else self.add(table, entry)

    def blob(self, data):
        self.blobs.append(data if isinstance(data, bytes) else data.tobytes())
        return len(self.blobs) - 1

    def value(self, numbers):
        return self.once("values", np.ravel(numbers).astype(float).tolist())

    # Names

    def object(self, name, type="mesh", parent=0, **keys):
        return self.add("objects", {"name": name, "label": name, "type": type, "parent": parent, **keys})

    def material(self, name, type="basic", **properties):
        """A property is its value and the uniform that carries it, or None: color=([1, 0, 0], "diffuse")."""
        return self.add("materials", {"name": name, "type": type, "properties": {
            key: {"value": np.asarray(value).tolist(), "uniform": uniform}
            for key, (value, uniform) in properties.items()}})

    def light(self, object, type="point", intensity=1, uniform=None, color=(1, 1, 1), world=None, **keys):
        """An item of a view's `lights`."""
        return {"object": object, "type": type, "intensity": intensity, "uniform": uniform, "color": list(color),
                "world": self.value(world or placed()), "scale": 1, **keys}

    def view(self, lights=(), world=None, **keys):
        """A camera that sees 90 degrees upright, from 1 to 9 units away. It is at z = 5 unless `world` is given."""
        projection = [self.height / self.width, 0, 0, 0, 0, 1, 0, 0, 0, 0, -1.25, -1, 0, 0, -2.25, 0]
        return self.add("views", {"world": self.value(world or placed(z=5)), "projection": self.value(projection),
                                  "near": 1, "far": 9, "orthographic": False, "toneMapping": 0, "exposure": 1,
                                  "lights": list(lights), **keys})

    # What GL holds

    def texture(self, format=GL.RGBA8, **keys):
        """Of the canvas's size, unless `width` and `height` are given."""
        return self.add("textures", {"target": GL.TEXTURE_2D, "format": format, "width": self.width,
                                     "height": self.height, "depth": 1, "levels": 1, "samples": 0, **keys})

    def picture(self, pixels, **keys):
        """A texture that is uploaded from rows of [r, g, b, a] in levels, the bottom row first."""
        pixels = np.asarray(pixels, np.uint8)
        texture = self.texture(width=pixels.shape[1], height=pixels.shape[0], **keys)
        self.upload(texture, pixels)
        return texture

    def target(self, *colors, depth=None):
        """Of textures, or of images: [texture, level, layer]."""
        *colors, depth = [[each, 0, 0] if isinstance(each, int) else each for each in (*colors, depth)]
        has_stencil = depth and self.index["textures"][depth[0]]["format"] == GL.DEPTH24_STENCIL8
        return self.add("targets", {"color": colors, "depth": depth, "stencil": depth if has_stencil else None})

    def sampler(self, **keys):
        return self.once("samplers", {"min": GL.NEAREST, "mag": GL.NEAREST, "wrap": [GL.CLAMP_TO_EDGE] * 3,
                                      "lod": [-1000, 1000], "levels": [0, 1000], "anisotropy": 1, **keys})

    def program(self, color, declarations="", vertex=RECTANGLE, uniforms=None, attributes=None):
        """`color` is the GLSL of a vec4, and may use `uv`. Uniforms are found in the text, but for the members of
        structures, which `uniforms` gives: {"lights[0].color": "vec3"}. `attributes` are locations by name."""
        head = "#version 300 es\nprecision highp float;\n"
        varying = "in vec2 uv;\n" if "out vec2 uv;" in vertex else ""
        found = declared_uniforms(vertex + declarations) | {key: (kind, 1) for key, kind in (uniforms or {}).items()}
        return self.once("programs", {
            "vertex": head + vertex, "attributes": attributes or {},
            "fragment": f"{head}{varying}out vec4 result;\n{declarations}\nvoid main() {{ result = {color}; }}",
            "uniforms": [[name, UNIFORM_TYPES[kind], size] for name, (kind, size) in found.items()]})

    def vertices(self, *attributes, index=None):
        """Each attribute is rows of floats, and takes the next location. `index` is an array."""
        rows = [np.asarray(each, np.float32) for each in attributes]
        return self.once("vertexArrays", {"index": None if index is None else self.blob(index), "attributes": [
            {"location": location, "blob": self.blob(each), "type": GL.FLOAT, "size": each.shape[1], "offset": 0,
             "stride": 0, "divisor": 0, "integer": False, "normalized": False} for location, each in enumerate(rows)]})

    def size_of(self, target):
        entry = self.index["targets"][target]
        texture, level, _ = next(image for image in [*entry["color"], entry["depth"]] if image)
        return [max(1, self.index["textures"][texture][side] >> level) for side in ("width", "height")]

    # Commands. Their target is `screen` unless one is given.

    def command(self, op, **keys):
        return self.index["commands"][self.add("commands", {"op": op, **keys})]

    def upload(self, texture, data, **keys):
        entry = self.index["textures"][texture]
        layout = {} if entry["format"] == GL.DXT1 else {"format": GL.RGBA, "type": GL.UNSIGNED_BYTE}
        return self.command("upload", **{"image": [texture, 0, 0], "box": [0, 0, entry["width"], entry["height"], 1],
                                         "blob": self.blob(data), **layout, **keys})

    def clear(self, color=(0, 0, 0, 1), target=0, **keys):
        return self.command("clear", **{"target": target, "colors": [color and list(color)], "colorMask": [True] * 4,
                                        "depth": 1, **keys})

    def draw(self, program, uniforms=None, rect=None, z=0, target=0, state=None, textures=None, world=None, bounds=None,
             pass_="main", **keys):
        """Draws `rect`, which is [left, top, width, height] in pixels, or else the whole target. `uniforms` and
        `textures` go by name, and a texture may come with its sampler, as a pair. `state` adds to one that tests and
        writes depth. `object`, `material` and `view` are among the other keywords."""
        width, height = self.size_of(target)
        left, top, across, down = rect or [0, 0, width, height]
        box = np.array([left / width, 1 - (top + down) / height, (left + across) / width, 1 - top / height]) * 2 - 1
        bound = {name: each if isinstance(each, tuple) else (each, self.sampler())
                 for name, each in (textures or {}).items()}
        given = {"box": box, "z": z, **{name: unit for unit, name in enumerate(bound)}, **(uniforms or {})}
        state = {"viewport": [0, 0, width, height], "colorMask": [True] * 4, "depthMask": True, "depthRange": [0, 1],
                 "frontFace": GL.CCW, "lineWidth": 1, "depth": GL.LEQUAL, **(state or {})}
        return self.command("draw", **{
            "target": target, "state": self.once("states", state), "program": program, "vertexArray": self.vertices(),
            "mode": GL.TRIANGLE_STRIP, "ranges": [[0, 4, 1]], "blocks": [], "pass": pass_,
            "uniforms": [self.value(given[name.removesuffix("[0]")])
                         for name, _, _ in self.index["programs"][program]["uniforms"]],
            "textures": [[unit, *pair] for unit, pair in enumerate(bound.values())],
            "world": world and self.value(world), "bounds": bounds and self.value(bounds), **keys})

    def rect(self, rect, color, opacity=1, **keys):
        """Draws in one colour. Its uniforms are three.js's: `diffuse` and `opacity`."""
        program = self.program("vec4(diffuse, opacity)", "uniform vec3 diffuse; uniform float opacity;")
        return self.draw(program, {"diffuse": color, "opacity": opacity}, rect, **keys)

    def post(self, name, source, color="texture(source, uv)", declarations="", uniforms=None, state=None, **keys):
        """A post-processing pass that reads the texture `source`. It is an object too, as in a real recording."""
        program = self.program(color, f"uniform sampler2D source;\n{declarations}")
        owner = self.once("objects", {"name": "", "label": name, "type": "object", "parent": 0})
        return self.draw(program, uniforms, **{"textures": {"source": source}, "pass_": name, "object": owner,
                                               "state": {"depth": None, **(state or {})}, **keys})

    def blit(self, source, target=0, **keys):
        return self.command("blit", **{"from": source, "to": target, "source": [0, 0, *self.size_of(source)],
                                       "destination": [0, 0, *self.size_of(target)], "mask": GL.COLOR_BUFFER_BIT,
                                       "filter": GL.NEAREST, **keys})

    def moment(self, picture=(0, 0, 0), **keys):
        """Ends a frame: the commands since the last one, a second later. `picture` is what the browser showed, in
        levels: a colour, a row, or all rows from the top. A replay that is not like it raises a warning."""
        moments = self.index["moments"]
        shown = self.blob(png(np.broadcast_to(picture, (self.height, self.width, 3))))
        return self.add("moments", {"time": len(moments), "start": moments[-1]["end"] if moments else 0,
                                    "end": len(self.index["commands"]), "canvas": self.canvas,
                                    "premultipliedAlpha": True, "picture": shown, **keys})
