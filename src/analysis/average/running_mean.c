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
    lm_running_mean *running = LM_NEW(arena, lm_running_mean, 1);
    *running = (lm_running_mean){.arena = arena, .members_by_key = {.arena = arena}};
    return running;
}

/* `key` is NULL for an item of a list. */
static lm_running_mean *member_of(lm_running_mean *running, const char *key, size_t position)
{
    lm_running_mean *member = key                                 ? lm_map_get_text(&running->members_by_key, key)
                              : position < running->members.count ? running->members.items[position]
                                                                  : NULL;
    if (member)
        return member;
    member = lm_running_mean_new(running->arena);
    member->key = lm_copy_text(running->arena, key);
    *LM_PUSH(running->arena, running->members) = member;
    if (key)
        lm_map_put_text(&running->members_by_key, key, member);
    return member;
}

static void add_value(lm_running_mean *running, const cJSON *value, bool is_whole)
{
    if (cJSON_IsNull(value))
        return;
    if (running->count++ == 0)
        running->shape = cJSON_IsObject(value)  ? lm_json_object(running->arena)
                         : cJSON_IsArray(value) ? lm_json_array(running->arena)
                                                : lm_json_copy(running->arena, value);
    /* In this form a value that never changes stays exact. */
    if (cJSON_IsNumber(value))
        running->mean += (value->valuedouble - running->mean) / (double)running->count;
    size_t position = 0;
    const cJSON *member = NULL;
    cJSON_ArrayForEach (member, value) {
        const char *key = cJSON_IsObject(value) ? member->string : NULL;
        if (is_whole || !(lm_text_equal(key, "center") || lm_text_equal(key, "items")))
            add_value(member_of(running, key, position++), member, false);
    }
}

void lm_running_mean_add(lm_running_mean *running, const cJSON *measures)
{
    add_value(running, measures, true);
}

static cJSON *mean_of(lm_arena *arena, const lm_running_mean *running, const char *path, lm_warnings *warnings)
{
    if (!running->shape)
        return lm_json_null(arena);
    if (cJSON_IsNumber(running->shape))
        return lm_json_number(arena, running->mean);
    cJSON *mean = lm_json_copy(arena, running->shape);
    for (size_t i = 0; i < running->members.count; i++) {
        const lm_running_mean *member = running->members.items[i];
        const char *name = !member->key ? path : path ? lm_format(arena, "%s.%s", path, member->key) : member->key;
        if (member->count > 0 && member->count < running->count)
            LM_WARN(warnings, LM_WARNING_PARTLY_MEASURED, NULL, LM_FACT_TEXT("measure", name),
                    LM_FACT_NUMBER("frames", running->count),
                    LM_FACT_NUMBER("emptyFrames", running->count - member->count),
                    LM_FACT_NUMBER("measuredFrames", member->count));
        cJSON *value = mean_of(arena, member, name, warnings);
        if (member->key)
            lm_json_add(arena, mean, member->key, value);
        else
            lm_json_append(mean, value);
    }
    return mean;
}

cJSON *lm_running_mean_get(lm_arena *arena, const lm_running_mean *running, lm_warnings *warnings)
{
    return mean_of(arena, running, NULL, warnings);
}
