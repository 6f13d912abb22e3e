"""A looks file."""
from .kit import COLOR, FLAG, PARAMS, TEXT, VERSION, Schema, entries, fields, key, of_type, only
from .words import choice, table


def between(minimum: float, maximum: float) -> Schema:
    return of_type("number", minimum=minimum, maximum=maximum)


SEQUENCE_TYPE = choice("sequenceType", table("core/look/sequence.c", "sequence"))
SECTIONS = {
    "levels": key(entries(between(0, 2)), "Name: 0 to 2. The names are those under authored and baseline."),
    "grade": key(fields({
        "hue": key(between(-180, 180), "Turns about the grey axis, in degrees."),
        "saturation": key(between(-1, 1), "Multiplies the distance from luma by 1 + this."),
        "brightness": key(between(-1, 1), "Is added."),
        "contrast": key(between(-1, 1), "Multiplies the distance from 0.5 by 1 + this."),
        "gamma": key(between(0.1, 3), "pow(rgb, 1 / gamma).")}), "Applied to the finished picture, before overlays."),
    "tint": key(COLOR, "A colour, which expressions see as tint."),
    "sequence": key({"anyOf": [SEQUENCE_TYPE, fields({
        "type": key(SEQUENCE_TYPE, "How the zones take turns.", "unified"),
        "bars": key(between(0.01, 1024), "The length of its cycle.", 4),
        "depth": key(between(0, 1), "How far a zone dims.", 0.6)})]}, "What sequence(zone) follows, or just its type."),
    "params": key(PARAMS, "Name: a value or an expression for a parameter of the scene."),
}
NORMALIZE = key(FLAG, "Whether a dark tint is brightened towards a luminance of 0.72.", True)

ROOT = {"title": "lookmeter looks", **only({
    "lookmeter": VERSION, "normalizeTint": NORMALIZE,
    "authored": key(fields(SECTIONS), "The frozen values that the looks were written against."),
    "baseline": key(fields(SECTIONS), "Today's values, which the looks follow in proportion."),
    "looks": key(entries(fields({
        "title": key(TEXT, "What people call it."), **SECTIONS, "normalizeTint": NORMALIZE,
        "absolute": key(FLAG, "Takes its levels and grade as written, whatever the baseline.", False)})),
        "The looks, by name. The first is the default."),
}, required="lookmeter looks")}
