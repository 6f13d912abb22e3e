/* pair.h: the same part of two pictures, and how far apart they are at each pixel. Alpha counts as a fourth channel,
 * so that losing it is a change like any other. */
#ifndef LM_CORE_MEASURE_PAIR_H
#define LM_CORE_MEASURE_PAIR_H

#include <stdlib.h>

#include "core/measure/measure.h"

enum {
    LM_WINDOW = 7,        /* the side of the square over which changes are added up: about a digit's width */
    LM_ROUNDING_STEP = 2, /* two renderers differ by this many levels on a flat surface */
    LM_STRONG_STEP = 48   /* a change of this many levels is plain to see; more is no plainer */
};

typedef struct {
    lm_image before, after; /* copies of the part, whose fourth byte is always alpha */
    size_t width, height;
    uint8_t *steps; /* for each pixel, the largest change of a channel */
    /* How far the pixel lies outside the range of the other picture's 3×3 pixels there, whichever way is further. An
     * edge that moved by less than a pixel gives 0, and so does a step of rounding. */
    uint8_t *excess;
} lm_pair;

static inline int lm_least(int a, int b)
{
    return a < b ? a : b;
}

static inline int lm_most(int a, int b)
{
    return a > b ? a : b;
}

/* The largest change of a channel between two pixels of a pair. */
static inline int lm_pixel_step(const uint8_t *a, const uint8_t *b)
{
    return lm_most(lm_most(abs(a[0] - b[0]), abs(a[1] - b[1])), lm_most(abs(a[2] - b[2]), abs(a[3] - b[3])));
}

/* The pictures have the same size. */
lm_pair lm_pair_new(lm_arena *arena, lm_image before, lm_image after, lm_box box);

/* How many pixels have an excess above `levels`. */
size_t lm_pair_count_excess(const lm_pair *pair, int levels);
/* How many lone pixels may change outright before they are more than a few. */
size_t lm_pair_stray_limit(const lm_pair *pair);

/* Replaces each value of a plane of the pair's size with the sum over the window centred on it. */
void lm_pair_sum_windows(const lm_pair *pair, int16_t *plane);

#endif
