/* shading.h: the `shading` of `explain --pixel`, for a terminal. */
#ifndef LM_CORE_REPORT_SHADING_H
#define LM_CORE_REPORT_SHADING_H

#include "core/base/json.h"
#include "core/report/terminal.h"

/* `name` is the surface's. */
void lm_shading_write(lm_page *page, const char *name, const cJSON *shading);

#endif
