/* mipmap.h: the smaller copies of a texture. Mesa would make the same ones, but it compiles a shader for that which its
 * disk cache does not keep, at about 90 ms a run. */
#ifndef LM_SOURCE_SCENE_DRAW_MIPMAP_H
#define LM_SOURCE_SCENE_DRAW_MIPMAP_H

#include <stdbool.h>

#include "core/image/image.h"

/* Half the size, rounded down, each texel a bilinear sample at its centre. `srgb` colours are mixed in linear light. */
lm_bitmap lm_mipmap_halve(lm_arena *arena, lm_bitmap from, bool srgb);

#endif
