/* history.h: the result of `explain --pixel`, for a terminal. */
#ifndef LM_REPORT_HISTORY_H
#define LM_REPORT_HISTORY_H

#include "report/terminal.h"
#include "result/result.h"

void lm_history_write(lm_page *page, const lm_result *result);

#endif
