"""Materials and textures."""
from .kit import (ANY, BOOLEAN, COLOR, NUMBER, PAIR, TEXT, VEC2, VEC3, Keys, Schema, define, entries, has, key,
                  list_of, number, of_type, only, pick, when)
from .words import by_type, choice, table

TABLES = "source/scene/read/native/material_properties.c"
FILTERS = table(TABLES, "filter")
WRAP = choice("wrapping", table(TABLES, "wrapping"), True)
GRADIENTS = table("source/scene/read/native/gradient.c", "gradient type")
SAMPLING = {
    "file": key(TEXT, "A PNG, JPEG, WebP, Radiance, OpenEXR or KTX2 file, or a data URI."),
    "colorSpace": key(choice("colorSpace", table("source/scene/read/native/texture.c", "colour space")),
                      "By default srgb for maps of colour and the background, and linear elsewhere."),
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

FACES = {"type": "array", "items": TEXT, "minItems": 6, "maxItems": 6}
SURROUNDING = {
    **pick(SAMPLING, "colorSpace wrap wrapS wrapT minFilter magFilter anisotropy flipY premultiplyAlpha type"),
    "file": key({"anyOf": [TEXT, FACES]}, '"studio", a panorama, or six faces: +x, -x, +y, -y, +z, -z.'),
    "mapping": key(choice("mapping", table("source/scene/read/native/texture.c", "mapping")),
                   "Whether rays bounce off the surface or pass through it.", "reflection")}
ENV_MAP = define("envMap", {"anyOf": [TEXT, FACES, of_type("object", properties=SURROUNDING, allOf=[
    *by_type(GRADIENTS, SURROUNDING, {"radial": STOPS, "linear": {**STOPS, **ENDS}}),
    when({"not": has("type")}, only({}, SURROUNDING))])]})
PLANES = list_of({"type": "array", "items": {"type": "number"}, "minItems": 4, "maxItems": 4})
STENCIL_OPERATION = choice("stencilOperation", table(TABLES, "stencil operation"), True)
BYTE = number(0, 255)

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
    "clippingPlanes": key(PLANES, "Each is [x, y, z, constant]. What lies behind one is cut away."),
    "clipIntersection": key(BOOLEAN, "Cuts only what lies behind all of its planes.", False),
    "clipShadows": key(BOOLEAN, "Whether its planes cut its shadow too.", False),
    "stencilWrite": key(BOOLEAN, "Turns on the stencil test and its operations.", False),
    "stencilFunc": key(choice("depthFunc", table(TABLES, "depth function"), True), "The stencil test.", "always"),
    "stencilRef": key(BYTE, "The value that is compared and written.", 0),
    "stencilFuncMask": key(BYTE, "The bits that are compared.", 255),
    "stencilWriteMask": key(BYTE, "The bits that are written.", 255),
    "stencilFail": key(STENCIL_OPERATION, "Where the stencil test fails.", "keep"),
    "stencilZFail": key(STENCIL_OPERATION, "Where only the depth test fails.", "keep"),
    "stencilZPass": key(STENCIL_OPERATION, "Where both tests pass.", "keep"),
    "blendColor": key(COLOR, "For custom blending: the constant colour."),
    "blendAlpha": key(NUMBER, "For custom blending: the constant alpha."),
}
GLSL = define("glsl", of_type("string", "array", "object", items={"type": "string"},
                              **only({"file": key(TEXT, "The path of the GLSL.")}, required="file")))
PHYSICAL = {
    "specularIntensityMap": key(TEXTURE, "Its alpha multiplies specularIntensity."),
    "specularColorMap": key(TEXTURE, "Multiplies specularColor."),
    "clearcoat": key(NUMBER, "The strength of a layer of varnish, from 0 to 1.", 0),
    "clearcoatMap": key(TEXTURE, "Its red multiplies clearcoat."),
    "clearcoatRoughness": key(NUMBER, "The varnish's roughness.", 0),
    "clearcoatRoughnessMap": key(TEXTURE, "Its green multiplies clearcoatRoughness."),
    "clearcoatNormalMap": key(TEXTURE, "Bends the varnish's normals."),
    "clearcoatNormalScale": key(PAIR, "The strength of clearcoatNormalMap.", [1, 1]),
    "sheen": key(NUMBER, "The strength of cloth's sheen, from 0 to 1.", 0),
    "sheenColor": key(COLOR, "The sheen's colour.", "#000000"), "sheenColorMap": key(TEXTURE, "Multiplies sheenColor."),
    "sheenRoughness": key(NUMBER, "How far the sheen spreads.", 1),
    "sheenRoughnessMap": key(TEXTURE, "Its alpha multiplies sheenRoughness."),
    "iridescence": key(NUMBER, "The strength of a thin film, from 0 to 1.", 0),
    "iridescenceMap": key(TEXTURE, "Its red multiplies iridescence."),
    "iridescenceIOR": key(NUMBER, "The film's index of refraction.", 1.3),
    "iridescenceThicknessRange": key(PAIR, "In nanometres. With no map, the second is used.", [100, 400]),
    "iridescenceThicknessMap": key(TEXTURE, "Its green chooses within iridescenceThicknessRange."),
    "anisotropy": key(NUMBER, "How much highlights stretch, from 0 to 1.", 0),
    "anisotropyRotation": key(NUMBER, "The direction of the stretch, in degrees from the tangent.", 0),
    "anisotropyMap": key(TEXTURE, "Red and green are a direction, and blue multiplies anisotropy."),
    "transmission": key(NUMBER, "The share of diffuse light that passes through, from 0 to 1.", 0),
    "transmissionMap": key(TEXTURE, "Its red multiplies transmission."),
    "thickness": key(NUMBER, "Of the volume, in the object's units; 0 is a thin wall.", 0),
    "thicknessMap": key(TEXTURE, "Its green multiplies thickness."),
    "attenuationColor": key(COLOR, "What white becomes after attenuationDistance.", "#ffffff"),
    "attenuationDistance": key(number(0), "In world units. By default nothing is absorbed."),
    "dispersion": key(NUMBER, "How far the colours separate: 20 over the Abbe number.", 0),
}
OTHERS = {
    **PHYSICAL,
    "envMap": key(ENV_MAP, "What it reflects, in place of the scene's environment."),
    "envMapIntensity": key(NUMBER, "The strength of envMap.", 1),
    "envMapRotation": key(VEC3, "Turns envMap, in degrees.", [0, 0, 0]),
    "combine": key(choice("combine", table(TABLES, "way to combine"), True), "How envMap joins the colour.",
                   "multiply"),
    "reflectivity": key(NUMBER, "The share that envMap has in the colour.", 1),
    "refractionRatio": key(NUMBER, "Air's index of refraction over the material's.", 0.98),
    "alphaHash": key(BOOLEAN, "Turns alpha into a share of pixels, by a fixed noise.", False),
    "dashSize": key(number(0), "The length of a dash.", 3),
    "gapSize": key(number(0), "The length of a gap; 0 is a solid line.", 0),
    "dashScale": key(NUMBER, "Multiplies the distance along the line.", 1),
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
    "glslVersion": key(choice("glslVersion", table("source/scene/read/native/shader.c", "GLSL version")),
                       "The GLSL's version."),
}
BASIC = "color map alphaMap aoMap aoMapIntensity lightMap lightMapIntensity wireframe alphaHash"
MIRROR = "envMap envMapRotation combine reflectivity refractionRatio specularMap"
NORMAL = ("flatShading wireframe normalMap normalMapType normalScale bumpMap bumpScale displacementMap "
          "displacementScale displacementBias")
LIT = f"{BASIC} {NORMAL} emissive emissiveIntensity emissiveMap"
SHADER = "vertexShader fragmentShader uniforms defines glslVersion wireframe"
OWN: dict[str, Keys] = {name: pick(OTHERS, names) for name, names in {
    "basic": f"{BASIC} {MIRROR}", "lambert": f"{LIT} {MIRROR} envMapIntensity",
    "phong": f"{LIT} {MIRROR} envMapIntensity specular shininess",
    "standard": f"{LIT} roughness metalness roughnessMap metalnessMap ior specularIntensity specularColor "
                f"envMap envMapIntensity envMapRotation {' '.join(PHYSICAL)}",
    "toon": f"{LIT} gradientMap", "matcap": f"{NORMAL} color map alphaMap alphaHash matcap",
    "normal": NORMAL, "shadow": "color",
    "sprite": "color map alphaMap rotation sizeAttenuation", "points": "color map alphaMap size sizeAttenuation",
    "line": "color map alphaHash dashSize gapSize dashScale", "shader": SHADER, "rawShader": SHADER}.items()}
SHARED = {**NAMING, **COMMON}
TYPED = define("material", of_type("object", "string", properties=SHARED, allOf=by_type(TYPES, SHARED, OWN)))


def material(usual: str) -> Schema:
    """A material that has this type unless it names another, or the name of one."""
    untyped = when({"required": ["fragmentShader"]}, only(OWN["shader"], SHARED), only(OWN[usual], SHARED))
    return define(f"{usual}Material", {"allOf": [TYPED, when({"not": has("type")}, untyped)]})


CHANGE = define("materialChange", {"allOf": [TYPED, when({"not": has("type")}, only(OTHERS, SHARED))]})
