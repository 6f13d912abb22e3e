/* texels.h: the files that only a texture can be, with the texels that three.js's loader for each gives.
 * Failures have no place. */
#ifndef LM_SOURCE_SCENE_READ_TEXELS_TEXELS_H
#define LM_SOURCE_SCENE_READ_TEXELS_TEXELS_H

#include "core/base/bytes.h"
#include "core/base/error.h"
#include "core/image/image.h"

/* Whether the bytes start as a Radiance, OpenEXR or KTX2 file does. */
bool lm_texels_recognises(lm_bytes file);

/* Any file that a texture may be, pictures too. The format is told from the content. */
bool lm_texels_decode(lm_arena *arena, lm_bytes file, lm_bitmap *bitmap, lm_error *err);

/* Only the width and height, from the header of a Radiance or OpenEXR file. False for any other, or a bad header. */
bool lm_texels_peek(lm_bytes file, lm_bitmap *size);
bool lm_peek_radiance(lm_bytes file, lm_bitmap *size);
bool lm_peek_openexr(lm_bytes file, lm_bitmap *size);

/* What is kept goes in `arena`, and the rest in `scratch`. */
bool lm_read_radiance(lm_arena *arena, lm_arena *scratch, lm_bytes file, lm_bitmap *bitmap, lm_error *err);
bool lm_read_openexr(lm_arena *arena, lm_arena *scratch, lm_bytes file, lm_bitmap *bitmap, lm_error *err);
bool lm_read_ktx2(lm_arena *arena, lm_arena *scratch, lm_bytes file, lm_bitmap *bitmap, lm_error *err);

/* Fails on a size that is empty or past the limits. `format` is a name such as "KTX2". */
bool lm_texels_check_size(const char *format, int64_t width, int64_t height, lm_error *err);
/* For NaN or infinity, which filtering would spread. Returns false. */
bool lm_texels_fail_not_finite(float value, size_t x, size_t y, lm_error *err);

static inline uint64_t lm_little_endian(const uint8_t *bytes, size_t count)
{
    uint64_t number = 0;
    while (count--)
        number = number << 8 | bytes[count];
    return number;
}

#endif
