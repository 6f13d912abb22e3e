"""Random scenes, and random changes to them that say what they changed."""
import copy

SHAPES = [{"type": "box"}, {"type": "sphere", "radius": 0.6}, {"type": "cone", "radius": 0.6},
          {"type": "torus", "radius": 0.5, "tube": 0.2}]


def color(dice):
    return "#" + "".join(f"{dice.randrange(30, 256):02x}" for _ in range(3))


def place(dice):
    return [round(dice.uniform(-3, 3), 2), round(dice.uniform(0.3, 2), 2), round(dice.uniform(-2, 2), 2)]


def mesh(dice):
    material = {"type": dice.choice(["standard", "standard", "lambert", "basic"]), "color": color(dice)}
    if dice.random() < 0.3:
        material["map"] = {"type": "radial", "stops": [[0, color(dice)], [1, color(dice)]]}
    return {"type": "mesh", "geometry": dice.choice(SHAPES), "material": material, "position": place(dice),
            "rotation": [dice.randrange(80), dice.randrange(80), 0], "castShadow": True, "receiveShadow": True}


def random_scene(dice):
    """About half of the meshes have no name, and some stand in a group."""
    meshes = [mesh(dice) | ({"name": f"thing{i}"} if dice.random() < 0.5 else {}) for i in range(dice.randint(4, 9))]
    group = {"type": "group", "name": "cart", "position": [0, 0, 0], "children": meshes[:2]}
    return {"lookmeter": 1, "size": [96, 64], "background": color(dice),
            "renderer": {"shadows": True, "samples": 1, "exposure": 1},
            "fog": {"color": color(dice), "near": 5, "far": 25},
            "cameras": {"main": {"position": [0, 3, 7], "target": [0, 0.8, 0], "fov": 50}},
            "objects": [
                {"type": "mesh", "name": "floor", "geometry": {"type": "plane", "width": 12, "height": 12},
                 "rotation": [-90, 0, 0], "material": {"type": "standard", "color": color(dice)},
                 "receiveShadow": True},
                {"type": "hemisphereLight", "name": "sky", "intensity": 0.8, "color": color(dice)},
                {"type": "directionalLight", "name": "sun", "intensity": 2, "position": [3, 6, 2], "castShadow": True,
                 "color": "#ffffff", "shadow": {"mapSize": [128, 128]}},
                {"type": "pointLight", "name": "lamp", "intensity": 20, "position": [-2, 3, 2], "color": color(dice)},
                group, *meshes[2:]]}


def label(scene, thing):
    """As lookmeter calls it."""
    in_cart = any(thing is each for each in cart_of(scene)["children"])
    siblings = cart_of(scene)["children"] if in_cart else scene["objects"]
    number = next(i for i, each in enumerate(siblings) if each is thing) + 1
    return thing.get("name") or f"mesh {number}{' of cart' if in_cart else ''}"


def cart_of(scene):
    return next(each for each in scene["objects"] if each["type"] == "group")


def change_mesh(dice, scene, thing):
    """Returns the property."""
    material = thing["material"]
    kind = dice.choice(["color", "position", "rotation", "scale", "opacity", "visible", "geometry", "type", "map"]
                       + ["metalness", "emissive"] * (material["type"] == "standard"))
    if kind in ("position", "rotation", "scale"):
        thing[kind] = {"position": place(dice), "rotation": [dice.randrange(100, 170), 0, 45], "scale": 1.7}[kind]
    elif kind == "visible":
        thing["visible"] = False
    elif kind == "geometry":
        thing["geometry"] = dice.choice([shape for shape in SHAPES if shape != thing["geometry"]])
    elif kind == "opacity":
        material.update(opacity=0.3, transparent=True)
    elif kind == "map":
        material["map"] = {"type": "linear", "stops": [[0, color(dice)], [1, "#000000"]]}
    else:
        material[kind] = {"color": color(dice), "emissive": color(dice), "metalness": 1, "type": "phong"}[kind]
    return kind if kind in ("position", "rotation", "scale", "visible", "geometry") else f"material.{kind}"


def change_setting(dice, scene):
    """Returns the object and the property."""
    light = dice.choice([each for each in scene["objects"] if each["type"].endswith("Light")])
    camera = scene["cameras"]["main"]
    owner, name, key, value = dice.choice([
        (light, light["name"], "intensity", light["intensity"] * dice.choice([0.3, 2.5])),
        (light, light["name"], "color", color(dice)),
        (light, light["name"], "position", [dice.uniform(-5, 5), 4, dice.uniform(-4, 4)]),
        (cart_of(scene), "cart", "position", [dice.uniform(0.5, 1.5), 0, dice.uniform(-1, 1)]),
        (camera, "camera", "position", [dice.uniform(0.5, 2), 3, 7]), (camera, "camera", "fov", 40),
        (scene["renderer"], "renderer", "exposure", 1.6), (scene["renderer"], "renderer", "toneMapping", "reinhard"),
        (scene, "scene", "background", color(dice)), (scene["fog"], "scene", "fog.far", 12)])
    owner[key.removeprefix("fog.")] = value
    return name, key


def changed(dice, scene, count):
    """A copy with so many changes and its objects in another order, and each change's object and property."""
    before, scene = scene, copy.deepcopy(scene)
    pairs = list(zip(cart_of(before)["children"] + before["objects"][5:],
                     cart_of(scene)["children"] + scene["objects"][5:]))
    dice.shuffle(pairs)
    made = []
    for old, thing in pairs[:count]:
        roll = dice.random()
        if roll < 0.35:
            made.append(change_setting(dice, scene))
        elif roll < 0.45:
            for siblings in (scene["objects"], cart_of(scene)["children"]):
                siblings[:] = [each for each in siblings if each is not thing]
            made.append((label(before, old), "present"))
        elif roll < 0.55:
            scene["objects"].append(mesh(dice))
            made.append((scene["objects"][-1], "present"))
        else:
            made.append((thing, change_mesh(dice, scene, thing)))
    dice.shuffle(scene["objects"])
    return scene, [(owner if isinstance(owner, str) else label(scene, owner), key) for owner, key in made]
