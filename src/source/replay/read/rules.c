#include "source/replay/read/rules.h"

#include <stdlib.h>

const char *lm_texture_fault(const lm_recorded_texture *texture)
{
    const bool is_volume = texture->target == GL_TEXTURE_3D;
    const GLsizei longest = texture->width | texture->height | (is_volume ? texture->depth : 0);
    if (texture->target == GL_TEXTURE_CUBE_MAP && texture->width != texture->height)
        return "the faces of a cube are not square";
    if (longest >> (texture->levels - 1) == 0)
        return "the texture is too small for so many levels";
    if (is_volume && texture->format->kind == LM_TEXEL_DEPTH)
        return "a 3D texture cannot hold depth or stencil";
    if (texture->samples && texture->format->kind == LM_TEXEL_COMPRESSED)
        return "a compressed texture cannot have samples";
    return NULL;
}

static GLsizei width_of(lm_recorded_image image)
{
    return lm_level_side(image.texture->width, image.level);
}

static GLsizei height_of(lm_recorded_image image)
{
    return lm_level_side(image.texture->height, image.level);
}

static bool are_one_image(lm_recorded_image a, lm_recorded_image b)
{
    return a.texture && a.texture == b.texture && a.level == b.level && a.layer == b.layer;
}

/* Its colours, its depth and then its stencil. Any may have no texture. */
static lm_recorded_image image_at(const lm_recorded_target *target, size_t place)
{
    return place < target->color_count    ? target->color[place]
           : place == target->color_count ? target->depth
                                          : target->stencil;
}

const char *lm_target_fault(const lm_recorded_target *target)
{
    const lm_recorded_image first = lm_target_image(target);
    if (!first.texture)
        return "the target has no image";
    for (size_t i = 0; i < target->color_count + 2; i++) {
        const lm_recorded_image image = image_at(target, i);
        if (image.texture && (width_of(image) != width_of(first) || height_of(image) != height_of(first)))
            return "the target's images differ in size";
        if (image.texture && image.texture->samples != first.texture->samples)
            return "the target's images differ in samples";
        for (size_t k = 0; k < i && i < target->color_count; k++)
            if (are_one_image(image, target->color[k]))
                return "the target has one image twice";
    }
    if (target->depth.texture && target->stencil.texture && !are_one_image(target->depth, target->stencil))
        return "the target's depth and stencil are not one image";
    return NULL;
}

static bool is_one_of(GLenum value, const GLenum *list, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (list[i] == value)
            return true;
    return false;
}
#define IS_ONE_OF(value, ...) is_one_of(value, (const GLenum[]){__VA_ARGS__}, LM_COUNT(((const GLenum[]){__VA_ARGS__})))

static bool layout_suits(const lm_texel_format *stored, GLenum format, GLenum type)
{
    const bool packs_stencil = IS_ONE_OF(type, GL_UNSIGNED_INT_24_8, GL_FLOAT_32_UNSIGNED_INT_24_8_REV);
    if (packs_stencil != (format == GL_DEPTH_STENCIL) || type == GL_INT_2_10_10_10_REV)
        return false;
    if (stored->kind == LM_TEXEL_DEPTH)
        return stored->has_depth && format == (stored->has_stencil ? GL_DEPTH_STENCIL : GL_DEPTH_COMPONENT);
    if (stored->kind == LM_TEXEL_FLOAT)
        return IS_ONE_OF(format, GL_RED, GL_RG, GL_RGB, GL_RGBA);
    return IS_ONE_OF(format, GL_RED_INTEGER, GL_RG_INTEGER, GL_RGB_INTEGER, GL_RGBA_INTEGER) &&
           (stored->kind == LM_TEXEL_INT ? IS_ONE_OF(type, GL_BYTE, GL_SHORT, GL_INT)
                                         : IS_ONE_OF(type, GL_UNSIGNED_BYTE, GL_UNSIGNED_SHORT, GL_UNSIGNED_INT,
                                                     GL_UNSIGNED_INT_2_10_10_10_REV));
}

const char *lm_upload_layout_fault(const lm_recorded_upload *upload)
{
    const lm_recorded_texture *texture = upload->image.texture;
    if (texture->samples)
        return "nothing can be uploaded to a texture with samples";
    if (texture->format->kind != LM_TEXEL_COMPRESSED &&
        !(lm_pixel_bytes(upload->format, upload->type) && layout_suits(texture->format, upload->format, upload->type)))
        return "pixels of this format and type cannot be uploaded to this texture";
    return NULL;
}

const char *lm_upload_box_fault(const lm_recorded_upload *upload)
{
    const lm_recorded_image image = upload->image;
    const lm_texel_format *format = image.texture->format;
    const GLint *box = upload->box;
    const GLint sides[] = {width_of(image), height_of(image)},
                blocks[] = {(GLint)format->block_width, (GLint)format->block_height};
    if (!box[2] || !box[3] || !box[4])
        return "the box is empty";
    if (box[0] + box[2] > sides[0] || box[1] + box[3] > sides[1] ||
        image.layer + box[4] > lm_level_layers(image.texture, image.level))
        return "the box reaches past the texture";
    for (size_t i = 0; i < 2; i++)
        if (box[i] % blocks[i] || (box[i + 2] % blocks[i] && box[i] + box[i + 2] != sides[i]))
            return "the box cuts through the texture's compressed blocks";
    return NULL;
}

static const char *copy_fault(const lm_recorded_blit *blit, lm_recorded_image from, lm_recorded_image to)
{
    if (!from.texture || !to.texture)
        return NULL;
    const lm_texel_format *read = from.texture->format, *written = to.texture->format;
    if (are_one_image(from, to))
        return "the blit reads the image that it writes";
    if (read->kind != written->kind || (read->kind == LM_TEXEL_DEPTH && read != written))
        return "the blit is between formats that do not convert";
    if (read->kind != LM_TEXEL_FLOAT && blit->filter != GL_NEAREST)
        return "the blit filters whole numbers, depth or stencil";
    for (size_t i = 0; i < 2 && (from.texture->samples || to.texture->samples); i++)
        if (abs(blit->source[i + 2] - blit->source[i]) != abs(blit->destination[i + 2] - blit->destination[i]))
            return "the blit scales an image with samples";
    return NULL;
}

const char *lm_blit_fault(const lm_recorded_blit *blit, const lm_recorded_target *to)
{
    const char *fault = NULL;
    for (size_t i = 0; i < to->color_count && blit->mask & GL_COLOR_BUFFER_BIT && !fault; i++)
        fault = copy_fault(blit, blit->from->color[0], to->color[i]);
    if (!fault && blit->mask & GL_DEPTH_BUFFER_BIT)
        fault = copy_fault(blit, blit->from->depth, to->depth);
    if (!fault && blit->mask & GL_STENCIL_BUFFER_BIT)
        fault = copy_fault(blit, blit->from->stencil, to->stencil);
    return fault;
}

static bool reads_level(const lm_recorded_binding *binding, GLint level)
{
    const lm_recorded_sampler *sampler = binding->sampler;
    const GLint last = binding->texture->levels - 1, base = sampler->levels[0] < last ? sampler->levels[0] : last;
    const bool uses_mipmaps = sampler->min != GL_NEAREST && sampler->min != GL_LINEAR;
    return level == base || (uses_mipmaps && level > base && level <= sampler->levels[1]);
}

const char *lm_binding_fault(const lm_recorded_binding *binding, const lm_recorded_target *target)
{
    const lm_texel_format *format = binding->texture->format;
    if (binding->texture->samples || (format->has_stencil && !format->has_depth))
        return "a shader cannot read a texture with samples, or one of stencil alone";
    for (size_t i = 0; i < target->color_count + 2; i++)
        if (image_at(target, i).texture == binding->texture && reads_level(binding, image_at(target, i).level))
            return "the draw reads an image that it draws to";
    return NULL;
}

/* clang-format off */
#define SAMPLERS(shape, target) {GL_SAMPLER_##shape, target, LM_TEXEL_FLOAT}, \
    {GL_INT_SAMPLER_##shape, target, LM_TEXEL_INT}, {GL_UNSIGNED_INT_SAMPLER_##shape, target, LM_TEXEL_UINT}
#define SHADOW(shape, target) {GL_SAMPLER_##shape##_SHADOW, target, LM_TEXEL_DEPTH}
static const struct {
    GLenum type, target;
    lm_texel_kind reads;
} samplers[] = {
    SAMPLERS(2D, GL_TEXTURE_2D), SHADOW(2D, GL_TEXTURE_2D),
    SAMPLERS(CUBE, GL_TEXTURE_CUBE_MAP), SHADOW(CUBE, GL_TEXTURE_CUBE_MAP),
    SAMPLERS(2D_ARRAY, GL_TEXTURE_2D_ARRAY), SHADOW(2D_ARRAY, GL_TEXTURE_2D_ARRAY),
    SAMPLERS(3D, GL_TEXTURE_3D),
};
/* clang-format on */

const char *lm_sampling_fault(GLenum type, const lm_recorded_binding *binding)
{
    const lm_texel_kind kind = binding->texture->format->kind;
    /* Depth that is not compared is read as a colour. */
    const bool as_color = kind == LM_TEXEL_COMPRESSED || (kind == LM_TEXEL_DEPTH && !binding->sampler->compare);
    for (size_t i = 0; i < LM_COUNT(samplers); i++)
        if (samplers[i].type == type && samplers[i].target == binding->texture->target &&
            samplers[i].reads == (as_color ? LM_TEXEL_FLOAT : kind))
            return NULL;
    return "its texture is of another kind";
}
