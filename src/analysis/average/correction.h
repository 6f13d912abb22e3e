/* correction.h: from an average of small frames to the one that full-size frames would give. Lines and points keep
 * their width in pixels, so a small frame is not a scaled copy; a few moments drawn at both sizes tell how far out. */
#ifndef LM_ANALYSIS_AVERAGE_CORRECTION_H
#define LM_ANALYSIS_AVERAGE_CORRECTION_H

#include "core/base/json.h"

enum { LM_MOST_ANCHORS = 3 };

/* The same moments at both sizes: whole `measures`, or one value of them. A missing value is NULL. */
typedef struct {
    const cJSON *small[LM_MOST_ANCHORS], *full[LM_MOST_ANCHORS];
    size_t count;
    double enough; /* a doubt about the mean luma that will do, however dim it is */
} lm_anchors;

/* The anchors' values under one key. */
lm_anchors lm_anchors_member(const lm_anchors *anchors, const char *key);

typedef struct {
    double factor, offset; /* full = factor × small + offset */
    double doubt;          /* how far the anchors disagree about the result, either way */
    bool holds;            /* whether that is within 1%, or half the measure's tolerance in a gate */
} lm_correction;

/* For the measure `key`, whose small frames average `mean`. */
lm_correction lm_correction_fit(const lm_anchors *values, const char *key, double mean);
/* Keeps the result within what the measure can be. */
double lm_correction_apply(lm_correction correction, const char *key, double small);

/* Corrects every number of `measures` whose correction holds. Returns the keys under which one does not. */
lm_strings lm_correct_measures(lm_arena *arena, const lm_anchors *anchors, cJSON *measures);

#endif
