#include "source/scene/read/texels/texels.h"

#include <string.h>

#include "core/image/codec.h"
#include "core/image/stored.h"

static const struct {
    const char *signature;
    bool (*read)(lm_arena *arena, lm_arena *scratch, lm_bytes file, lm_bitmap *bitmap, lm_error *err);
} readers[] = {{"#?", lm_read_radiance}, {"v/1\x01", lm_read_openexr}, {"\xabKTX 20", lm_read_ktx2}};

bool lm_texels_decode(lm_arena *arena, lm_bytes file, lm_bitmap *bitmap, lm_error *err)
{
    for (size_t i = 0; i < LM_COUNT(readers); i++) {
        const size_t length = strlen(readers[i].signature);
        if (file.size < length || memcmp(file.data, readers[i].signature, length) != 0)
            continue;
        lm_arena scratch = {0};
        const bool is_read = readers[i].read(arena, &scratch, file, bitmap, err);
        lm_arena_release(&scratch);
        return is_read;
    }
    return lm_bitmap_decode(arena, file, bitmap, err);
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
