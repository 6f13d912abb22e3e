/* compare.h: the shots that `compare` averages. */
#ifndef LM_RUN_COMPARE_H
#define LM_RUN_COMPARE_H

#include "analysis/average/average.h"
#include "core/result/rank.h"
#include "run/planner.h"

/* `typed` is AXIS, AXIS=NAME, or not given. All of that axis is planned unless the request chooses among it, and the
 * reference always is. */
bool lm_compare_plan(lm_arena *arena, const lm_source *source, const lm_request *request, lm_input typed,
                     lm_against *against, lm_plan *plan, lm_error *err);

/* The same shots of two files, the first file's first. They are named by their files. */
bool lm_compare_plan_files(lm_arena *arena, const lm_source *const sources[2], const lm_request *request,
                           lm_against *against, lm_plan *plan, lm_error *err);

/* Adds an averaged shot to the result, with the warnings of its look and of its recipe. */
lm_shot_result *lm_compare_record(lm_result *result, const lm_planned_shot *planned, const lm_average *average);

#endif
