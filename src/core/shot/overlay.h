/* overlay.h: an overlay as its file has it. Any of its values may be an expression. */
#ifndef LM_CORE_SHOT_OVERLAY_H
#define LM_CORE_SHOT_OVERLAY_H

#include "core/expr/property.h"
#include "core/frame/overlay.h"

typedef struct {
    const char *name; /* "overlay 2" for the second, if it has none */
    lm_cursor source;
    lm_overlay_type type;
    const lm_bitmap *bitmap;
    lm_overlay_state state;
    lm_bindings bindings;
} lm_overlay;
typedef LM_LIST(lm_overlay) lm_overlays;

/* NULL, as a failure with no place, if there is no such overlay or it is not a text. */
const lm_overlay *lm_overlays_find_text(const lm_overlays *overlays, const char *name, lm_error *err);

#endif
