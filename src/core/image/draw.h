/* draw.h: painting on a picture. Lengths are its own pixels from the top left, and whole numbers are the corners of
 * pixels. Edges are antialiased, whatever falls off the picture is left out, and blending is on encoded values, as in
 * a browser. A shape with a NaN or an infinity in it draws nothing. */
#ifndef LM_CORE_IMAGE_DRAW_H
#define LM_CORE_IMAGE_DRAW_H

#include "core/image/image.h"

typedef struct {
    double r, g, b; /* encoded, 0 to 255 */
    double alpha;   /* 0 to 1 */
} lm_ink;

static inline lm_ink lm_ink_from_hex(unsigned hex, double alpha)
{
    return (lm_ink){hex >> 16 & 255, hex >> 8 & 255, hex & 255, alpha};
}

/* How much of each pixel a shape covers, 0 to 255, over a part of a picture. It may be empty. */
typedef struct {
    size_t x, y, width, height;
    uint8_t *coverage;
} lm_mask;

typedef struct {
    double x, y;
} lm_spot;

typedef struct {
    double x, y, width, height;
} lm_patch;

void lm_draw_fill(lm_image image, lm_ink ink);
void lm_draw_box(lm_image image, lm_patch box, lm_ink ink);
/* The stroke lies inside the box. */
void lm_draw_outline(lm_image image, lm_patch box, double thickness, lm_ink ink);
/* Joined lines. No pixel is painted twice, so a faint ink shows no knots. A NaN leaves a gap. */
void lm_draw_path(lm_image image, const lm_spot *spots, size_t count, double thickness, lm_ink ink);
void lm_draw_disc(lm_image image, lm_spot center, double radius, lm_ink ink);
/* The stroke is centred on the radius. */
void lm_draw_circle(lm_image image, lm_spot center, double radius, double thickness, lm_ink ink);
/* The mask must lie inside the picture. */
void lm_draw_mask(lm_image image, lm_mask mask, lm_ink ink);
/* Copies `source` so that its top left is at (x, y). */
void lm_draw_image(lm_image image, lm_image source, long x, long y);

/* The pixels of `image` that a patch touches, as a mask with no coverage yet. */
lm_mask lm_mask_bounds(lm_image image, lm_patch patch);

/* Each new pixel is the mean of the encoded values under it, so the picture's mean luma is kept. */
lm_image lm_image_resize(lm_arena *arena, lm_image image, size_t width, size_t height);
/* A copy of the same shape that fits the size. It is never enlarged. */
lm_image lm_image_thumbnail(lm_arena *arena, lm_image image, size_t most_width, size_t most_height);

#endif
