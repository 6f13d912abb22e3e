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


def assert_close(pixel, expected, within=1):
    assert np.abs(np.asarray(pixel) - np.asarray(expected)).max() <= within, f"{pixel} is not {np.round(expected, 1)}"
