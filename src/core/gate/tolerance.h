/* tolerance.h: how far each number may drift. */
#ifndef LM_CORE_GATE_TOLERANCE_H
#define LM_CORE_GATE_TOLERANCE_H

#include "core/gate/shot_list.h"

/* What the suite allows the measure at `path` ("ring10.luma"), or NaN if it does not say. The shot's tolerances come
 * before the suite's, and in each the whole path, then its last part, its first, and a pattern. */
double lm_tolerance_given(const lm_suite *suite, const lm_entry *entry, const char *path, const lm_measure *measure);

/* Fails on a key that applies to nothing, as far as the shots that were measured can tell. */
bool lm_tolerances_check(const lm_shot_list *shot_list, lm_error *err);

#endif
