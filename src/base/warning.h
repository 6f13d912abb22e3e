/* warning.h: things the user should know that do not stop the work. Codes are public and never change. */
#ifndef LM_BASE_WARNING_H
#define LM_BASE_WARNING_H

#include "base/map.h"
#include "base/text.h"

typedef struct {
    const char *code;
    const char *message; /* what was seen, why, and what to try */
    lm_strings objects;  /* the first few that it is about */
    size_t object_count; /* of all that it is about, once it has gathered more than one */
    const char *feature; /* for `unsupported`, which gathers every object under one warning */
} lm_warning;

/* The warnings that a scene does not want to hear. Start with `{.pairs = {.arena = arena}}`. */
typedef struct {
    lm_map pairs;
} lm_ignored;

/* A NULL object stands for the whole code. */
void lm_ignore(lm_ignored *ignored, const char *code, const char *object);
/* `ignored` and `object` may be NULL. */
bool lm_is_ignored(const lm_ignored *ignored, const char *code, const char *object);

/* Start with `lm_warnings warnings = {.arena = arena}`. Every text is copied into that arena. */
typedef struct {
    lm_arena *arena;
    lm_warning *items;
    size_t count, capacity;
    const lm_ignored *ignored; /* may be NULL */
    lm_map index;
} lm_warnings;

/* `object` may be NULL. A warning that is already there word for word is not added again. One that differs only in
 * the quoted name of its object joins the first; and so does any that follows a few of the same format. */
void lm_warn(lm_warnings *warnings, const char *code, const char *object, const char *format, ...) LM_PRINTF(4, 5);
/* Says that `feature` ("clearcoat") is left out of `object`, which may be NULL. One warning for each feature. */
void lm_warn_unsupported(lm_warnings *warnings, const char *feature, const char *object);
/* These leave out a warning that is there word for word, or whose objects are all ignored. */
void lm_warnings_add(lm_warnings *warnings, const lm_warning *warning);
void lm_warnings_add_all(lm_warnings *warnings, const lm_warnings *more);

/* A text that is equal for two warnings that say the same of the same object, with other figures. */
const char *lm_warning_gist(lm_arena *arena, const lm_warning *warning);

enum { LM_MOST_OBJECTS_NAMED = 8 };
/* `"a", "b" and 3 more`, for `count` objects of which `named` holds the first. */
const char *lm_quote_objects(lm_arena *arena, lm_strings named, size_t count);

#endif
