/* swatches.h: the result of `color`, for a terminal. */
#ifndef LM_CORE_REPORT_SWATCHES_H
#define LM_CORE_REPORT_SWATCHES_H

#include "core/report/table.h"
#include "core/result/result.h"

void lm_swatches_write(lm_page *page, const lm_result *result);

/* A cell for `[r, g, b]` in levels, to this many decimals, after a swatch of it. A dash for anything else. */
void lm_swatches_add_cell(lm_table *table, lm_style style, const cJSON *rgb, int decimals);

#endif
