#include "source/scene/model/material.h"

lm_texture *lm_texture_new(lm_arena *arena, const lm_bitmap *bitmap)
{
    lm_texture *texture = LM_NEW(arena, lm_texture, 1);
    *texture = (lm_texture){.bitmap = bitmap,
                            .flip_y = true,
                            .min_filter = LM_FILTER_LINEAR_MIPMAP_LINEAR,
                            .mag_filter = LM_FILTER_LINEAR,
                            .anisotropy = 1,
                            .state = {.repeat = {1, 1}}};
    const lm_bitmap_file file = bitmap ? bitmap->file : (lm_bitmap_file){0};
    if (file.format == LM_FROM_PICTURE)
        return texture;
    /* As three.js's loader for the format leaves it. */
    texture->flip_y = file.format == LM_FROM_RADIANCE;
    texture->srgb = file.srgb;
    texture->red_green = file.red_green;
    texture->mag_filter = file.format == LM_FROM_KTX2 ? LM_FILTER_NEAREST : LM_FILTER_LINEAR;
    texture->min_filter = bitmap->smaller ? LM_FILTER_NEAREST_MIPMAP_NEAREST : texture->mag_filter;
    return texture;
}
