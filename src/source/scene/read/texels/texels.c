#include "source/scene/read/texels/texels.h"

#include <string.h>

#include "core/image/codec.h"
#include "core/image/stored.h"

typedef struct {
    const char *signature;
    bool (*read)(lm_arena *arena, lm_arena *scratch, lm_bytes file, lm_bitmap *bitmap, lm_error *err);
    bool (*peek)(lm_bytes file, lm_bitmap *size);
} file_format;

static const file_format *format_of(lm_bytes file)
{
    static const file_format formats[] = {{"#?", lm_read_radiance, lm_peek_radiance},
                                          {"v/1\x01", lm_read_openexr, lm_peek_openexr},
                                          {"\xabKTX 20", lm_read_ktx2, NULL}};
    for (size_t i = 0; i < LM_COUNT(formats); i++) {
        const size_t length = strlen(formats[i].signature);
        if (file.size >= length && memcmp(file.data, formats[i].signature, length) == 0)
            return &formats[i];
    }
    return NULL;
}

bool lm_texels_recognises(lm_bytes file)
{
    return format_of(file);
}

bool lm_texels_decode(lm_arena *arena, lm_bytes file, lm_bitmap *bitmap, lm_error *err)
{
    const file_format *format = format_of(file);
    if (!format)
        return lm_bitmap_decode(arena, file, bitmap, err);
    lm_arena scratch = {0};
    const bool is_read = format->read(arena, &scratch, file, bitmap, err);
    lm_arena_release(&scratch);
    return is_read;
}

bool lm_texels_peek(lm_bytes file, lm_bitmap *size)
{
    const file_format *format = format_of(file);
    return format && format->peek && format->peek(file, size);
}

bool lm_texels_check_size(const char *format, int64_t width, int64_t height, lm_error *err)
{
    if (width < 1 || height < 1)
        return lm_fail_damaged(err, format, "its width or height is less than 1");
    return lm_stored_set_size(&(lm_stored){0}, (size_t)width, (size_t)height, err);
}

bool lm_texels_fail_not_finite(float value, size_t x, size_t y, lm_error *err)
{
    return lm_fail(err, NULL, "replace NaN with 0, clamp the values to 65504, and save it again",
                   "the pixel at %zu,%zu is %s, which spoils whatever a browser draws with it", x, y,
                   isnan(value) ? "NaN" : "infinite");
}
