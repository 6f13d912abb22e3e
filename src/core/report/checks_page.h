/* checks_page.h: a gate's verdict as one self-contained page, failures first. */
#ifndef LM_CORE_REPORT_CHECKS_PAGE_H
#define LM_CORE_REPORT_CHECKS_PAGE_H

#include "core/result/verdict.h"
#include "platform/stage.h"

/* The shots have the extras of exhibit.h, whose files are read through `stage`. */
bool lm_checks_write_html(lm_text *out, const lm_result *result, const lm_verdict *verdict, const lm_stage *stage,
                          lm_error *err);

#endif
