"""Small suites whose numbers are known by arithmetic."""
import numpy as np
from PIL import Image


def greys(lookmeter, name, level, size=(32, 32)):
    """The left half is level - 10 and the right level + 10, so the mean luma is the level."""
    pixels = np.full((size[1], size[0], 3), level - 10, np.uint8)
    pixels[:, size[0] // 2:] = level + 10
    path = lookmeter.folder / name
    path.parent.mkdir(parents=True, exist_ok=True)
    Image.fromarray(pixels).save(path)
    return name


def card_scene(lookmeter, name="scene.json", **keys):
    """The left half is a card of the colour `ink`, untouched by tone mapping, and the right half is black."""
    card = {"name": "card", "type": "mesh", "geometry": {"type": "plane", "width": 2, "height": 4},
            "position": [-1, 0, 0], "material": {"color": "=ink"}}
    scene = {"size": [32, 32], "renderer": {"toneMapping": "none", "samples": 1}, "params": {"ink": "#c8c8c8"},
             "cameras": {"main": {"type": "orthographic"}}, "objects": [card]}
    lookmeter.scene(name, **{**scene, **keys})
    return name


def suite(lookmeter, shots, name="suite.json", **keys):
    lookmeter.write(name, {"lookmeter": 1, "shots": shots, **keys})
    return name


def failures(report):
    assert report["passed"] == all(check["passed"] for check in report["checks"])
    return {check["name"]: check["message"] for check in report["checks"] if not check["passed"]}
