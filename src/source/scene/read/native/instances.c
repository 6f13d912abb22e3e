#include "source/scene/read/native/instances.h"

#include "core/base/limits.h"
#include "source/scene/read/native/definitions.h"
#include "source/scene/read/native/fixed.h"
#include "source/scene/read/native/property_values.h"

/* In the order of the first rule's, which every other rule must match. */
static bool read_attributes(lm_reader *reader, lm_cursor at, const lm_instance_rule *first, lm_instance_rule *rule)
{
    if (lm_cursor_given(at) && !lm_cursor_is_object(at, reader->err))
        return false;
    for (size_t i = 0; rule != first && i < first->attributes.count; i++) {
        const char *name = first->attributes.items[i].name;
        *LM_PUSH(reader->arena, rule->attributes) =
            (lm_param){.name = name, .value = lm_read_expr(reader, lm_cursor_key(at, name))};
    }
    LM_EACH_ENTRY (entry, at) {
        if (rule == first)
            *LM_PUSH(reader->arena, rule->attributes) =
                (lm_param){.name = entry.key, .value = lm_read_expr(reader, entry)};
        else if (lm_names_find(LM_LIST_NAMES(first->attributes), entry.key) == LM_NONE)
            lm_fail_at(reader->err, entry, "give every instance the same attributes",
                       "the first instance has no attribute \"%s\"", entry.key);
    }
    return !lm_failed(reader->err);
}

static lm_instance_rule *add_rule(lm_reader *reader, lm_instances *instances)
{
    lm_instance_rule *rule = LM_PUSH(reader->arena, instances->rules);
    *rule = (lm_instance_rule){.state = {.pose = LM_POSE_IDENTITY, .color = LM_WHITE, .visible = true}};
    return rule;
}

static bool read_rule(lm_reader *reader, lm_fields *fields, lm_instances *instances)
{
    lm_instance_rule *rule = add_rule(reader, instances);
    instances->colored |= lm_cursor_given(lm_cursor_key(fields->object, "color"));
    return lm_read_properties(reader, fields, &lm_pose_properties, 0, &rule->state, &rule->bindings) &&
           lm_read_properties(reader, fields, &lm_instance_properties, 0, &rule->state, &rule->bindings) &&
           read_attributes(reader, lm_fields_get(fields, "attributes"), instances->rules.items, rule) &&
           lm_fields_close(fields);
}

static bool read_item(lm_reader *reader, lm_cursor item, lm_instances *instances)
{
    lm_fields fields;
    if (!cJSON_IsArray(item.node))
        return lm_fields_open(&fields, item, reader->err) && read_rule(reader, &fields, instances);
    const lm_property *position = &lm_pose_properties.items[0];
    lm_instance_rule *rule = add_rule(reader, instances);
    return lm_read_property(reader, item, position, &rule->state, &rule->bindings) &&
           read_attributes(reader, lm_cursor_key(item, "attributes"), instances->rules.items, rule);
}

bool lm_read_instances(lm_reader *reader, lm_cursor at, lm_locals *locals)
{
    lm_instances *instances = locals->owner;
    lm_fields fields;
    lm_cursor params = {0};
    const bool counted = cJSON_IsObject(at.node);
    if (counted) {
        lm_fields_open(&fields, at, reader->err);
        instances->count = lm_read_fixed_whole(reader, lm_fields_get(&fields, "count"), 0, LM_MAX_INSTANCES);
        params = lm_fields_get(&fields, "params");
    } else if (cJSON_IsArray(at.node)) {
        instances->count = lm_cursor_count(at);
    } else {
        lm_fail_type(reader->err, at, "a list of instances, or {\"count\": ...}");
    }
    const double before = reader->cost;
    if (!lm_locals_open(reader, locals, params) || lm_failed(reader->err) ||
        !lm_scene_count_instances(reader->scene, (double)instances->count, reader->err))
        return lm_error_locate_at(reader->err, at);
    if (counted)
        return read_rule(reader, &fields, instances) && lm_repeat_cost(reader, before, (double)instances->count, at);
    LM_EACH (item, at)
        if (!read_item(reader, item, instances))
            return false;
    return true;
}
