"""The `shading` of a report of `explain --pixel`."""
from .kit import Keys, Schema, key

NUMBER: Schema = {"type": "number"}
MAYBE: Schema = {"type": ["number", "null"]}
TEXT: Schema = {"type": "string"}
RGB: Schema = {"type": "array", "items": MAYBE, "minItems": 3, "maxItems": 3}
KINDS = "ambient hemisphere directional point spot emission lightMap areaLights lightProbe environment unlit other"


def record(keys: Keys, required: str) -> Schema:
    return {"type": "object", "properties": keys, "required": required.split(), "additionalProperties": False}


TEXTURE = record({
    "name": key(TEXT, "The map's key, or the uniform's name."),
    "colorSpace": key({"enum": ["srgb", "linear"]}, "Whether its texels are decoded from sRGB."),
    "size": key({"type": "array", "items": NUMBER, "minItems": 2, "maxItems": 2}, "In texels, where it is known."),
    "texel": key(RGB, "What `map` holds at this pixel, filtered, in levels."),
    "actsAs": key(RGB, "The sRGB colour that the texel stands for in this colour space, in levels."),
}, "name colorSpace")
PART = record({
    "kind": key({"enum": KINDS.split()}, "A type of light, or another source."),
    "name": key({"type": ["string", "null"]}, "The light's."),
    "light": key(RGB, "What it adds, in linear light."),
    "share": key(MAYBE, "Of the surface's luminance; null if that is 0, or the parts do not add up."),
    "unshadowed": key(RGB, "What it would add with no shadow."),
    "shadow": key(MAYBE, "The share of that which the shadow takes."),
}, "kind name light share")
STEP = record({
    "name": key({"enum": ["toneMapping", "fog", "notEncoded", "shader"]}, "What happens to the colour."),
    "before": key(RGB, "In levels, not clipped."), "after": key(RGB, "In levels, not clipped."),
    "curve": key(TEXT, "The tone mapping's."), "exposure": key(NUMBER, "The tone mapping's."),
    "amount": key(MAYBE, "The share of the way to the fog's colour."),
}, "name before after")
ROOT: Schema = {"title": "The shading of a pixel in lookmeter's report", **record({
    "object": TEXT, "instance": MAYBE, "primitive": NUMBER, "draw": NUMBER, "material": {"type": ["string", "null"]},
    "type": key(TEXT, "The material's."),
    "textures": {"type": "array", "items": TEXTURE},
    "light": key({**RGB, "type": ["array", "null"]}, "Linear, before tone mapping and fog; null if it cannot be had."),
    "parts": {"type": "array", "items": PART},
    "addsUp": key({"type": "boolean"}, "Whether the parts add up to `light`."),
    "steps": {"type": "array", "items": STEP},
}, "object instance draw material type textures light")}
