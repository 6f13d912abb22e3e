#include "core/look/looks.h"

#include <string.h>

const char *lm_looks_edits_path(lm_arena *arena, const char *path)
{
    const size_t stem = strlen(path) - (lm_text_ends_with(path, ".json") ? strlen(".json") : 0);
    return lm_format(arena, "%.*s.edits.json", (int)stem, path);
}

bool lm_looks_recognises(lm_cursor root)
{
    return cJSON_IsObject(lm_cursor_key(root, "looks").node) || lm_cursor_key(root, "authored").node ||
           lm_cursor_key(root, "baseline").node;
}

size_t lm_looks_find(const lm_looks *looks, const char *name, lm_error *err)
{
    const size_t index = lm_names_find(LM_LIST_NAMES(looks->looks), name);
    if (index == LM_NONE)
        lm_fail_unknown(err, NULL, "look", name, LM_LIST_NAMES(looks->looks));
    return index;
}
