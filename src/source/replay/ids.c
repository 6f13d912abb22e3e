#include "source/replay/ids.h"

#include "source/replay/play/commands.h"
#include "source/replay/play/draw.h"
#include "source/replay/play/glsl.h"

/* From a target's pixels to the frame's: an app may draw its scene smaller or larger than its canvas. */
static void scale_box(const lm_recorded_target *target, const lm_frame *frame, GLint box[4])
{
    const lm_recorded_image image = lm_target_image(target);
    const double scales[] = {(double)frame->width / lm_level_side(image.texture->width, image.level),
                             (double)frame->height / lm_level_side(image.texture->height, image.level)};
    for (size_t i = 0; i < 4; i++)
        box[i] = (GLint)lm_clamp(round(box[i] * scales[i % 2]), -1e9, 1e9);
}

/* An app clears depth between two scenes to lay one over the other. */
static void repeat_clears(const lm_recorded_command *from, const lm_recorded_command *to, const lm_frame *frame)
{
    for (const lm_recorded_command *command = from; command < to; command++) {
        if (command->op != LM_OP_CLEAR || !command->target->depth.texture ||
            command->target->depth.texture != to->target->depth.texture)
            continue;
        lm_recorded_scissor scissor = command->clear->scissor;
        scale_box(command->target, frame, scissor.box);
        lm_replay_set_scissor(scissor);
        lm_replay_clear_depth(command->clear);
    }
}

static bool draw_id(lm_player *player, const lm_recorded_command *command, lm_command_edit edit, const lm_frame *frame,
                    lm_draw_id id, bool shows, lm_error *err)
{
    lm_recorded_draw draw = command->draw;
    lm_recorded_state state = *draw.state;
    scale_box(command->target, frame, state.viewport);
    scale_box(command->target, frame, state.scissor.box);
    state.blend[0] = 0;
    state.alpha_to_coverage = false;
    state.depth = command->target->depth.texture ? state.depth : 0;
    for (size_t i = 0; i < 4; i++)
        state.color_mask[i] = shows;
    draw.state = &state;
    draw.uniforms = edit.uniforms ? edit.uniforms : draw.uniforms;
    lm_replay_draw(&player->objects, &draw, &id, err);
    return lm_replay_check(command, err);
}

static bool draw_ids(lm_player *player, const lm_replay_edits *edits, const lm_frame *frame, const bool *marked,
                     lm_error *err)
{
    const lm_recorded_command *commands = player->objects.recording->commands.items,
                              *last = &commands[player->moment->start];
    lm_replay_set_scissor((lm_recorded_scissor){0});
    lm_gl.ColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    lm_gl.ClearBufferfv(GL_COLOR, 0, (GLfloat[4]){0});
    lm_replay_clear_depth(
        &(lm_recorded_clear){.has_depth = true, .depth = 1, .has_stencil = true, .stencil = {0, ~0U}});
    for (size_t i = 0; i < frame->draws.count; i++) {
        const lm_draw *draw = &frame->draws.items[i];
        const lm_recorded_command *command = &commands[draw->command];
        const lm_command_edit edit = lm_edit_of(edits, draw->command);
        const bool hides = lm_draw_writes_depth(draw), shows = hides || (marked && marked[i]);
        if (draw->is_pass || edit.dropped || (!shows && !command->draw.state->stencil[0].function))
            continue;
        repeat_clears(last, command, frame);
        last = command;
        if (!draw_id(player, command, edit, frame, (lm_draw_id){(uint32_t)i + 1, !hides && draw->blend.enabled}, shows,
                     err))
            return false;
    }
    return true;
}

bool lm_replay_ids(lm_player *player, const lm_replay_edits *edits, const lm_frame *frame, const bool *marked,
                   lm_arena *arena, lm_id_image *ids, lm_error *err)
{
    const lm_target_shape shape = {frame->width, frame->height,     GL_RGBA32F,
                                   .samples = 1, .has_depth = true, .has_stencil = true};
    if (!lm_target_bind(&player->ids, shape, err))
        return false;
    lm_gl.BindTexture(GL_TEXTURE_2D, 0);
    if (!draw_ids(player, edits, frame, marked, err))
        return false;
    const size_t count = frame->width * frame->height;
    lm_arena scratch = {0};
    float *parts = LM_NEW(&scratch, float, 4 * count);
    *ids = (lm_id_image){frame->width, frame->height, LM_NEW(arena, lm_pixel_id, count), LM_NEW(arena, float, count)};
    lm_target_read(0, 0, frame->width, frame->height, GL_RGBA, GL_FLOAT, parts);
    lm_target_read(0, 0, frame->width, frame->height, GL_DEPTH_COMPONENT, GL_FLOAT, ids->depths);
    for (size_t i = 0; i < count; i++, parts += 4) {
        /* The shader is the app's, so it may have written anything. */
        const GLuint draw = lm_whole_bits(parts[0] + (double)parts[1] * LM_ID_BASE);
        ids->ids[i] = (lm_pixel_id){draw <= frame->draws.count ? draw : 0,
                                    lm_whole_bits(parts[2] + (double)parts[3] * LM_ID_BASE)};
    }
    lm_arena_release(&scratch);
    return lm_gl_check(err);
}
