#include "source/scene/draw/textures.h"

#include <string.h>

#include "source/scene/draw/dfg.h"
#include "source/scene/draw/ltc.h"
#include "source/scene/draw/mipmap.h"

static const GLint filters[] = {
    [LM_FILTER_NEAREST] = GL_NEAREST,
    [LM_FILTER_LINEAR] = GL_LINEAR,
    [LM_FILTER_NEAREST_MIPMAP_NEAREST] = GL_NEAREST_MIPMAP_NEAREST,
    [LM_FILTER_NEAREST_MIPMAP_LINEAR] = GL_NEAREST_MIPMAP_LINEAR,
    [LM_FILTER_LINEAR_MIPMAP_NEAREST] = GL_LINEAR_MIPMAP_NEAREST,
    [LM_FILTER_LINEAR_MIPMAP_LINEAR] = GL_LINEAR_MIPMAP_LINEAR,
};
static const GLint wraps[] = {
    [LM_WRAP_CLAMP] = GL_CLAMP_TO_EDGE, [LM_WRAP_REPEAT] = GL_REPEAT, [LM_WRAP_MIRROR] = GL_MIRRORED_REPEAT};

static bool has_mipmaps(const lm_texture *texture)
{
    return texture->min_filter > LM_FILTER_LINEAR;
}

GLenum lm_texture_target(const lm_texture *texture)
{
    if (texture->layout != LM_LAYOUT_FLAT)
        return texture->layout == LM_LAYOUT_VOLUME ? GL_TEXTURE_3D : GL_TEXTURE_2D_ARRAY;
    return texture->mapping == LM_MAPPING_CUBE ? GL_TEXTURE_CUBE_MAP : GL_TEXTURE_2D;
}

static GLuint *new_texture(lm_textures *textures, GLenum kind)
{
    GLuint *handle = LM_NEW(&textures->arena, GLuint, 1);
    lm_gl.GenTextures(1, handle);
    lm_gl.BindTexture(kind, *handle);
    *LM_PUSH(&textures->arena, textures->handles) = *handle;
    return handle;
}

/* The bitmap's rows in GL's order, premultiplied if asked. */
static lm_bitmap texels_of(lm_arena *arena, const lm_texture *texture, const lm_bitmap *bitmap)
{
    const uint8_t *stored = bitmap->floats ? (const uint8_t *)bitmap->floats : bitmap->bytes;
    if (!texture->flip_y && !texture->premultiply_alpha)
        return *bitmap;
    const size_t row = bitmap->width * 4 * (bitmap->floats ? sizeof(float) : 1);
    void *copy = lm_alloc(arena, bitmap->height, row);
    uint8_t *bytes = copy;
    float *floats = copy;
    for (size_t y = 0; y < bitmap->height; y++)
        memcpy(bytes + y * row, stored + (texture->flip_y ? bitmap->height - 1 - y : y) * row, row);
    for (size_t i = 0; texture->premultiply_alpha && i < 4 * bitmap->width * bitmap->height; i++) {
        if (i % 4 != 3 && bitmap->floats)
            floats[i] *= floats[i | 3];
        else if (i % 4 != 3)
            bytes[i] = texture->rounds_down ? (uint8_t)((float)bytes[i] * ((float)bytes[i | 3] / 255))
                                            : (uint8_t)((bytes[i] * bytes[i | 3] + 127) / 255);
    }
    return (lm_bitmap){bitmap->floats ? NULL : bytes, bitmap->floats ? floats : NULL, bitmap->width, bitmap->height,
                       .smaller = NULL};
}

static lm_bitmap face_of(lm_bitmap faces, size_t face, size_t count)
{
    faces.height /= count;
    const size_t start = 4 * face * faces.width * faces.height;
    faces.bytes = faces.bytes ? faces.bytes + start : NULL;
    faces.floats = faces.floats ? faces.floats + start : NULL;
    return faces;
}

/* Its own mipmaps may stop short of one texel. */
static GLsizei count_levels(const lm_texture *texture, lm_bitmap face)
{
    const GLsizei all =
        has_mipmaps(texture) ? 1 + ilogb((double)(face.width > face.height ? face.width : face.height)) : 1;
    GLsizei own = 1;
    for (const lm_bitmap *level = face.smaller; level && own < all; level = level->smaller)
        own++;
    return face.smaller ? own : all;
}

static void upload(const lm_texture *texture)
{
    const size_t faces = texture->mapping == LM_MAPPING_CUBE ? 6 : 1;
    const lm_bitmap first = face_of(*texture->bitmap, 0, faces);
    const GLsizei levels = count_levels(texture, first);
    const GLenum format = first.floats ? GL_RGBA32F : texture->srgb ? GL_SRGB8_ALPHA8 : GL_RGBA8;
    lm_gl.TexStorage2D(lm_texture_target(texture), levels, format, (GLsizei)first.width, (GLsizei)first.height);
    for (size_t face = 0; face < faces; face++) {
        lm_arena scratch = {0};
        const lm_bitmap *own = texture->bitmap;
        lm_bitmap texels = {0};
        for (GLint level = 0; level < levels; level++, own = own ? own->smaller : NULL) {
            const lm_bitmap stored = own ? face_of(*own, face, faces) : texels;
            texels = own ? texels_of(&scratch, texture, &stored) : lm_mipmap_halve(&scratch, texels, texture->srgb);
            lm_gl.TexSubImage2D(faces > 1 ? GL_TEXTURE_CUBE_MAP_POSITIVE_X + (GLenum)face : GL_TEXTURE_2D, level, 0, 0,
                                (GLsizei)texels.width, (GLsizei)texels.height, GL_RGBA,
                                texels.floats ? GL_FLOAT : GL_UNSIGNED_BYTE,
                                texels.floats ? (const void *)texels.floats : texels.bytes);
        }
        lm_arena_release(&scratch);
    }
}

/* What only a shader material reads. Its mipmaps are Mesa's, since a volume's join its layers too. */
static void upload_data(GLuint handle, const lm_texture *texture)
{
    lm_arena scratch = {0};
    const lm_bitmap *bitmap = texture->bitmap;
    const bool is_whole = texture->texel_values != LM_FRACTIONS,
               is_signed = texture->texel_values == LM_SIGNED_INTEGERS;
    const size_t count = 4 * bitmap->width * bitmap->height;
    int32_t *numbers = is_whole ? LM_NEW(&scratch, int32_t, count) : NULL;
    const lm_bitmap ordered = texture->layers ? *bitmap : texels_of(&scratch, texture, bitmap);
    for (size_t i = 0; is_whole && i < count; i++)
        numbers[i] =
            ordered.floats ? (int32_t)(int64_t)lm_clamp(ordered.floats[i], INT32_MIN, UINT32_MAX) : ordered.bytes[i];
    const GLenum format = is_whole         ? (is_signed ? GL_RGBA32I : GL_RGBA32UI)
                          : bitmap->floats ? GL_RGBA32F
                          : texture->srgb  ? GL_SRGB8_ALPHA8
                                           : GL_RGBA8;
    const GLenum type = is_whole         ? (is_signed ? GL_INT : GL_UNSIGNED_INT)
                        : bitmap->floats ? GL_FLOAT
                                         : GL_UNSIGNED_BYTE;
    const void *texels = is_whole ? numbers : bitmap->floats ? (const void *)bitmap->floats : bitmap->bytes;
    const GLsizei width = (GLsizei)bitmap->width, depth = (GLsizei)(texture->layers ? texture->layers : 1);
    const GLsizei height = (GLsizei)bitmap->height / depth;
    const double longest = fmax(fmax(width, height), texture->layout == LM_LAYOUT_VOLUME ? depth : 1);
    const GLsizei levels = has_mipmaps(texture) && !is_whole ? 1 + ilogb(longest) : 1;
    if (texture->layers) {
        lm_gl.TextureStorage3D(handle, levels, format, width, height, depth);
        lm_gl.TextureSubImage3D(handle, 0, 0, 0, 0, width, height, depth, is_whole ? GL_RGBA_INTEGER : GL_RGBA, type,
                                texels);
    } else {
        lm_gl.TexStorage2D(GL_TEXTURE_2D, 1, format, width, height);
        lm_gl.TexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, width, height, GL_RGBA_INTEGER, type, texels);
    }
    if (levels > 1)
        lm_gl.GenerateTextureMipmap(handle);
    lm_arena_release(&scratch);
}

static GLuint sampler_for(lm_textures *textures, const lm_texture *texture)
{
    const bool smooth = lm_texture_filters_smoothly(texture);
    const GLint key[] = {wraps[texture->wrap_s],
                         wraps[texture->wrap_t],
                         wraps[texture->wrap_r],
                         filters[texture->min_filter],
                         texture->mag_filter == LM_FILTER_NEAREST ? GL_NEAREST : GL_LINEAR,
                         smooth || texture->always_anisotropic ? (GLint)lm_clamp(texture->anisotropy, 1, 16) : 1};
    static const GLenum settings[] = {GL_TEXTURE_WRAP_S,     GL_TEXTURE_WRAP_T,     GL_TEXTURE_WRAP_R,
                                      GL_TEXTURE_MIN_FILTER, GL_TEXTURE_MAG_FILTER, GL_TEXTURE_MAX_ANISOTROPY};
    GLuint *handle = lm_map_get(&textures->samplers, key, sizeof key);
    if (!handle) {
        handle = LM_NEW(&textures->arena, GLuint, 1);
        lm_gl.GenSamplers(1, handle);
        for (size_t i = 0; i < LM_COUNT(settings); i++)
            lm_gl.SamplerParameteri(*handle, settings[i], key[i]);
        *LM_PUSH(&textures->arena, textures->sampler_handles) = *handle;
        lm_map_put(&textures->samplers, key, sizeof key, handle);
    }
    return *handle;
}

void lm_textures_bind(lm_textures *textures, GLint unit, const lm_texture *texture)
{
    static uint8_t clear_texel[4];
    static const lm_bitmap clear_bitmap = {.bytes = clear_texel, .width = 1, .height = 1};
    static const lm_texture clear = {.bitmap = &clear_bitmap};
    texture = texture && texture->bitmap ? texture : &clear;
    textures->uploads.arena = &textures->arena;

    const uintptr_t key[] = {texture->stand_in ? 0 : (uintptr_t)texture->bitmap,
                             texture->stand_in,
                             texture->srgb,
                             texture->flip_y,
                             texture->premultiply_alpha,
                             has_mipmaps(texture),
                             texture->texel_values,
                             lm_texture_target(texture)};
    const GLuint *handle = lm_map_get(&textures->uploads, key, sizeof key);
    lm_gl.ActiveTexture(GL_TEXTURE0 + (GLenum)unit);
    if (handle) {
        lm_gl.BindTexture(lm_texture_target(texture), *handle);
    } else {
        handle = new_texture(textures, lm_texture_target(texture));
        lm_map_put(&textures->uploads, key, sizeof key, handle);
        if (lm_texture_is_picture(texture))
            upload(texture);
        else
            upload_data(*handle, texture);
    }
    lm_textures_sample_as(textures, unit, texture);
}

void lm_textures_sample_as(lm_textures *textures, GLint unit, const lm_texture *texture)
{
    textures->samplers.arena = &textures->arena;
    lm_gl.BindSampler((GLuint)unit, sampler_for(textures, texture));
}

void lm_textures_bind_table(lm_textures *textures, GLint unit, lm_shading_table table)
{
    static const struct {
        const void *numbers;
        GLsizei side;
        GLenum format, channels;
    } tables[] = {[LM_TABLE_DFG] = {lm_dfg_table, LM_DFG_SIDE, GL_RG32F, GL_RG},
                  [LM_TABLE_LTC_MATRIX] = {lm_ltc_matrices, LM_LTC_SIDE, GL_RGBA32F, GL_RGBA},
                  [LM_TABLE_LTC_WEIGHT] = {lm_ltc_weights, LM_LTC_SIDE, GL_RG32F, GL_RG}};
    lm_textures_bind_handle(unit, GL_TEXTURE_2D, textures->tables[table]);
    if (textures->tables[table])
        return;
    const GLsizei side = tables[table].side;
    textures->tables[table] = *new_texture(textures, GL_TEXTURE_2D);
    lm_gl.TexStorage2D(GL_TEXTURE_2D, 1, tables[table].format, side, side);
    lm_gl.TexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, side, side, tables[table].channels, GL_FLOAT, tables[table].numbers);
    lm_texture_set_filter(GL_TEXTURE_2D, GL_LINEAR);
    if (table != LM_TABLE_DFG) /* as three.js has them */
        lm_gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
}

void lm_textures_bind_handle(GLint unit, GLenum target, GLuint handle)
{
    lm_gl.ActiveTexture(GL_TEXTURE0 + (GLenum)unit);
    lm_gl.BindTexture(target, handle);
    lm_gl.BindSampler((GLuint)unit, 0);
}

uint32_t lm_texture_settings(const lm_texture *texture)
{
    const uint32_t flags =
        texture->srgb | texture->flip_y << 1 | texture->premultiply_alpha << 2 | texture->is_mirrored << 3;
    return flags | texture->mapping << 4 | texture->wrap_s << 8 | texture->wrap_t << 12 | texture->min_filter << 16 |
           texture->mag_filter << 20 | (uint32_t)lm_clamp(texture->anisotropy, 1, 16) << 24;
}

void lm_textures_clear(lm_textures *textures)
{
    lm_gl.DeleteTextures((GLsizei)textures->handles.count, textures->handles.items);
    lm_gl.DeleteSamplers((GLsizei)textures->sampler_handles.count, textures->sampler_handles.items);
    lm_arena_release(&textures->arena);
    *textures = (lm_textures){0};
}
