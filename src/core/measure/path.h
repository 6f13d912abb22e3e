/* path.h: finding one number among a shot's measures. */
#ifndef LM_CORE_MEASURE_PATH_H
#define LM_CORE_MEASURE_PATH_H

#include "core/base/error.h"
#include "core/base/json.h"

/* The number at a path such as "ring10.rMinusB". NaN if it, or anything on the way to it, is null or missing. */
double lm_measures_at(const cJSON *measures, const char *path);
/* Fails unless there is such a number, with no place, and offers the paths there are. */
bool lm_measures_check_path(const cJSON *measures, const char *path, const char *shot, lm_error *err);

#endif
