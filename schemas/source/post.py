"""The passes of a scene's post-processing."""
from .kit import BOOLEAN, FLAG, TEXT, Keys, define, key, number, of_type, pick
from .materials import OTHERS
from .words import choice, table, typed

TYPES = table("source/scene/read/native/post.c", "type of pass")
AMOUNT = number(0)
VISIBLE = {"visible": key(BOOLEAN, "Whether the pass is drawn.", True)}
OWN: dict[str, Keys] = {
    "bloom": {"strength": key(AMOUNT, "Multiplies the glow.", 1),
              "radius": key(AMOUNT, "From 0, a tight glow, to 1, a wide one.", 0),
              "threshold": key(AMOUNT, "The luminance from which a pixel glows.", 0), **VISIBLE},
    "mipmapBloom": {"intensity": key(AMOUNT, "Multiplies the glow.", 1),
                    "radius": key(AMOUNT, "From 0, a tight glow, to 1, a wide one.", 0.85),
                    "threshold": key(AMOUNT, "The luminance from which a pixel glows.", 1),
                    "smoothing": key(AMOUNT, "How far above the threshold it glows in full.", 0.03),
                    "levels": key(of_type("integer", minimum=2, maximum=14), "How often the glow is halved.", 8),
                    **VISIBLE},
    "vignette": {"offset": key(AMOUNT, "Where the darkening begins.", 0.5),
                 "darkness": key(AMOUNT, "How dark the corners get.", 0.5),
                 "eskil": key(FLAG, "Uses the formula of three.js's VignetteShader.", False), **VISIBLE},
    "fxaa": VISIBLE, "smaa": VISIBLE,
    "shader": {**pick(OTHERS, "vertexShader fragmentShader uniforms defines glslVersion"),
               "textureID": key(TEXT, "The sampler that gets the picture so far.", "tDiffuse"), **VISIBLE},
    "toneMapping": {},
    "output": {"toneMapped": key(FLAG, "Whether it applies the renderer's tone mapping.", True),
               "encoded": key(FLAG, "Whether it encodes the light as sRGB.", True)},
}
PASS = define("pass", typed(TYPES, {"type": key(choice("passType", TYPES), "What kind of pass it is."),
                                    "name": key(TEXT, "For --set, solve and overrides.")}, OWN))
