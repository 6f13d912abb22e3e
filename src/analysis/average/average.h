/* average.h: a shot's measures averaged over its cycle. docs/compare.md has the method. */
#ifndef LM_ANALYSIS_AVERAGE_AVERAGE_H
#define LM_ANALYSIS_AVERAGE_AVERAGE_H

#include "analysis/average/options.h"
#include "analysis/average/times.h"
#include "analysis/shoot.h"
#include "core/shot/request.h"

/* The defaults for a plan's shots. The span is the scene's cycle, or else the longest sequence among them, or else one
 * bar; frames are full size if the request has a pixel ratio, or says where to measure. */
bool lm_average_options_for(const lm_plan *plan, const lm_request *request, lm_average_options *options, lm_error *err);

typedef struct {
    /* The full-size frame nearest the mean, with its warnings; but its `measures` are the averages. */
    lm_measurement measurement;
    lm_span span;
    lm_sample *samples; /* those averaged, in order of time; one if nothing depends on time */
    size_t count;
    double luma_min, luma_max;
    double luma_error;     /* an estimate, either way; NaN for a fixed recipe */
    double pixel_ratio;    /* of the samples */
    lm_strings rough;      /* the measures that smaller frames could only estimate; never meanLuma or a probe */
    const cJSON *strobing; /* evidence that the fixed recipe misleads, or NULL */
} lm_average;

/* All of it lives in `arena`. The shot must outlive the average. */
bool lm_average_shot(lm_arena *arena, const lm_planned_shot *planned, const lm_average_options *options,
                     lm_average *average, lm_error *err);

/* Adds the shot to the result, with `frames`, `lumaRange`, `lumaError`, `roughMeasures` and `sampling`. */
lm_shot_result *lm_average_record(lm_result *result, const lm_planned_shot *planned, const lm_average *average);

#endif
