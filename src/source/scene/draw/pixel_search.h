/* pixel_search.h: the first half of a trace: finding which parts of which draws cover one pixel. trace.c draws them. */
#ifndef LM_SOURCE_SCENE_DRAW_PIXEL_SEARCH_H
#define LM_SOURCE_SCENE_DRAW_PIXEL_SEARCH_H

#include "source/scene/draw/pass.h"

/* Some instances of a draw, and some primitives of each. */
typedef struct {
    size_t draw;
    lm_instance_run instances, primitives; /* a count of 0 for all */
    GLuint samples;                        /* that it passed, when last counted */
} lm_traced_part;

typedef struct {
    lm_pass pass;
    size_t x, y; /* from the bottom left */
    GLuint samples;
    LM_LIST(lm_traced_part) found;
} lm_pixel_search;

static inline const lm_draw *lm_draw_of_part(const lm_pixel_search *work, const lm_traced_part *which)
{
    return &work->pass.frame->draws.items[which->draw];
}

/* Fills in `found`. The pass must be bound, and clipped to the pixel. */
bool lm_search_pixel(lm_pixel_search *work, lm_error *err);
bool lm_draw_part(lm_pixel_search *work, const lm_traced_part *which, const lm_raster_state *state, lm_error *err);
/* Counts the samples that each part covers, whatever lies in front. */
bool lm_count_covered(lm_pixel_search *work, lm_traced_part *each, size_t count, bool no_discard, lm_error *err);

#endif
