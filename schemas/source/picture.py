"""Overlays and probes, which lie on the picture. Lengths are CSS pixels from the top left."""
from .kit import (BOOLEAN, COLOR, NUMBER, TEXT, VEC2, VEC4, Keys, define, entries, fields, key, number, of_type, pick)
from .words import choice, table, typed

TABLES = "source/scene/read/native/overlays.c"
SHADOW = {"color": key(COLOR, "Its colour, which may have an alpha.", "#000000"),
          "offset": key(VEC2, "Its shift, [x, y].", [0, 0]), "blur": key(number(0), "As in CSS's box-shadow.", 0)}
BOX = {"rect": key(VEC4, "[left, top, width, height]."), "radius": key(number(0), "The radius of its corners.", 0),
       "shadow": key(fields({**SHADOW, "spread": key(NUMBER, "How much larger it is.", 0)}), "As CSS's box-shadow.")}
KEYS: Keys = {"color": key(COLOR, "Its colour, which may have an alpha."),
              "position": key(VEC2, "The top left corner. For a text, x is where align anchors each line.", [0, 0])}
OVERLAY_TYPES = table(TABLES, "overlay type")
OVERLAY = define("overlay", typed(OVERLAY_TYPES, {
    "type": key(choice("overlayType", OVERLAY_TYPES), "What kind of overlay it is."),
    "name": key(TEXT, "For a contrast probe, and for warnings."), "visible": key(BOOLEAN, "Whether it is drawn.", True),
    "opacity": key(NUMBER, "Of the overlay and its shadow together.", 1),
    "blur": key(number(0), "As CSS's filter: blur().", 0),
}, {
    "rect": {**BOX, **pick(KEYS, "color")},
    "image": {"file": key(TEXT, "A PNG, JPEG or WebP picture."), **BOX, **pick(KEYS, "position")},
    "text": {"text": key(of_type("string", "number"), "What it says. A line feed starts a new line."), **KEYS,
             "size": key(number(0), "The size of the font.", 16),
             "weight": key(choice("weight", table(TABLES, "weight"), True, "number"), "The font's weight.", "normal"),
             "align": key(choice("align", table(TABLES, "alignment"), True), "How lines stand to position.", "left"),
             "lineHeight": key(number(0.1, 10), "As a multiple of size."),
             "letterSpacing": key(NUMBER, "Added after each letter.", 0),
             "shadow": key(fields(SHADOW), "As CSS's text-shadow.")},
}))

PROBE_TYPES = table("core/shot/probe.c", "probe type")
RECT = key(VEC4, "The rectangle to measure: [left, top, width, height].")
PROBES = key(entries(define("probe", typed(PROBE_TYPES, {
    "type": key(choice("probeType", PROBE_TYPES), "What kind of measure it is."),
}, {
    "ring": {"radius": key(number(0), "In CSS pixels.", 10), "at": key(VEC2, "The centre, [x, y]."),
             "region": key(VEC4, "The centre is the brightest pixel of this rectangle."),
             "object": key(TEXT, "The centre is this object's projected origin.")},
    "region": {"rect": RECT, "object": key(TEXT, "Measures the visible pixels of the objects that fit this pattern.")},
    "visibility": {"object": key(TEXT, "A name, or a pattern with * and ?. Each instance counts.")},
    "contrast": {"overlay": key(TEXT, "The name of a text overlay."), "rect": RECT,
                 "color": key(COLOR, "The colour of the text in rect."),
                 "behind": key(TEXT, "For a screenshot, a picture of the same frame without the text.")},
}))), "Measures with names, reported under each shot's measures.")
