/* image.h: pictures in memory, top row first and never empty. */
#ifndef LM_CORE_IMAGE_IMAGE_H
#define LM_CORE_IMAGE_IMAGE_H

#include <math.h>
#include <stdbool.h>
#include <stdint.h>

#include "core/base/arena.h"

/* What a person sees: 8-bit sRGB. Four bytes a pixel, which is what GL reads back fastest and what vector
 * instructions load whole. */
typedef struct {
    uint8_t *pixels;
    size_t width, height;
    /* Whether some pixel is see-through. If so the fourth byte is alpha, and R, G and B are as they show over black.
     * If not, the fourth byte means nothing. */
    bool has_alpha;
} lm_image;

/* What a texture's file says beyond its texels. Zero for a PNG, JPEG or WebP picture, and where there is no file. */
typedef struct {
    /* An OpenEXR file's bottom row comes first, as in three.js. */
    enum { LM_FROM_PICTURE, LM_FROM_RADIANCE, LM_FROM_OPENEXR, LM_FROM_KTX2 } format;
    bool srgb, red_green;
} lm_bitmap_file;

/* Texels as a file stores them, for a texture: RGBA with straight alpha. One of the two arrays is set. */
typedef struct lm_bitmap {
    uint8_t *bytes;
    float *floats;
    size_t width, height;
    const struct lm_bitmap *smaller; /* its own next mipmap, of half the size and the same kind; or NULL */
    lm_bitmap_file file;
} lm_bitmap;

/* Black. */
static inline lm_image lm_image_new(lm_arena *arena, size_t width, size_t height)
{
    return (lm_image){lm_alloc(arena, width * height, 4), width, height, false};
}

static inline lm_image lm_image_copy(lm_arena *arena, lm_image image)
{
    image.pixels = lm_duplicate(arena, image.pixels, image.width * image.height, 4);
    return image;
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
