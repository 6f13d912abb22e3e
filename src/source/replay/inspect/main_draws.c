#include "source/replay/inspect/main_draws.h"

#include "source/replay/play/commands.h"

/* From a target's pixels to the frame's: an app may draw its scene smaller or larger than its canvas. */
static void scale_box(const lm_recorded_target *target, const lm_frame *frame, GLint box[4])
{
    const lm_recorded_image image = lm_target_image(target);
    const double scales[] = {(double)frame->width / lm_level_side(image.texture->width, image.level),
                             (double)frame->height / lm_level_side(image.texture->height, image.level)};
    for (size_t i = 0; i < 4; i++)
        box[i] = (GLint)lm_clamp(round(box[i] * scales[i % 2]), -1e9, 1e9);
}

static lm_recorded_scissor scissor_of(const lm_main_draws *work, const lm_recorded_target *target,
                                      lm_recorded_scissor scissor)
{
    scale_box(target, work->of.frame, scissor.box);
    return work->window.on ? lm_scissor_within(scissor, work->window.box) : scissor;
}

void lm_main_draws_fill(const lm_main_draws *work, lm_rgba color)
{
    lm_replay_set_scissor(work->window);
    lm_gl.ColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    lm_gl.ClearBufferfv(GL_COLOR, 0,
                        (GLfloat[]){(float)color.rgb.r, (float)color.rgb.g, (float)color.rgb.b, (float)color.alpha});
}

static bool has_stencil(lm_inspection of)
{
    for (const lm_draw *draw = of.frame->draws.items; draw < of.frame->draws.items + of.frame->draws.count; draw++)
        if (!draw->is_pass && of.player->objects.recording->commands.items[draw->command].target->stencil.texture)
            return true;
    return false;
}

bool lm_main_draws_begin(lm_main_draws *work, lm_target *target, GLenum format, int samples, bool keeps_depth,
                         lm_error *err)
{
    const lm_player *player = work->of.player;
    const lm_target_shape shape = {work->of.frame->width,
                                   work->of.frame->height,
                                   format,
                                   samples,
                                   .has_depth = true,
                                   .has_stencil = has_stencil(work->of)};
    if (!lm_target_bind(target, shape, err))
        return false;
    lm_gl.BindTexture(samples > 1 ? GL_TEXTURE_2D_MULTISAMPLE : GL_TEXTURE_2D, 0);
    work->last = keeps_depth ? NULL : &player->objects.recording->commands.items[player->moment->start];
    lm_main_draws_fill(work, (lm_rgba){0});
    if (!keeps_depth)
        lm_replay_clear_depth(
            &(lm_recorded_clear){.has_depth = true, .depth = 1, .has_stencil = true, .stencil = {0, ~0U}});
    return true;
}

bool lm_main_draws_reach(lm_main_draws *work, size_t index)
{
    const lm_draw *draw = &work->of.frame->draws.items[index];
    const lm_recorded_command *to = &work->of.player->objects.recording->commands.items[draw->command];
    const lm_command_edit edit = lm_edit_of(work->of.edits, draw->command);
    if (draw->is_pass || edit.dropped)
        return false;
    /* An app clears depth between two scenes to lay one over the other. */
    for (const lm_recorded_command *command = work->last; command && command < to; command++) {
        if (command->op != LM_OP_CLEAR || !command->target->depth.texture ||
            command->target->depth.texture != to->target->depth.texture)
            continue;
        lm_replay_set_scissor(scissor_of(work, command->target, command->clear->scissor));
        lm_replay_clear_depth(command->clear);
    }
    work->last = to;
    work->draw = lm_edited_draw(to, edit);
    work->state = *work->draw.state;
    scale_box(to->target, work->of.frame, work->state.viewport);
    work->state.scissor = scissor_of(work, to->target, work->state.scissor);
    work->state.depth = to->target->depth.texture ? work->state.depth : 0;
    return true;
}

bool lm_main_draws_draw(lm_main_draws *work, const lm_draw_id *id, lm_error *err)
{
    work->draw.state = &work->state;
    lm_replay_draw(&work->of.player->objects, &work->draw, id, err);
    return lm_replay_check(work->last, err);
}

lm_rgba lm_main_read_mean(lm_player *player, GLint x, GLint y, GLenum format, lm_error *err)
{
    GLint from = 0;
    float rgba[4] = {0};
    lm_gl.GetIntegerv(GL_READ_FRAMEBUFFER_BINDING, &from);
    if (!lm_target_bind(&player->own.pixel, (lm_target_shape){1, 1, format, .samples = 1}, err))
        return (lm_rgba){0};
    lm_gl.BindTexture(GL_TEXTURE_2D, 0);
    lm_gl.BindFramebuffer(GL_READ_FRAMEBUFFER, (GLuint)from);
    lm_gl.Disable(GL_SCISSOR_TEST);
    lm_gl.BlitFramebuffer(x, y, x + 1, y + 1, 0, 0, 1, 1, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    lm_gl.BindFramebuffer(GL_READ_FRAMEBUFFER, player->own.pixel.framebuffer);
    lm_target_read(0, 0, 1, 1, GL_RGBA, GL_FLOAT, rgba);
    lm_gl.BindFramebuffer(GL_FRAMEBUFFER, (GLuint)from);
    return (lm_rgba){{rgba[0], rgba[1], rgba[2]}, rgba[3]};
}

static uint8_t level_of(double value)
{
    return value > 0 ? (uint8_t)lround(255 * fmin(value, 1)) : 0;
}

void lm_main_color_shown(const lm_frame *frame, bool is_light, lm_rgba color, uint8_t shown[4])
{
    const lm_render_settings *settings = &frame->state.renderer;
    const lm_rgb rgb =
        is_light ? lm_rgb_encode(lm_tone_map(settings->tone_mapping, settings->exposure, color.rgb)) : color.rgb;
    const double channels[] = {rgb.r, rgb.g, rgb.b, color.alpha};
    for (size_t i = 0; i < 4; i++)
        shown[i] = level_of(channels[i]);
}
