#include "source/scene/read/native/lights.h"
#include "source/scene/read/native/property_values.h"
#include "source/scene/read/native/texture.h"

static bool read_target(lm_reader *reader, lm_cursor at, lm_light *light)
{
    const char *text = cJSON_GetStringValue(at.node);
    if (!lm_cursor_given(at))
        return true;
    light->target = NULL;
    if (!text || text[0] == '=')
        return lm_read_property(reader, at, &lm_light_target_property, &light->state, &light->bindings);
    *LM_PUSH(reader->scratch, reader->aims) = (lm_light_aim){light, at};
    return true;
}

static bool read_shadow(lm_reader *reader, lm_cursor at, lm_light *light)
{
    const int type = (int)light->type;
    lm_fields fields;
    return !lm_cursor_given(at) ||
           (lm_fields_open(&fields, at, reader->err) &&
            lm_read_properties(reader, &fields, &lm_shadow_properties, type, &light->state, &light->bindings) &&
            lm_read_property_object(reader, lm_fields_get(&fields, "camera"), &lm_shadow_camera_properties, type,
                                    &light->state, &light->bindings) &&
            lm_fields_close(&fields));
}

/* three.js ignores the texture's own placement here. */
static bool read_map(lm_reader *reader, lm_cursor at, lm_light *light)
{
    if (at.node)
        light->map = lm_cursor_given(at) ? lm_read_texture(reader, at, true, light->map) : NULL;
    return !lm_failed(reader->err);
}

static bool read_harmonics(lm_reader *reader, lm_cursor at, lm_light_state *state)
{
    return !lm_cursor_given(at) || lm_cursor_numbers(at, state->harmonics, LM_COUNT(state->harmonics), reader->err);
}

bool lm_read_light(lm_reader *reader, lm_fields *fields, lm_light *light)
{
    const bool aims = light->type == LM_LIGHT_DIRECTIONAL || light->type == LM_LIGHT_SPOT;
    const bool casts = aims || light->type == LM_LIGHT_POINT;
    return lm_read_properties(reader, fields, &lm_light_properties, (int)light->type, &light->state,
                              &light->bindings) &&
           (!aims || read_target(reader, lm_fields_get(fields, "target"), light)) &&
           (light->type != LM_LIGHT_SPOT || read_map(reader, lm_fields_get(fields, "map"), light)) &&
           (light->type != LM_LIGHT_PROBE || read_harmonics(reader, lm_fields_get(fields, "sh"), &light->state)) &&
           (!casts || read_shadow(reader, lm_fields_get(fields, "shadow"), light));
}

static const lm_node *find_from(const lm_scene *scene, size_t first_node, const char *name)
{
    const lm_node *first = lm_map_get_text(&scene->nodes_by_name, name);
    if (!first || first->id >= first_node)
        return first;
    for (size_t id = first_node; id < scene->nodes.count; id++)
        if (lm_text_equal(scene->nodes.items[id]->name, name))
            return scene->nodes.items[id];
    return NULL;
}

bool lm_aim_lights(lm_reader *reader, size_t first_aim, size_t first_node, bool last_chance)
{
    size_t waiting = first_aim;
    for (size_t i = first_aim; i < reader->aims.count; i++) {
        const lm_light_aim aim = reader->aims.items[i];
        const char *name = aim.name.node->valuestring;
        aim.light->target = find_from(reader->scene, first_node, name);
        if (!aim.light->target && last_chance)
            aim.light->target = lm_scene_find_node(reader->scene, name, reader->err);
        if (lm_failed(reader->err))
            return lm_error_locate_at(reader->err, aim.name);
        if (!aim.light->target)
            reader->aims.items[waiting++] = aim;
    }
    reader->aims.count = waiting;
    return true;
}
