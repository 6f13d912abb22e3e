#include "analysis/causes/suspects.h"

#include <string.h>

/* With more objects than this, a property that is no number of the app's is one suspect, whatever its values. */
enum { MOST_LISTED_APART = 8 };

/* Several values that are set together. NULL for one that stands alone. */
static const char *family_of(const lm_difference_of_value *each)
{
    if (lm_is_transform_property(each->property))
        return "transform";
    if (lm_text_equal(each->property, "camera.fov") || lm_text_equal(each->property, "camera.projection"))
        return "lens";
    if (lm_text_starts_with(each->property, "shadow.camera."))
        return "shadow camera";
    return NULL;
}

/* Another engine's camera is a matrix in every object, each with other numbers. */
static bool may_be_derived(const lm_difference_of_value *each)
{
    return lm_value_is_hash(each->to) || (strstr(each->property, ".uniforms.") && cJSON_GetArraySize(each->to) > 4);
}

static bool is_fog(const lm_difference_of_value *each)
{
    return lm_text_starts_with(each->property, "scene.fog");
}

/* Differences with the same key are one suspect: a shared material shows on every object that has it. */
static const char *key_of(lm_arena *arena, const lm_difference_of_value *each, const lm_map *counts, bool fog_is_new)
{
    lm_text key = {.arena = arena};
    const char *dot = strchr(each->property, '.');
    const bool of_material = each->before != 0 && dot && lm_text_starts_with(each->property, "material");
    if (family_of(each) || (fog_is_new && is_fog(each)))
        return lm_format(arena, "%zu %s", each->after, is_fog(each) ? "fog" : family_of(each));
    if (may_be_derived(each) && lm_index_find(counts, each->property) > MOST_LISTED_APART)
        return each->property;
    if (!of_material && !lm_value_is_hash(each->to) && !lm_text_equal(each->property, "receiveShadow"))
        return lm_format(arena, "%zu %zu %s", each->before, each->after, each->property);
    lm_text_format(&key, "%s\n", of_material ? dot : each->property);
    lm_json_write(&key, each->from);
    lm_json_write(&key, each->to);
    return key.chars;
}

/* By object: whether it is a light or a pass, or holds a light. */
static const bool *find_far_reaching(lm_arena *arena, const lm_digest *digest)
{
    bool *reaches = LM_NEW(arena, bool, digest->objects.count);
    reaches[0] = true;
    for (size_t i = digest->objects.count - 1; i > 0; i--) {
        const lm_digest_object *object = &digest->objects.items[i];
        reaches[i] |=
            lm_json_get(object->values, "light") || lm_text_equal(lm_json_get_string(object->values, "type"), "pass");
        reaches[object->parent] |= reaches[i];
    }
    return reaches;
}

/* One that left the view is told by its move, and placed by its loss. */
static bool joins_previous(const lm_difference_of_value *each, const lm_difference_of_value *previous)
{
    return previous && lm_text_equal(each->property, "drawn") && previous->after == each->after;
}

lm_suspects lm_gather_suspects(lm_arena *arena, const lm_match *match, lm_value_differences differences)
{
    const lm_difference_of_value *all = differences.items;
    const bool *before = find_far_reaching(arena, match->before.digest),
               *after = find_far_reaching(arena, match->after.digest);
    lm_map counts = {.arena = arena}, by_key = {.arena = arena};
    bool fog_is_new = false;
    for (size_t i = 0; i < differences.count; i++) {
        const size_t count = lm_index_find(&counts, all[i].property);
        lm_index_put(&counts, all[i].property, count == LM_NONE ? 1 : count + 1);
        fog_is_new |= lm_text_equal(all[i].property, "scene.fog");
    }
    lm_suspects suspects = {0};
    lm_suspect *suspect = NULL;
    for (size_t i = 0; i < differences.count; i++) {
        const char *key = key_of(arena, &all[i], &counts, fog_is_new);
        suspect = joins_previous(&all[i], i ? &all[i - 1] : NULL) ? suspect : lm_map_get_text(&by_key, key);
        if (!suspect) {
            suspect = *LM_PUSH(arena, suspects) = LM_NEW(arena, lm_suspect, 1);
            suspect->is_local = true;
            lm_map_put_text(&by_key, key, suspect);
        }
        *LM_PUSH(arena, suspect->differences) = all[i];
        suspect->is_local &=
            !(all[i].before != LM_NONE && before[all[i].before]) && !(all[i].after != LM_NONE && after[all[i].after]);
    }
    return suspects;
}
