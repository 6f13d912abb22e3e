/* contrast.h: how well text reads against the worst of what lies behind it, as WCAG 2's ratio from 1 to 21. */
#ifndef LM_ANALYSIS_OVERLAYS_CONTRAST_H
#define LM_ANALYSIS_OVERLAYS_CONTRAST_H

#include "analysis/overlays/overlays.h"

/* At the worst pixel. The ratio is infinite when there was no pixel. */
typedef struct {
    double ratio;
    long x, y;
    uint8_t text[3], behind[3];
} lm_contrast;

/* Of one of the painted overlays, a text, over the box round each of its lines. Rectangles and images that are laid
 * over it count; its own shadow does not. */
lm_contrast lm_contrast_of_overlay(const lm_painting *painting, size_t index);
/* Of text in this ink, anywhere in a part of the picture, whose text overlays are left out. */
lm_contrast lm_contrast_of_ink(const lm_painting *painting, lm_extent extent, lm_ink ink);

#endif
