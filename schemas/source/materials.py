"""Materials and textures."""
from .kit import (ANY, BOOLEAN, COLOR, NUMBER, PAIR, TEXT, VEC2, Keys, Schema, define, entries, has, key, list_of,
                  number, of_type, only, pick, when)
from .words import by_type, choice, table

TABLES = "source/scene/read/native/material_properties.c"
FILTERS = table(TABLES, "filter")
WRAP = choice("wrapping", table(TABLES, "wrapping"), True)
GRADIENTS = table("source/scene/read/native/gradient.c", "gradient type")
SAMPLING = {
    "file": key(TEXT, "A PNG, JPEG, WebP, Radiance, OpenEXR or KTX2 file, or a data URI."),
    "colorSpace": key(choice("colorSpace", table("source/scene/read/native/texture.c", "colour space")),
                      "By default srgb for map, emissiveMap, matcap and the background, and linear elsewhere."),
    "wrap": key(WRAP, "Sets both wrapS and wrapT.", "clamp"),
    "wrapS": key(WRAP, "What lies past the left and right edges.", "clamp"),
    "wrapT": key(WRAP, "What lies past the top and bottom edges.", "clamp"),
    "minFilter": key(choice("minFilter", FILTERS, True), "How it is sampled when shrunk.", "linearMipmapLinear"),
    "magFilter": key(choice("magFilter", dict(list(FILTERS.items())[:2]), True), "How it is enlarged.", "linear"),
    "anisotropy": key(number(1), "Samples along a slanted surface.", 1),
    "flipY": key(BOOLEAN, "Whether the picture's top row is at v = 1.", True),
    "premultiplyAlpha": key(BOOLEAN, "Whether colours are multiplied by alpha on loading.", False),
    "channel": key(of_type("integer", minimum=0, maximum=3), "Which set of uvs it uses.", 0),
    "offset": key(VEC2, "Added to the uvs.", [0, 0]), "repeat": key(PAIR, "Multiplies the uvs.", [1, 1]),
    "center": key(VEC2, "The uv that rotation turns about.", [0, 0]), "rotation": key(NUMBER, "In degrees.", 0),
    "type": key(choice("gradientType", GRADIENTS), "Makes it a gradient, in place of a file."),
}
STOPS = {"stops": key(list_of({"type": "array", "items": [number(0, 1), COLOR], "minItems": 2, "maxItems": 2}),
                      "A rising list of [offset, colour]."),
         "size": key(PAIR, "The size in texels.", 256)}
ENDS = {"from": key(VEC2, "Where offset 0 is, in fractions from the top left.", [0, 0]),
        "to": key(VEC2, "Where offset 1 is, in fractions from the top left.", [0, 1])}
TEXTURE = define("texture", of_type("string", "object", properties=SAMPLING, allOf=[
    *by_type(GRADIENTS, SAMPLING, {"radial": STOPS, "linear": {**STOPS, **ENDS}}),
    when({"not": has("type")}, only({}, SAMPLING))]))

TYPES = table(TABLES, "material type")
SIDE = choice("side", table(TABLES, "side"), True)
FACTOR = choice("blendFactor", table("core/color/blend.c", "blend factor"), True)
EQUATION = choice("blendEquation", table("core/color/blend.c", "blend equation"), True)
NAMING = {"type": key(choice("materialType", TYPES), "By default the one that suits the object, or a shader."),
          "name": key(TEXT, "What messages call it.")}
COMMON = {
    "visible": key(BOOLEAN, "Whether it is drawn.", True),
    "opacity": key(NUMBER, "From 0 to 1. With normal blending, it needs transparent.", 1),
    "transparent": key(BOOLEAN, "Draws it after the opaque objects, from back to front, and blended."),
    "blending": key(choice("blending", table("core/color/blend.c", "blend mode"), True),
                    "How it mixes with what lies behind.", "normal"),
    "premultipliedAlpha": key(BOOLEAN, "Multiplies the colour by alpha before blending.", False),
    "alphaTest": key(NUMBER, "Pixels with less alpha than this are not drawn.", 0),
    "alphaToCoverage": key(BOOLEAN, "Turns alpha into a share of the pixel's samples.", False),
    "vertexColors": key(BOOLEAN, "Multiplies by the geometry's colours.", False),
    "toneMapped": key(BOOLEAN, "Whether the renderer's tone mapping applies.", True),
    "fog": key(BOOLEAN, "Whether the scene's fog applies."),
    "dithering": key(BOOLEAN, "Adds noise that hides banding.", False),
    "side": key(SIDE, "Which faces are drawn.", "front"), "shadowSide": key(SIDE, "Which faces cast shadows."),
    "forceSinglePass": key(BOOLEAN, "Draws both sides of a transparent object in one pass."),
    "depthTest": key(BOOLEAN, "Whether nearer objects hide it.", True),
    "depthWrite": key(BOOLEAN, "Whether it hides what is drawn later.", True),
    "depthFunc": key(choice("depthFunc", table(TABLES, "depth function"), True), "The depth test.", "lessEqual"),
    "colorWrite": key(BOOLEAN, "Whether it changes the picture's colours.", True),
    "polygonOffset": key(BOOLEAN, "Shifts its depth, against flicker between surfaces.", False),
    "polygonOffsetFactor": key(NUMBER, "The shift for each unit of slope.", 0),
    "polygonOffsetUnits": key(NUMBER, "The constant shift.", 0),
    **{f"blend{part}{channel}": key(words, f"For custom blending: the {meaning}, of {of}.")
       for channel, of in (("", "the colour"), ("Alpha", "alpha"))
       for part, words, meaning in (("Src", FACTOR, "new pixel's factor"), ("Dst", FACTOR, "old pixel's factor"),
                                    ("Equation", EQUATION, "equation"))},
    "blendColor": key(COLOR, "For custom blending: the constant colour."),
    "blendAlpha": key(NUMBER, "For custom blending: the constant alpha."),
}
GLSL = define("glsl", of_type("string", "array", "object", items={"type": "string"},
                              **only({"file": key(TEXT, "The path of the GLSL.")}, required="file")))
OTHERS = {
    "color": key(COLOR, "The colour: a string is sRGB, and a list linear.", "#ffffff"),
    "map": key(TEXTURE, "Multiplies the colour and alpha."),
    "alphaMap": key(TEXTURE, "Its green multiplies alpha."),
    "aoMap": key(TEXTURE, "Its red dims indirect light."), "aoMapIntensity": key(NUMBER, "The strength of aoMap.", 1),
    "lightMap": key(TEXTURE, "Baked light."), "lightMapIntensity": key(NUMBER, "The strength of lightMap.", 1),
    "wireframe": key(BOOLEAN, "Draws only the sides of the triangles.", False),
    "flatShading": key(BOOLEAN, "Shades each triangle as flat.", False),
    "normalMap": key(TEXTURE, "Bends the normals."), "normalScale": key(PAIR, "The strength of normalMap.", [1, 1]),
    "normalMapType": key(choice("normalMapType", table("source/scene/read/native/materials.c", "normal map type")),
                         "The space of normalMap.", "tangentSpace"),
    "bumpMap": key(TEXTURE, "Heights that bend the normals."), "bumpScale": key(NUMBER, "The strength of bumpMap.", 1),
    "displacementMap": key(TEXTURE, "Moves vertices along their normals."),
    "displacementScale": key(NUMBER, "How far white moves a vertex.", 1),
    "displacementBias": key(NUMBER, "Added to each displacement.", 0),
    "emissive": key(COLOR, "Light of its own.", "#000000"), "emissiveMap": key(TEXTURE, "Multiplies emissive."),
    "emissiveIntensity": key(NUMBER, "The strength of emissive.", 1),
    "specular": key(COLOR, "The colour of highlights.", "#111111"),
    "shininess": key(number(0), "The higher, the smaller the highlights.", 30),
    "specularMap": key(TEXTURE, "Its red multiplies the highlights."),
    "roughness": key(NUMBER, "From 0, a mirror, to 1.", 1), "metalness": key(NUMBER, "From 0 to 1, a metal.", 0),
    "roughnessMap": key(TEXTURE, "Its green multiplies roughness."),
    "metalnessMap": key(TEXTURE, "Its blue multiplies metalness."),
    "ior": key(number(0), "The index of refraction.", 1.5),
    "specularIntensity": key(NUMBER, "The strength of a non-metal's reflection.", 1),
    "specularColor": key(COLOR, "The tint of a non-metal's reflection.", "#ffffff"),
    "gradientMap": key(TEXTURE, "The steps of the shading."), "matcap": key(TEXTURE, "A picture of a lit sphere."),
    "rotation": key(NUMBER, "The turn on the picture, in degrees.", 0),
    "size": key(number(0), "The size of a point.", 1),
    "sizeAttenuation": key(BOOLEAN, "Whether it shrinks with distance.", True),
    "vertexShader": key(GLSL, 'GLSL: text, a list of lines or {"file": ...}. Only a rawShader needs it.'),
    "fragmentShader": key(GLSL, 'GLSL: text, a list of lines or {"file": ...}.'),
    "uniforms": key(entries(ANY), "Name: a value, an expression or a texture object."),
    "defines": key(entries(of_type("string", "number", "boolean")), "Name: a value. A false one is left out."),
    "glslVersion": key(choice("glslVersion", table("source/scene/read/native/shader.c", "GLSL version")), "The GLSL's version."),
}
BASIC = "color map alphaMap aoMap aoMapIntensity lightMap lightMapIntensity wireframe"
NORMAL = ("flatShading wireframe normalMap normalMapType normalScale bumpMap bumpScale displacementMap "
          "displacementScale displacementBias")
LIT = f"{BASIC} {NORMAL} emissive emissiveIntensity emissiveMap"
SHADER = "vertexShader fragmentShader uniforms defines glslVersion wireframe"
OWN: dict[str, Keys] = {name: pick(OTHERS, names) for name, names in {
    "basic": BASIC, "lambert": LIT, "phong": f"{LIT} specular shininess specularMap",
    "standard": f"{LIT} roughness metalness roughnessMap metalnessMap ior specularIntensity specularColor",
    "toon": f"{LIT} gradientMap", "matcap": f"{NORMAL} color map alphaMap matcap", "normal": NORMAL, "shadow": "color",
    "sprite": "color map alphaMap rotation sizeAttenuation", "points": "color map alphaMap size sizeAttenuation",
    "line": "color map", "shader": SHADER, "rawShader": SHADER}.items()}
SHARED = {**NAMING, **COMMON}
TYPED = define("material", of_type("object", "string", properties=SHARED, allOf=by_type(TYPES, SHARED, OWN)))


def material(usual: str) -> Schema:
    """A material that has this type unless it names another, or the name of one."""
    untyped = when({"required": ["fragmentShader"]}, only(OWN["shader"], SHARED), only(OWN[usual], SHARED))
    return define(f"{usual}Material", {"allOf": [TYPED, when({"not": has("type")}, untyped)]})


CHANGE = define("materialChange", {"allOf": [TYPED, when({"not": has("type")}, only(OTHERS, SHARED))]})
