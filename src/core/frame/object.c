#include "core/frame/object.h"

#include "core/base/names.h"
#include "core/base/text.h"

const bool *lm_objects_match(lm_arena *arena, lm_objects objects, const char *pattern, lm_error *err)
{
    bool *matched = LM_NEW(arena, bool, objects.count), any = false;
    /* `*` takes in unnamed objects, but not the root, which is no object of the user's. */
    for (size_t id = 1; id < objects.count && pattern[0]; id++)
        any |= matched[id] = lm_name_matches(pattern, objects.items[id].name);
    for (size_t id = 1; id < objects.count && any; id++)
        for (const lm_object *above = objects.items[id].parent; above && !matched[id]; above = above->parent)
            matched[id] = matched[above->id];
    if (any)
        return matched;
    lm_strings names = {0};
    for (size_t id = 0; id < objects.count; id++)
        if (objects.items[id].name[0])
            *LM_PUSH(arena, names) = objects.items[id].name;
    lm_fail_unknown(err, NULL, "object", pattern, LM_STRING_NAMES(names.items, names.count));
    return NULL;
}
