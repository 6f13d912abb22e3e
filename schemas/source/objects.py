"""Objects, lights and instances, and the overrides that change them."""
from .geometry import GEOMETRY
from .kit import (ANY, BOOLEAN, COLOR, NUMBER, PAIR, PARAMS, SCALE, TEXT, VEC2, VEC3, Keys, Schema, define, entries,
                  fields, key, list_of, number, of_type, one_or_many, only, pick, ref)
from .materials import CHANGE, TEXTURE, material
from .words import choice, table, typed

POSE = {"position": key(VEC3, "Where it is, inside its parent."),
        "rotation": key(VEC3, "Degrees about x, y and z, in the order XYZ.", [0, 0, 0]),
        "scale": key(SCALE, "One number or three.", 1),
        "lookAt": key(VEC3, "A world point that its +z axis turns to, before rotation."),
        "visible": key(BOOLEAN, "Whether it and its children are drawn.", True)}
PLACING = {**POSE, "renderOrder": key(NUMBER, "Lower ones are drawn first. A group's orders all inside it.", 0),
           "follow": key(choice("followed", table("source/scene/read/native/objects.c", "thing to follow")),
                         "With camera, the position counts from the camera's. For skies.")}
INSTANCE = {**POSE, "color": key(COLOR, "Multiplies the material's colour."),
            "attributes": key(entries(ANY), "Name: a number, vector or colour for a vertex shader.")}
INSTANCES = of_type("array", "object", items={"anyOf": [VEC3, fields(INSTANCE)]}, **only({
    "count": key(number(0), "How many. The other keys are evaluated for each index from 0."),
    "params": key(PARAMS, "Values worked out for each instance."), **INSTANCE}, required="count"))


def shadow(*, focus: bool, sides: bool) -> Schema:
    camera = {"near": key(NUMBER, "The nearest distance that casts.", 0.5),
              "far": key(NUMBER, "The farthest distance that casts.", 500), "zoom": key(number(0), "Narrows it.", 1),
              **{side: key(NUMBER, f"The {side} edge of what casts.") for side in "left right top bottom".split()
                 if sides}}
    return key(fields({
        "mapSize": key(PAIR, "The size of the shadow map, in texels.", 512),
        "intensity": key(NUMBER, "How dark it is, from 0 to 1.", 1),
        "bias": key(NUMBER, "Added to the depth, against stripes.", 0),
        "normalBias": key(NUMBER, "A shift along the normal, against stripes.", 0),
        "radius": key(number(0), "How much its edge is blurred.", 1),
        **({"blurSamples": key(number(1), "Samples in the blur of a vsm shadow.", 8)} if focus or sides else {}),
        "camera": key(fields(camera), "What the light sees."),
        **({"focus": key(number(0), "The share of the cone that the map covers.", 1)} if focus else {})}),
        "The shadow's settings. It is drawn with castShadow and the renderer's shadows.")


ANIMATION = key(of_type("string", "number"), "A glTF animation, by name or number, to pose at the shot's time.")
KEYS = {
    "castShadow": key(BOOLEAN, "Whether it casts shadows.", False),
    "receiveShadow": key(BOOLEAN, "Whether shadows fall on it.", False),
    "frustumCulled": key(BOOLEAN, "Whether it is skipped when its bounds are out of view.", True),
    "center": key(VEC2, "The point of the sprite that stands at its position.", [0.5, 0.5]),
    "color": key(COLOR, "The light's colour: a string is sRGB, and a list linear.", "#ffffff"),
    "groundColor": key(COLOR, "The light from below."), "intensity": key(NUMBER, "The light's strength.", 1),
    "distance": key(number(0), "How far it reaches; 0 is no limit.", 0),
    "decay": key(NUMBER, "The power of distance by which it fades.", 2),
    "angle": key(number(0, 90), "From the cone's axis to its edge, in degrees.", 60),
    "penumbra": key(number(0, 1), "The share of the cone that fades.", 0),
    "width": key(number(0), "Of the rectangle.", 10), "height": key(number(0), "Of the rectangle.", 10),
    "map": key(TEXTURE, "A picture that the light projects."),
    "sh": key({"type": "array", "items": {"type": "number"}, "minItems": 27, "maxItems": 27},
              "Nine spherical harmonics, each red, green and blue."),
    "target": key({"anyOf": [VEC3, TEXT]}, "A world point, or an object's name.", [0, 0, 0]),
}
DRAWN = pick(KEYS, "castShadow receiveShadow frustumCulled")


def drawn_with(usual: str) -> Keys:
    return {"material": key(one_or_many(material(usual)), "A material, its name, or one for each group.")}


def solid(usual: str) -> Keys:
    return {"geometry": key(GEOMETRY, "Its shape."), **drawn_with(usual), **DRAWN}


TYPES = table("source/scene/read/native/properties.c", "object type")
OBJECT = define("object", typed(TYPES, {
    "type": key(choice("objectType", TYPES), "What kind of object it is."),
    "name": key(TEXT, "For probes, overrides, light targets and expressions."), **PLACING,
    "children": key(list_of(ref("object")), "Objects that move with it."),
    "instances": key(INSTANCES, "Copies of it: a list, or a count with one rule."),
}, {
    "mesh": solid("basic"), "points": solid("points"),
    **dict.fromkeys(["line", "lineSegments", "lineLoop"], solid("line")),
    "sprite": {**drawn_with("sprite"), **pick(KEYS, "center frustumCulled")}, "group": {},
    "model": {"file": key(TEXT, "A glTF, three.js or scene file, whose objects it brings."), "animation": ANIMATION,
              **DRAWN},
    "ambientLight": pick(KEYS, "color intensity"), "hemisphereLight": pick(KEYS, "color groundColor intensity"),
    "directionalLight": {**pick(KEYS, "color intensity target castShadow"), "shadow": shadow(focus=False, sides=True)},
    "pointLight": {**pick(KEYS, "color intensity distance decay castShadow"),
                   "shadow": shadow(focus=False, sides=False)},
    "spotLight": {**pick(KEYS, "color intensity distance decay angle penumbra target castShadow map"),
                  "shadow": shadow(focus=True, sides=False)},
    "rectAreaLight": pick(KEYS, "color intensity width height"), "lightProbe": pick(KEYS, "intensity sh"),
}))
OVERRIDE = fields({**PLACING, **KEYS, "shadow": shadow(focus=True, sides=True), "material": key(
    one_or_many(CHANGE), "With no type, changes the keys given. A name or a type replaces the material.")})
