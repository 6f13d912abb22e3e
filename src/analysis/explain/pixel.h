/* pixel.h: the history of one pixel, from the background through the draws, the grade and the overlays. */
#ifndef LM_ANALYSIS_EXPLAIN_PIXEL_H
#define LM_ANALYSIS_EXPLAIN_PIXEL_H

#include "analysis/shoot.h"

/* Adds the keys of `explain --pixel` to the result. `measurement` is its source's last, and `at`, in CSS pixels, is on
 * it. */
bool lm_pixel_explain(const lm_measurement *measurement, lm_point at, lm_result *result, lm_error *err);

#endif
