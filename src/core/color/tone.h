/* tone.h: three.js's tone mappings as arithmetic. glsl/output.glsl has the same curves, and tests compare the two. */
#ifndef LM_CORE_COLOR_TONE_H
#define LM_CORE_COLOR_TONE_H

#include "core/base/names.h"
#include "core/color/color.h"

typedef enum {
    LM_TONE_NONE,
    LM_TONE_LINEAR,
    LM_TONE_REINHARD,
    LM_TONE_CINEON,
    LM_TONE_ACES,
    LM_TONE_AGX,
    LM_TONE_NEUTRAL
} lm_tone_mapping;

extern const lm_choices lm_tone_mappings;

/* Linear in, linear out. `none` ignores the exposure. */
lm_rgb lm_tone_map(lm_tone_mapping mapping, double exposure, lm_rgb color);

#endif
