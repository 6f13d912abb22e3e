#include "source/replay/play/commands.h"

#include "source/replay/play/draw.h"

static void upload(lm_replay_objects *objects, const lm_recorded_upload *upload)
{
    const lm_recorded_image image = upload->image;
    const GLuint name = lm_replay_texture(objects, image.texture);
    const GLint *box = upload->box;
    const GLenum own = image.texture->format->own;
    const GLsizei size = (GLsizei)upload->blob->size;
    const void *data = upload->blob->data;
    const bool is_flat = image.texture->target == GL_TEXTURE_2D;
    if (upload->format && is_flat)
        lm_gl.TextureSubImage2D(name, image.level, box[0], box[1], box[2], box[3], upload->format, upload->type, data);
    else if (upload->format)
        lm_gl.TextureSubImage3D(name, image.level, box[0], box[1], image.layer, box[2], box[3], box[4], upload->format,
                                upload->type, data);
    else if (is_flat)
        lm_gl.CompressedTextureSubImage2D(name, image.level, box[0], box[1], box[2], box[3], own, size, data);
    else
        lm_gl.CompressedTextureSubImage3D(name, image.level, box[0], box[1], image.layer, box[2], box[3], box[4], own,
                                          size, data);
}

static void clear_color(GLint buffer, lm_texel_kind kind, const double color[4])
{
    GLfloat floats[4];
    GLuint whole[4];
    for (size_t i = 0; i < 4; i++) {
        floats[i] = (float)color[i];
        whole[i] = lm_whole_bits(color[i]);
    }
    if (kind == LM_TEXEL_FLOAT)
        lm_gl.ClearBufferfv(GL_COLOR, buffer, floats);
    else if (kind == LM_TEXEL_INT)
        lm_gl.ClearBufferiv(GL_COLOR, buffer, (const GLint *)whole);
    else
        lm_gl.ClearBufferuiv(GL_COLOR, buffer, whole);
}

static void clear(const lm_recorded_target *target, const lm_recorded_clear *clear)
{
    lm_replay_set_scissor(clear->scissor);
    lm_gl.ColorMask(clear->color_mask[0], clear->color_mask[1], clear->color_mask[2], clear->color_mask[3]);
    for (size_t i = 0; target && i < target->color_count; i++)
        if (clear->has_color[i] && target->color[i].texture)
            clear_color((GLint)i, target->color[i].texture->format->kind, clear->colors[i]);
    lm_replay_clear_depth(clear);
}

static void blit(const lm_recorded_blit *blit)
{
    const GLint *from = blit->source, *to = blit->destination;
    lm_replay_set_scissor(blit->scissor);
    lm_gl_switch(GL_FRAMEBUFFER_SRGB, !blit->raw);
    lm_gl.BlitFramebuffer(from[0], from[1], from[2], from[3], to[0], to[1], to[2], to[3], blit->mask, blit->filter);
    lm_gl.Enable(GL_FRAMEBUFFER_SRGB);
}

static void make_mipmaps(lm_replay_objects *objects, const lm_recorded_mipmap *mipmap)
{
    const GLuint name = lm_replay_texture(objects, mipmap->texture);
    lm_gl.TextureParameteri(name, GL_TEXTURE_BASE_LEVEL, mipmap->levels[0]);
    lm_gl.TextureParameteri(name, GL_TEXTURE_MAX_LEVEL, mipmap->levels[1]);
    lm_gl.GenerateTextureMipmap(name);
}

bool lm_replay_check(const lm_recorded_command *command, lm_error *err)
{
    const GLenum code = lm_gl.GetError();
    if (code == GL_OUT_OF_MEMORY)
        lm_fail_machine(err, NULL, "capture it at a smaller size", "OpenGL ran out of memory");
    else if (code != GL_NO_ERROR)
        lm_fail(err, NULL, "capture it again; if that fails too, gate the screenshot",
                "OpenGL refuses this command (error 0x%04x)", code);
    if (lm_failed(err))
        lm_error_locate_at(err, command->at);
    return !lm_failed(err);
}

bool lm_replay_command(lm_replay_objects *objects, const lm_recorded_command *command, lm_command_edit edit,
                       lm_error *err)
{
    if (edit.dropped)
        return true;
    if ((command->op == LM_OP_BLIT && !lm_replay_bind_target(objects, GL_READ_FRAMEBUFFER, command->blit.from, err)) ||
        (command->target && !lm_replay_bind_target(objects, GL_DRAW_FRAMEBUFFER, command->target, err)))
        return lm_replay_check(command, err);
    switch (command->op) {
    case LM_OP_UPLOAD:
        upload(objects, &command->upload);
        break;
    case LM_OP_CLEAR:
        clear(command->target, edit.clear ? edit.clear : command->clear);
        break;
    case LM_OP_DRAW: {
        const lm_recorded_draw draw = lm_edited_draw(command, edit);
        lm_replay_draw(objects, &draw, NULL, err);
        break;
    }
    case LM_OP_BLIT:
        blit(&command->blit);
        break;
    case LM_OP_MIPMAP:
        make_mipmaps(objects, &command->mipmap);
        break;
    }
    return lm_replay_check(command, err);
}
