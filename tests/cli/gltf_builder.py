"""Builds small glTF files. Their camera shows x and y from 0 to 16, one unit to a pixel."""
import base64
import io
import json
import struct

import numpy as np
from PIL import Image

SIDE = 16
PLAIN = ("--size", f"{SIDE}x{SIDE}", "--samples", "1", "--tone-mapping", "none")
COMPONENTS = {"i1": 5120, "u1": 5121, "i2": 5122, "u2": 5123, "u4": 5125, "f4": 5126}
TYPES = {1: "SCALAR", 2: "VEC2", 3: "VEC3", 4: "VEC4", 16: "MAT4"}
TWO_TRIANGLES = [0, 1, 2, 0, 2, 3]
# For `corners`: glTF's v runs down the image.
UVS = [[0, 1], [1, 1], [1, 0], [0, 0]]


def corners(left, bottom, right, top, z=0):
    return [[left, bottom, z], [right, bottom, z], [right, top, z], [left, top, z]]


def image_bytes(rows, kind="PNG", **options):
    out = io.BytesIO()
    Image.fromarray(np.array(rows, dtype=np.uint8)).save(out, kind, **options)
    return out.getvalue()


def data_uri(data):
    return "data:application/octet-stream;base64," + base64.b64encode(data).decode()


def picture(lookmeter, model, *arguments):
    """Indexed [x, y] with y up, as the model is."""
    path = lookmeter.write("model.glb", model.glb()) if isinstance(model, Model) else model
    return lookmeter.picture(path, *PLAIN, *arguments)[::-1].transpose(1, 0, 2)


def filled(pixels):
    """The left, bottom, right and top of what is drawn, which must be a whole rectangle."""
    xs, ys = np.nonzero(pixels.any(axis=2))
    assert len(xs), "nothing is drawn"
    box = xs.min(), ys.min(), xs.max() + 1, ys.max() + 1
    assert len(xs) == (box[2] - box[0]) * (box[3] - box[1]), f"{box} is not filled"
    return box


class Model:
    def __init__(self, camera=True):
        self.json = {"asset": {"version": "2.0"}, "scenes": [{"nodes": []}]}
        self.data = b""
        if camera:
            lens = {"xmag": SIDE / 2, "ymag": SIDE / 2, "znear": 1, "zfar": 100}
            self.node(name="main", camera=self.add("cameras", type="orthographic", orthographic=lens),
                      translation=[SIDE / 2, SIDE / 2, 50])

    def add(self, kind, /, **item):
        self.json.setdefault(kind, []).append(item)
        return len(self.json[kind]) - 1

    def node(self, root=True, **keys):
        index = self.add("nodes", **keys)
        if root:
            self.json["scenes"][0]["nodes"].append(index)
        return index

    def store(self, data):
        """Appends to the buffer, and says where."""
        place = {"buffer": 0, "byteOffset": len(self.data), "byteLength": len(data)}
        self.data += data + bytes(-len(data) % 4)
        return place

    def view(self, data, **keys):
        return self.add("bufferViews", **self.store(data), **keys)

    def accessor(self, values, component="f4", **keys):
        values = np.array(values, dtype="<" + component)
        if "bufferView" not in keys:
            keys["bufferView"] = self.view(values.tobytes())
        return self.add("accessors", componentType=COMPONENTS[component], count=len(values),
                        type=TYPES[values[0].size], **keys)

    def material(self, color=(1, 1, 1, 1), lit=False, pbr=(), extensions=(), **keys):
        extensions = dict(extensions) if lit else {"KHR_materials_unlit": {}}
        return self.add("materials", pbrMetallicRoughness={"baseColorFactor": color, **dict(pbr)},
                        extensions=extensions, **keys)

    def texture(self, data, **sampler):
        sampler = self.add("samplers", **{"magFilter": 9728, "minFilter": 9728, **sampler})
        kind = Image.open(io.BytesIO(data)).get_format_mimetype()
        image = self.add("images", bufferView=self.view(data), mimeType=kind)
        return self.add("textures", source=image, sampler=sampler)

    def primitive(self, box=(0, 0, SIDE, SIDE), attributes=(), **keys):
        """A rectangle, white and unlit unless the keys say otherwise. An attribute is values or an accessor."""
        attributes = {name: values if isinstance(values, int) else self.accessor(values)
                      for name, values in {"POSITION": corners(*box), **dict(attributes)}.items()}
        if "indices" not in keys:
            keys["indices"] = self.accessor(TWO_TRIANGLES, "u2")
        if "material" not in keys:
            keys["material"] = self.material()
        return {"attributes": attributes, **{key: value for key, value in keys.items() if value is not None}}

    def mesh(self, *arguments, **keys):
        return self.add("meshes", primitives=[self.primitive(*arguments, **keys)])

    def light(self, **keys):
        """The extensions of a node that holds this light."""
        lights = self.json.setdefault("extensions", {}).setdefault("KHR_lights_punctual", {"lights": []})["lights"]
        lights.append(keys)
        return {"KHR_lights_punctual": {"light": len(lights) - 1}}

    def animation(self, node, path, times, values, interpolation="LINEAR", **keys):
        sampler = {"input": self.accessor(times), "output": self.accessor(values), "interpolation": interpolation}
        return self.add("animations", samplers=[sampler],
                        channels=[{"sampler": 0, "target": {"node": node, "path": path}}], **keys)

    def document(self, **buffer):
        return {**self.json, "buffers": [{"byteLength": len(self.data), **buffer}, *self.json.get("buffers", [])]}

    def embedded(self):
        return self.document(uri=data_uri(self.data))

    def glb(self):
        text = json.dumps(self.document()).encode()
        text += b" " * (-len(text) % 4)
        chunks = struct.pack("<I4s", len(text), b"JSON") + text + struct.pack("<I4s", len(self.data), b"BIN")
        return struct.pack("<4sII", b"glTF", 2, 12 + len(chunks) + len(self.data)) + chunks + self.data
