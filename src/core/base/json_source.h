/* json_source.h: the text of a JSON file before cJSON sees it. cJSON knows no comments, lets some faults pass and
 * reports the rest as a bare offset, so this pass finds the line and names the cause. */
#ifndef LM_CORE_BASE_JSON_SOURCE_H
#define LM_CORE_BASE_JSON_SOURCE_H

#include "core/base/bytes.h"
#include "core/base/error.h"

/* A copy that cJSON reads rightly, with the same lines. NULL on failure. */
const char *lm_json_source_clean(lm_arena *arena, const char *path, lm_bytes bytes, lm_error *err);

/* The line, from 1, of the value that has `values_before` others starting ahead of it in a cleaned text. */
size_t lm_json_source_line_of_value(const char *text, size_t values_before);

#endif
