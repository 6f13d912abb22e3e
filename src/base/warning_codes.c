#include "base/warning_codes.h"

#include "base/arena.h"

const lm_warning_code lm_warning_codes[] = {
    {"animated-image", "Only the first frame of an animated picture is measured"},
    {"animation-not-playing", "A time was given, but none of the model's animations was chosen"},
    {"assumed-tone-mapping", "An imported file does not say how it is tone mapped, so ACES is assumed"},
    {"average-uncertain", "An average may be out by more than 2% after all the frames it is allowed"},
    {"bake-shadows-baseline", "A bake hides a later change to the looks file's baseline"},
    {"blank-frame", "The picture is one flat colour"},
    {"blend-needs-premultiplied", "Multiply or subtractive blending lacks premultipliedAlpha"},
    {"camera-blocked", "Near objects hide most of the scene"},
    {"cool-additive", "A warm additive draw leaves most of its pixels cool"},
    {"damaged-image", "A damaged part of a picture file was left out"},
    {"default-differs", "The default look does not resolve to the baseline"},
    {"edit-dropped", "A bake dropped edits that did not go into the baseline"},
    {"edit-orphaned", "An edit names something that the looks file no longer has"},
    {"far-plane-clip", "The far plane cuts an object, and the background shows through"},
    {"full-frame-dim", "An overlay darkens the whole frame"},
    {"ignored-gamma", "A picture's gAMA chunk is far from sRGB's, and is ignored"},
    {"ignored-profile", "A picture's colour profile cannot be converted"},
    {"level-clamped", "Resolving a look took a level to its limit"},
    {"level-unscaled", "A look's level is authored against 0, so it does not follow the baseline"},
    {"looks-indistinct", "The camera cannot tell looks apart"},
    {"low-contrast", "Text has a contrast under 4.5:1"},
    {"mixed-pipelines", "One colour feeds a built-in material and a shader that skips the output includes"},
    {"no-headroom", "An additive, coloured draw clips because what lies behind it is bright"},
    {"no-lights", "A model has lit materials, but the scene has no light"},
    {"other-mesa", "Numbers drifted from goldens that another version of Mesa drew"},
    {"param-unchecked", "A look was given a new parameter with no scene to check it against"},
    {"partly-measured", "A probe had nothing to measure in some frames of an average"},
    {"plate-edge", "An overlay shows as a hard step"},
    {"probe-off-picture", "A probe is null because its place is off the picture"},
    {"region-cropped", "The region to measure reaches past the picture"},
    {"shared-light", "Nodes of a glTF file share a light, which three.js aims at the origin"},
    {"strobing", "The frames of an average lock onto the beat, or miss most of the cycle"},
    {"subject-hidden", "A probe's object is off screen or covered"},
    {"tint-capped", "Normalising a look's tint hit its limit"},
    {"unset-shader-input", "A shader reads a uniform or an attribute that it is not given"},
    {"unsupported", "An imported file uses something that is not drawn"},
};

const size_t lm_warning_code_count = LM_COUNT(lm_warning_codes);
