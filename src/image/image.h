/* image.h: pictures in memory, top row first and never empty. */
#ifndef LM_IMAGE_IMAGE_H
#define LM_IMAGE_IMAGE_H

#include <math.h>
#include <stdint.h>

#include "base/arena.h"

/* What a person sees: 8-bit sRGB. Four bytes a pixel (R, G, B and one that means nothing), which is what GL reads
 * back fastest and what vector instructions load whole. */
typedef struct {
    uint8_t *pixels;
    size_t width, height;
} lm_image;

/* Texels as a file stores them, for a texture: RGBA with straight alpha. One of the two arrays is set. */
typedef struct {
    uint8_t *bytes;
    float *floats;
    size_t width, height;
} lm_bitmap;

/* Black. */
static inline lm_image lm_image_new(lm_arena *arena, size_t width, size_t height)
{
    return (lm_image){lm_alloc(arena, width * height, 4), width, height};
}

static inline lm_image lm_image_copy(lm_arena *arena, lm_image image)
{
    return (lm_image){lm_duplicate(arena, image.pixels, image.width * image.height, 4), image.width, image.height};
}

/* How much of the pixel that begins at `start` lies between `low` and `high`. */
static inline double lm_pixel_overlap(double start, double low, double high)
{
    return fmax(0, fmin(start + 1, high) - fmax(start, low));
}

static inline uint8_t *lm_image_at(lm_image image, size_t x, size_t y)
{
    return image.pixels + 4 * (y * image.width + x);
}

#endif
