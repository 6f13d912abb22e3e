/* region.h: some of a picture's pixels, kept coarsely enough for hundreds of them to be at hand. */
#ifndef LM_ANALYSIS_CAUSES_REGION_H
#define LM_ANALYSIS_CAUSES_REGION_H

#include "core/image/plane.h"

/* Empty when zeroed. */
typedef struct {
    lm_extent extent; /* exact */
    uint8_t *cells;   /* a bit for each square of a grid over the picture */
} lm_region;

void lm_region_add(lm_arena *arena, lm_region *region, lm_image picture, size_t x, size_t y);
/* An SVG path round its cells, in the picture's pixels. */
const char *lm_region_outline(lm_arena *arena, const lm_region *region, lm_image picture);

#endif
