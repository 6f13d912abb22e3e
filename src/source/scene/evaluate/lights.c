#include "core/base/limits.h"
#include "source/scene/evaluate/evaluation.h"

static bool add_shadow(lm_evaluation *evaluation, lm_shown_nodes objects, lm_frame_light *light, lm_error *err)
{
    lm_frame_shadow *shadow = LM_NEW(evaluation->arena, lm_frame_shadow, 1);
    light->shadow = shadow;
    lm_shadow_set_views(shadow, light, evaluation->scene->state.renderer.revision);
    for (size_t i = 0; i < shadow->view_count; i++)
        if (!lm_list_casters(evaluation, objects, &shadow->views[i], &shadow->casters[i], err))
            return false;
    return true;
}

static bool evaluate_light(lm_evaluation *evaluation, const lm_shown_node *object, lm_frame_light *light, lm_error *err)
{
    const lm_node *node = object->node;
    const lm_light *source = node->light;
    *light = (lm_frame_light){.object = object->object,
                              .cast_shadow = node->state.cast_shadow,
                              .type = source->type,
                              .state = source->state,
                              .map = source->map,
                              .position = lm_mat4_column(object->world, 3)};
    if (!lm_context_apply(lm_context_of(evaluation, node->copy), &source->bindings, &light->state, err))
        return false;
    lm_rgb *color = &light->state.color;
    *color = (lm_rgb){color->r * object->tint.r, color->g * object->tint.g, color->b * object->tint.b};
    if (source->target)
        light->state.target = lm_mat4_column(&evaluation->frame->worlds[source->target->id], 3);
    light->direction = lm_light_direction(light);
    return true;
}

typedef struct {
    size_t lights;
    double texels;
} shadow_budget;

static bool has_room_for_shadow(shadow_budget *budget, const lm_frame_light *light, lm_error *err)
{
    const double *size = light->state.shadow.map_size;
    budget->texels += light->type == LM_LIGHT_POINT ? 6 * size[0] * size[0] : size[0] * size[1];
    if (++budget->lights > LM_MAX_SHADOWS)
        return lm_fail(err, NULL, "turn castShadow off on some, or pass --no-shadows",
                       "too many lights cast shadows: the limit is %d, as in most browsers", LM_MAX_SHADOWS);
    return budget->texels <= LM_MAX_SHADOW_TEXELS ||
           lm_fail(err, NULL, "lower mapSize, or pass --no-shadows",
                   "\"%s\" brings the shadow maps to %.0f texels, over the limit of %d", light->object->label,
                   budget->texels, LM_MAX_SHADOW_TEXELS);
}

bool lm_list_lights(lm_evaluation *evaluation, lm_shown_nodes objects, lm_error *err)
{
    lm_frame *frame = evaluation->frame;
    shadow_budget shadows = {0};
    for (size_t i = 0; i < objects.count; i++) {
        const lm_shown_node *object = &objects.items[i];
        if (object->node->type != LM_NODE_LIGHT)
            continue;
        lm_frame_light *light = LM_PUSH(evaluation->arena, frame->lights);
        if (!evaluate_light(evaluation, object, light, err))
            return false;
        const bool casts = frame->state.renderer.shadows && object->state.cast_shadow &&
                           lm_light_can_cast(&frame->state.renderer, light->type);
        if (casts && !(has_room_for_shadow(&shadows, light, err) && add_shadow(evaluation, objects, light, err)))
            return false;
    }
    return true;
}
