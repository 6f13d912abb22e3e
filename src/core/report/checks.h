/* checks.h: a gate's verdict for a terminal, for a CI server and for a pull request. */
#ifndef LM_CORE_REPORT_CHECKS_H
#define LM_CORE_REPORT_CHECKS_H

#include "core/report/terminal.h"
#include "core/result/verdict.h"

/* A line for each check, what --update did, each failure in full, and the totals. */
void lm_checks_write(lm_page *page, const lm_verdict *verdict);

/* A <testsuite> for each suite and a <testcase> for each check. */
void lm_checks_write_junit(lm_text *out, const lm_verdict *verdict);

/* GitHub's and GitLab's Markdown, failures first, cut short to fit a comment. */
void lm_checks_write_markdown(lm_text *out, const lm_result *result, const lm_verdict *verdict);

#endif
