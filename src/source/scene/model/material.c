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
    return texture;
}
