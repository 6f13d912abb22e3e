/* match.h: a picture that a search aims at. */
#ifndef LM_ANALYSIS_SOLVE_MATCH_H
#define LM_ANALYSIS_SOLVE_MATCH_H

#include "analysis/plan.h"
#include "core/measure/measure.h"

typedef struct {
    const char *path;
    lm_image image;
} lm_match;

/* `path` is a picture, or a suite, of whose goldens `golden` names one; it may be NULL where the choice is clear. The
 * picture must have the shot's size. */
bool lm_match_open(lm_arena *arena, const char *path, const char *golden, const lm_planned_shot *planned,
                   lm_match *match, lm_warnings *warnings, lm_error *err);

/* The mean difference of R, G and B in levels, within the options' region. It is not squared, so that a change
 * elsewhere in the picture pulls the best value little. `image` may be a smaller trial. */
double lm_match_score(const lm_match *match, lm_image image, double pixel_ratio, const lm_measure_options *options);

#endif
