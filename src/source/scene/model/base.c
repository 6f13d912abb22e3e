#include "source/scene/model/base.h"

bool lm_base_override_reach(const lm_base_override *override, lm_objects objects, lm_reach *reach)
{
    const char *pattern = override->at.key;
    bool any = false;
    /* The root is no object of the user's, and every other comes after its parent. */
    reach[0] = LM_REACH_NONE;
    for (size_t id = 1; id < objects.count; id++) {
        const lm_object *object = &objects.items[id];
        const bool named = pattern[0] && lm_name_matches(pattern, object->name);
        reach[id] = named ? LM_REACH_NAMED : reach[object->parent->id] ? LM_REACH_INSIDE : LM_REACH_NONE;
        any = any || named;
    }
    return any;
}
