/* pixel.h: the history of one pixel, from the background through the draws, the grade and the overlays. */
#ifndef LM_STUDY_PIXEL_H
#define LM_STUDY_PIXEL_H

#include "shot/runner.h"

/* Adds the keys of `explain --pixel` to the result. `take` is the runner's last, and `at`, in CSS pixels, is on it. */
bool lm_pixel_explain(lm_runner *runner, const lm_take *take, lm_point at, lm_result *result, lm_error *err);

#endif
