/* The file's punctual lights, and the warning for a scene that has none. */
#include "source/scene/read/gltf/reader.h"

static const lm_choice type_names[] = {
    {"directional", LM_LIGHT_DIRECTIONAL, NULL}, {"point", LM_LIGHT_POINT, NULL}, {"spot", LM_LIGHT_SPOT, NULL}};
static const lm_choices types = LM_CHOICES("light type", type_names);

static void read_cone(lm_gltf *gltf, lm_cursor spot, lm_light_state *state)
{
    const double inner = lm_cursor_number_or(lm_cursor_key(spot, "innerConeAngle"), 0, gltf->err);
    const double outer = lm_cursor_number_or(lm_cursor_key(spot, "outerConeAngle"), M_PI / 4, gltf->err);
    if (outer <= 0 || outer > M_PI)
        lm_fail_at(gltf->err, lm_cursor_key(spot, "outerConeAngle"), "give the angle from the axis in radians",
                   "%g is not between 0 and π/2", outer);
    state->angle = lm_degrees(outer);
    state->penumbra = 1 - inner / outer;
}

static bool aim(lm_gltf *gltf, const lm_gltf_item *item, lm_node *node)
{
    /* three.js copies a light that several nodes hold, and the copies' targets stay at the world's origin. */
    if (item->users > 1) {
        if (!item->made)
            LM_WARN(&gltf->scene->warnings, LM_WARNING_SHARED_LIGHT, node->label, LM_FACT_NUMBER("nodes", item->users),
                    LM_FACT_NUMBER("light", item->index));
        return true;
    }
    lm_node *target = lm_gltf_add_node(gltf, item->at, node, LM_NODE_EMPTY, NULL);
    if (target)
        target->pose.position.z = -1;
    node->light->target = target;
    return target;
}

bool lm_gltf_attach_light(lm_gltf *gltf, lm_gltf_item *item, lm_node *node)
{
    const lm_light_type type = lm_cursor_choice(lm_cursor_key(item->at, "type"), &types, gltf->err);
    node->type = LM_NODE_LIGHT;
    node->light = lm_light_new(gltf->scene->arena, type);
    lm_light_state *state = &node->light->state;
    lm_gltf_color(gltf, lm_cursor_key(item->at, "color"), &state->color);
    state->intensity = lm_cursor_number_or(lm_cursor_key(item->at, "intensity"), 1, gltf->err);
    if (type != LM_LIGHT_DIRECTIONAL)
        state->distance = lm_cursor_number_or(lm_cursor_key(item->at, "range"), 0, gltf->err);
    if (type == LM_LIGHT_SPOT)
        read_cone(gltf, lm_cursor_key(item->at, "spot"), state);
    lm_gltf_warn_of_extensions(gltf, item->at, node->label);
    if (type != LM_LIGHT_POINT)
        aim(gltf, item, node);
    item->made = node->light;
    gltf->has_light = true;
    return !lm_failed(gltf->err);
}

/* Whether it shows nothing unless a light falls on it. */
static bool needs_light(const lm_node *node)
{
    const lm_material *material = node->materials.count > 0 ? node->materials.items[0] : NULL;
    return material && material->type == LM_MATERIAL_STANDARD && lm_rgb_luma(material->state.emissive) == 0;
}

void lm_gltf_note_need_of_light(lm_gltf *gltf, const lm_node *model)
{
    lm_scene *scene = gltf->scene;
    for (size_t id = model->id; id < scene->nodes.count && !scene->needs_light; id++)
        if (needs_light(scene->nodes.items[id]))
            scene->needs_light = scene->nodes.items[id];
}

void lm_gltf_warn_of_no_lights(lm_scene *scene)
{
    if (!scene->needs_light || scene->environment)
        return;
    for (size_t id = 0; id < scene->nodes.count; id++)
        if (scene->nodes.items[id]->light)
            return;
    LM_WARN(&scene->warnings, LM_WARNING_NO_LIGHTS, scene->needs_light->label);
}
