/* probes.h: a scene's named measures, taken of one rendered shot. */
#ifndef LM_SHOT_PROBES_H
#define LM_SHOT_PROBES_H

#include "render/render.h"
#include "shot/take.h"

/* Adds each probe to the take's measures. One that has nothing to measure is null, and says why. For a picture that was
 * read, `renderer` is NULL, and a probe that needs a scene is a failure. */
bool lm_probes_measure(lm_arena *arena, lm_renderer *renderer, lm_probes probes, const lm_measure_options *options,
                       lm_take *take, lm_error *err);
/* After that, for a rendered take: the warnings that the numbers do not need. A ring's object may be hidden, and any
 * text may be faint. */
bool lm_probes_inspect(lm_arena *arena, lm_renderer *renderer, lm_probes probes, lm_take *take, lm_error *err);

#endif
