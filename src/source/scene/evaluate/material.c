/* Materials with their expressions evaluated: once for good if they have none, else once a frame, or once a copy. */
#include <string.h>

#include "core/frame/env_map.h"
#include "source/scene/evaluate/evaluation.h"

typedef struct {
    bool constant;
    uint64_t frame_number;
    const lm_frame_material *value;
} kept_material;

static bool add_numbers(lm_arena *arena, const double *more, size_t count, lm_numbers *numbers)
{
    for (size_t i = 0; i < count; i++)
        *LM_PUSH(arena, *numbers) = more[i];
    return true;
}

bool lm_value_flatten(lm_arena *arena, lm_value value, lm_numbers *numbers, lm_error *err)
{
    lm_rgb color;
    switch (value.type) {
    case LM_BOOL:
        return add_numbers(arena, (double[]){value.boolean}, 1, numbers);
    case LM_NUMBER:
    case LM_VEC2:
    case LM_VEC3:
    case LM_VEC4:
        return lm_value_check_finite(value, err) && add_numbers(arena, value.v, lm_type_width(value.type), numbers);
    case LM_COLOR:
    case LM_STRING:
        return lm_value_to_color(value, &color, NULL, err) &&
               add_numbers(arena, (double[]){color.r, color.g, color.b}, 3, numbers);
    case LM_ARRAY:
        for (size_t i = 0; i < value.items.count; i++)
            if (!lm_value_flatten(arena, value.items.values[i], numbers, err))
                return false;
        return true;
    default:
        return lm_fail(err, NULL, "give a number, a boolean, a vector, a colour, or a list of them",
                       "a shader cannot take %s", lm_type_name(value.type));
    }
}

/* Turns and scales about the centre, then shifts, as Matrix3.setUvTransform does. */
bool lm_evaluate_texture(lm_context *context, const lm_texture *texture, double transform[9], lm_error *err)
{
    lm_texture_state state = texture->state;
    const lm_bindings bindings = lm_scene_texture_bindings(context->evaluation->scene, texture);
    if (!lm_context_apply(context, &bindings, &state, err))
        return false;
    if (texture->matrix && bindings.count == 0) {
        memcpy(transform, texture->matrix, 9 * sizeof *transform);
        return true;
    }
    const double cosine = cos(lm_radians(state.rotation)), sine = sin(lm_radians(state.rotation));
    const double rows[2][2] = {{cosine, sine}, {-sine, cosine}};
    for (int row = 0; row < 2; row++) {
        const double along_u = state.repeat[row] * rows[row][0], along_v = state.repeat[row] * rows[row][1];
        transform[row] = along_u;
        transform[3 + row] = along_v;
        transform[6 + row] =
            state.center[row] + state.offset[row] - along_u * state.center[0] - along_v * state.center[1];
    }
    transform[2] = transform[5] = 0;
    transform[8] = 1;
    return true;
}

static bool evaluate_uniform(lm_context *context, lm_arena *arena, const lm_uniform *source, lm_frame_uniform *uniform,
                             lm_error *err)
{
    *uniform = (lm_frame_uniform){.name = source->name,
                                  .textures = source->textures,
                                  .as_colors = source->as_colors,
                                  .color_count = source->color_count};
    if (!source->value)
        return true;
    uniform->at = lm_expr_source(source->value);
    const lm_environment environment = lm_context_environment(context);
    const lm_value *constant = lm_expr_constant_value(source->value);
    if (constant)
        uniform->value = *constant;
    else if (!lm_expr_evaluate(source->value, &environment, &uniform->value, err))
        return false;
    lm_numbers numbers = {0};
    if (!lm_value_flatten(arena, uniform->value, &numbers, err))
        return lm_error_locate_at(err, uniform->at);
    uniform->numbers = numbers.items;
    uniform->number_count = numbers.count;
    return true;
}

static const lm_frame_material *evaluate(lm_context *context, lm_arena *arena, const lm_material *source, lm_error *err)
{
    lm_frame_material *material = LM_NEW(arena, lm_frame_material, 1);
    lm_frame_uniform *uniforms = LM_NEW(arena, lm_frame_uniform, source->uniforms.count);
    *material = (lm_frame_material){.name = source->name,
                                    .type = source->type,
                                    .order = source->order,
                                    .state = source->state,
                                    .maps = source->maps,
                                    .shader = &source->shader,
                                    .uniforms = {uniforms, source->uniforms.count}};
    if (!lm_context_apply(context, &source->bindings, &material->state, err))
        return NULL;
    const lm_scene *scene = context->evaluation->scene;
    const lm_frame surroundings = {.state = scene->state, .environment = scene->environment};
    const lm_env_map map = lm_env_map_of_material(&surroundings, material);
    material->has_environment = map.texture && (map.is_blurred || material->state.combine != LM_COMBINE_MULTIPLY);
    for (int slot = 0; slot < LM_MAP_COUNT; slot++)
        if (source->maps[slot] &&
            !lm_evaluate_texture(context, source->maps[slot], material->map_transforms[slot], err))
            return NULL;
    for (size_t i = 0; i < source->uniforms.count; i++)
        if (!evaluate_uniform(context, arena, &source->uniforms.items[i], &uniforms[i], err))
            return NULL;
    return material;
}

static bool is_constant(const lm_scene *scene, const lm_material *material)
{
    for (int slot = 0; slot < LM_MAP_COUNT; slot++)
        if (lm_scene_texture_bindings(scene, material->maps[slot]).count > 0)
            return false;
    for (size_t i = 0; i < material->uniforms.count; i++) {
        const lm_expr *value = material->uniforms.items[i].value;
        if (value && !lm_expr_constant_value(value))
            return false;
    }
    return material->bindings.count == 0;
}

const lm_frame_material *lm_evaluate_material(lm_evaluation *evaluation, const lm_material *material,
                                              const lm_copy *copy, lm_error *err)
{
    if (material->per_copy)
        return evaluate(lm_context_of(evaluation, copy), evaluation->arena, material, err);
    lm_evaluator *evaluator = evaluation->evaluator;
    kept_material *kept = lm_map_get_pointer(&evaluator->materials, material);
    if (!kept) {
        kept = LM_NEW(evaluator->arena, kept_material, 1);
        kept->constant = is_constant(evaluation->scene, material);
        lm_map_put_pointer(&evaluator->materials, material, kept);
    }
    if (!kept->value || (!kept->constant && kept->frame_number != evaluator->frame_number)) {
        kept->value =
            evaluate(&evaluation->context, kept->constant ? evaluator->arena : evaluation->arena, material, err);
        kept->frame_number = evaluator->frame_number;
    }
    return kept->value;
}
