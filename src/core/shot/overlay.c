#include "core/shot/overlay.h"

const lm_overlay *lm_overlays_find_text(const lm_overlays *overlays, const char *name, lm_error *err)
{
    const size_t index = lm_names_find(LM_LIST_NAMES(*overlays), name);
    if (index == LM_NONE)
        lm_fail_unknown(err, NULL, "overlay", name, LM_LIST_NAMES(*overlays));
    else if (overlays->items[index].type != LM_OVERLAY_TEXT)
        lm_fail(err, NULL, "name a text, or give \"color\" and \"rect\"", "the overlay \"%s\" is not a text", name);
    return lm_failed(err) ? NULL : &overlays->items[index];
}
