/* warning.h: things the user should know that do not stop the work. Codes are public and never change. */
#ifndef LM_BASE_WARNING_H
#define LM_BASE_WARNING_H

#include "base/text.h"

typedef struct {
    const char *code;
    const char *message; /* what was seen, why, and what to try */
    lm_strings objects;  /* the first few that it is about */
    /* For `unsupported`, which gathers every object under one warning. */
    const char *feature;
    size_t object_count;
} lm_warning;

/* Start with `lm_warnings warnings = {.arena = arena}`. Every text is copied into that arena. */
typedef struct {
    lm_arena *arena;
    lm_warning *items;
    size_t count, capacity;
} lm_warnings;

/* `object` may be NULL. A warning that is already there word for word is not added again. */
void lm_warn(lm_warnings *warnings, const char *code, const char *object, const char *format, ...) LM_PRINTF(4, 5);
/* Says that `feature` ("clearcoat") is left out of `object`, which may be NULL. One warning for each feature. */
void lm_warn_unsupported(lm_warnings *warnings, const char *feature, const char *object);
void lm_warnings_add(lm_warnings *warnings, const lm_warning *warning);
void lm_warnings_add_all(lm_warnings *warnings, const lm_warnings *more);

#endif
