/* pair.h: the two shots of `explain --against`. */
#ifndef LM_RUN_PAIR_H
#define LM_RUN_PAIR_H

#include "analysis/explain/effects.h"
#include "run/planner.h"

/* The one shot that a request chooses. NULL on failure, which several shots are. */
lm_planned_shot *lm_plan_one(lm_arena *arena, const lm_source *source, const lm_request *request, lm_error *err);

/* Each of `against` is AXIS=NAME, or NAME=VALUE as for --set: what the reference has instead of the request's. */
bool lm_shot_pair_plan(lm_arena *arena, const lm_source *source, const lm_request *request, lm_inputs against,
                       lm_shot_pair *pair, lm_error *err);

#endif
