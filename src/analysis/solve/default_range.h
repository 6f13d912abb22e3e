/* default_range.h: the range of a --vary that gives none, from the value that the shot has. */
#ifndef LM_ANALYSIS_SOLVE_DEFAULT_RANGE_H
#define LM_ANALYSIS_SOLVE_DEFAULT_RANGE_H

#include "analysis/plan.h"

typedef struct {
    double low, high;
    bool may_widen; /* `high` is a guess */
} lm_default_range;

/* The failure has no place, unless it is the scene's. */
bool lm_range_choose(const lm_planned_shot *planned, const lm_setting *setting, lm_default_range *range, lm_error *err);

#endif
