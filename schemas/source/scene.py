"""The top of a scene file."""
from .geometry import NAMED_CURVE
from .kit import (BOOLEAN, COLOR, NUMBER, PARAMS, TEXT, VEC2, VEC3, VERSION, computed, entries, fields, key, list_of,
                  number, of_type, only)
from .materials import ENV_MAP, PLANES, TEXTURE, material
from .objects import ANIMATION, OBJECT, OVERRIDE
from .picture import OVERLAY, PROBES
from .post import PASS
from .warning import ROWS
from .words import PIPELINES, TONE_MAPPINGS, choice, table

TABLES = "source/scene/read/native/settings.c"
VIEWPORT = {"size": key(VEC2, "[width, height], in CSS pixels.", [1280, 720]),
            "pixelRatio": key(number(0.01, 100), "The picture's pixels for each CSS pixel.", 1)}
RENDERER = fields({
    "toneMapping": key(choice("toneMapping", TONE_MAPPINGS, True), "How light is fitted to the screen.", "aces"),
    "exposure": key(number(0), "Multiplies the light before tone mapping.", 1),
    "toneMappingExposure": key(number(0), "three.js's name for exposure."),
    "samples": key({"anyOf": [{"enum": [1, 4]}, computed("1 or 4")]}, "Samples a pixel; 4 smooths edges.", 4),
    "shadows": key(BOOLEAN, "Whether shadows are drawn.", False),
    "shadowType": key(choice("shadowType", table(TABLES, "shadow type")), "Soft edges, hard, or blurred.", "pcf"),
    "clippingPlanes": key(PLANES, "Each is [x, y, z, constant]. What lies behind one is cut from every object."),
    "pipeline": key(choice("pipeline", PIPELINES, True),
                    "direct draws as on a canvas; composer blends in linear light and tone maps once.", "direct"),
    "sortObjects": key(BOOLEAN, "Whether draws are sorted, or made in the order written.", True)})
CAMERA = fields({
    "type": key(choice("cameraType", table("source/scene/read/native/properties.c", "camera type")), "Its projection.",
                "perspective"),
    "position": key(VEC3, "Where it is.", [0, 0, 5]), "target": key(VEC3, "What it looks at.", [0, 0, 0]),
    "up": key(VEC3, "Which way is up.", [0, 1, 0]),
    "fov": key(number(0, 180), "Perspective only: the vertical angle, in degrees.", 50),
    "near": key(NUMBER, "The nearest distance drawn.", 0.1), "far": key(NUMBER, "The farthest distance drawn.", 2000),
    "zoom": key(number(0), "Narrows the view.", 1),
    **{side: key(NUMBER, f"Orthographic only: the {side} edge.") for side in ("left", "right", "top", "bottom")}})
FOG = of_type("object", "boolean", **only({
    "type": key(choice("fogType", table(TABLES, "fog type")), "By default, it follows from the other keys."),
    "color": key(COLOR, "What distant things fade to."), "near": key(NUMBER, "Where linear fog begins."),
    "far": key(NUMBER, "Where linear fog is whole."), "density": key(number(0), "The density of exp2 fog.")}))
PHASE = fields({"time": key(of_type("number"), "In seconds.", 0), "camera": key(TEXT, "The name of a camera."),
                "params": key(PARAMS, "Values for the scene's parameters.")})
ZONE = fields({"at": key(number(0, 1), "When in its cycle a sweep reaches it.", 0),
               "side": key(number(0, 1), "0 or 1, for a trade.", 0)})
SUBJECTS = of_type("boolean", "string", "array", items={"type": "string"})
IGNORED = fields({row.code: key(SUBJECTS, f"{row.rule}.") for row in ROWS if row.ignorable != "NEVER"})

ROOT = {"title": "lookmeter scene", **only({
    "lookmeter": VERSION, **VIEWPORT,
    "extends": key(TEXT, "A scene, three.js, glTF or .frame file to inherit all of."),
    "viewports": key(entries({"anyOf": [VEC2, fields(VIEWPORT)]}), "Named sizes. The first is the default."),
    "renderer": key(RENDERER, "The renderer's settings."),
    "params": key(PARAMS, 'Values that expressions ("=...") use, and that a phase, a look or --set changes.'),
    "functions": key(entries(computed("a body")), 'Such as "ground(x, z)": "=9 * noise(vec2(x, z) / 140)".'),
    "curves": key(entries(NAMED_CURVE), "Named Catmull-Rom curves, for pointAt, tangentAt and tubes."),
    "phases": key(entries(PHASE), "Named states of the scene. The first is the default."),
    "cameras": key(entries(CAMERA), "Named cameras. The first is the default."),
    "background": key({"anyOf": [COLOR, TEXTURE, ENV_MAP]},
                      'A colour, "studio", a panorama, six faces, or a texture object stretched over the picture.'),
    "backgroundIntensity": key(number(0), "Multiplies a background that is a picture.", 1),
    "backgroundRotation": key(VEC3, "Turns a background that lies all round, in degrees.", [0, 0, 0]),
    "backgroundBlurriness": key(number(0, 1), "Blurs a background that lies all round.", 0),
    "environment": key({"anyOf": [ENV_MAP, {"const": False}]},
                       'What lights and is reflected by the scene: "studio", a panorama or six faces.'),
    "environmentIntensity": key(number(0), "Multiplies the environment.", 1),
    "environmentRotation": key(VEC3, "Turns the environment, in degrees.", [0, 0, 0]),
    "fog": key(FOG, "{color, near, far}, {color, density}, or false."),
    "tempo": key(fields({"bpm": key(number(0), "Beats a minute.", 120),
                         "beatsPerBar": key(number(0), "Beats in a bar.", 4)}), "For beat, and for sequences."),
    "looks": key(TEXT, "The path of a looks file."),
    "zones": key(entries(ZONE), "Named places in a look's sequence, for sequence(zone)."),
    "cycle": key(number(0), "The seconds that an average over time spans."),
    "materials": key(entries(material("basic")), "Named materials, which objects share."),
    "objects": key(list_of(OBJECT), "What is in the scene."),
    "post": key(list_of(PASS), "Post-processing passes, in order."),
    "overrides": key(entries(OVERRIDE), "Changes to the objects whose names fit each pattern."),
    "overlays": key(list_of(OVERLAY), "What is drawn over the picture, from the back to the front."),
    "probes": PROBES, "animation": ANIMATION,
    "ignoreWarnings": key(IGNORED, "Code: a name pattern, a list of them, or true for the whole scene."),
}, required="lookmeter")}
