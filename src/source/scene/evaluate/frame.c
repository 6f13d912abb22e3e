#include "source/scene/evaluate/frame.h"

#include "core/frame/view.h"
#include "source/scene/evaluate/evaluation.h"

static lm_objects list_objects(lm_arena *arena, const lm_scene *scene)
{
    lm_object *objects = LM_NEW(arena, lm_object, scene->nodes.count);
    for (size_t id = 0; id < scene->nodes.count; id++) {
        const lm_node *node = scene->nodes.items[id];
        objects[id] = (lm_object){.name = node->name,
                                  .label = node->label,
                                  .type = node->type,
                                  .id = id,
                                  .parent = node->parent ? &objects[node->parent->id] : NULL,
                                  .copy_index = node->copy ? node->copy->index : LM_NONE,
                                  .is_copy_root = node->is_copy_root,
                                  .is_drawable = node->materials.count > node->steps.count,
                                  .follows_camera = node->follows_camera};
    }
    return (lm_objects){objects, scene->nodes.count};
}

lm_objects lm_evaluator_objects(const lm_evaluator *evaluator)
{
    return evaluator->objects;
}

lm_evaluator *lm_evaluator_new(lm_arena *arena, const lm_scene *scene)
{
    lm_evaluator *evaluator = LM_NEW(arena, lm_evaluator, 1);
    *evaluator = (lm_evaluator){.arena = arena,
                                .scene = scene,
                                .objects = list_objects(arena, scene),
                                .worlds = LM_NEW(arena, lm_mat4, scene->nodes.count),
                                .nodes = LM_NEW(arena, lm_node_memory, scene->nodes.count),
                                .materials = {.arena = arena},
                                .layouts = {.arena = arena}};
    for (size_t i = 0; i < scene->cameras.count; i++)
        if (scene->cameras.items[i].object)
            evaluator->nodes[scene->cameras.items[i].object].carries_camera = true;
    lm_mark_animated(evaluator);
    return evaluator;
}

static void override_renderer(lm_render_settings *settings, const lm_render_overrides *overrides)
{
    if (overrides->tone_mapping)
        settings->tone_mapping = overrides->values.tone_mapping;
    if (overrides->exposure)
        settings->exposure = overrides->values.exposure;
    if (overrides->samples)
        settings->samples = overrides->values.samples;
    if (overrides->shadows)
        settings->shadows = overrides->values.shadows;
    if (overrides->pipeline)
        settings->pipeline = overrides->values.pipeline;
}

static bool set_state(lm_evaluation *evaluation, lm_error *err)
{
    lm_frame *frame = evaluation->frame;
    const lm_scene *scene = evaluation->scene;
    lm_context *context = &evaluation->context;
    frame->state = scene->state;
    if (!lm_context_apply(context, &scene->bindings, &frame->state, err))
        return false;
    override_renderer(&frame->state.renderer, &evaluation->shot->renderer);
    return !scene->background_texture ||
           lm_evaluate_texture(context, scene->background_texture, frame->background_transform, err);
}

static void warn_of_imports(lm_evaluation *evaluation)
{
    lm_frame *frame = evaluation->frame;
    const lm_scene *scene = evaluation->scene;
    for (size_t i = 0; i < scene->nodes.count; i++) {
        const lm_node *node = scene->nodes.items[i];
        for (size_t k = 0; k < node->left_out.count && frame->visible[i]; k++)
            lm_warn_unsupported(&frame->warnings, node->left_out.items[k], node->label);
    }
    if (scene->assumed_tone_mapping && !evaluation->shot->renderer.tone_mapping)
        LM_WARN(&frame->warnings, LM_WARNING_ASSUMED_TONE_MAPPING, NULL);
    if (scene->assumed_shadows && !evaluation->shot->renderer.shadows)
        LM_WARN(&frame->warnings, LM_WARNING_ASSUMED_RENDERER, "shadows", LM_FACT_TEXT("assumed", "shadows"));
}

static bool list_overlays(lm_evaluation *evaluation, lm_error *err)
{
    const lm_overlays *overlays = &evaluation->scene->overlays;
    for (size_t i = 0; i < overlays->count && !evaluation->shot->no_overlays; i++) {
        const lm_overlay *written = &overlays->items[i];
        lm_frame_overlay overlay = {written->name, i, written->source, written->type, written->bitmap, written->state};
        if (!lm_context_apply(&evaluation->context, &written->bindings, &overlay.state, err))
            return false;
        if (overlay.state.visible && overlay.state.opacity > 0)
            *LM_PUSH(evaluation->arena, evaluation->frame->overlays) = overlay;
    }
    return true;
}

static bool fill(lm_evaluation *evaluation, lm_error *err)
{
    lm_frame *frame = evaluation->frame;
    const lm_scene *scene = evaluation->scene;
    lm_start_animations(evaluation);
    if (!lm_viewport_pixels(&evaluation->shot->viewport, &frame->width, &frame->height, err) ||
        !lm_evaluate_params(evaluation, err) || !lm_evaluate_look(evaluation, err) || !set_state(evaluation, err))
        return false;
    for (size_t i = 0; i < scene->nodes.count; i++)
        if (!lm_evaluate_world(evaluation, scene->nodes.items[i], err))
            return false;
    if (!lm_evaluate_camera(evaluation, err))
        return false;
    frame->view = evaluation->view;
    frame->target = evaluation->target;
    frame->grade = evaluation->look.grade;

    bool *visible = LM_NEW(evaluation->arena, bool, scene->nodes.count);
    frame->visible = visible;
    lm_shown_nodes objects;
    if (!lm_gather_objects(evaluation, &objects, visible, err))
        return false;
    warn_of_imports(evaluation);
    return lm_list_draws(evaluation, objects, err) && lm_list_lights(evaluation, objects, err) &&
           lm_list_post(evaluation, visible, err) && list_overlays(evaluation, err);
}

static lm_evaluated_shot outcome_of(lm_evaluation *evaluation)
{
    return (lm_evaluated_shot){.shot = evaluation->shot,
                               .frame = evaluation->frame,
                               .look = &evaluation->look,
                               .environment = lm_context_environment(&evaluation->context),
                               .clock_use = &evaluation->clock_use};
}

bool lm_frame_build(lm_evaluator *evaluator, lm_arena *arena, const lm_shot *shot, lm_evaluated_shot *evaluated,
                    lm_error *err)
{
    const lm_scene *scene = evaluator->scene;
    evaluator->frame_number++;
    lm_evaluation *evaluation = lm_evaluation_new(evaluator, arena, shot);
    lm_frame *frame = evaluation->frame = LM_NEW(arena, lm_frame, 1);
    *frame = (lm_frame){.viewport = shot->viewport,
                        .background_texture = scene->background_texture,
                        .environment = scene->environment,
                        .page = scene->page,
                        .objects = evaluator->objects,
                        .worlds = evaluator->worlds,
                        .camera = shot->camera->object ? &evaluator->objects.items[shot->camera->object] : NULL,
                        .warnings = {.arena = arena, .ignored = &scene->ignored}};
    if (!fill(evaluation, err))
        return lm_error_locate(err, scene->path);
    evaluation->clock_use |= evaluation->playing ? LM_USES_TIME : 0;
    *evaluated = outcome_of(evaluation);
    return true;
}

bool lm_frame_build_over(lm_evaluator *evaluator, lm_arena *arena, const lm_evaluated_shot *base,
                         lm_evaluated_shot *evaluated, lm_error *err)
{
    const lm_scene *scene = evaluator->scene;
    lm_evaluation *evaluation = lm_evaluation_new(evaluator, arena, base->shot);
    lm_frame *frame = evaluation->frame = lm_duplicate(arena, base->frame, 1, sizeof *frame);
    evaluation->base = base->frame;
    evaluation->clock_use = *base->clock_use;
    frame->warnings = (lm_warnings){.arena = arena, .ignored = &scene->ignored};
    lm_warnings_add_all(&frame->warnings, &base->frame->warnings);
    if (!lm_evaluate_params(evaluation, err) || !lm_evaluate_look(evaluation, err) ||
        !lm_context_apply(&evaluation->context, &scene->base.renderer, &frame->state, err) ||
        !lm_apply_base_overrides(evaluation, err) || !list_overlays(evaluation, err))
        return lm_error_locate(err, scene->path);
    override_renderer(&frame->state.renderer, &base->shot->renderer);
    frame->grade = evaluation->look.grade;
    *evaluated = outcome_of(evaluation);
    return true;
}
