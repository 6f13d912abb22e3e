/* plane.h: one number a pixel, mostly a coverage from 0 to 1, over a rectangle that may reach past the picture. It is
 * 0 everywhere else. Lengths are the picture's own pixels. */
#ifndef LM_CORE_IMAGE_PLANE_H
#define LM_CORE_IMAGE_PLANE_H

#include <stdbool.h>

#include "core/image/draw.h"

/* The right and bottom edges are outside it. All zero when it is empty. */
typedef struct {
    long left, top, right, bottom;
} lm_extent;

static inline lm_extent lm_extent_of_image(lm_image image)
{
    return (lm_extent){0, 0, (long)image.width, (long)image.height};
}
static inline size_t lm_extent_width(lm_extent extent)
{
    return (size_t)(extent.right - extent.left);
}
static inline size_t lm_extent_area(lm_extent extent)
{
    return lm_extent_width(extent) * (size_t)(extent.bottom - extent.top);
}
static inline bool lm_extent_holds(lm_extent extent, long x, long y)
{
    return x >= extent.left && x < extent.right && y >= extent.top && y < extent.bottom;
}
/* The pixels of `within` that the patch touches. */
lm_extent lm_extent_of_patch(lm_patch patch, lm_extent within);
lm_extent lm_extent_meet(lm_extent a, lm_extent b);
lm_extent lm_extent_join(lm_extent a, lm_extent b);
/* With as much more on each side as a blur of this standard deviation reaches. */
lm_extent lm_extent_blurred(lm_extent extent, double deviation);

typedef struct {
    lm_extent extent;
    float *values; /* top row first */
} lm_plane;

lm_plane lm_plane_new(lm_arena *arena, lm_extent extent);

/* The pixel must lie in the plane's extent. */
static inline float *lm_plane_at(lm_plane plane, long x, long y)
{
    return plane.values + (size_t)(y - plane.extent.top) * lm_extent_width(plane.extent) + (x - plane.extent.left);
}
static inline float lm_plane_get(lm_plane plane, long x, long y)
{
    return lm_extent_holds(plane.extent, x, y) ? *lm_plane_at(plane, x, y) : 0;
}

/* The part of a box with round corners that lies `within`. A radius too large for the box is shrunk to fit. */
lm_plane lm_plane_of_box(lm_arena *arena, lm_patch box, double radius, lm_extent within);
/* A bitmap stretched over a box: red, green and blue from 0 to 1, each multiplied by alpha, and then alpha. */
void lm_planes_of_bitmap(lm_arena *arena, const lm_bitmap *bitmap, lm_patch box, lm_extent within, lm_plane planes[4]);
/* The part of a Gaussian blur that lies `within`. Its cost follows the area, and not the deviation. */
lm_plane lm_plane_blur(lm_arena *arena, lm_plane plane, double deviation, lm_extent within);

#endif
