/* summary.h: a result for a person to read in a terminal. */
#ifndef LM_CORE_REPORT_SUMMARY_H
#define LM_CORE_REPORT_SUMMARY_H

#include "core/report/terminal.h"
#include "core/result/result.h"

/* Every measure of every shot, in a few narrow tables. */
void lm_summary_write(lm_page *page, const lm_result *result);
/* Says where the camera or the lights are ours and not the file's. */
void lm_summary_write_notes(lm_page *page, const lm_result *result);
/* Each warning once, with the shots that raised it. */
void lm_summary_write_warnings(lm_page *page, const lm_result *result);

/* A measure's value as a table shows it. */
const char *lm_summary_value(lm_arena *arena, const cJSON *value);

#endif
