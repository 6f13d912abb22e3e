/* formats.h: WebGL's formats and types, as tables. What is in no table is refused before GL sees it. */
#ifndef LM_SOURCE_REPLAY_FORMATS_H
#define LM_SOURCE_REPLAY_FORMATS_H

#include <GL/glcorearb.h>
#include <stdbool.h>

#include "core/base/arena.h"

typedef enum { LM_TEXEL_FLOAT, LM_TEXEL_INT, LM_TEXEL_UINT, LM_TEXEL_DEPTH, LM_TEXEL_COMPRESSED } lm_texel_kind;

typedef struct {
    GLenum recorded, own; /* WebGL's number, and the one that desktop GL has for it */
    lm_texel_kind kind;
    size_t bytes;                     /* of a texel, or of a block */
    size_t block_width, block_height; /* 1 unless it is compressed */
    bool has_depth, has_stencil;
} lm_texel_format;

/* These return NULL or 0 for a number that WebGL does not have. */
const lm_texel_format *lm_texel_format_find(GLenum format);
/* Of the plain formats; and of S3TC, BPTC, ETC2 and ASTC. */
bool lm_format_is_srgb(const lm_texel_format *format);
/* Whether shaders write linear light to it: it holds floats, or GL encodes it. */
bool lm_format_holds_light(const lm_texel_format *format);
/* Of a pixel that is uploaded. */
size_t lm_pixel_bytes(GLenum format, GLenum type);
/* Of an item of a vertex attribute, or of an index. */
size_t lm_item_bytes(GLenum type, size_t size);

typedef struct {
    GLenum type;
    GLenum base; /* GL_FLOAT, GL_INT or GL_UNSIGNED_INT */
    size_t columns, rows;
    bool is_sampler;
} lm_uniform_type;
const lm_uniform_type *lm_uniform_type_find(GLenum type);

#endif
