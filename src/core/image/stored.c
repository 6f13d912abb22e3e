#include "core/image/stored.h"

#include "core/base/limits.h"

bool lm_stored_set_size(lm_stored *stored, size_t width, size_t height, lm_error *err)
{
    if (width > LM_MAX_PICTURE_SIDE || height > LM_MAX_PICTURE_SIDE || width * height > LM_MAX_PICTURE_PIXELS)
        return lm_fail(err, NULL, "crop it or scale it down",
                       "the picture is %zux%zu, past the limit of %d pixels a side and %d in all", width, height,
                       LM_MAX_PICTURE_SIDE, LM_MAX_PICTURE_PIXELS);
    stored->width = width;
    stored->height = height;
    return true;
}

void lm_stored_allocate(lm_arena *arena, lm_stored *stored)
{
    stored->samples = lm_alloc(arena, stored->width * stored->height, stored->deep ? 8 : 4);
}

bool lm_fail_cut_short(lm_error *err, const char *format)
{
    return lm_fail(err, NULL, "it may still be being written, or a download stopped early; save or fetch it again",
                   "the %s file is truncated: it ends before the picture does", format);
}

bool lm_fail_damaged(lm_error *err, const char *format, const char *cause)
{
    return lm_fail(err, NULL, "save or fetch it again", "the %s file is damaged: %s", format, cause);
}
