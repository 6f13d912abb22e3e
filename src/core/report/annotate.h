/* annotate.h: copies of a picture that show what was measured. Each has the picture's own size. */
#ifndef LM_CORE_REPORT_ANNOTATE_H
#define LM_CORE_REPORT_ANNOTATE_H

#include "core/image/font.h"
#include "core/measure/comparison.h"
#include "core/result/mark.h"

/* With the rings, regions and probes drawn and labelled. A measurement has the marks. */
lm_image lm_annotate_marks(lm_arena *arena, lm_fonts *fonts, lm_image image, double pixel_ratio, lm_marks marks);

/* In dim grey, with warm pixels orange and clipped ones magenta. With `fonts` NULL, these two have no legend. */
lm_image lm_annotate_false_color(lm_arena *arena, lm_fonts *fonts, lm_image image, double pixel_ratio,
                                 int warm_threshold);
/* In dim grey, with each changed pixel coloured by its error. The scale is fixed, so that maps can be compared. */
lm_image lm_annotate_heat(lm_arena *arena, lm_fonts *fonts, lm_image image, double pixel_ratio,
                          const lm_difference *difference);

/* Outlines the visible changes on `image` itself, which shows the compared pictures at this scale. */
void lm_annotate_boxes(lm_image image, double scale, lm_boxes boxes);

#endif
