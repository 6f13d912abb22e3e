"""A row of four squares, so that one render shows four colours. No tone mapping and no antialiasing."""

WIDTH, HEIGHT = 32, 8
BLACK, WHITE, RED, GREEN, BLUE = [0, 0, 0], [255, 255, 255], [255, 0, 0], [0, 255, 0], [0, 0, 255]
FLAT = {"size": [WIDTH, HEIGHT], "renderer": {"toneMapping": "none", "samples": 1},
        "cameras": {"flat": {"type": "orthographic", "left": 0, "right": WIDTH, "top": HEIGHT / 2,
                             "bottom": -HEIGHT / 2}}}
SQUARE = {"type": "plane", "width": 8, "height": 8}


def at(cell, z=0):
    """The middle of one of the picture's four squares."""
    return [8 * cell + 4, 0, z]


def square(cell, material=None, **keys):
    return {"type": "mesh", "geometry": SQUARE, "position": at(cell), "material": material, **keys}


def cells(lookmeter, scene, *arguments):
    """The colour in the middle of each square."""
    return lookmeter.picture(scene, *arguments)[HEIGHT // 2, 4::8].tolist()


def draw(lookmeter, *objects, arguments=(), **keys):
    return cells(lookmeter, lookmeter.scene(**{**FLAT, "objects": objects, **keys}), *arguments)
