/* sampler.h: the frames of one average, all at one size. For average.c. */
#ifndef LM_ANALYSIS_AVERAGE_SAMPLER_H
#define LM_ANALYSIS_AVERAGE_SAMPLER_H

#include "analysis/average/options.h"
#include "analysis/average/running_mean.h"
#include "analysis/average/times.h"
#include "analysis/shoot.h"

/* Fill in the first part, then call lm_sampler_restart. */
typedef struct {
    lm_arena *arena;
    const lm_planned_shot *planned;
    const lm_average_options *options;
    lm_span span;
    bool jittered; /* restart after changing it */

    double pixel_ratio;
    lm_running_mean *mean_of_measures;
    lm_sample *samples;
    size_t count;
    bool *blank;                      /* by sample: whether the picture was one flat colour */
    lm_sample downbeat;               /* not averaged; its luma is NaN for a fixed recipe */
    lm_sample checks[LM_MOST_CHECKS]; /* not averaged either */
    lm_clock_use clock;               /* by any frame so far */
    bool blocked;                     /* it stopped early, since the camera is */
    lm_warnings unsupported;
} lm_sampler;

/* Forgets the samples, and sets the size of those to come. */
void lm_sampler_restart(lm_sampler *sampler, double pixel_ratio);
lm_shot lm_sampler_shot(const lm_sampler *sampler, double time, double pixel_ratio);

/* The measures of one frame, which is not averaged. NULL on failure. */
const cJSON *lm_sampler_peek(lm_sampler *sampler, double time, double pixel_ratio, lm_error *err);
/* Triples the nested frames until there are `count`, and takes the downbeat and their checks. */
bool lm_sampler_refine(lm_sampler *sampler, size_t count, lm_error *err);
bool lm_sampler_follow_recipe(lm_sampler *sampler, lm_error *err);
/* Every moment of a source that has only some. */
bool lm_sampler_take_moments(lm_sampler *sampler, lm_error *err);

double lm_sampler_mean(const lm_sampler *sampler);
/* How far the mean of the nested frames may be out. */
double lm_sampler_error(const lm_sampler *sampler);
lm_sampling_error lm_sampler_error_parts(const lm_sampler *sampler);
/* The darkest and the brightest, the downbeat included. */
void lm_sampler_extremes(const lm_sampler *sampler, lm_sample *darkest, lm_sample *brightest);
/* The sample nearest the mean. A blank one stands for the shot only if all are. */
lm_sample lm_sampler_typical(const lm_sampler *sampler);

#endif
