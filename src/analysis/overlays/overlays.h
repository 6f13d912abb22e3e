/* overlays.h: a frame's overlays, laid over its graded picture as CSS would. Each is kept as a stack
 * (core/image/stack.h), which gives its extent, its alpha at a pixel, and a pixel's colour after it. */
#ifndef LM_ANALYSIS_OVERLAYS_OVERLAYS_H
#define LM_ANALYSIS_OVERLAYS_OVERLAYS_H

#include "core/frame/frame.h"
#include "core/image/stack.h"

typedef struct {
    const lm_frame_overlay *source;
    lm_overlay_state state;
    lm_stack stack;           /* with its shadow, blur and opacity; cut to the picture */
    lm_extent box;            /* of the shape itself, without shadow or blur; cut to the picture */
    LM_LIST(lm_extent) lines; /* of a text: round the glyphs of each line that is on the picture */
    lm_ink ink;               /* of a rectangle or a text, with its opacity */
} lm_painted;

typedef struct {
    lm_image bare;     /* the picture before the first overlay; the picture itself when there is none */
    lm_painted *items; /* those that show, in order */
    size_t count;
} lm_painting;

/* Paints on `image`. Everything is kept in `arena`. */
bool lm_overlays_paint(lm_arena *arena, const lm_frame *frame, lm_image image, lm_painting *painting,
                       lm_warnings *warnings, lm_error *err);

/* One pixel of the picture behind a painted overlay. With `index` the count, it is the finished picture's. */
void lm_painting_pixel_behind(const lm_painting *painting, size_t index, long x, long y, uint8_t rgb[3]);

/* A colour as a browser would show it. Its alpha is multiplied by `opacity`. */
lm_ink lm_ink_from_color(lm_rgba color, double opacity);

#endif
