/* screenshot.h: measuring the bytes of a picture file. */
#ifndef LM_RUN_SCREENSHOT_H
#define LM_RUN_SCREENSHOT_H

#include "analysis/measurement.h"
#include "core/shot/request.h"

/* All of it lives in `arena`. A failure has no place, unless it is a probe's. */
bool lm_measure_screenshot(lm_arena *arena, const char *path, lm_bytes file, const lm_request *request,
                           lm_probes probes, lm_measurement *measurement, lm_error *err);

#endif
