/* stack.h: something see-through to lay over a picture, as the sum of a few planes that each have a colour. Blurring
 * every plane blurs the whole. It is composited as a browser does: source over, on encoded values, rounded to 8 bits.
 */
#ifndef LM_CORE_IMAGE_STACK_H
#define LM_CORE_IMAGE_STACK_H

#include "core/image/plane.h"

enum { LM_MAX_STACK_PLANES = 5 };

typedef struct {
    size_t count;
    struct {
        lm_plane plane;
        float rgba[4]; /* what a 1 in the plane adds: colour from 0 to 255, multiplied by alpha, and alpha */
    } parts[LM_MAX_STACK_PLANES];
} lm_stack;

void lm_stack_add(lm_stack *stack, lm_plane plane, lm_ink ink);
/* All that it may change. */
lm_extent lm_stack_extent(const lm_stack *stack);
/* How much of what lies behind this pixel it hides, from 0 to 1. */
float lm_stack_alpha(const lm_stack *stack, long x, long y);

/* `rgb` is the colour behind it at this pixel, and becomes the colour with it. */
void lm_stack_cover_pixel(const lm_stack *stack, long x, long y, uint8_t *rgb);
void lm_stack_cover(const lm_stack *stack, lm_image image);

#endif
