/* causes.h: the causes of a change, in words. These read JSON that may have come from a shard. */
#ifndef LM_CORE_RESULT_CAUSES_H
#define LM_CORE_RESULT_CAUSES_H

#include "core/base/json.h"

/* "streetLamp.intensity 25 → 8: 93% of the change". */
const char *lm_cause_line(lm_arena *arena, const cJSON *cause);
/* A line for each of the first few of `json`'s causes, and then what is not explained, or its `causesNote`. */
lm_strings lm_cause_lines(lm_arena *arena, const cJSON *json);
/* Takes back the outlines, which only a page shows. */
void lm_causes_forget_outlines(cJSON *json);

#endif
