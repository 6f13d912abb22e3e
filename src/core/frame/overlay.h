/* overlay.h: what a page lays over its canvas: rectangles, text and images. Lengths are CSS pixels. */
#ifndef LM_CORE_FRAME_OVERLAY_H
#define LM_CORE_FRAME_OVERLAY_H

#include "core/base/cursor.h"
#include "core/expr/value.h"
#include "core/image/image.h"

typedef enum { LM_OVERLAY_RECT, LM_OVERLAY_TEXT, LM_OVERLAY_IMAGE } lm_overlay_type;

/* A box-shadow, or a text-shadow, which has no spread. There is none while its alpha is 0. */
typedef struct {
    lm_rgba color;
    double offset[2];
    double blur; /* as in CSS, twice the standard deviation */
    double spread;
} lm_overlay_shadow;

typedef struct {
    bool visible;
    double opacity;
    double blur; /* the standard deviation, as in filter: blur() */
    lm_rgba color;
    lm_overlay_shadow shadow;

    double rect[4]; /* the first is NaN for an image at `position`, in its own size */
    double radius;
    double position[2];

    lm_value text; /* a string or a number */
    double size, letter_spacing;
    double line_height; /* in sizes; 0 for the font's own */
    int bold;
    int anchor; /* an lm_anchor */
} lm_overlay_state;

typedef struct {
    const char *name;
    size_t index;     /* among its source's overlays */
    lm_cursor source; /* where it was written */
    lm_overlay_type type;
    const lm_bitmap *bitmap;
    lm_overlay_state state;
} lm_frame_overlay;

#endif
