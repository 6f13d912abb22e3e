/* noise.h: the measures of a second picture, with what is only noise against the first taken out. One level of noise
 * moves a flat colour across a coverage's threshold, and one stray pixel moves a ring by four levels. */
#ifndef LM_CORE_MEASURE_NOISE_H
#define LM_CORE_MEASURE_NOISE_H

#include "core/measure/pair.h"

/* An object like the report's `measures`, with `deltaEMean` too. The pair was made of `box` of the two pictures, and
 * has no visible change. */
cJSON *lm_measure_without_noise(lm_arena *arena, const lm_pair *pair, lm_image before, lm_image after, lm_box box,
                                const lm_measure_options *options);

#endif
