/* overlay.h: what a page lays over its canvas: rectangles, text and images. Lengths are CSS pixels. */
#ifndef LM_SCENE_OVERLAY_H
#define LM_SCENE_OVERLAY_H

#include "image/image.h"
#include "scene/property.h"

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
    const char *name; /* "overlay 2" for the second, if it has none */
    lm_cursor source;
    lm_overlay_type type;
    const lm_bitmap *bitmap;
    lm_overlay_state state;
    lm_bindings bindings;
} lm_overlay;
typedef LM_LIST(lm_overlay) lm_overlays;

/* NULL, as a failure with no place, if there is no such overlay or it is not a text. */
const lm_overlay *lm_overlays_find_text(const lm_overlays *overlays, const char *name, lm_error *err);

#endif
