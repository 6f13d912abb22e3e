/* color_path.h: where a colour lands on a canvas, and what it makes of the colour behind it. Arithmetic only, with no
 * scene and no GL. */
#ifndef LM_ANALYSIS_EXPLAIN_COLOR_PATH_H
#define LM_ANALYSIS_EXPLAIN_COLOR_PATH_H

#include "core/color/blend.h"
#include "core/color/tone.h"
#include "core/measure/measure.h"
#include "core/result/result.h"

/* Colours are encoded, from 0 to 1. */
typedef struct {
    lm_rgb color;
    lm_tone_mapping tone_mapping;
    double exposure;

    bool blends; /* whether the rest applies */
    lm_rgb over;
    lm_blending blending; /* not custom */
    double opacity;
    const lm_measure *target; /* one of lm_swatch_measures, or NULL */
    double target_value;
} lm_color_path;

/* Adds the keys of `color` to the result. False if there is a target, and no opacity up to 1 reaches it; a
 * background that is already past it has reached it. */
bool lm_color_path_record(lm_result *result, const lm_color_path *landing);

#endif
