#include "frame/frame.h"

#include "base/limits.h"
#include "frame/evaluation.h"
#include "frame/view.h"

lm_framer *lm_framer_new(lm_arena *arena, const lm_scene *scene)
{
    lm_framer *framer = LM_NEW(arena, lm_framer, 1);
    *framer = (lm_framer){.arena = arena,
                          .scene = scene,
                          .worlds = LM_NEW(arena, lm_mat4, scene->nodes.count),
                          .nodes = LM_NEW(arena, lm_node_memory, scene->nodes.count),
                          .materials = {.arena = arena},
                          .layouts = {.arena = arena}};
    for (size_t i = 0; i < scene->cameras.count; i++)
        if (scene->cameras.items[i].node)
            framer->nodes[scene->cameras.items[i].node->id].carries_camera = true;
    lm_mark_animated(framer);
    return framer;
}

bool lm_viewport_pixels(const lm_viewport *viewport, size_t *columns, size_t *rows, lm_error *err)
{
    const double width = floor(viewport->width * viewport->pixel_ratio);
    const double height = floor(viewport->height * viewport->pixel_ratio);
    if (!(fmin(width, height) >= 1 && fmax(width, height) <= LM_MAX_PICTURE_SIDE &&
          width * height <= LM_MAX_PICTURE_PIXELS))
        return lm_fail(err, NULL, "change the size or the pixel ratio",
                       "a picture of %gx%g pixels cannot be drawn: a side has 1 to %d, and the whole at most %d", width,
                       height, LM_MAX_PICTURE_SIDE, LM_MAX_PICTURE_PIXELS);
    *columns = (size_t)width;
    *rows = (size_t)height;
    return true;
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

static bool set_state(lm_frame *frame, lm_error *err)
{
    const lm_scene *scene = frame->scene;
    lm_context *context = &frame->evaluation->context;
    frame->state = scene->state;
    if (!lm_context_apply(context, &scene->bindings, &frame->state, err))
        return false;
    override_renderer(&frame->state.renderer, &frame->shot->renderer);
    return !scene->background_texture ||
           lm_evaluate_texture(context, scene->background_texture, frame->background_transform, err);
}

static void warn_of_imports(lm_frame *frame)
{
    const lm_scene *scene = frame->scene;
    for (size_t i = 0; i < scene->nodes.count; i++) {
        const lm_node *node = scene->nodes.items[i];
        for (size_t k = 0; k < node->left_out.count && frame->visible[i]; k++)
            lm_warn_unsupported(&frame->warnings, node->left_out.items[k], node->label);
    }
    if (scene->assumed_tone_mapping && !frame->shot->renderer.tone_mapping)
        LM_WARN(&frame->warnings, LM_WARNING_ASSUMED_TONE_MAPPING, NULL);
    if (scene->assumed_shadows && !frame->shot->renderer.shadows)
        LM_WARN(&frame->warnings, LM_WARNING_ASSUMED_RENDERER, "shadows", LM_FACT_TEXT("assumed", "shadows"));
}

static bool list_overlays(lm_frame *frame, lm_error *err)
{
    const lm_overlays *overlays = &frame->scene->overlays;
    for (size_t i = 0; i < overlays->count && !frame->shot->no_overlays; i++) {
        lm_frame_overlay overlay = {&overlays->items[i], overlays->items[i].state};
        if (!lm_context_apply(&frame->evaluation->context, &overlay.source->bindings, &overlay.state, err))
            return false;
        if (overlay.state.visible && overlay.state.opacity > 0)
            *LM_PUSH(frame->evaluation->arena, frame->overlays) = overlay;
    }
    return true;
}

static bool fill(lm_frame *frame, lm_error *err)
{
    lm_evaluation *evaluation = frame->evaluation;
    const lm_scene *scene = frame->scene;
    frame->look = &evaluation->look;
    lm_start_animations(frame);
    if (!lm_viewport_pixels(&frame->shot->viewport, &frame->width, &frame->height, err) ||
        !lm_evaluate_params(evaluation, err) || !lm_evaluate_look(evaluation, err) || !set_state(frame, err))
        return false;
    for (size_t i = 0; i < scene->nodes.count; i++)
        if (!lm_evaluate_world(evaluation, scene->nodes.items[i], err))
            return false;
    if (!lm_evaluate_camera(evaluation, err))
        return false;
    frame->view = evaluation->view;
    frame->target = evaluation->target;

    bool *visible = LM_NEW(evaluation->arena, bool, scene->nodes.count);
    frame->visible = visible;
    lm_objects objects;
    if (!lm_gather_objects(evaluation, &objects, visible, err))
        return false;
    warn_of_imports(frame);
    return lm_list_draws(frame, objects, err) && lm_list_lights(frame, objects, err) && list_overlays(frame, err);
}

const lm_frame *lm_frame_build(lm_framer *framer, lm_arena *arena, const lm_shot *shot, lm_error *err)
{
    framer->frame_number++;
    lm_frame *frame = LM_NEW(arena, lm_frame, 1);
    *frame = (lm_frame){.scene = framer->scene,
                        .shot = shot,
                        .worlds = framer->worlds,
                        .warnings = {.arena = arena, .ignored = &framer->scene->ignored},
                        .evaluation = lm_evaluation_new(framer, arena, shot)};
    if (fill(frame, err))
        return frame;
    lm_error_locate(err, framer->scene->path);
    return NULL;
}

lm_environment lm_frame_environment(const lm_frame *frame)
{
    return lm_context_environment(&frame->evaluation->context);
}

lm_clock_use lm_frame_clock_use(const lm_frame *frame)
{
    return frame->evaluation->clock_use | (frame->evaluation->playing ? LM_USES_TIME : 0);
}

bool lm_frame_project(const lm_frame *frame, lm_vec3 world, lm_vec3 *on_picture)
{
    const lm_viewport *viewport = &frame->shot->viewport;
    lm_vec3 ndc;
    const bool ahead = lm_view_project(&frame->view, world, &ndc);
    *on_picture = (lm_vec3){(1 + ndc.x) / 2 * viewport->width, (1 - ndc.y) / 2 * viewport->height, ndc.z};
    return ahead;
}
