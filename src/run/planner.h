/* planner.h: a request applied to a scene. The choices on each axis multiply into a list of named shots. */
#ifndef LM_RUN_PLANNER_H
#define LM_RUN_PLANNER_H

#include "analysis/plan.h"
#include "core/shot/request.h"

bool lm_plan_make(lm_arena *arena, const lm_source *source, const lm_request *request, lm_plan *plan, lm_error *err);

#endif
