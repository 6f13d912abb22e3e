/* diff.h: how a second picture differs from a first: in every measure, and as a person sees it. */
#ifndef LM_ANALYSIS_DIFF_H
#define LM_ANALYSIS_DIFF_H

#include "analysis/measurement.h"
#include "core/measure/comparison.h"

typedef struct {
    const char *name; /* "meanLuma", "ring10.luma", "deltaEMean" */
    double from, to;  /* NaN where there was nothing to measure; a perceptual error is a change from 0 */
    double tolerance; /* infinite for none */
    bool perceptual;
    bool tolerance_given; /* by the user, who is then held to it, noise or not */
    double judged;        /* what stands for `to` under a default tolerance, if it is nearer; or NaN */
} lm_measure_change;

typedef struct {
    bool same_size;
    bool center_moved;        /* the second's own rings lie elsewhere than the first's, at which both are compared */
    lm_comparison comparison; /* only for pictures of the same size */
    LM_LIST(lm_measure_change) changes;
} lm_diff;

/* Of two measurements made with these options, at the default tolerances. */
lm_diff lm_diff_measurements(lm_arena *arena, const lm_measurement *first, const lm_measurement *second,
                             const lm_measure_options *options);
/* `name` is a pattern, or a key such as "luma" for every ring. One that fits nothing is a failure with no place. */
bool lm_diff_allow(lm_diff *diff, const char *name, double tolerance, lm_error *err);

bool lm_measure_change_passes(const lm_measure_change *change);
size_t lm_diff_count_failures(const lm_diff *diff);
bool lm_diff_passes(const lm_diff *diff);
/* Adds `passed`, `difference`, `summary`, `boxes` and `changes` to the report. */
void lm_diff_record(const lm_diff *diff, lm_result *result);

#endif
