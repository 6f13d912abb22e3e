/* names.h: finding what the user named, and saying what exists when it is not there. */
#ifndef LM_CORE_BASE_NAMES_H
#define LM_CORE_BASE_NAMES_H

#include <stdint.h>

#include "core/base/error.h"

#define LM_NONE SIZE_MAX

/* A borrowed view of the names in an array. NULL names are passed over. */
typedef struct {
    const void *items;
    size_t count, stride, offset;
} lm_names;

/* Of an array of structs with a `name`, of an LM_LIST of them, and of an array of strings. */
#define LM_NAMES(array, length) ((lm_names){(array), (length), sizeof *(array), offsetof(__typeof__(*(array)), name)})
#define LM_LIST_NAMES(list) LM_NAMES((list).items, (list).count)
#define LM_STRING_NAMES(array, length) ((lm_names){(array), (length), sizeof(const char *), 0})

const char *lm_names_at(lm_names names, size_t index);
/* The first index with exactly this name, or LM_NONE. */
size_t lm_names_find(lm_names names, const char *name);
/* The name that `typed` is most likely a slip for, or NULL. */
const char *lm_names_nearest(lm_names names, const char *typed);

/* The hint for a name that looks like `typed` because only the encoding of its accents differs, or NULL. */
const char *lm_names_accent_hint(lm_arena *arena, lm_names names, const char *typed);
/* Fails with `unknown KIND "typed"` and a hint that gives the nearest name and those that exist. */
bool lm_fail_unknown(lm_error *err, const char *place, const char *kind, const char *typed, lm_names names);

/* Whether `name` fits a pattern in which `*` is any run of characters and `?` any one. All else is literal. */
bool lm_name_matches(const char *pattern, const char *name);

/* One word of a fixed set. `aliases` are other spellings, such as three.js's, separated by spaces. */
typedef struct {
    const char *name;
    int value;
    const char *aliases;
} lm_choice;

typedef struct {
    const char *kind; /* for messages: "blend mode" */
    const lm_choice *items;
    size_t count;
} lm_choices;
#define LM_CHOICES(kind, array)          \
    {                                    \
        (kind), (array), LM_COUNT(array) \
    }

/* Letter case, `-`, `_`, spaces and a leading `THREE.` do not matter. The failure has no place. */
bool lm_choices_parse(const lm_choices *choices, const char *typed, int *value, lm_error *err);
/* The first name with this value, or NULL. */
const char *lm_choices_name(const lm_choices *choices, int value);

#endif
