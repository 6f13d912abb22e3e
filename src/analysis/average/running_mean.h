/* running_mean.h: the running mean of many frames' measures, whatever their shape. */
#ifndef LM_ANALYSIS_AVERAGE_RUNNING_MEAN_H
#define LM_ANALYSIS_AVERAGE_RUNNING_MEAN_H

#include "core/base/json.h"
#include "core/base/warning.h"

typedef struct lm_running_mean lm_running_mean;

lm_running_mean *lm_running_mean_new(lm_arena *arena);
void lm_running_mean_add(lm_running_mean *running, const cJSON *measures);

/* A ring's `center` and a probe's `items` belong to one frame, and are left out. What was null in some frames is the
 * mean of the others, which `warnings` hears of; what was null in all is null. */
cJSON *lm_running_mean_get(lm_arena *arena, const lm_running_mean *running, lm_warnings *warnings);

#endif
