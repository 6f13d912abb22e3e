/* change.h: altering a Frame, for an experiment: change it, draw it again, and measure. */
#ifndef LM_CORE_FRAME_CHANGE_H
#define LM_CORE_FRAME_CHANGE_H

#include "core/frame/frame.h"
#include "core/image/plane.h"

typedef enum { LM_KEEP_DRAWS, LM_SET_SIZE, LM_SET_BACKGROUND, LM_SET_DEPTH_RANGE, LM_ZOOM } lm_change_kind;

typedef struct {
    lm_change_kind kind;
    union {
        const bool *kept; /* by draw; NULL for all */
        struct {
            size_t width, height;
        } size;            /* the same view in so many pixels */
        lm_rgb background; /* in place of a texture too */
        struct {
            double near, far;
        } depth;
        struct {
            lm_extent window; /* of the frame's pixels, which becomes the whole frame */
            double times;     /* magnified */
        } zoom;
    };
} lm_change;

/* A copy with the change made. It shares all else with `frame`, and is good for as long. */
lm_frame lm_frame_with(const lm_frame *frame, lm_change change);

#endif
