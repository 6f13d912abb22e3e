/* default_range.h: the range of a --vary that gives none, from the value that the shot has. */
#ifndef LM_ANALYSIS_SOLVE_DEFAULT_RANGE_H
#define LM_ANALYSIS_SOLVE_DEFAULT_RANGE_H

#include "analysis/solve/space.h"

/* Fills in the ends of a range that has its setting. The failure has no place, unless it is the scene's. */
bool lm_range_choose(const lm_planned_shot *planned, lm_range *range, lm_error *err);

#endif
