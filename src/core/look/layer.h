/* layer.h: the values that one part of a looks file or an edits file gives, and laying them over a look. */
#ifndef LM_CORE_LOOK_LAYER_H
#define LM_CORE_LOOK_LAYER_H

#include "core/look/look.h"

typedef struct {
    lm_look_key key;
    lm_value value; /* within its range; unset for a parameter */
    lm_cursor at;
} lm_layer_entry;

typedef struct {
    LM_LIST(lm_layer_entry) entries;
    lm_strings gone; /* the levels that it names and the file does not have */
} lm_layer;

/* Takes the sections from an open object. `shape` has the names of the levels. An unknown level is a failure unless
 * `may_be_stale`. */
lm_layer lm_layer_read(lm_arena *arena, const lm_look *shape, lm_fields *fields, bool may_be_stale);

/* A copy of `under` with the layer's values as they stand. */
lm_look lm_layer_over(lm_arena *arena, const lm_layer *layer, const lm_look *under);

#endif
