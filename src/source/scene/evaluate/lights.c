#include "core/base/limits.h"
#include "core/frame/view.h"
#include "source/scene/evaluate/evaluation.h"

typedef struct {
    lm_vec3 ahead, up;
} cube_face;

/* The faces of an older release's map, which is a sheet of 4 by 2 tiles. */
static const cube_face tile_faces[6] = {{{1, 0, 0}, {0, 1, 0}},  {{-1, 0, 0}, {0, 1, 0}}, {{0, 0, 1}, {0, 1, 0}},
                                        {{0, 0, -1}, {0, 1, 0}}, {{0, 1, 0}, {0, 0, 1}},  {{0, -1, 0}, {0, 0, -1}}};

/* GL's cube faces, in its order. */
static const cube_face cube_faces[6] = {{{1, 0, 0}, {0, -1, 0}},  {{-1, 0, 0}, {0, -1, 0}}, {{0, 1, 0}, {0, 0, 1}},
                                        {{0, -1, 0}, {0, 0, -1}}, {{0, 0, 1}, {0, -1, 0}},  {{0, 0, -1}, {0, -1, 0}}};

static void set_shadow_views(const lm_frame_light *light, const cube_face *faces, lm_frame_shadow *shadow)
{
    const lm_shadow_state *given = &light->state.shadow;
    const bool has_range = light->type != LM_LIGHT_DIRECTIONAL && light->state.distance != 0;
    const lm_camera_state camera = {.fov = light->type == LM_LIGHT_SPOT ? 2 * light->state.angle * given->focus : 90,
                                    .near = given->near,
                                    .far = has_range ? light->state.distance : given->far,
                                    .zoom = given->zoom,
                                    .left = given->left,
                                    .right = given->right,
                                    .top = given->top,
                                    .bottom = given->bottom};
    if (light->type == LM_LIGHT_POINT) {
        shadow->view_count = LM_COUNT(cube_faces);
        for (size_t i = 0; i < LM_COUNT(cube_faces); i++) {
            const lm_mat4 world =
                lm_mat4_look_at(light->position, lm_vec3_add(light->position, faces[i].ahead), faces[i].up);
            shadow->views[i] = lm_view_perspective(&world, &camera, 1);
        }
        return;
    }
    const lm_mat4 world = lm_mat4_look_at(light->position, light->state.target, (lm_vec3){0, 1, 0});
    shadow->view_count = 1;
    shadow->views[0] = light->type == LM_LIGHT_SPOT
                           ? lm_view_perspective(&world, &camera, given->map_size[0] / given->map_size[1])
                           : lm_view_orthographic(&world, &camera);
}

static bool add_shadow(lm_evaluation *evaluation, lm_shown_nodes objects, lm_frame_light *light, lm_error *err)
{
    lm_frame_shadow *shadow = LM_NEW(evaluation->arena, lm_frame_shadow, 1);
    light->shadow = shadow;
    const bool is_tiled = LM_BEFORE(evaluation->scene->state.renderer.revision, DEPTH_SHADOWS);
    set_shadow_views(light, is_tiled ? tile_faces : cube_faces, shadow);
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
                              .position = lm_mat4_column(object->world, 3)};
    if (!lm_context_apply(lm_context_of(evaluation, node->copy), &source->bindings, &light->state, err))
        return false;
    lm_rgb *color = &light->state.color;
    *color = (lm_rgb){color->r * object->tint.r, color->g * object->tint.g, color->b * object->tint.b};
    if (source->target)
        light->state.target = lm_mat4_column(&evaluation->frame->worlds[source->target->id], 3);
    light->direction = lm_vec3_normalize(
        source->type == LM_LIGHT_HEMISPHERE ? light->position : lm_vec3_sub(light->position, light->state.target));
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
                           light->type != LM_LIGHT_AMBIENT && light->type != LM_LIGHT_HEMISPHERE;
        if (casts && !(has_room_for_shadow(&shadows, light, err) && add_shadow(evaluation, objects, light, err)))
            return false;
    }
    return true;
}
