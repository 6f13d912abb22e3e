/* resolve.h: from what a file says of a look to the look's values. */
#ifndef LM_CORE_LOOK_RESOLVE_H
#define LM_CORE_LOOK_RESOLVE_H

#include "core/look/layer.h"
#include "core/look/looks.h"

/* A look as its file describes it. */
typedef struct {
    const char *name, *title;
    bool absolute, normalize_tint;
    lm_layer own, edits;
} lm_look_source;

/* Adds the look to `looks`, with and without its edits. The baseline must be there already. */
void lm_looks_resolve(lm_arena *arena, lm_looks *looks, const lm_look_source *source);

#endif
