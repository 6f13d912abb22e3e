/* The draws of the post-processing passes, after all others. */
#include "core/base/limits.h"
#include "source/scene/evaluate/evaluation.h"

static bool check_buffers(const lm_evaluation *evaluation, lm_error *err)
{
    const lm_scene *scene = evaluation->scene;
    double texels = 0;
    for (size_t i = LM_POST_OWN; i < scene->post_buffers.count; i++) {
        size_t size[2];
        lm_post_buffer_size(&scene->post_buffers.items[i], evaluation->frame->width, evaluation->frame->height, size);
        texels += (double)size[0] * (double)size[1];
        if (size[0] > LM_MAX_PICTURE_SIDE || size[1] > LM_MAX_PICTURE_SIDE || texels > LM_MAX_POST_TEXELS)
            return lm_fail(err, NULL, "use a smaller size, or fewer passes",
                           "the passes' buffers are over the limit of %d pixels a side, or of %d in all",
                           LM_MAX_PICTURE_SIDE, LM_MAX_POST_TEXELS);
    }
    return true;
}

/* What the renderer sets is no value of the pass. */
static const lm_frame_material *without_links(lm_arena *arena, const lm_frame_material *material,
                                              const lm_post_step *step)
{
    lm_frame_material *copy = lm_duplicate(arena, material, 1, sizeof *copy);
    const size_t count = material->uniforms.count;
    LM_LIST(lm_frame_uniform) uniforms = {
        lm_duplicate(arena, material->uniforms.items, count, sizeof(lm_frame_uniform)), count, count};
    for (size_t i = 0; i < step->links.count; i++) {
        const char *name = step->links.items[i].uniform;
        const size_t index = lm_names_find(LM_LIST_NAMES(uniforms), name);
        if (index == LM_NONE)
            *LM_PUSH(arena, uniforms) = (lm_frame_uniform){.name = name, .is_derived = true};
        else
            uniforms.items[index].is_derived = true;
    }
    copy->uniforms.items = uniforms.items;
    copy->uniforms.count = uniforms.count;
    return copy;
}

static bool add_step(lm_evaluation *evaluation, const lm_node *pass, size_t index, lm_error *err)
{
    lm_frame *frame = evaluation->frame;
    const lm_frame_material *material = lm_evaluate_material(evaluation, pass->materials.items[index], NULL, err);
    if (!material)
        return false;
    *LM_PUSH(evaluation->arena, frame->draws) =
        (lm_draw){.object = &frame->objects.items[pass->id],
                  .state = {.visible = true},
                  .material = without_links(evaluation->arena, material, pass->steps.items[index]),
                  .color = LM_WHITE,
                  .geometry = pass->geometry,
                  .count = 3,
                  .world = LM_MAT4_IDENTITY,
                  .side = LM_SIDE_DOUBLE,
                  .blend = lm_blend_of_material(&material->state, frame->state.renderer.revision),
                  .is_unplaced = true,
                  .is_pass = true,
                  .step = pass->steps.items[index]};
    return true;
}

bool lm_list_post(lm_evaluation *evaluation, bool *visible, lm_error *err)
{
    const lm_scene *scene = evaluation->scene;
    if (!scene->passes.count || evaluation->frame->state.renderer.pipeline != LM_PIPELINE_COMPOSER)
        return true;
    evaluation->frame->post_buffers = scene->post_buffers.items;
    for (size_t i = 0; i < scene->passes.count; i++) {
        const lm_node *pass = scene->passes.items[i];
        lm_node_state state = pass->state;
        if (!lm_context_apply(&evaluation->context, &pass->bindings, &state, err))
            return false;
        visible[pass->id] = state.visible;
        for (size_t k = 0; k < pass->steps.count; k++) {
            if (!state.visible && lm_post_step_is_needed(pass->steps.items[k]))
                return lm_fail(err, NULL, "change its values, or give the scene another \"post\"",
                               "the pass \"%s\" finishes the picture, so it cannot be hidden", pass->label);
            if (state.visible && !add_step(evaluation, pass, k, err))
                return false;
        }
    }
    return check_buffers(evaluation, err);
}
