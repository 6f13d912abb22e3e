/* shoot.h: the one way from a shot to its picture and numbers. Every command goes through it.
 * All that is made lives in `arena`, and the shot must outlive it. */
#ifndef LM_ANALYSIS_SHOOT_H
#define LM_ANALYSIS_SHOOT_H

#include "analysis/measurement.h"

/* Frame, picture, measures, the source's probes, and every warning. */
bool lm_shoot(const lm_source *source, lm_arena *arena, const lm_shot *shot, const lm_measure_options *options,
              lm_measurement *measurement, lm_error *err);
/* The same for one frame of many: it leaves out the warnings that cost draws of their own. */
bool lm_shoot_sample(const lm_source *source, lm_arena *arena, const lm_shot *shot, const lm_measure_options *options,
                     lm_measurement *measurement, lm_error *err);

/* The two halves of a sample: the picture before its grade, and all that follows, which changes it in place. */
bool lm_shoot_draw(const lm_source *source, lm_arena *arena, const lm_shot *shot, lm_measurement *measurement,
                   lm_error *err);
bool lm_shoot_finish(lm_arena *arena, const lm_grade *grade, lm_probes probes, const lm_measure_options *options,
                     lm_measurement *measurement, lm_error *err);

/* The shot that a source shows when nothing is chosen. */
lm_shot lm_default_shot(const lm_source *source);

#endif
