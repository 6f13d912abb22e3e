/* grade.h: the grade of a final image. It works on encoded values from 0 to 1, in the order of its channels, with a
 * clamp before the gamma. */
#ifndef LM_CORE_COLOR_GRADE_H
#define LM_CORE_COLOR_GRADE_H

#include <stdint.h>

#include "core/color/color.h"

enum { LM_GRADE_HUE, LM_GRADE_SATURATION, LM_GRADE_BRIGHTNESS, LM_GRADE_CONTRAST, LM_GRADE_GAMMA, LM_GRADE_CHANNELS };

typedef struct {
    const char *name;
    double neutral, min, max;
} lm_grade_channel;
extern const lm_grade_channel lm_grade_channels[LM_GRADE_CHANNELS];

typedef struct {
    double channels[LM_GRADE_CHANNELS];
} lm_grade;

lm_grade lm_grade_neutral(void);
bool lm_grade_is_neutral(const lm_grade *grade);

/* The plain arithmetic, not rounded. */
lm_rgb lm_grade_color(const lm_grade *grade, lm_rgb encoded);
/* The same, rounded, in place on pixels of four bytes. A neutral grade costs nothing. */
void lm_grade_pixels(const lm_grade *grade, uint8_t *pixels, size_t count);

#endif
