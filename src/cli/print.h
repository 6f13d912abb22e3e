/* print.h: all that the commands send to standard output and standard error. */
#ifndef LM_CLI_PRINT_H
#define LM_CLI_PRINT_H

#include <stdio.h>

#include "cli/arguments.h"
#include "core/report/terminal.h"
#include "core/result/result.h"

/* Whether the stream is a terminal that obeys escape sequences. */
bool lm_is_terminal(FILE *stream);
/* An empty page, in colour if the stream is a terminal and NO_COLOR is not set. */
lm_page lm_page_for(lm_arena *arena, FILE *stream);

/* To standard output. A closed pipe or a full disk is a failure of the machine. */
bool lm_print(const lm_text *text, lm_error *err);

/* Prints JSON, CSV or else `page`, as the flags choose, and then the warnings on standard error. */
bool lm_print_result(const lm_arguments *arguments, const lm_result *result, const lm_page *page, lm_error *err);
/* Whether lm_print_result would print the page. */
bool lm_prints_page(const lm_arguments *arguments);

/* As JSON if LOOKMETER_ERRORS says so: in a line of text, no program could tell where the place ends. */
void lm_print_error(const lm_error *err);

#endif
