/* wording.h: a change between two pictures, in the words that a person would use for it. */
#ifndef LM_CORE_MEASURE_WORDING_H
#define LM_CORE_MEASURE_WORDING_H

#include "core/measure/motion.h"

/* The mean red, green, blue and alpha of some pixels, in each picture. */
typedef struct {
    double before[4], after[4];
} lm_tone_change;

/* Of the marked pixels in the box, or of all of them if `marks` is NULL. There is at least one such. */
lm_tone_change lm_tone_of(const lm_pair *pair, lm_box box, const uint8_t *marks);

/* "9% darker and warmer", or `otherwise` if the tone is much the same. */
const char *lm_say_tone(lm_arena *arena, lm_tone_change tone, const char *otherwise);
/* "moved 1 pixel right", "is upside down". */
const char *lm_say_motion(lm_arena *arena, lm_motion motion);
/* "31% of the picture changed, and it is 9% darker". */
const char *lm_say_overall(lm_arena *arena, const lm_pair *pair, double visible_coverage);

#endif
