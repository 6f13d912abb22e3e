/* read.h: a report's JSON back into data. Writing it again gives the same bytes. */
#ifndef LM_CORE_RESULT_READ_H
#define LM_CORE_RESULT_READ_H

#include "core/base/cursor.h"
#include "core/result/result.h"

/* Adds the shot to the result, which then borrows nothing. Keys that are also in `method`, an object or NULL, go to the
 * shot's method, and other keys that a command added to its extras. NULL on failure. */
lm_shot_result *lm_result_read_shot(lm_result *result, lm_cursor at, const cJSON *method, lm_error *err);

/* Adds a list of warnings. */
bool lm_warnings_read(lm_warnings *warnings, lm_cursor list, lm_error *err);

/* Takes what drew the shots from a report's `gl`, if it has one. */
bool lm_result_read_gl(lm_result *result, lm_cursor report, lm_error *err);

#endif
