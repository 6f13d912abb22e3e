#include "source/replay/play/player.h"

#include "source/replay/play/commands.h"
#include "source/replay/play/draw.h"

typedef struct {
    lm_player player;
    lm_arena arena; /* the player's */
} player_slot;

static void empty_slot(void *resource)
{
    player_slot *slot = resource;
    if (slot->player.objects.recording)
        lm_replay_objects_delete(&slot->player.objects);
    lm_arena_release(&slot->arena);
    slot->player = (lm_player){.own = slot->player.own};
}

lm_player *lm_player_of(lm_gl_context *context, const lm_recording *recording, lm_error *err)
{
    if (!lm_gl_context_open(context, err))
        return NULL;
    player_slot *slot = lm_map_get_text(&context->renderers, "replay");
    if (!slot) {
        slot = LM_NEW(&context->arena, player_slot, 1);
        lm_arena_defer(&context->arena, empty_slot, slot);
        lm_map_put_text(&context->renderers, "replay", slot);
    }
    if (slot->player.objects.recording != recording) {
        empty_slot(slot);
        slot->player.objects = lm_replay_objects_new(&slot->arena, recording);
        slot->player.layout = lm_recorded_parts_of(&slot->arena, recording);
        slot->player.parts = lm_parts_new(&slot->arena, slot->player.layout.parts.count, context->reuses);
    }
    return &slot->player;
}

static void set_webgl_ways(bool on)
{
    lm_gl_switch(GL_FRAMEBUFFER_SRGB, on);
    lm_gl_switch(GL_PRIMITIVE_RESTART_FIXED_INDEX, on);
    lm_gl.PixelStorei(GL_UNPACK_ALIGNMENT, on ? 1 : 4);
    for (GLuint unit = 0; unit < LM_MOST_TEXTURE_UNITS; unit++) {
        lm_gl.BindTextureUnit(unit, 0);
        lm_gl.BindSampler(unit, 0);
    }
}

void lm_player_begin(void)
{
    set_webgl_ways(true);
}

void lm_player_end(void)
{
    set_webgl_ways(false);
    lm_replay_set_state(&(lm_recorded_state){.color_mask = {true, true, true, true},
                                             .depth_mask = true,
                                             .front_face = GL_CCW,
                                             .depth_range = {0, 1},
                                             .line_width = 1});
    lm_gl.BindVertexArray(0);
}

static bool run_command(lm_player *player, size_t index, const lm_replay_edits *edits, lm_error *err)
{
    if (lm_replay_command(&player->objects, &player->objects.recording->commands.items[index], lm_edit_of(edits, index),
                          err))
        return true;
    player->moment = NULL;
    lm_parts_spoil_all(&player->parts);
    return false;
}

bool lm_player_run(lm_player *player, size_t first, size_t end, const lm_replay_edits *edits, lm_error *err)
{
    for (size_t i = first; i < end && !lm_failed(err) && run_command(player, i, edits, err); i++)
        for (size_t k = 0; k < player->layout.accesses[i].count; k++)
            if (player->layout.accesses[i].items[k].kind != LM_READS)
                lm_parts_spoil(&player->parts, player->layout.accesses[i].items[k].part);
    return !lm_failed(err);
}

bool lm_player_set_color_spaces(lm_player *player, const lm_replay_edits *edits)
{
    bool is_any_new = false;
    for (size_t i = 0; i < player->objects.recording->textures.count; i++) {
        if (!lm_replay_set_color_space(&player->objects, i, edits->other_color_space && edits->other_color_space[i]))
            continue;
        is_any_new = true;
        for (size_t part = player->layout.first[i]; part < player->layout.first[i + 1]; part++)
            lm_parts_spoil(&player->parts, part);
    }
    return is_any_new;
}

/* Only this process compares these, so an address within the recording stands for what is there. */
static void add_edit(lm_hasher *hasher, const lm_recorded_command *command, lm_command_edit edit)
{
    for (size_t i = 0; edit.uniforms && i < command->draw.program->uniforms.count; i++)
        lm_hasher_add_array(hasher, edit.uniforms[i].items, edit.uniforms[i].count, sizeof(double));
    lm_hasher_add_array(hasher, edit.clear, 1, sizeof *edit.clear);
    lm_hasher_add_array(hasher, edit.state, 1, sizeof *edit.state);
    if (edit.state)
        lm_hasher_add_array(hasher, edit.state->outputs.items, edit.state->outputs.count, sizeof(lm_recorded_output));
    for (size_t i = 0; edit.textures && i < command->draw.textures.count; i++)
        lm_hasher_add_count(hasher, edit.textures[i].stand_in ? edit.textures[i].stand_in->stand_in : 0);
}

static lm_step step_of(const lm_player *player, size_t index, const lm_replay_edits *edits)
{
    const lm_recording *recording = player->objects.recording;
    const lm_command_edit edit = lm_edit_of(edits, index);
    const lm_accesses accesses = player->layout.accesses[index];
    if (edit.dropped)
        return (lm_step){0};
    lm_hasher hasher;
    lm_hasher_start(&hasher);
    LM_HASH(&hasher, index);
    add_edit(&hasher, &recording->commands.items[index], edit);
    for (size_t i = 0; edits->other_color_space && i < accesses.count; i++)
        if (edits->other_color_space[player->layout.parts.items[accesses.items[i].part].texture -
                                     recording->textures.items])
            LM_HASH(&hasher, i);
    return (lm_step){lm_hasher_result(&hasher), accesses};
}

static const bool *parts_used_by(lm_arena *arena, const lm_recorded_parts *layout, const lm_recorded_moment *moment)
{
    bool *is_used = LM_NEW(arena, bool, layout->parts.count);
    const size_t *canvas = &layout->first[moment->canvas - layout->recording->textures.items];
    for (size_t part = canvas[0]; part < canvas[1]; part++)
        is_used[part] = true;
    for (size_t i = moment->start; i < moment->end; i++)
        for (size_t k = 0; k < layout->accesses[i].count; k++)
            is_used[layout->accesses[i].items[k].part] = true;
    return is_used;
}

bool lm_player_play(lm_player *player, const lm_recorded_moment *moment, size_t end, const lm_replay_edits *edits,
                    lm_error *err)
{
    lm_arena scratch = {0};
    lm_player_set_color_spaces(player, edits);
    lm_step *steps = LM_NEW(&scratch, lm_step, end);
    for (size_t i = 0; i < end; i++)
        steps[i] = step_of(player, i, edits);
    const lm_actions actions =
        lm_schedule(&scratch, &player->parts, steps, end, parts_used_by(&scratch, &player->layout, moment));
    player->moment = moment;
    for (const lm_action *each = actions.items; each < actions.items + actions.count && !lm_failed(err); each++) {
        if (each->kind == LM_RUN_STEP)
            run_command(player, each->index, edits, err);
        else if (each->kind == LM_WIPE_PART)
            lm_replay_wipe_part(&player->objects, player->layout.parts.items[each->index]);
        else
            lm_replay_copy_part(&player->objects, player->layout.parts.items[each->index], each->kind == LM_SAVE_PART);
    }
    lm_arena_release(&scratch);
    return !lm_failed(err) && lm_gl_check(err);
}

bool lm_player_resolve(lm_player *player, const lm_recorded_texture *canvas, lm_error *err)
{
    const lm_target_shape shape = {(size_t)canvas->width, (size_t)canvas->height, GL_RGBA8, .samples = 1};
    if (!lm_target_bind(&player->own.picture, shape, err))
        return false;
    lm_gl.BindTexture(GL_TEXTURE_2D, 0);
    lm_replay_read_from(&player->objects, (lm_recorded_image){.texture = canvas});
    lm_gl.Disable(GL_SCISSOR_TEST);
    lm_gl.Disable(GL_FRAMEBUFFER_SRGB);
    lm_gl.BlitFramebuffer(0, 0, canvas->width, canvas->height, 0, 0, canvas->width, canvas->height, GL_COLOR_BUFFER_BIT,
                          GL_NEAREST);
    lm_gl.Enable(GL_FRAMEBUFFER_SRGB);
    lm_gl.BindFramebuffer(GL_READ_FRAMEBUFFER, player->own.picture.framebuffer);
    return lm_gl_check(err);
}
