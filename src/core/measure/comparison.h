/* comparison.h: how a second picture differs from a first, as a person would put it: where, how, and how much.
 * `diff` and `check` both judge by this, so that they agree. */
#ifndef LM_CORE_MEASURE_COMPARISON_H
#define LM_CORE_MEASURE_COMPARISON_H

#include "core/measure/difference.h"
#include "core/measure/visible.h"

typedef struct {
    lm_difference difference; /* with its visible coverage */
    lm_boxes boxes;           /* round the visible changes, in the picture's own pixels */
    /* The keys of lm_difference_measures, and:
     * `summary`, one sentence, or null if no pixel differs;
     * `boxes`, each with its `rect` in CSS pixels, `coverage`, `deltaE`, and its `change` in words;
     * `withoutNoise`, as in noise.h, where pixels differ but nothing is visible. */
    cJSON *json;
} lm_comparison;

/* The pictures have the same size, and `options` have measured them. Only their region is compared. */
lm_comparison lm_compare_pictures(lm_arena *arena, lm_image before, lm_image after, const lm_measure_options *options);

/* These read a comparison's JSON, which may have come from a shard. */

/* The visible coverage to judge, given the limits that the user set on deltaEMean and deltaEP99, or NaN. One who
 * allows a larger error than usual has accepted the boxes that stay within it. */
double lm_comparison_unaccepted(const cJSON *json, double allowed_mean, double allowed_p99);
/* The value at `path` ("ring10.luma") without noise, or NaN. */
double lm_comparison_without_noise(const cJSON *json, const char *path);
/* The summary, and then a line for each of the first few boxes. */
lm_strings lm_comparison_lines(lm_arena *arena, const cJSON *json);

#endif
