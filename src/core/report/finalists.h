/* finalists.h: the result of `solve`, for a terminal and as a contact sheet. */
#ifndef LM_CORE_REPORT_FINALISTS_H
#define LM_CORE_REPORT_FINALISTS_H

#include "core/report/sheet.h"
#include "core/report/terminal.h"
#include "core/result/result.h"

void lm_finalists_write(lm_page *page, const lm_result *result);
/* One picture for each of the result's shots. */
lm_image lm_finalists_sheet(lm_arena *arena, lm_fonts *fonts, const lm_result *result, const lm_image *pictures);

#endif
