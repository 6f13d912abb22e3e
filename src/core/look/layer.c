#include "core/look/layer.h"

#include "core/base/limits.h"
#include "core/base/map.h"

typedef struct {
    lm_arena *arena;
    lm_look trial; /* each value is set here, to check it */
    bool may_be_stale;
    lm_layer layer;
    lm_error *err;
} reader;

static void read_value(reader *in, const char *name, lm_cursor at)
{
    lm_layer_entry entry = {.value = lm_value_from_json(in->arena, at.node), .at = at};
    if (lm_look_key_find(&in->trial, name, &entry.key, in->err) &&
        lm_look_set(&in->trial, entry.key, entry.value, in->err))
        *LM_PUSH(in->arena, in->layer.entries) = entry;
    else
        lm_error_locate_at(in->err, at);
}

static void read_member(reader *in, lm_look_section section, lm_cursor at)
{
    if (section == LM_LOOK_PARAMS)
        *LM_PUSH(in->arena, in->layer.entries) =
            (lm_layer_entry){.key = {.section = section, .member = at.key}, .at = at};
    else if (section == LM_LOOK_LEVELS && in->may_be_stale &&
             lm_names_find(lm_look_members(&in->trial, section), at.key) == LM_NONE)
        *LM_PUSH(in->arena, in->layer.gone) = at.key;
    else
        read_value(in, lm_format(in->arena, "%s.%s", lm_look_section_names[section], at.key), at);
}

static void read_section(reader *in, lm_look_section section, lm_cursor at)
{
    if (section == LM_LOOK_TINT) {
        read_value(in, "tint", at);
    } else if (section == LM_LOOK_SEQUENCE && cJSON_IsString(at.node)) {
        read_value(in, "sequence.type", at);
    } else if (section == LM_LOOK_PARAMS && lm_cursor_count(at) > LM_MAX_LOOK_PARAMS) {
        lm_fail_at(in->err, at, "gather them into lists", "more than the limit of %d parameters", LM_MAX_LOOK_PARAMS);
    } else if (lm_cursor_is_object(at, in->err)) {
        LM_EACH (member, at)
            if (!lm_failed(in->err) && lm_cursor_given(member) && !lm_cursor_is_comment(member))
                read_member(in, section, member);
    }
}

lm_layer lm_layer_read(lm_arena *arena, const lm_look *shape, lm_fields *fields, bool may_be_stale)
{
    reader in = {arena, lm_look_neutral(), may_be_stale, .err = fields->err};
    in.trial.level_names = shape->level_names;
    in.trial.levels = LM_NEW(arena, double, shape->level_names.count);
    for (lm_look_section section = 0; section < LM_LOOK_SECTIONS; section++) {
        const lm_cursor at = lm_fields_get(fields, lm_look_section_names[section]);
        if (lm_cursor_given(at))
            read_section(&in, section, at);
    }
    return in.layer;
}

static void lay_params(lm_arena *arena, const lm_layer *layer, lm_look *look)
{
    lm_arena scratch = {0};
    lm_map given = {.arena = &scratch};
    for (size_t i = 0; i < layer->entries.count; i++)
        if (layer->entries.items[i].key.section == LM_LOOK_PARAMS)
            lm_map_put_text(&given, layer->entries.items[i].key.member, &layer->entries.items[i]);
    for (size_t i = 0; i < look->params.count; i++) {
        const lm_layer_entry *entry = lm_map_get_text(&given, look->params.items[i].name);
        if (entry) {
            look->params.items[i].at = entry->at;
            lm_map_put_text(&given, entry->key.member, NULL);
        }
    }
    for (size_t i = 0; i < layer->entries.count; i++) {
        const lm_layer_entry *entry = &layer->entries.items[i];
        if (entry->key.section == LM_LOOK_PARAMS && lm_map_get_text(&given, entry->key.member))
            *LM_PUSH(arena, look->params) = (lm_look_param){.name = entry->key.member, .at = entry->at};
    }
    lm_arena_release(&scratch);
}

lm_look lm_layer_over(lm_arena *arena, const lm_layer *layer, const lm_look *under)
{
    lm_look look = lm_look_copy(arena, under);
    lm_error checked_on_reading = {0};
    for (size_t i = 0; i < layer->entries.count; i++) {
        const lm_layer_entry *entry = &layer->entries.items[i];
        if (entry->key.section != LM_LOOK_PARAMS)
            lm_look_set(&look, entry->key, entry->value, &checked_on_reading);
    }
    lay_params(arena, layer, &look);
    return look;
}
