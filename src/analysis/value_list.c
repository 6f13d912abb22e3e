#include "analysis/value_list.h"

#include <string.h>

/* One name. Objects that share a label share a row. */
typedef struct {
    lm_named_value value; /* the first */
    size_t objects;
    bool differs, is_plain, is_fixed;
} row;
typedef LM_LIST(row *) rows;

typedef struct {
    lm_arena *arena;
    const lm_source *source;
    const char *pattern;
    lm_value_reader reader;
    rows list;
    lm_map by_name;
} lister;

static bool fits(const char *pattern, const char *name)
{
    return !pattern || strstr(name, pattern) || lm_name_matches(pattern, name);
}

/* What people look for first, so it is listed even where it is the default. */
static bool is_basic(const char *key)
{
    static const char *const keys[] = {"renderer.exposure", "intensity", "color", "material.color"};
    return lm_names_find(LM_STRING_NAMES(keys, LM_COUNT(keys)), key) != LM_NONE;
}

static void add_rows(lister *work, size_t id)
{
    lm_arena *arena = work->arena;
    lm_map unusual = {.arena = arena};
    work->reader.with_defaults = false;
    const lm_named_values brief = lm_named_values_of(&work->reader, id);
    for (size_t i = 0; i < brief.count; i++)
        lm_map_put_text(&unusual, brief.items[i].key, &brief.items[i]);
    work->reader.with_defaults = true;
    const lm_named_values all = lm_named_values_of(&work->reader, id);
    for (const lm_named_value *value = all.items; value < all.items + all.count; value++) {
        const bool is_plain = !lm_map_get_text(&unusual, value->key) && !is_basic(value->key);
        if (work->pattern ? !fits(work->pattern, value->name) : is_plain)
            continue;
        row *known = lm_map_get_text(&work->by_name, value->name);
        if (!known) {
            known = lm_duplicate(arena, &(row){*value, .is_plain = is_plain}, 1, sizeof *known);
            lm_map_put_text(&work->by_name, value->name, *LM_PUSH(arena, work->list) = known);
        }
        known->objects++;
        known->differs |= !cJSON_Compare(known->value.whole, value->whole, true);
    }
}

/* Lights come first, then passes, then the rest. */
static int rank_of(const lm_value_reader *reader, size_t id)
{
    const lm_draw_entries draws = reader->parts.draws[id];
    return reader->parts.lights[id] != LM_NONE                                      ? 0
           : draws.count && reader->frame->draws.items[draws.items[0].draw].is_pass ? 1
                                                                                    : 2;
}

/* Asking costs a pass over the frame, so it asks for many at once and halves a group that is refused. */
static void mark_fixed(const lister *work, row **group, size_t count)
{
    lm_named_values values = {0};
    for (size_t i = 0; i < count; i++)
        *LM_PUSH(work->arena, values) = group[i]->value;
    if (lm_source_can_change(work->source, work->reader.frame, values, &(lm_error){0}))
        return;
    if (count == 1) {
        group[0]->is_fixed = true;
        return;
    }
    mark_fixed(work, group, count / 2);
    mark_fixed(work, group + count / 2, count - count / 2);
}

/* Only values of one key go together: hiding an object would excuse any other change to it. */
static void mark_all_fixed(const lister *work)
{
    lm_map by_key = {.arena = work->arena};
    LM_LIST(rows *) groups = {0};
    for (size_t i = 0; i < work->list.count; i++) {
        const char *key = work->list.items[i]->value.key;
        rows *group = lm_map_get_text(&by_key, key);
        if (!group)
            lm_map_put_text(&by_key, key, group = *LM_PUSH(work->arena, groups) = LM_NEW(work->arena, rows, 1));
        *LM_PUSH(work->arena, *group) = work->list.items[i];
    }
    for (size_t i = 0; i < groups.count; i++)
        mark_fixed(work, groups.items[i]->items, groups.items[i]->count);
}

static cJSON *add_entry(lm_arena *arena, cJSON *list, const char *name, const cJSON *value, bool is_fixed)
{
    cJSON *json = lm_json_append(list, lm_json_object(arena));
    lm_json_add_string(arena, json, "name", name);
    lm_json_add(arena, json, "value", lm_json_copy(arena, value));
    lm_json_add(arena, json, "fixed", lm_json_bool(arena, is_fixed));
    return json;
}

static bool add_params(const lister *work, const lm_evaluated_shot *evaluated, cJSON *list, lm_error *err)
{
    const lm_params *params = &work->source->params;
    for (const lm_param *param = params->items; param < params->items + params->count; param++) {
        lm_value value;
        if (!fits(work->pattern, param->name))
            continue;
        const lm_expr *expr = lm_expr_compile(work->arena, param->name, &work->source->scope, err);
        if (!expr || !lm_expr_evaluate(expr, &evaluated->environment, &value, err))
            return false;
        add_entry(work->arena, list, param->name, lm_value_to_json(work->arena, value), param->fixed_by != NULL);
    }
    return true;
}

bool lm_value_list_record(const lm_planned_shot *planned, const char *pattern, size_t most, lm_result *result,
                          lm_error *err)
{
    lm_arena *arena = result->arena;
    lm_shot shot = planned->shot;
    shot.in_full = true;
    lm_evaluated_shot evaluated;
    if (!lm_source_evaluate(planned->source, arena, &shot, &evaluated, err))
        return false;
    const lm_frame *frame = evaluated.frame;
    lister work = {arena, planned->source, pattern, lm_value_reader_new(arena, frame, true),
                   .by_name = {.arena = arena}};
    add_rows(&work, 0);
    for (int rank = 0; rank < 3; rank++)
        for (size_t id = 1; id < frame->objects.count; id++)
            if (rank_of(&work.reader, id) == rank)
                add_rows(&work, id);
    const size_t omitted = work.list.count > most ? work.list.count - most : 0;
    work.list.count -= omitted;
    mark_all_fixed(&work);

    cJSON *list = lm_json_add(arena, result->extras, "values", lm_json_array(arena));
    lm_json_add_number(arena, result->extras, "omitted", (double)omitted);
    if (!add_params(&work, &evaluated, list, err))
        return false;
    for (size_t i = 0; i < work.list.count; i++) {
        const row *each = work.list.items[i];
        /* A recording does not hold such a value, so the default would be a guess. */
        const bool is_unknown = frame->is_recorded && each->is_fixed && each->is_plain;
        cJSON *json = add_entry(arena, list, each->value.name, is_unknown ? lm_json_null(arena) : each->value.whole,
                                each->is_fixed);
        if (each->objects == 1)
            continue;
        lm_json_add_number(arena, json, "objects", (double)each->objects);
        lm_json_add(arena, json, "differs", lm_json_bool(arena, each->differs));
    }
    return list->child ||
           lm_fail(err, planned->source->path, "a pattern is part of a name, or a whole one with * and ?",
                   "no value's name fits \"%.200s\"", pattern);
}
