/* history.h: the result of `explain --pixel`, for a terminal. */
#ifndef LM_CORE_REPORT_HISTORY_H
#define LM_CORE_REPORT_HISTORY_H

#include "core/report/terminal.h"
#include "core/result/result.h"

void lm_history_write(lm_page *page, const lm_result *result);

#endif
