/* tally.h: the running mean of many frames' measures, whatever their shape. */
#ifndef LM_SHOT_TALLY_H
#define LM_SHOT_TALLY_H

#include "base/json.h"
#include "base/warning.h"

typedef struct lm_tally lm_tally;

lm_tally *lm_tally_new(lm_arena *arena);
void lm_tally_add(lm_tally *tally, const cJSON *measures);

/* A ring's `center` and a probe's `items` belong to one frame, and are left out. What was null in some frames is the
 * mean of the others, which `warnings` hears of; what was null in all is null. */
cJSON *lm_tally_mean(lm_arena *arena, const lm_tally *tally, lm_warnings *warnings);

#endif
