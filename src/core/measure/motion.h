/* motion.h: whether what is in a part of the second picture is what the first had, moved or flipped. */
#ifndef LM_CORE_MEASURE_MOTION_H
#define LM_CORE_MEASURE_MOTION_H

#include "core/measure/pair.h"

/* All zero for none. A motion is either a shift or a flip. */
typedef struct {
    long right, down;    /* in the picture's own pixels */
    bool flip_x, flip_y; /* about the middle of the box */
} lm_motion;

/* Of up to 32 pixels. `box` is in the pair's pixels. */
lm_motion lm_find_shift(const lm_pair *pair, lm_box box);
/* A flip of the whole pair, or else a shift of it. */
lm_motion lm_find_motion(const lm_pair *pair);

static inline bool lm_is_motion(lm_motion motion)
{
    return motion.right || motion.down || motion.flip_x || motion.flip_y;
}

#endif
