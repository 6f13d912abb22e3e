/* difference.h: how different two pictures look, by CIEDE2000 for each pixel. About 1 is the least difference that a
 * person sees between two patches side by side, and black to white is 100. */
#ifndef LM_CORE_MEASURE_DIFFERENCE_H
#define LM_CORE_MEASURE_DIFFERENCE_H

#include "core/measure/measure.h"

/* CIELAB. */
typedef struct {
    double l, a, b;
} lm_lab;

/* Of an 8-bit sRGB pixel, with sRGB's own white, D65. */
lm_lab lm_lab_from_pixel(const uint8_t *rgb);
double lm_delta_e(lm_lab first, lm_lab second);

typedef struct {
    double mean, p99, max;
    double changed_coverage; /* percent of pixels that differ at all */
    double visible_coverage; /* percent of pixels in changes that a person would notice; lm_compare_pictures sets it */
    lm_box box;
    float *errors; /* for each pixel of the box, top row first */
} lm_difference;

/* The pictures have the same size. Where alpha differs, the larger error over black and over white counts. */
lm_difference lm_measure_difference(lm_arena *arena, lm_image first, lm_image second, lm_box box);
/* An object with the keys of lm_difference_measures. */
cJSON *lm_difference_to_json(lm_arena *arena, const lm_difference *difference);

enum { LM_DELTA_E_MEAN_LIMIT = 1, LM_DELTA_E_P99_LIMIT = 5 };
/* The tolerance is infinite where by default there is none. */
extern const lm_measure_list lm_difference_measures;

#endif
