/* warning_type.h: what one warning is: a code from warning_table.def, objects and evidence. */
#ifndef LM_CORE_BASE_WARNING_TYPE_H
#define LM_CORE_BASE_WARNING_TYPE_H

#include <cJSON.h>

#include "core/base/names.h"
#include "core/base/text.h"

typedef enum {
#define WARNING(id, ...) LM_WARNING_##id,
#include "core/base/warning_table.def"
#undef WARNING
    LM_WARNING_CODE_COUNT
} lm_warning_code;

/* What a scene's `ignoreWarnings` may name for a code. Texts are overlays and probes. */
typedef enum { LM_IGNORE_NEVER, LM_IGNORE_SCENE, LM_IGNORE_OBJECTS, LM_IGNORE_OVERLAYS, LM_IGNORE_TEXTS } lm_ignorable;

typedef struct {
    const char *name;
    lm_ignorable ignorable;
    const char *const *forms; /* of its message, up to a NULL */
} lm_warning_row;
extern const lm_warning_row lm_warning_table[LM_WARNING_CODE_COUNT];
/* For core/base/names.h. A name's index is its code. */
#define LM_WARNING_NAMES LM_NAMES(lm_warning_table, LM_WARNING_CODE_COUNT)

enum { LM_MOST_OBJECTS_NAMED = 8 };

typedef struct {
    lm_warning_code code;
    const cJSON *evidence; /* of the first object; NULL if read from a report that has none */
    const char *message;   /* what was seen, why, and what to try */
    lm_strings objects;    /* the first few that it is about */
    size_t object_count;   /* of all that it is about, once it has gathered more than one */
    const char *feature;   /* for `unsupported`, which gathers every object under one warning */
} lm_warning;

#endif
