/* json.h: building and writing JSON. The nodes are cJSON's, but live in an arena: never pass one to cJSON_Delete. */
#ifndef LM_CORE_BASE_JSON_H
#define LM_CORE_BASE_JSON_H

#include <cJSON.h>

#include "core/base/text.h"

cJSON *lm_json_object(lm_arena *arena);
cJSON *lm_json_array(lm_arena *arena);
cJSON *lm_json_null(lm_arena *arena);
cJSON *lm_json_bool(lm_arena *arena, bool value);
/* NaN and infinity become null. */
cJSON *lm_json_number(lm_arena *arena, double value);
cJSON *lm_json_numbers(lm_arena *arena, const double *values, size_t count);
/* The text is copied; NULL becomes null. */
cJSON *lm_json_string(lm_arena *arena, const char *text);
cJSON *lm_json_strings(lm_arena *arena, lm_strings texts);
cJSON *lm_json_copy(lm_arena *arena, const cJSON *node);

/* These add `value` at the end and return it. The key is copied, and must not be there yet. */
cJSON *lm_json_add(lm_arena *arena, cJSON *object, const char *key, cJSON *value);
cJSON *lm_json_append(cJSON *array, cJSON *value);
void lm_json_add_number(lm_arena *arena, cJSON *object, const char *key, double value);
void lm_json_add_string(lm_arena *arena, cJSON *object, const char *key, const char *text);

/* The member, or NULL; `object` may be NULL. */
cJSON *lm_json_get(const cJSON *object, const char *key);
/* The member's number, or NaN. */
double lm_json_get_number(const cJSON *object, const char *key);
/* The member's string, or NULL. */
const char *lm_json_get_string(const cJSON *object, const char *key);

/* Indented, one member a line, lists of plain values on one line. Unlike cJSON's printer it keeps every bit of a
 * number, and its output is UTF-8 even when a file name is not: see lm_text_as_utf8. Ends with a newline. */
void lm_json_write(lm_text *out, const cJSON *node);

#endif
