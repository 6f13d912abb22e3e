#include "source/scene/draw/render.h"
#include "source/scene/draw/patch.h"

#include "core/frame/post.h"
#include "source/scene/draw/passes/passes.h"

bool lm_render_image(lm_renderer *renderer, const lm_frame *frame, lm_image image, lm_warnings *warnings, lm_error *err)
{
    lm_arena scratch = {0};
    lm_warnings heard = {.arena = &scratch, .ignored = frame->warnings.ignored};
    lm_pass camera;
    if (lm_pass_of_camera(&camera, renderer, &scratch, frame, LM_PASS_COLOR, err)) {
        camera.warnings = &heard;
        const lm_patch_plan patch = renderer->reuses ? lm_patch_plan_of(&camera) : (lm_patch_plan){0};
        const lm_rendering rendering = {&camera,
                                        &renderer->targets.picture,
                                        image.width,
                                        image.height,
                                        .image = image,
                                        .with_post = lm_frame_has_post(frame),
                                        .patch = renderer->reuses ? &patch : NULL};
        lm_passes_run(&rendering, LM_STAGE_OFFSCREEN, LM_STAGE_FINISH, err);
        lm_scissor_apply((lm_extent){0});
    }
    /* A draw that was left out would not give its warning again. */
    if (!lm_gl_check(err) || heard.count)
        lm_patch_forget_all(renderer);
    if (warnings)
        lm_warnings_add_all(warnings, &heard);
    lm_arena_release(&scratch);
    return !lm_failed(err);
}

static void mark_nan(const lm_rendering *rendering, lm_error *err)
{
    const lm_image image = rendering->image;
    float *colors = LM_NEW(rendering->camera->scratch, float, 4 * image.width * image.height);
    if (lm_passes_run(rendering, LM_STAGE_PREPARE, LM_STAGE_DRAW, err))
        lm_target_read(0, 0, image.width, image.height, GL_RGBA, GL_FLOAT, colors);
    lm_mark_nan(colors, image);
}

bool lm_render_again(lm_renderer *renderer, const lm_frame *frame, lm_redraw redraw, lm_image image, lm_error *err)
{
    /* The composer's target holds floats that are not yet tone mapped. */
    lm_frame in_floats = *frame;
    in_floats.state.renderer.pipeline = LM_PIPELINE_COMPOSER;
    in_floats.state.renderer.samples = 1;
    frame = redraw.marks_nan ? &in_floats : frame;
    lm_targets *targets = &renderer->targets;
    const lm_target_shape drawn = targets->picture.scene.shape;
    lm_canvas *canvas =
        image.width == drawn.width && image.height == drawn.height ? &targets->picture : &targets->redraw;
    if (canvas == &targets->picture)
        lm_patch_forget_picture(renderer);
    lm_arena scratch = {0};
    lm_pass camera;
    if (lm_pass_of_camera(&camera, renderer, &scratch, frame, LM_PASS_COLOR, err)) {
        camera.left = redraw.left;
        camera.bottom = frame->height - redraw.top - image.height;
        camera.keeps_depth = redraw.keeps_depth;
        const lm_rendering rendering = {&camera, canvas, image.width, image.height, .image = image};
        if (redraw.marks_nan)
            mark_nan(&rendering, err);
        else
            lm_passes_run(&rendering, LM_STAGE_PREPARE, LM_STAGE_FINISH, err);
    }
    lm_arena_release(&scratch);
    return lm_gl_check(err);
}
