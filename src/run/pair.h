/* pair.h: the two shots of `explain --against`, or of two files. */
#ifndef LM_RUN_PAIR_H
#define LM_RUN_PAIR_H

#include "analysis/explain/effects.h"
#include "run/planner.h"

/* The one shot that a request chooses. NULL on failure, which several shots are. */
lm_planned_shot *lm_plan_one(lm_arena *arena, const lm_source *source, const lm_request *request, lm_error *err);

/* Each of `against` is AXIS=NAME, or NAME=VALUE as for --set: what the reference has instead of the request's. */
bool lm_shot_pair_plan(lm_arena *arena, const lm_source *source, const lm_request *request, lm_inputs against,
                       lm_shot_pair *pair, lm_error *err);

/* Adds to the result the causes of the change from the first shot's finished picture to the second's, within the box.
 */
bool lm_causes_between(const lm_planned_shot *const shots[2], const lm_image pictures[2], lm_box box, lm_result *result,
                       lm_error *err);

#endif
