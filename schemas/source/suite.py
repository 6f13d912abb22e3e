"""A suite. A shot's keys are flags, so each takes the text of its flag as well as JSON's numbers and lists."""
from .kit import (FLAG, PARAMS, TEXT, VERSION, Schema, entries, fields, has, key, of_type, one_or_many, only, when)
from .picture import PROBES
from .warning import DESCRIPTIONS
from .words import PIPELINES, TONE_MAPPINGS, choice

TYPED = of_type("number", "string", "array")


def codes(**more: str) -> Schema:
    known = {**DESCRIPTIONS, **more}
    return {"anyOf": [{"type": "null"}, one_or_many({"enum": list(known), "enumDescriptions": list(known.values())})]}


RULES = {
    "golden": key(FLAG, "false keeps no golden numbers.", True),
    "pictures": key(FLAG, "false keeps no golden pictures, only numbers.", True),
    "tolerance": key(entries({"type": "number", "minimum": 0}), "The drift allowed, by measure, probe or pattern."),
    "failOn": key(codes(all="Every warning"), "Warnings that fail the gate."),
    "allow": key(codes(), "Warnings that do not. unsupported, differs-from-browser and blank-frame fail it otherwise."),
}
COMMON = {
    "scene": key(TEXT, "A scene file, a three.js export or a glTF model to render."),
    "image": key(one_or_many(TEXT), "Or a screenshot, a glob, or a list of these."),
    "pixelRatio": key(TYPED, "The picture's pixels for each CSS pixel."),
    "ring": key(TYPED, "The radii of the rings, in whole CSS pixels.", 10),
    "at": key(TYPED, "The centre of the rings, [x, y]. By default, the brightest pixel."),
    "region": key(TYPED, "Measures only this rectangle: [left, top, width, height]."),
    "warmThreshold": key(TYPED, "The least R - B of a warm pixel.", 60),
    "pixel": key(TYPED, "Also gives the colour at [x, y], or at each of a list."),
    "probes": PROBES, "reference": key(TEXT, "A picture that the shot must match. --update never changes it."), **RULES,
}
RENDERED = {
    **{axis: key(TYPED, f"A {axis}, a list, or all.") for axis in ("phase", "camera", "look", "viewport")},
    "looks": key(TEXT, "A looks file, in place of the scene's."),
    "time": key(TYPED, 'Seconds, "FROM..TO:STEP", or a list.'),
    "animation": key(TYPED, "The animation of a glTF model to play, by name or index."),
    "set": key(PARAMS, "Values for parameters, camera.X, levels.X, grade.X, tint or sequence.X."),
    "size": key(TYPED, "[width, height], in CSS pixels."),
    "toneMapping": key(one_or_many(choice("toneMappingWord", TONE_MAPPINGS)), "In place of the scene's tone mapping."),
    "exposure": key(TYPED, "The exposure of the tone mapping."), "samples": key(TYPED, "1, or 4 to smooth edges."),
    "shadows": key(FLAG, "Whether shadows are drawn."),
    "pipeline": key(one_or_many(choice("pipelineWord", PIPELINES)), "In place of the scene's pipeline."),
    "overlays": key(FLAG, "false leaves out the scene's overlays.", True),
    "average": key(FLAG, "Averages over the cycle, as compare does.", False),
    "frames": key(of_type("integer", minimum=1), "For an average: this many frames, spread over the cycle."),
    "interval": key(of_type("number", minimum=0), "For an average: frames this many seconds apart."),
}
READ = {"raw": key(FLAG, "Keeps the stored values of a picture with a profile.", False)}
SHOT = {"type": "object", "properties": COMMON, "allOf": [
    when(has("scene"), only(RENDERED, COMMON)),
    when(has("image"), only(READ, COMMON))]}
EXPECTATION = {"anyOf": [TEXT, fields({"name": key(TEXT, "What reports call it."),
                                       "that": key(TEXT, "An expression that must be true.")}, required="that")]}

ROOT = {"title": "lookmeter suite", **only({
    "lookmeter": VERSION, "shots": key(entries(SHOT), "What to render or read, by name."),
    "expect": key(one_or_many(EXPECTATION), 'What must be true, such as "end.meanLuma >= 0.9 * drive.meanLuma".'),
    **RULES}, required="lookmeter shots")}
