#include "core/frame/page.h"
#include "source/replay/evaluate/uniforms.h"
#include "source/replay/inspect/main_draws.h"

/* A point's size is in pixels, so three.js's shrinks with the picture here. */
static void scale_points(lm_arena *arena, lm_main_draws *work)
{
    lm_recorded_draw *draw = &work->draw;
    const size_t index = lm_recorded_uniform_find(draw, "size");
    if (draw->mode != GL_POINTS || !draw->material || draw->material->type != LM_MATERIAL_POINTS ||
        !lm_recorded_numbers(draw, "size", 1))
        return;
    lm_recorded_value *uniforms = lm_duplicate(arena, draw->uniforms, draw->program->uniforms.count, sizeof *uniforms);
    const double size =
        uniforms[index].items[0] * (double)work->of.frame->height / work->of.player->moment->canvas->height;
    uniforms[index].items = lm_duplicate(arena, &size, 1, sizeof size);
    draw->uniforms = uniforms;
}

/* The app's own number, since Mesa compiles each shader again for another. */
static int samples_of(lm_inspection of)
{
    for (const lm_draw *draw = of.frame->draws.items; draw < of.frame->draws.items + of.frame->draws.count; draw++)
        if (!draw->is_pass)
            return lm_target_image(of.player->objects.recording->commands.items[draw->command].target).texture->samples
                       ? 4
                       : 1;
    return 1;
}

/* Leaves the result bound. */
static void average_samples(lm_player *player, lm_error *err)
{
    const lm_target_shape from = player->own.preview.shape;
    if (!lm_target_bind(&player->own.averaged,
                        (lm_target_shape){from.width, from.height, from.color_format, .samples = 1}, err))
        return;
    const GLint width = (GLint)from.width, height = (GLint)from.height;
    lm_gl.BindTexture(GL_TEXTURE_2D, 0);
    lm_gl.BindFramebuffer(GL_READ_FRAMEBUFFER, player->own.preview.framebuffer);
    lm_gl.Disable(GL_SCISSOR_TEST);
    lm_gl.BlitFramebuffer(0, 0, width, height, 0, 0, width, height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    lm_gl.BindFramebuffer(GL_READ_FRAMEBUFFER, player->own.averaged.framebuffer);
}

bool lm_replay_preview(lm_inspection of, lm_redraw part, lm_image image, lm_error *err)
{
    const lm_frame *frame = of.frame;
    const bool is_light = frame->state.renderer.pipeline == LM_PIPELINE_COMPOSER;
    const size_t bottom = frame->height - part.top - image.height, count = image.width * image.height;
    lm_main_draws work = {of,
                          .window = {true, {(GLint)part.left, (GLint)bottom, (GLint)image.width, (GLint)image.height}}};
    const bool in_floats = is_light || part.marks_nan;
    const int samples = part.marks_nan ? 1 : samples_of(of);
    if (!lm_main_draws_begin(&work, &of.player->own.preview, in_floats ? GL_RGBA16F : GL_RGBA8, samples,
                             part.keeps_depth, err))
        return false;
    lm_arena scratch = {0};
    const lm_rgb background = frame->state.background;
    lm_main_draws_fill(&work,
                       (lm_rgba){lm_draws_are_encoded(&frame->state.renderer) ? lm_rgb_encode(background) : background,
                                 1 - frame->state.background_transparency});
    for (size_t i = 0; i < frame->draws.count && !lm_failed(err); i++) {
        if (!lm_main_draws_reach(&work, i))
            continue;
        scale_points(&scratch, &work);
        work.draw.skips_tone_mapping = part.marks_nan;
        lm_main_draws_draw(&work, NULL, err);
    }
    if (samples > 1)
        average_samples(of.player, err);
    float *colors = in_floats ? LM_NEW(&scratch, float, 4 * count) : NULL;
    lm_target_read(part.left, bottom, image.width, image.height, GL_RGBA, colors ? GL_FLOAT : GL_UNSIGNED_BYTE,
                   colors ? (void *)colors : image.pixels);
    if (colors && part.marks_nan)
        lm_mark_nan(colors, image);
    for (size_t i = 0; colors && !part.marks_nan && i < count; i++, colors += 4)
        lm_main_color_shown(frame, true, (lm_rgba){{colors[0], colors[1], colors[2]}, colors[3]}, image.pixels + 4 * i);
    if (!part.marks_nan)
        lm_frame_lay_over_page(frame, part.left, part.top, image);
    lm_arena_release(&scratch);
    return !lm_failed(err) && lm_gl_check(err);
}
