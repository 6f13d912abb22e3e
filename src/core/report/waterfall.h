/* waterfall.h: the result of `explain --against`, as a table and as a chart. */
#ifndef LM_CORE_REPORT_WATERFALL_H
#define LM_CORE_REPORT_WATERFALL_H

#include "core/image/font.h"
#include "core/report/terminal.h"
#include "core/result/result.h"

void lm_waterfall_write(lm_page *page, const lm_result *result);
/* Bars that lead from the reference's value to the shot's. The smallest effects share one, if there are many. */
lm_image lm_waterfall_draw(lm_arena *arena, lm_fonts *fonts, const lm_result *result);

#endif
