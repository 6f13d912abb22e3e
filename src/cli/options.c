#include "cli/options.h"

#include "base/arena.h"

#define OWN(names) .group = LM_OPTIONS_OWN, .commands = (names)
#define SHOT(request_key) .group = LM_OPTIONS_SHOTS, .key = (request_key)
#define MEASURE(request_key) .group = LM_OPTIONS_MEASURES, .key = (request_key)

/* In the order of the help. */
const lm_option lm_options[] = {
    {"--output", "PATH", "X.png, a pattern such as {phase}-{time}.png, or a folder (default: out)", OWN("render"),
     .letter = 'o'},
    {"--no-images", NULL, "Only measure; write no picture", OWN("render")},
    {"--output", "PATH", "A folder for the page, sheet, plot and report; or X.png for the sheet", OWN("compare"),
     .letter = 'o'},
    {"--against", "AXIS=NAME", "The reference: look=, phase=, camera= or viewport= (default: the first look)",
     OWN("compare")},
    {"--frames", "N", "Take just N full-size frames, spread over the cycle", OWN("compare")},
    {"--interval", "SECONDS", "Take full-size frames this far apart", OWN("compare")},
    {"--over", "COLOR", "What lies behind, as it shows on the picture (default: black)", OWN("color")},
    {"--blending", "NAME", "additive (the default), normal, subtractive, multiply or none", OWN("color")},
    {"--opacity", "N", "From 0 to 1 (default: the colour's alpha)", OWN("color")},
    {"--target", "MEASURE=N", "Find the opacity that gives this rMinusB, luma, r, g or b", OWN("color")},
    {"--output", "PATH", "X.png for the heat map, or a folder for it and the report", OWN("diff"), .letter = 'o'},
    {"--tolerance", "NAME=N", "The change allowed in a measure; NAME may be a pattern (repeatable)", OWN("diff")},
    {"--annotate", NULL, "Also write each picture with its probes drawn, and in false colour", OWN("render,measure")},
    {"--output", "PATH", "A folder for the pictures of --annotate (default: out), or X.png", OWN("measure"),
     .letter = 'o'},
    {"--update", NULL, "Write the golden numbers and pictures, and say what moved", OWN("check")},
    {"--only", "PATTERN", "Take only the shots or suites with this name; * and ? are wildcards (repeatable)",
     OWN("check")},
    {"--set", "NAME=VALUE", "Set this in every rendered shot, as for render (repeatable)", OWN("check"), .key = "set"},
    {"--output", "FOLDER", "Write index.html, report.json and the pictures there", OWN("check"), .letter = 'o'},
    {"--junit", "FILE", "Write the checks as JUnit XML", OWN("check")},
    {"--markdown", "FILE", "Write a summary for a pull request", OWN("check")},
    {"--pixel", "X,Y", "List the draws that made this pixel", OWN("explain"), .key = "pixel"},
    {"--against", "NAME=VALUE", "The reference's look, phase, camera, viewport, time or --set value (repeatable)",
     OWN("explain")},
    {"--measure", "NAME", "The measure to explain, such as ring10.rMinusB (default: meanLuma)", OWN("explain")},
    {"--average", NULL, "Average over the cycle, as compare does", OWN("explain")},
    {"--orders", "N", "How many orders to sample when the factors are many (default: 32)", OWN("explain")},
    {"--output", "PATH", "X.png for a waterfall chart, or a folder for it and the report", OWN("explain"),
     .letter = 'o'},
    {"--output", "PATH", "Where the sharded command's files go, as its own -o would say", OWN("merge"), .letter = 'o'},
    {"--raw", NULL, "Keep the stored values of a picture that has a colour profile", OWN("measure,diff"), .key = "raw",
     .implies = "true"},
    {"--pixel", "X,Y", "Also give the colour of this pixel (repeatable)", OWN("measure"), .key = "pixel"},

    {"--phase", "NAMES", "A phase, a comma list or all (default: the first)", SHOT("phase")},
    {"--camera", "NAMES", "A camera, a comma list or all (default: the phase's, or the first)", SHOT("camera")},
    {"--look", "NAMES", "A look, a comma list or all (default: the first)", SHOT("look")},
    {"--looks", "FILE", "A looks file, in place of the scene's", SHOT("looks")},
    {"--viewport", "NAMES", "A viewport, a comma list or all (default: the first)", SHOT("viewport")},
    {"--time", "SECONDS", "S, FROM..TO:STEP with both ends, or a comma list (default: the phase's)", SHOT("time")},
    {"--animation", "NAME", "The animation of a glTF model to play, by name or index", SHOT("animation")},
    {"--set", "NAME=VALUE", "Set a parameter, camera.X, levels.X, grade.X, tint or sequence.X (repeatable)",
     SHOT("set")},
    {"--size", "WxH", "The size in CSS pixels", SHOT("size")},
    {"--pixel-ratio", "N", "The picture's pixels for each CSS pixel", SHOT("pixelRatio"), .commands = "measure,diff"},
    {"--tone-mapping", "NAME", "none, linear, reinhard, cineon, aces, agx or neutral", SHOT("toneMapping"),
     .commands = "color"},
    {"--exposure", "N", "The exposure of the tone mapping", SHOT("exposure"), .commands = "color"},
    {"--samples", "1|4", "Samples a pixel; 4 smooths edges", SHOT("samples")},
    {"--shadows", NULL, "Draw shadows", SHOT("shadows"), .implies = "true"},
    {"--no-shadows", NULL, "Draw no shadows", SHOT("shadows"), .implies = "false"},
    {"--pipeline", "NAME", "direct (as on a canvas) or composer (blend in linear light)", SHOT("pipeline")},
    {"--no-overlays", NULL, "Leave out the scene's overlays", SHOT("overlays"), .implies = "false"},
    {"--gl", "osmesa|egl", "Force one way of reaching software GL", .group = LM_OPTIONS_SHOTS,
     .commands = "check,init"},

    {"--ring", "R[,R...]", "The radii of the rings, in whole CSS pixels (default: 10)", MEASURE("ring")},
    {"--at", "X,Y", "The centre of the rings (default: the brightest pixel)", MEASURE("at")},
    {"--region", "X,Y,W,H", "Measure only this rectangle", MEASURE("region")},
    {"--warm-threshold", "N", "The least R - B of a warm pixel (default: 60)", MEASURE("warmThreshold")},

    {"--jobs", "N", "How many cores to use (default: all that this process may)", .group = LM_OPTIONS_SPREAD,
     .commands = "merge", .letter = 'j'},
    {"--shard", "I/N", "Do only the Ith of N parts, for merge to join", .group = LM_OPTIONS_SPREAD},

    {"--json", NULL, "Print the report as JSON, alone on standard output", .group = LM_OPTIONS_JSON},
    {"--csv", NULL, "Print one row a shot", .group = LM_OPTIONS_CSV},
    {"--help", NULL, "Show this help", OWN("*"), .letter = 'h'},
};

const size_t lm_option_count = LM_COUNT(lm_options);
