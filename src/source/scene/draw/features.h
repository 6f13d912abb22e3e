/* features.h: the switches of a variant. Each is a #define of the same name, most of them three.js's. Those
 * that only follow a material's value are rows of core/frame/material_table.def. */
#ifndef LM_SOURCE_SCENE_DRAW_FEATURES_H
#define LM_SOURCE_SCENE_DRAW_FEATURES_H

#include <stdbool.h>

/* clang-format off */
#define LM_FEATURES(X) \
    X(USE_INSTANCING) X(USE_INSTANCING_COLOR) X(USE_COLOR) X(USE_COLOR_ALPHA) X(USE_TANGENT) X(HAS_NORMAL) \
    X(USE_UV1) X(USE_UV2) X(USE_UV3) X(USE_FOG) X(FOG_EXP2) X(ALPHA_TO_COVERAGE) X(OPAQUE) \
    X(PREMULTIPLIED_ALPHA) X(DITHERING) X(FLAT_SHADED) X(DOUBLE_SIDED) X(FLIP_SIDED) \
    X(LM_LINEAR_OUTPUT) X(LM_POINTS) X(LM_POINT_COORDS) X(LM_OBJECT_SPACE_NORMALS) X(LM_HARD_SHADOWS) X(LM_IDS) \
    X(LM_SAMPLES) X(LM_OWN_OUTPUT) X(LM_SQUARE_FALLOFF) X(LM_NO_DISCARD) X(LM_PACKED_NORMALS) \
    X(LM_ONLY_CUT_LOOPS) X(LM_SOFT_SHADOWS) X(LM_LEGACY_LIGHTS) X(LM_WRITES_DEPTH) X(LM_WRITES_DISTANCE) \
    X(LM_VERTEX_LIT) X(LM_DECODED_LATE) X(LM_VARIANCE_SHADOWS) X(LM_PROBES) X(LM_UNSHADOWED) X(LM_ENV_BLURRED) X(LM_ENV_CUBE) \
    X(LM_ENV_BY_VERTEX) X(LM_ENV_REFRACTS) X(LM_ENV_MIXED) X(LM_ENV_ADDED) X(LM_SCALED)
/* clang-format on */

typedef struct {
#define LM_FEATURE_FIELD(name) bool name : 1;
    LM_FEATURES(LM_FEATURE_FIELD)
#define LM_SWITCH(name, ...) LM_FEATURE_FIELD(name)
#include "core/frame/material_table.def"
} lm_features;

#endif
