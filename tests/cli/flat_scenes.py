"""Small scenes seen straight on, in which one unit is one pixel, so that what they show can be worked out on paper."""
import numpy as np

SIDE = 16
MIDDLE = (SIDE // 2, SIDE // 2)


def flat_scene(lookmeter, objects, tone="none", renderer=None, **keys):
    """The origin is in the middle of the picture, and the camera is 10 units in front of it."""
    camera = {"type": "orthographic", "position": [0, 0, 10], "left": -SIDE / 2, "right": SIDE / 2,
              "top": SIDE / 2, "bottom": -SIDE / 2, "near": 0.1, "far": 100}
    keys.setdefault("cameras", {"main": camera})
    return lookmeter.scene(size=[SIDE, SIDE], renderer={"toneMapping": tone, "samples": 1, **(renderer or {})},
                           objects=objects, **keys)


def quad(material, side=SIDE, **keys):
    return {"type": "mesh", "geometry": {"type": "plane", "width": side, "height": side}, "material": material, **keys}


def shader(body, head="", **keys):
    return {"type": "shader", "fragmentShader": f"{head}\nvoid main() {{\n{body}\n}}", **keys}


def middle(lookmeter, objects, *arguments, **keys):
    return lookmeter.picture(flat_scene(lookmeter, objects, **keys), *arguments)[MIDDLE]


def decode(encoded):
    """IEC 61966-2-1, from 0..255."""
    x = np.asarray(encoded) / 255
    return np.where(x <= 0.04045, x / 12.92, ((x + 0.055) / 1.055) ** 2.4)


def encode(linear):
    x = np.clip(linear, 0, 1)
    return 255 * np.where(x <= 0.0031308, 12.92 * x, 1.055 * x ** (1 / 2.4) - 0.055)


def assert_close(pixel, expected, within=1):
    assert np.abs(np.asarray(pixel) - np.asarray(expected)).max() <= within, f"{pixel} is not {np.round(expected, 1)}"
