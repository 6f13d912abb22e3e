/* mark.h: where on a picture a measure was taken, so that it can be drawn there. */
#ifndef LM_CORE_RESULT_MARK_H
#define LM_CORE_RESULT_MARK_H

#include "core/image/draw.h"

typedef enum { LM_MARK_RING, LM_MARK_BOX, LM_MARK_SPOT } lm_mark_shape;

typedef struct {
    lm_mark_shape shape;
    lm_patch patch;    /* in the picture's own pixels: the square round a ring; a spot has no size */
    const char *label; /* may be NULL */
} lm_mark;
typedef LM_LIST(lm_mark) lm_marks;

#endif
