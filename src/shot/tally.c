#include "shot/tally.h"

#include "base/map.h"

struct lm_tally {
    lm_arena *arena;
    const char *key;
    size_t count; /* of the frames in which it was not null */
    cJSON *shape; /* an empty container, or the first value seen; NULL until then */
    double mean;
    LM_LIST(lm_tally *) members;
    lm_map members_by_key;
};

lm_tally *lm_tally_new(lm_arena *arena)
{
    lm_tally *tally = LM_NEW(arena, lm_tally, 1);
    *tally = (lm_tally){.arena = arena, .members_by_key = {.arena = arena}};
    return tally;
}

/* `key` is NULL for an item of a list. */
static lm_tally *member_of(lm_tally *tally, const char *key, size_t position)
{
    lm_tally *member = key                               ? lm_map_get_text(&tally->members_by_key, key)
                       : position < tally->members.count ? tally->members.items[position]
                                                         : NULL;
    if (member)
        return member;
    member = lm_tally_new(tally->arena);
    member->key = lm_copy_text(tally->arena, key);
    *LM_PUSH(tally->arena, tally->members) = member;
    if (key)
        lm_map_put_text(&tally->members_by_key, key, member);
    return member;
}

static void add_value(lm_tally *tally, const cJSON *value, bool is_whole)
{
    if (cJSON_IsNull(value))
        return;
    if (tally->count++ == 0)
        tally->shape = cJSON_IsObject(value)  ? lm_json_object(tally->arena)
                       : cJSON_IsArray(value) ? lm_json_array(tally->arena)
                                              : lm_json_copy(tally->arena, value);
    /* In this form a value that never changes stays exact. */
    if (cJSON_IsNumber(value))
        tally->mean += (value->valuedouble - tally->mean) / (double)tally->count;
    size_t position = 0;
    const cJSON *member = NULL;
    cJSON_ArrayForEach (member, value) {
        const char *key = cJSON_IsObject(value) ? member->string : NULL;
        if (is_whole || !(lm_text_equal(key, "center") || lm_text_equal(key, "items")))
            add_value(member_of(tally, key, position++), member, false);
    }
}

void lm_tally_add(lm_tally *tally, const cJSON *measures)
{
    add_value(tally, measures, true);
}

static cJSON *mean_of(lm_arena *arena, const lm_tally *tally, const char *path, lm_warnings *warnings)
{
    if (!tally->shape)
        return lm_json_null(arena);
    if (cJSON_IsNumber(tally->shape))
        return lm_json_number(arena, tally->mean);
    cJSON *mean = lm_json_copy(arena, tally->shape);
    for (size_t i = 0; i < tally->members.count; i++) {
        const lm_tally *member = tally->members.items[i];
        const char *name = !member->key ? path : path ? lm_format(arena, "%s.%s", path, member->key) : member->key;
        if (member->count > 0 && member->count < tally->count)
            LM_WARN(warnings, LM_WARNING_PARTLY_MEASURED, NULL, LM_FACT_TEXT("measure", name),
                    LM_FACT_NUMBER("frames", tally->count), LM_FACT_NUMBER("emptyFrames", tally->count - member->count),
                    LM_FACT_NUMBER("measuredFrames", member->count));
        cJSON *value = mean_of(arena, member, name, warnings);
        if (member->key)
            lm_json_add(arena, mean, member->key, value);
        else
            lm_json_append(mean, value);
    }
    return mean;
}

cJSON *lm_tally_mean(lm_arena *arena, const lm_tally *tally, lm_warnings *warnings)
{
    return mean_of(arena, tally, NULL, warnings);
}
