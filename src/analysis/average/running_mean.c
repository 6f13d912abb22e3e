#include "analysis/average/running_mean.h"

#include "core/base/map.h"

struct lm_running_mean {
    lm_arena *arena;
    const char *key;
    size_t count; /* of the frames in which it was not null */
    cJSON *shape; /* an empty container, or the first value seen; NULL until then */
    double mean;
    LM_LIST(lm_running_mean *) members;
    lm_map members_by_key;
};

lm_running_mean *lm_running_mean_new(lm_arena *arena)
{
    lm_running_mean *mean_of_measures = LM_NEW(arena, lm_running_mean, 1);
    *mean_of_measures = (lm_running_mean){.arena = arena, .members_by_key = {.arena = arena}};
    return mean_of_measures;
}

/* `key` is NULL for an item of a list. */
static lm_running_mean *member_of(lm_running_mean *mean_of_measures, const char *key, size_t position)
{
    lm_running_mean *member = key ? lm_map_get_text(&mean_of_measures->members_by_key, key)
                              : position < mean_of_measures->members.count ? mean_of_measures->members.items[position]
                                                                           : NULL;
    if (member)
        return member;
    member = lm_running_mean_new(mean_of_measures->arena);
    member->key = lm_copy_text(mean_of_measures->arena, key);
    *LM_PUSH(mean_of_measures->arena, mean_of_measures->members) = member;
    if (key)
        lm_map_put_text(&mean_of_measures->members_by_key, key, member);
    return member;
}

static void add_value(lm_running_mean *mean_of_measures, const cJSON *value, bool is_whole)
{
    if (cJSON_IsNull(value))
        return;
    if (mean_of_measures->count++ == 0)
        mean_of_measures->shape = cJSON_IsObject(value)  ? lm_json_object(mean_of_measures->arena)
                                  : cJSON_IsArray(value) ? lm_json_array(mean_of_measures->arena)
                                                         : lm_json_copy(mean_of_measures->arena, value);
    /* In this form a value that never changes stays exact. */
    if (cJSON_IsNumber(value))
        mean_of_measures->mean += (value->valuedouble - mean_of_measures->mean) / (double)mean_of_measures->count;
    size_t position = 0;
    const cJSON *member = NULL;
    cJSON_ArrayForEach (member, value) {
        const char *key = cJSON_IsObject(value) ? member->string : NULL;
        if (is_whole || !(lm_text_equal(key, "center") || lm_text_equal(key, "items")))
            add_value(member_of(mean_of_measures, key, position++), member, false);
    }
}

void lm_running_mean_add(lm_running_mean *mean_of_measures, const cJSON *measures)
{
    add_value(mean_of_measures, measures, true);
}

static cJSON *mean_of(lm_arena *arena, const lm_running_mean *mean_of_measures, const char *path, lm_warnings *warnings)
{
    if (!mean_of_measures->shape)
        return lm_json_null(arena);
    if (cJSON_IsNumber(mean_of_measures->shape))
        return lm_json_number(arena, mean_of_measures->mean);
    cJSON *mean = lm_json_copy(arena, mean_of_measures->shape);
    for (size_t i = 0; i < mean_of_measures->members.count; i++) {
        const lm_running_mean *member = mean_of_measures->members.items[i];
        const char *name = !member->key ? path : path ? lm_format(arena, "%s.%s", path, member->key) : member->key;
        if (member->count > 0 && member->count < mean_of_measures->count)
            LM_WARN(warnings, LM_WARNING_PARTLY_MEASURED, NULL, LM_FACT_TEXT("measure", name),
                    LM_FACT_NUMBER("frames", mean_of_measures->count),
                    LM_FACT_NUMBER("emptyFrames", mean_of_measures->count - member->count),
                    LM_FACT_NUMBER("measuredFrames", member->count));
        cJSON *value = mean_of(arena, member, name, warnings);
        if (member->key)
            lm_json_add(arena, mean, member->key, value);
        else
            lm_json_append(mean, value);
    }
    return mean;
}

cJSON *lm_running_mean_get(lm_arena *arena, const lm_running_mean *mean_of_measures, lm_warnings *warnings)
{
    return mean_of(arena, mean_of_measures, NULL, warnings);
}
