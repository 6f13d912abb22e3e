"""Writes Radiance, OpenEXR and KTX2 files, and reads a texture's texels back through a shader."""
import ctypes
import ctypes.util
import struct
import tempfile
import zlib

import numpy as np

HALF, FLOAT, WHOLE = "<f2", "<f4", "<u4"
COMPRESSIONS = ["none", "rle", "zips", "zip", "piz", "pxr24", "b44", "b44a", "dwaa", "dwab"]
VERTEX = """varying vec2 at;
void main() { at = uv; gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1); }"""
# Four pixels show a texel: the upper 24 bits of each channel's float.
FRAGMENT = """uniform sampler2D map; uniform float level; varying vec2 at;
void main() {
  ivec2 size = textureSize(map, int(level));
  float value = texelFetch(map, ivec2(at * vec2(size)), int(level))[int(at.x * 4.0 * float(size.x)) % 4];
  gl_FragColor = vec4(vec3(uvec3(floatBitsToUint(value)) >> uvec3(24, 16, 8) & 255u) / 255.0, 1);
}"""


def texels_in(pixels):
    """What that shader showed, as rows of RGBA."""
    bits = pixels[..., 0] << 24 | pixels[..., 1] << 16 | pixels[..., 2] << 8
    return bits.astype("<u4").view(FLOAT).reshape(len(pixels), -1, 4)


def bands(materials, width, height):
    """The keys of a scene with a band for each material, from the top down."""
    total = height * len(materials)
    camera = {"type": "orthographic", "position": [0, 0, 1], "left": -width / 2, "right": width / 2, "top": 0,
              "bottom": -total, "near": 0.1, "far": 2}
    objects = [{"type": "mesh", "geometry": {"type": "plane", "width": width, "height": height}, "material": material,
                "position": [0, -height * (i + 0.5), 0]} for i, material in enumerate(materials)]
    return {"size": [width, total], "renderer": {"toneMapping": "none", "samples": 1}, "cameras": {"main": camera},
            "objects": objects}


def texel_shader(texture, level=0):
    return {"type": "shader", "vertexShader": VERTEX, "fragmentShader": FRAGMENT,
            "uniforms": {"map": {"file": texture}, "level": level}}


def packed_plane(values):
    """Runs where a byte repeats, and literals of one byte elsewhere."""
    for run in np.split(values, np.flatnonzero(np.diff(values)) + 1):
        for part in np.split(run, range(127, len(run), 127)):
            yield bytes([128 + len(part) if len(part) > 1 else 1, part[0]])


def radiance(rgbe, packed=True, lines="FORMAT=32-bit_rle_rgbe\n", size=None):
    rgbe = np.asarray(rgbe, np.uint8)
    height, width = rgbe.shape[:2]
    rows = [struct.pack(">BBH", 2, 2, width) + b"".join(b"".join(packed_plane(plane)) for plane in row.T)
            if packed else row.tobytes() for row in rgbe]
    return f"#?RADIANCE\n{lines}\n{size or f'-Y {height} +X {width}'}\n".encode() + b"".join(rows)


def attribute(name, kind, value):
    return f"{name}\0{kind}\0".encode() + struct.pack("<I", len(value)) + value


def zipped(raw):
    samples = np.frombuffer(raw[::2] + raw[1::2], np.uint8)
    return min(raw, zlib.compress(np.append(samples[:1], np.diff(samples) + np.uint8(128)).tobytes()), key=len)


def openexr(channels, corner=(0, 0), zips=False, flags=0, size=None, parts=1):
    """From the specification, a row at a time. `channels` maps names to arrays of their own types."""
    names = sorted(channels)
    height, width = channels[names[0]].shape
    claimed = size or (width, height)
    types = {name: [WHOLE, HALF, FLOAT].index(channels[name].dtype.str) for name in names}
    listed = b"".join(name.encode() + struct.pack("<xIIII", types[name], 0, 1, 1) for name in names)
    header = b"".join([
        attribute("channels", "chlist", listed + b"\0"), attribute("compression", "compression", bytes([2 * zips])),
        attribute("dataWindow", "box2i", struct.pack("<4i", *corner, *(np.add(corner, claimed) - 1))),
        attribute("displayWindow", "box2i", struct.pack("<4i", 0, 0, 99, 99)),
        attribute("lineOrder", "lineOrder", b"\0"),
        attribute("pixelAspectRatio", "float", struct.pack("<f", 1)), attribute("screenWindowCenter", "v2f", bytes(8)),
        attribute("screenWindowWidth", "float", struct.pack("<f", 1))])
    if parts > 1:
        header = b"".join(header + attribute("name", "string", b"%d" % part)
                          + attribute("type", "string", b"scanlineimage")
                          + attribute("chunkCount", "int", struct.pack("<i", height)) + b"\0" for part in range(parts))
    chunks = []
    for part in range(parts):
        for y in range(height):
            raw = b"".join((channels[name][y] + part if part else channels[name][y]).tobytes() for name in names)
            data = zipped(raw) if zips else raw
            chunks.append(struct.pack("<i", part) * (parts > 1) + struct.pack("<iI", corner[1] + y, len(data)) + data)
    start = b"v/1\x01" + struct.pack("<I", 2 | flags | 0x1000 * (parts > 1)) + header + b"\0"
    offsets = len(start) + 8 * len(chunks) + np.cumsum([0, *map(len, chunks[:-1])])
    return start + offsets.astype("<u8").tobytes() + b"".join(chunks)


def named(texels, names="RGBA", kind=HALF):
    return {name: np.asarray(texels)[..., i].astype(kind) for i, name in enumerate(names)}


def openexr_by_library(rgba, compression, tile=None, upwards=False, channels=0xf):
    """For the compressions that are too long to write here. `channels` is a mask of RGBA, luminance and chroma."""
    library = ctypes.CDLL(ctypes.util.find_library("OpenEXR") or ctypes.util.find_library("IlmImf"))
    for name in ("ImfNewHeader", "ImfOpenOutputFile", "ImfOpenTiledOutputFile"):
        getattr(library, name).restype = ctypes.c_void_p
    rgba = np.ascontiguousarray(rgba, HALF)
    height, width = rgba.shape[:2]
    header = ctypes.c_void_p(library.ImfNewHeader())
    library.ImfHeaderSetDataWindow(header, 0, 0, width - 1, height - 1)
    library.ImfHeaderSetCompression(header, COMPRESSIONS.index(compression))
    library.ImfHeaderSetLineOrder(header, int(upwards))
    buffer = ctypes.c_void_p(rgba.ctypes.data), ctypes.c_size_t(1), ctypes.c_size_t(width)
    with tempfile.NamedTemporaryFile() as file:
        path = file.name.encode()
        if tile:
            out = ctypes.c_void_p(library.ImfOpenTiledOutputFile(path, header, channels, tile, tile, 0, 0))
            assert library.ImfTiledOutputSetFrameBuffer(out, *buffer)
            assert library.ImfTiledOutputWriteTiles(out, 0, (width - 1) // tile, 0, (height - 1) // tile, 0, 0)
            library.ImfCloseTiledOutputFile(out)
        else:
            out = ctypes.c_void_p(library.ImfOpenOutputFile(path, header, channels))
            assert library.ImfOutputSetFrameBuffer(out, *buffer) and library.ImfOutputWritePixels(out, height)
            library.ImfCloseOutputFile(out)
        library.ImfDeleteHeader(header)
        return file.read()


def zstandard(data):
    """A frame of one stored block."""
    return b"\x28\xb5\x2f\xfd\xa0" + struct.pack("<I", len(data)) + struct.pack("<I", len(data) << 3 | 1)[:3] + data


def ktx2(vk_format, levels, srgb=False, primaries=1, **changes):
    """`levels` are arrays, the largest first. `changes` replace the header's fields."""
    fields = {"format": vk_format, "type_size": levels[0].itemsize, "width": levels[0].shape[1],
              "height": levels[0].shape[0], "depth": 0, "layers": 0, "faces": 1, "levels": len(levels), "scheme": 0,
              **changes}
    descriptor = struct.pack("<IIHHBBBB", 32, 0, 2, 24, 1, primaries, 1 + srgb, 0).ljust(32, b"\0")
    start = 80 + 24 * len(levels)
    index, data = b"", descriptor
    for level in levels:
        stored = zstandard(level.tobytes()) if fields["scheme"] == 2 else level.tobytes()
        data += bytes(-(start + len(data)) % 16)
        index += struct.pack("<3Q", start + len(data), len(stored), level.nbytes)
        data += stored
    return b"\xabKTX 20\xbb\r\n\x1a\n" + struct.pack("<11I24x", *fields.values(), start, len(descriptor)) + index + data
