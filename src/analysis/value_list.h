/* value_list.h: the names that --set and --vary take for a shot, with their values. */
#ifndef LM_ANALYSIS_VALUE_LIST_H
#define LM_ANALYSIS_VALUE_LIST_H

#include "analysis/plan.h"
#include "core/result/result.h"

/* Adds `values` and `omitted` to the result: at most `most` names that fit the pattern or hold it. With a NULL pattern,
 * most values that are three.js's defaults are left out. It is a failure if none fits. */
bool lm_value_list_record(const lm_planned_shot *planned, const char *pattern, size_t most, lm_result *result,
                          lm_error *err);

#endif
