#include "source/replay/play/objects.h"

#include <string.h>

#include "source/replay/play/glsl.h"

lm_replay_objects lm_replay_objects_new(lm_arena *arena, const lm_recording *recording)
{
    lm_replay_objects objects = {.recording = recording,
                                 .arena = arena,
                                 .textures = LM_NEW(arena, GLuint, recording->textures.count),
                                 .spares = LM_NEW(arena, GLuint, recording->textures.count),
                                 .other_color_space = LM_NEW(arena, bool, recording->textures.count),
                                 .samplers = LM_NEW(arena, GLuint, recording->samplers.count),
                                 .buffers = LM_NEW(arena, GLuint, recording->blobs.count),
                                 .framebuffers = LM_NEW(arena, GLuint, recording->targets.count),
                                 .programs = lm_alloc(arena, recording->programs.count, sizeof *objects.programs)};
    lm_gl.GenVertexArrays(1, &objects.vertex_array);
    lm_gl.GenFramebuffers(1, &objects.spare_framebuffer);
    return objects;
}

void lm_replay_objects_delete(lm_replay_objects *objects)
{
    const lm_recording *recording = objects->recording;
    lm_gl.DeleteVertexArrays(1, &objects->vertex_array);
    lm_gl.DeleteFramebuffers(1, &objects->spare_framebuffer);
    lm_gl.DeleteFramebuffers((GLsizei)recording->targets.count, objects->framebuffers);
    lm_gl.DeleteTextures((GLsizei)recording->textures.count, objects->textures);
    lm_gl.DeleteTextures((GLsizei)recording->textures.count, objects->spares);
    lm_gl.DeleteTextures(1, &objects->stand_in_texture);
    lm_gl.DeleteSamplers((GLsizei)recording->samplers.count, objects->samplers);
    lm_gl.DeleteBuffers((GLsizei)recording->blobs.count, objects->buffers);
    for (size_t i = 0; i < recording->programs.count; i++)
        for (size_t k = 0; k < LM_VARIANT_COUNT; k++)
            if (objects->programs[i][k])
                lm_gl.DeleteProgram(objects->programs[i][k]->gl.handle);
}

GLenum lm_replay_texture_target(const lm_recorded_texture *texture)
{
    return texture->samples ? GL_TEXTURE_2D_MULTISAMPLE : texture->target;
}

GLuint lm_replay_new_texture(const lm_recorded_texture *texture)
{
    enum { SAMPLES = 4 }; /* the only number that Mesa's software rasteriser has */
    const GLenum format = texture->format->own;
    GLuint name = 0;
    lm_gl.CreateTextures(lm_replay_texture_target(texture), 1, &name);
    if (texture->samples)
        lm_gl.TextureStorage2DMultisample(name, SAMPLES, format, texture->width, texture->height, GL_TRUE);
    else if (texture->target == GL_TEXTURE_2D || texture->target == GL_TEXTURE_CUBE_MAP)
        lm_gl.TextureStorage2D(name, texture->levels, format, texture->width, texture->height);
    else
        lm_gl.TextureStorage3D(name, texture->levels, format, texture->width, texture->height, texture->depth);
    return name;
}

/* From which layer, and then the width, the height and the layers. */
static void box_of(lm_texture_part part, GLint level, GLint box[4])
{
    box[0] = part.layer < 0 ? 0 : part.layer;
    box[1] = lm_level_side(part.texture->width, level);
    box[2] = lm_level_side(part.texture->height, level);
    box[3] = part.layer < 0 ? lm_level_layers(part.texture, level) : 1;
}

static void wipe(GLuint name, lm_texture_part part)
{
    static const GLuint far_and_zero = 0xFFFFFF00;
    static const GLfloat far = 1;
    const lm_texel_format *format = part.texture->format;
    const bool has_both = format->has_depth && format->has_stencil;
    const GLenum channels = has_both                         ? GL_DEPTH_STENCIL
                            : format->has_depth              ? GL_DEPTH_COMPONENT
                            : format->has_stencil            ? GL_STENCIL_INDEX
                            : format->kind == LM_TEXEL_FLOAT ? GL_RGBA
                                                             : GL_RGBA_INTEGER;
    const GLenum type = has_both ? GL_UNSIGNED_INT_24_8 : format->has_depth ? GL_FLOAT : GL_UNSIGNED_BYTE;
    const void *value = has_both ? (const void *)&far_and_zero : format->has_depth ? &far : NULL;
    for (GLint level = part.first_level, box[4]; level < part.end_level && format->kind != LM_TEXEL_COMPRESSED;
         level++) {
        box_of(part, level, box);
        lm_gl.ClearTexSubImage(name, level, 0, 0, box[0], box[1], box[2], box[3], channels, type, value);
    }
}

void lm_replay_wipe_part(lm_replay_objects *objects, lm_texture_part part)
{
    const GLuint name = objects->textures[part.texture - objects->recording->textures.items];
    if (name)
        wipe(name, part);
}

/* GL copies only between complete textures. */
static GLuint made_complete(const lm_recorded_texture *texture, GLuint name)
{
    if (!texture->samples) {
        lm_gl.TextureParameteri(name, GL_TEXTURE_MIN_FILTER, GL_NEAREST_MIPMAP_NEAREST);
        lm_gl.TextureParameteri(name, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
        lm_gl.TextureParameteri(name, GL_TEXTURE_BASE_LEVEL, 0);
        lm_gl.TextureParameteri(name, GL_TEXTURE_MAX_LEVEL, texture->levels - 1);
    }
    return name;
}

void lm_replay_copy_part(lm_replay_objects *objects, lm_texture_part part, bool to_spare)
{
    const lm_recorded_texture *texture = part.texture;
    GLuint *spare = &objects->spares[texture - objects->recording->textures.items];
    if (!*spare)
        *spare = made_complete(texture, lm_replay_new_texture(texture));
    const GLuint own = made_complete(texture, lm_replay_texture(objects, texture));
    const GLenum target = lm_replay_texture_target(texture);
    for (GLint level = part.first_level, box[4]; level < part.end_level; level++) {
        box_of(part, level, box);
        lm_gl.CopyImageSubData(to_spare ? own : *spare, target, level, 0, 0, box[0], to_spare ? *spare : own, target,
                               level, 0, 0, box[0], box[1], box[2], box[3]);
    }
}

bool lm_replay_set_color_space(lm_replay_objects *objects, size_t texture, bool is_other)
{
    if (objects->other_color_space[texture] == is_other)
        return false;
    objects->other_color_space[texture] = is_other;
    lm_gl.DeleteTextures(1, &objects->textures[texture]);
    objects->textures[texture] = 0;
    return true;
}

GLuint lm_replay_texture(lm_replay_objects *objects, const lm_recorded_texture *texture)
{
    const size_t index = (size_t)(texture - objects->recording->textures.items);
    GLuint *name = &objects->textures[index];
    if (!*name) {
        lm_recorded_texture made = *texture;
        if (objects->other_color_space[index])
            made.format = lm_texel_format_find(lm_format_is_srgb(made.format) ? GL_RGBA8 : GL_SRGB8_ALPHA8);
        *name = lm_replay_new_texture(&made);
        wipe(*name, (lm_texture_part){texture, 0, texture->levels, -1});
    }
    return *name;
}

GLuint lm_replay_stand_in(lm_replay_objects *objects, const lm_texture *texture)
{
    GLuint *name = &objects->stand_in_texture;
    if (objects->stand_in == texture->stand_in)
        return *name;
    objects->stand_in = texture->stand_in;
    const GLsizei width = (GLsizei)texture->bitmap->width, height = (GLsizei)texture->bitmap->height;
    const GLsizei levels = texture->min_filter > LM_FILTER_LINEAR ? 1 + ilogb(width > height ? width : height) : 1;
    lm_gl.DeleteTextures(1, name);
    lm_gl.CreateTextures(GL_TEXTURE_2D, 1, name);
    lm_gl.TextureStorage2D(*name, levels, texture->srgb ? GL_SRGB8_ALPHA8 : GL_RGBA8, width, height);
    lm_gl.TextureSubImage2D(*name, 0, 0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE, texture->bitmap->bytes);
    if (levels > 1)
        lm_gl.GenerateTextureMipmap(*name);
    return *name;
}

GLuint lm_replay_sampler(lm_replay_objects *objects, const lm_recorded_sampler *sampler)
{
    GLuint *name = &objects->samplers[sampler - objects->recording->samplers.items];
    if (*name)
        return *name;
    lm_gl.GenSamplers(1, name);
    lm_gl.SamplerParameteri(*name, GL_TEXTURE_MIN_FILTER, (GLint)sampler->min);
    lm_gl.SamplerParameteri(*name, GL_TEXTURE_MAG_FILTER, (GLint)sampler->mag);
    lm_gl.SamplerParameteri(*name, GL_TEXTURE_WRAP_S, (GLint)sampler->wrap[0]);
    lm_gl.SamplerParameteri(*name, GL_TEXTURE_WRAP_T, (GLint)sampler->wrap[1]);
    lm_gl.SamplerParameteri(*name, GL_TEXTURE_WRAP_R, (GLint)sampler->wrap[2]);
    lm_gl.SamplerParameterf(*name, GL_TEXTURE_MIN_LOD, sampler->lod[0]);
    lm_gl.SamplerParameterf(*name, GL_TEXTURE_MAX_LOD, sampler->lod[1]);
    if (sampler->anisotropy > 1)
        lm_gl.SamplerParameterf(*name, GL_TEXTURE_MAX_ANISOTROPY, sampler->anisotropy);
    if (sampler->compare) {
        lm_gl.SamplerParameteri(*name, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
        lm_gl.SamplerParameteri(*name, GL_TEXTURE_COMPARE_FUNC, (GLint)sampler->compare);
    }
    return *name;
}

GLuint lm_replay_buffer(lm_replay_objects *objects, const lm_bytes *blob)
{
    GLuint *name = &objects->buffers[blob - objects->recording->blobs.items];
    if (!*name) {
        lm_gl.CreateBuffers(1, name);
        lm_gl.NamedBufferData(*name, (GLsizeiptr)blob->size, blob->data, GL_STATIC_DRAW);
    }
    return *name;
}

static void attach(lm_replay_objects *objects, GLenum binding, GLenum attachment, lm_recorded_image image)
{
    if (!image.texture)
        return;
    const GLuint name = lm_replay_texture(objects, image.texture);
    if (image.texture->target == GL_TEXTURE_2D)
        lm_gl.FramebufferTexture2D(binding, attachment, lm_replay_texture_target(image.texture), name, image.level);
    else
        lm_gl.FramebufferTextureLayer(binding, attachment, name, image.level, image.layer);
}

bool lm_replay_bind_target(lm_replay_objects *objects, GLenum binding, const lm_recorded_target *target, lm_error *err)
{
    GLuint *name = &objects->framebuffers[target - objects->recording->targets.items];
    if (!*name) {
        GLenum buffers[LM_MOST_DRAW_BUFFERS] = {GL_NONE};
        lm_gl.GenFramebuffers(1, name);
        lm_gl.BindFramebuffer(GL_DRAW_FRAMEBUFFER, *name);
        for (size_t i = 0; i < target->color_count; i++) {
            buffers[i] = target->color[i].texture ? GL_COLOR_ATTACHMENT0 + (GLenum)i : GL_NONE;
            attach(objects, GL_DRAW_FRAMEBUFFER, buffers[i], target->color[i]);
        }
        attach(objects, GL_DRAW_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, target->depth);
        attach(objects, GL_DRAW_FRAMEBUFFER, GL_STENCIL_ATTACHMENT, target->stencil);
        lm_gl.DrawBuffers(LM_MOST_DRAW_BUFFERS, buffers);
        if (lm_gl.CheckFramebufferStatus(GL_DRAW_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE)
            return lm_fail(err, NULL, "capture it again; if that fails too, gate the screenshot",
                           "OpenGL cannot draw to the images of this target");
    }
    lm_gl.BindFramebuffer(binding, *name);
    return true;
}

void lm_replay_read_from(lm_replay_objects *objects, lm_recorded_image image)
{
    lm_gl.BindFramebuffer(GL_READ_FRAMEBUFFER, objects->spare_framebuffer);
    attach(objects, GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, image);
}

static void find_locations(lm_arena *arena, const lm_recorded_program *recorded, lm_replay_program *program)
{
    const GLuint handle = program->gl.handle;
    program->uniforms = LM_NEW(arena, GLint, recorded->uniforms.count);
    for (size_t i = 0; i < recorded->uniforms.count; i++)
        program->uniforms[i] = lm_gl.GetUniformLocation(handle, recorded->uniforms.items[i].name);
    program->draw_id = lm_gl.GetUniformLocation(handle, "lm_draw_id");
    program->id = lm_gl.GetUniformLocation(handle, "lm_id");
    memset(program->attributes, -1, sizeof program->attributes);
    for (size_t i = 0; i < program->gl.attributes.count; i++) {
        const lm_program_input *input = &program->gl.attributes.items[i];
        const size_t found = lm_names_find(LM_LIST_NAMES(recorded->attributes), input->name);
        const lm_uniform_type *type = lm_uniform_type_find(input->type);
        for (size_t column = 0; found != LM_NONE && type && column < type->columns; column++)
            if (recorded->attributes.items[found].location + column < LM_MOST_ATTRIBUTES)
                program->attributes[recorded->attributes.items[found].location + column] =
                    input->location + (GLint)column;
    }
}

const lm_replay_program *lm_replay_program_of(lm_replay_objects *objects, const lm_recorded_program *recorded,
                                              unsigned variant, lm_error *err)
{
    lm_replay_program **slot = &objects->programs[recorded - objects->recording->programs.items][variant];
    if (*slot)
        return *slot;
    lm_arena scratch = {0};
    lm_replay_program *program = LM_NEW(objects->arena, lm_replay_program, 1);
    lm_gl_program_failure failure;
    const bool mediump = objects->recording->mediump;
    const lm_glsl_variant extras = {variant & LM_VARIANT_POINTS, variant & LM_VARIANT_IDS,
                                    variant & LM_VARIANT_UNMAPPED, variant / LM_VARIANT_STAGE};
    if (lm_gl_program_build(objects->arena, lm_webgl_glsl(&scratch, &recorded->shader, true, mediump, extras),
                            lm_webgl_glsl(&scratch, &recorded->shader, false, mediump, extras), &program->gl,
                            &failure)) {
        find_locations(objects->arena, recorded, program);
        *slot = program;
    } else {
        lm_gl.DeleteProgram(program->gl.handle);
        lm_fail_at(err, recorded->at, "capture it again; if that fails too, gate the screenshot", "%s: %.*s",
                   failure.stage == GL_VERTEX_SHADER ? "the vertex shader does not compile here"
                   : failure.stage                   ? "the fragment shader does not compile here"
                                                     : "the shaders do not link here",
                   (int)strcspn(failure.log, "\n"), failure.log);
    }
    lm_arena_release(&scratch);
    return *slot;
}
