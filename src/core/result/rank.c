#include "core/result/rank.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "core/measure/measure.h"

/* Below this luma a ratio would be mostly rounding. */
static const double least_reference = 1;
/* Looks are alike within this share of the brightest, or this many levels. */
static const double alike_share = 0.05, alike_levels = 1;

void lm_against_store(lm_arena *arena, lm_against against, cJSON *shard)
{
    cJSON *json = lm_json_add(arena, shard, "against", lm_json_object(arena));
    lm_json_add_string(arena, json, "axis", lm_axis_names[against.axis]);
    lm_json_add_string(arena, json, "name", against.reference);
    if (against.by_file)
        lm_json_add(arena, json, "byFile", lm_json_bool(arena, true));
    lm_json_add(arena, json, "byCamera", lm_json_bool(arena, against.by_camera));
}

bool lm_against_read(lm_cursor shard, lm_against *against, lm_error *err)
{
    const lm_cursor json = lm_cursor_key(shard, "against"), axis_at = lm_cursor_key(json, "axis");
    const lm_names axes = LM_STRING_NAMES(lm_axis_names, LM_AXIS_TIME);
    const size_t axis = lm_names_find(axes, lm_cursor_string(axis_at, err));
    if (axis == LM_NONE)
        return lm_fail_unknown_at(err, axis_at, "axis", lm_cursor_string(axis_at, err), axes);
    *against = (lm_against){(lm_axis)axis, lm_cursor_string_or(lm_cursor_key(json, "name"), NULL, err),
                            lm_cursor_bool_or(lm_cursor_key(json, "byFile"), false, err),
                            lm_cursor_bool(lm_cursor_key(json, "byCamera"), err)};
    return !lm_failed(err);
}

bool lm_compare_can_rank(const lm_shot_result *shot)
{
    const cJSON *times = lm_json_get(shot->sampling, "times"), *lumas = lm_json_get(shot->sampling, "luma");
    /* Ranking adds these, and would then find the shard's in place of its own. */
    if (lm_json_get(shot->extras, "rank") || lm_json_get(shot->extras, "ratio") ||
        lm_json_get(shot->extras, "reference"))
        return false;
    return shot->origin && shot->origin->camera && isfinite(lm_json_get_number(shot->measures, "meanLuma")) &&
           cJSON_GetArraySize(lm_json_get(shot->extras, "lumaRange")) == 2 && cJSON_GetArraySize(times) > 0 &&
           cJSON_GetArraySize(times) == cJSON_GetArraySize(lumas) &&
           lm_json_get_number(shot->extras, "frames") == cJSON_GetArraySize(times);
}

typedef struct {
    lm_shot_result *shot;
    double luma;
    size_t position;
} entry;

typedef struct {
    LM_LIST(entry) entries;
    const lm_shot_result *reference;
} group;

/* The shot's labels on the other axes. `own` gets the one on `axis`. */
static const char *group_key(lm_arena *arena, const lm_shot_origin *origin, lm_against against, const char **own)
{
    const lm_axis axis = against.by_file ? LM_AXIS_TIME : against.axis;
    const char *labels[LM_AXIS_TIME] = {[LM_AXIS_PHASE] = origin->phase,
                                        [LM_AXIS_CAMERA] = origin->camera,
                                        [LM_AXIS_LOOK] = origin->look,
                                        [LM_AXIS_VIEWPORT] = origin->viewport};
    *own = against.by_file ? origin->scene : labels[axis];
    if (!against.by_camera)
        labels[LM_AXIS_CAMERA] = NULL;
    lm_text key = {.arena = arena};
    for (lm_axis other = 0; other < LM_AXIS_TIME; other++)
        if (other != axis && labels[other])
            lm_text_format(&key, "%zu:%s", strlen(labels[other]), labels[other]);
    return lm_text_get(&key);
}

static int brightest_first(const void *a, const void *b)
{
    const entry *x = a, *y = b;
    return x->luma != y->luma ? (x->luma < y->luma) - (x->luma > y->luma)
                              : (x->position > y->position) - (x->position < y->position);
}

static bool measure_is_alike(const group *shots, const char *key)
{
    double least = INFINITY, most = 0;
    for (size_t i = 0; i < shots->entries.count; i++) {
        const double value = lm_json_get_number(shots->entries.items[i].shot->measures, key);
        least = fmin(least, value);
        most = fmax(most, value);
    }
    return most - least <= fmax(alike_share * most, alike_levels);
}

static void warn_if_alike(lm_result *result, const group *shots)
{
    const size_t count = shots->entries.count;
    if (count < 2 || !measure_is_alike(shots, "meanR") || !measure_is_alike(shots, "meanG") ||
        !measure_is_alike(shots, "meanB"))
        return;
    const char *camera = shots->reference->origin->camera;
    LM_WARN(&result->warnings, LM_WARNING_LOOKS_INDISTINCT, camera, LM_FACT_NUMBER("looks", count),
            LM_FACT_NUMBER("minLuma", shots->entries.items[count - 1].luma),
            LM_FACT_NUMBER("maxLuma", shots->entries.items[0].luma));
}

static void rank_group(lm_arena *arena, group *shots)
{
    qsort(shots->entries.items, shots->entries.count, sizeof(entry), brightest_first);
    const double reference = lm_json_get_number(shots->reference->measures, "meanLuma");
    for (size_t i = 0; i < shots->entries.count; i++) {
        const entry *each = &shots->entries.items[i];
        cJSON *extras = each->shot->extras;
        lm_json_add_number(arena, extras, "ratio", reference >= least_reference ? each->luma / reference : NAN);
        lm_json_add_number(arena, extras, "rank", (double)(i + 1));
        lm_json_add_string(arena, extras, "reference", shots->reference->name);
    }
}

/* Every shot of a recipe that misleads says so, and once is enough. */
static void keep_first_strobing(lm_result *result)
{
    lm_warnings kept = {.arena = result->arena};
    size_t seen = 0;
    for (size_t i = 0; i < result->warnings.count; i++)
        if (result->warnings.items[i].code != LM_WARNING_STROBING || seen++ == 0)
            lm_warnings_add(&kept, &result->warnings.items[i]);
    result->warnings = kept;
}

void lm_compare_rank(lm_result *result, lm_against against)
{
    keep_first_strobing(result);
    lm_arena scratch = {0};
    lm_map by_key = {.arena = &scratch};
    LM_LIST(group *) groups = {0};
    for (size_t i = 0; i < result->shots.count; i++) {
        lm_shot_result *shot = result->shots.items[i];
        const char *label = NULL, *key = group_key(&scratch, shot->origin, against, &label);
        group *home = lm_map_get_text(&by_key, key);
        if (!home) {
            home = LM_NEW(&scratch, group, 1);
            home->reference = shot;
            *LM_PUSH(&scratch, groups) = home;
            lm_map_put_text(&by_key, key, home);
        }
        *LM_PUSH(&scratch, home->entries) = (entry){shot, lm_json_get_number(shot->measures, "meanLuma"), i};
        if (lm_text_equal(label, against.reference))
            home->reference = shot;
    }
    for (size_t i = 0; i < groups.count; i++) {
        rank_group(result->arena, groups.items[i]);
        if (against.axis == LM_AXIS_LOOK && !against.by_file)
            warn_if_alike(result, groups.items[i]);
    }
    cJSON *json = lm_json_add(result->arena, result->extras, "against", lm_json_object(result->arena));
    lm_json_add_string(result->arena, json, "axis", against.by_file ? "file" : lm_axis_names[against.axis]);
    lm_json_add_string(result->arena, json, "name", against.reference);
    lm_arena_release(&scratch);
}
