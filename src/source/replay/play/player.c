#include "source/replay/play/player.h"

#include "source/replay/play/commands.h"
#include "source/replay/play/draw.h"

typedef struct {
    lm_player player;
    lm_arena arena; /* the player's */
} player_slot;

static void delete_saved(lm_player *player)
{
    for (size_t i = 0; i < player->objects.recording->textures.count; i++) {
        lm_gl.DeleteTextures(1, &player->saved[i]);
        player->saved[i] = 0;
    }
}

static void empty_slot(void *resource)
{
    player_slot *slot = resource;
    if (slot->player.objects.recording) {
        delete_saved(&slot->player);
        lm_replay_objects_delete(&slot->player.objects);
    }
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
        slot->player.saved = LM_NEW(&slot->arena, GLuint, recording->textures.count);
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

bool lm_player_run(lm_player *player, size_t first, size_t end, const lm_replay_edits *edits, lm_error *err)
{
    player->is_at_start = false;
    for (size_t i = first; i < end && !lm_failed(err); i++)
        lm_replay_command(&player->objects, &player->objects.recording->commands.items[i], lm_edit_of(edits, i), err);
    if (lm_failed(err))
        player->moment = NULL;
    return !lm_failed(err);
}

/* By texture: whether a command from `first` up to `end` writes it. */
static const bool *find_written(lm_arena *arena, const lm_recording *recording, size_t first, size_t end)
{
    bool *written = LM_NEW(arena, bool, recording->textures.count);
    for (const lm_recorded_command *command = recording->commands.items + first; first < end; first++, command++) {
        const lm_recorded_target *target = command->target;
        const lm_recorded_texture *textures[LM_MOST_DRAW_BUFFERS + 2] = {target ? target->depth.texture
                                                                         : command->op == LM_OP_UPLOAD
                                                                             ? command->upload.image.texture
                                                                             : command->mipmap.texture,
                                                                         target ? target->stencil.texture : NULL};
        for (size_t i = 0; target && i < target->color_count; i++)
            textures[i + 2] = target->color[i].texture;
        for (size_t i = 0; i < LM_COUNT(textures); i++)
            if (textures[i])
                written[textures[i] - recording->textures.items] = true;
    }
    return written;
}

static void copy_texture(const lm_recorded_texture *texture, GLuint from, GLuint to)
{
    const GLenum target = lm_replay_texture_target(texture);
    for (GLint level = 0; level < texture->levels; level++)
        lm_gl.CopyImageSubData(from, target, level, 0, 0, 0, to, target, level, 0, 0, 0,
                               lm_level_side(texture->width, level), lm_level_side(texture->height, level),
                               target == GL_TEXTURE_3D ? lm_level_side(texture->depth, level) : texture->depth);
}

/* GL copies only between complete textures. */
static GLuint made_complete(const lm_recorded_texture *texture, GLuint name)
{
    if (!texture->samples) {
        lm_gl.TextureParameteri(name, GL_TEXTURE_MIN_FILTER, GL_NEAREST_MIPMAP_NEAREST);
        lm_gl.TextureParameteri(name, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
        lm_gl.TextureParameteri(name, GL_TEXTURE_BASE_LEVEL, 0);
    }
    return name;
}

static void save_start(lm_player *player, const lm_recorded_moment *moment)
{
    const lm_recording *recording = player->objects.recording;
    lm_arena scratch = {0};
    const bool *before = find_written(&scratch, recording, 0, moment->start),
               *during = find_written(&scratch, recording, moment->start, moment->end);
    delete_saved(player);
    for (size_t i = 0; i < recording->textures.count; i++) {
        const lm_recorded_texture *texture = &recording->textures.items[i];
        if (!before[i] || !during[i])
            continue;
        player->saved[i] = made_complete(texture, lm_replay_new_texture(texture));
        copy_texture(texture, made_complete(texture, lm_replay_texture(&player->objects, texture)), player->saved[i]);
    }
    lm_arena_release(&scratch);
}

static void restore_start(lm_player *player)
{
    const lm_recording *recording = player->objects.recording;
    lm_arena scratch = {0};
    const bool *during = find_written(&scratch, recording, player->moment->start, player->moment->end);
    for (size_t i = 0; i < recording->textures.count; i++) {
        const lm_recorded_texture *texture = &recording->textures.items[i];
        if (player->saved[i])
            copy_texture(texture, player->saved[i],
                         made_complete(texture, lm_replay_texture(&player->objects, texture)));
        else if (during[i])
            lm_replay_forget_texture(&player->objects, texture);
    }
    lm_arena_release(&scratch);
}

bool lm_player_rewind(lm_player *player, const lm_recorded_moment *moment, const lm_replay_edits *edits, lm_error *err)
{
    const lm_recording *recording = player->objects.recording;
    const bool has_new_textures = lm_replay_set_color_spaces(&player->objects, edits->other_color_space);
    const bool continues = !has_new_textures && player->moment && player->moment->start <= moment->start &&
                           !player->past_is_edited && !edits->reach_past;
    if (continues && !player->is_at_start)
        restore_start(player);
    for (size_t i = 0; !continues && i < recording->textures.count; i++)
        lm_replay_forget_texture(&player->objects, &recording->textures.items[i]);
    if (!continues || moment != player->moment) {
        if (!lm_player_run(player, continues ? player->moment->start : 0, moment->start, edits, err))
            return false;
        save_start(player, moment);
    }
    player->moment = moment;
    player->is_at_start = true;
    player->past_is_edited = edits->reach_past;
    return lm_gl_check(err);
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
