#include "source/replay/formats.h"

/* Those that the core profile's header leaves out. */
enum { ETC1_RGB8 = 0x8D64, SRGB_DXT1 = 0x8C4C, SRGB_ALPHA_DXT1, SRGB_ALPHA_DXT3, SRGB_ALPHA_DXT5 };

/* clang-format off */
#define PLAIN(name, kind, bytes) {GL_##name, GL_##name, LM_TEXEL_##kind, bytes, 1, 1, false, false}
#define WIDTHS(suffix, kind, bytes) PLAIN(R##suffix, kind, bytes), PLAIN(RG##suffix, kind, 2 * (size_t)(bytes)), \
    PLAIN(RGB##suffix, kind, 4 * (size_t)(bytes)), PLAIN(RGBA##suffix, kind, 4 * (size_t)(bytes))
#define DEPTH(name, bytes, depth, stencil) {GL_##name, GL_##name, LM_TEXEL_DEPTH, bytes, 1, 1, depth, stencil}
#define BLOCKS(name, bytes, width, height) {name, name, LM_TEXEL_COMPRESSED, bytes, width, height, false, false}
#define FOUR(name, bytes) BLOCKS(name, bytes, 4, 4)
#define ASTC(width, height) BLOCKS(GL_COMPRESSED_RGBA_ASTC_##width##x##height##_KHR, 16, width, height), \
    BLOCKS(GL_COMPRESSED_SRGB8_ALPHA8_ASTC_##width##x##height##_KHR, 16, width, height)

static const lm_texel_format formats[] = {
    WIDTHS(8, FLOAT, 1), WIDTHS(8_SNORM, FLOAT, 1), WIDTHS(16, FLOAT, 2), WIDTHS(16_SNORM, FLOAT, 2),
    WIDTHS(16F, FLOAT, 2), WIDTHS(32F, FLOAT, 4),
    WIDTHS(8I, INT, 1), WIDTHS(16I, INT, 2), WIDTHS(32I, INT, 4),
    WIDTHS(8UI, UINT, 1), WIDTHS(16UI, UINT, 2), WIDTHS(32UI, UINT, 4), PLAIN(RGB10_A2UI, UINT, 4),
    PLAIN(SRGB8, FLOAT, 4), PLAIN(SRGB8_ALPHA8, FLOAT, 4), PLAIN(RGB565, FLOAT, 2), PLAIN(RGB5_A1, FLOAT, 2),
    PLAIN(RGBA4, FLOAT, 2), PLAIN(RGB10_A2, FLOAT, 4), PLAIN(R11F_G11F_B10F, FLOAT, 4), PLAIN(RGB9_E5, FLOAT, 4),
    DEPTH(DEPTH_COMPONENT16, 2, true, false), DEPTH(DEPTH_COMPONENT24, 4, true, false),
    DEPTH(DEPTH_COMPONENT32F, 4, true, false), DEPTH(DEPTH24_STENCIL8, 4, true, true),
    DEPTH(DEPTH32F_STENCIL8, 8, true, true), DEPTH(STENCIL_INDEX8, 1, false, true),
    FOUR(GL_COMPRESSED_RGB_S3TC_DXT1_EXT, 8), FOUR(GL_COMPRESSED_RGBA_S3TC_DXT1_EXT, 8),
    FOUR(GL_COMPRESSED_RGBA_S3TC_DXT3_EXT, 16), FOUR(GL_COMPRESSED_RGBA_S3TC_DXT5_EXT, 16),
    FOUR(SRGB_DXT1, 8), FOUR(SRGB_ALPHA_DXT1, 8), FOUR(SRGB_ALPHA_DXT3, 16), FOUR(SRGB_ALPHA_DXT5, 16),
    FOUR(GL_COMPRESSED_RED_RGTC1, 8), FOUR(GL_COMPRESSED_SIGNED_RED_RGTC1, 8),
    FOUR(GL_COMPRESSED_RG_RGTC2, 16), FOUR(GL_COMPRESSED_SIGNED_RG_RGTC2, 16),
    FOUR(GL_COMPRESSED_RGBA_BPTC_UNORM, 16), FOUR(GL_COMPRESSED_SRGB_ALPHA_BPTC_UNORM, 16),
    FOUR(GL_COMPRESSED_RGB_BPTC_SIGNED_FLOAT, 16), FOUR(GL_COMPRESSED_RGB_BPTC_UNSIGNED_FLOAT, 16),
    FOUR(GL_COMPRESSED_R11_EAC, 8), FOUR(GL_COMPRESSED_SIGNED_R11_EAC, 8),
    FOUR(GL_COMPRESSED_RG11_EAC, 16), FOUR(GL_COMPRESSED_SIGNED_RG11_EAC, 16),
    FOUR(GL_COMPRESSED_RGB8_ETC2, 8), FOUR(GL_COMPRESSED_SRGB8_ETC2, 8),
    FOUR(GL_COMPRESSED_RGB8_PUNCHTHROUGH_ALPHA1_ETC2, 8), FOUR(GL_COMPRESSED_SRGB8_PUNCHTHROUGH_ALPHA1_ETC2, 8),
    FOUR(GL_COMPRESSED_RGBA8_ETC2_EAC, 16), FOUR(GL_COMPRESSED_SRGB8_ALPHA8_ETC2_EAC, 16),
    {ETC1_RGB8, GL_COMPRESSED_RGB8_ETC2, LM_TEXEL_COMPRESSED, 8, 4, 4, false, false}, /* ETC2 reads ETC1's blocks */
    ASTC(4, 4), ASTC(5, 4), ASTC(5, 5), ASTC(6, 5), ASTC(6, 6), ASTC(8, 5), ASTC(8, 6), ASTC(8, 8), ASTC(10, 5),
    ASTC(10, 6), ASTC(10, 8), ASTC(10, 10), ASTC(12, 10), ASTC(12, 12),
};

#define VECTORS(name, base) {GL_##name, base, 1, 1, false}, {GL_##name##_VEC2, base, 1, 2, false}, \
    {GL_##name##_VEC3, base, 1, 3, false}, {GL_##name##_VEC4, base, 1, 4, false}
#define MATRIX(name, columns, rows) {GL_FLOAT_MAT##name, GL_FLOAT, columns, rows, false}
#define SAMPLER(name) {name, GL_INT, 1, 1, true}
#define SAMPLERS(shape) SAMPLER(GL_SAMPLER_##shape), SAMPLER(GL_INT_SAMPLER_##shape), \
    SAMPLER(GL_UNSIGNED_INT_SAMPLER_##shape)

static const lm_uniform_type uniform_types[] = {
    VECTORS(FLOAT, GL_FLOAT), VECTORS(INT, GL_INT), VECTORS(BOOL, GL_INT), VECTORS(UNSIGNED_INT, GL_UNSIGNED_INT),
    MATRIX(2, 2, 2), MATRIX(3, 3, 3), MATRIX(4, 4, 4), MATRIX(2x3, 2, 3), MATRIX(2x4, 2, 4), MATRIX(3x2, 3, 2),
    MATRIX(3x4, 3, 4), MATRIX(4x2, 4, 2), MATRIX(4x3, 4, 3),
    SAMPLERS(2D), SAMPLERS(3D), SAMPLERS(CUBE), SAMPLERS(2D_ARRAY),
    SAMPLER(GL_SAMPLER_2D_SHADOW), SAMPLER(GL_SAMPLER_CUBE_SHADOW), SAMPLER(GL_SAMPLER_2D_ARRAY_SHADOW),
};

static const struct {
    GLenum format;
    size_t channels;
} layouts[] = {
    {GL_RED, 1}, {GL_RED_INTEGER, 1}, {GL_RG, 2}, {GL_RG_INTEGER, 2}, {GL_RGB, 3}, {GL_RGB_INTEGER, 3}, {GL_RGBA, 4},
    {GL_RGBA_INTEGER, 4}, {GL_DEPTH_COMPONENT, 1}, {GL_DEPTH_STENCIL, 2},
};

/* A packed type holds a whole pixel or item, of so many channels. */
static const struct {
    GLenum type;
    size_t bytes, packed;
} types[] = {
    {GL_BYTE, 1, 0}, {GL_UNSIGNED_BYTE, 1, 0}, {GL_SHORT, 2, 0}, {GL_UNSIGNED_SHORT, 2, 0}, {GL_INT, 4, 0},
    {GL_UNSIGNED_INT, 4, 0}, {GL_HALF_FLOAT, 2, 0}, {GL_FLOAT, 4, 0},
    {GL_UNSIGNED_SHORT_5_6_5, 2, 3}, {GL_UNSIGNED_SHORT_4_4_4_4, 2, 4}, {GL_UNSIGNED_SHORT_5_5_5_1, 2, 4},
    {GL_UNSIGNED_INT_2_10_10_10_REV, 4, 4}, {GL_INT_2_10_10_10_REV, 4, 4}, {GL_UNSIGNED_INT_10F_11F_11F_REV, 4, 3},
    {GL_UNSIGNED_INT_5_9_9_9_REV, 4, 3}, {GL_UNSIGNED_INT_24_8, 4, 2}, {GL_FLOAT_32_UNSIGNED_INT_24_8_REV, 8, 2},
};
/* clang-format on */

const lm_texel_format *lm_texel_format_find(GLenum format)
{
    for (size_t i = 0; i < LM_COUNT(formats); i++)
        if (formats[i].recorded == format)
            return &formats[i];
    return NULL;
}

size_t lm_item_bytes(GLenum type, size_t size)
{
    for (size_t i = 0; i < LM_COUNT(types); i++)
        if (types[i].type == type)
            return !types[i].packed ? size * types[i].bytes : types[i].packed == size ? types[i].bytes : 0;
    return 0;
}

bool lm_format_is_srgb(const lm_texel_format *format)
{
    enum { FIRST_S3TC = 0x8C4C, LAST_S3TC = 0x8C4F };
    const GLenum own = format->own;
    return own == GL_SRGB8 || own == GL_SRGB8_ALPHA8 || (own >= FIRST_S3TC && own <= LAST_S3TC) ||
           own == GL_COMPRESSED_SRGB_ALPHA_BPTC_UNORM || own == GL_COMPRESSED_SRGB8_ETC2 ||
           own == GL_COMPRESSED_SRGB8_PUNCHTHROUGH_ALPHA1_ETC2 || own == GL_COMPRESSED_SRGB8_ALPHA8_ETC2_EAC ||
           (own >= GL_COMPRESSED_SRGB8_ALPHA8_ASTC_4x4_KHR && own <= GL_COMPRESSED_SRGB8_ALPHA8_ASTC_12x12_KHR);
}

bool lm_format_holds_light(const lm_texel_format *format)
{
    const GLenum own = format->own;
    return lm_format_is_srgb(format) || own == GL_RGBA16F || own == GL_RGBA32F || own == GL_RGB16F ||
           own == GL_R11F_G11F_B10F;
}

size_t lm_pixel_bytes(GLenum format, GLenum type)
{
    for (size_t i = 0; i < LM_COUNT(layouts); i++)
        if (layouts[i].format == format)
            return lm_item_bytes(type, layouts[i].channels);
    return 0;
}

const lm_uniform_type *lm_uniform_type_find(GLenum type)
{
    for (size_t i = 0; i < LM_COUNT(uniform_types); i++)
        if (uniform_types[i].type == type)
            return &uniform_types[i];
    return NULL;
}
