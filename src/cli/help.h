/* help.h: help, written from the tables of commands and options. */
#ifndef LM_CLI_HELP_H
#define LM_CLI_HELP_H

#include "cli/commands.h"
#include "core/report/terminal.h"

/* The help of one command or, for NULL, of the program. */
void lm_help_write(lm_page *page, const lm_command *command);
bool lm_help_print(lm_arena *arena, const lm_command *command, lm_error *err);

/* The parts that the man page shares. */
extern const char lm_help_purpose[];
extern const char *const lm_help_statuses[4];
const char *lm_help_option_term(lm_arena *arena, const lm_option *option);
const char *lm_help_heading(const lm_command *command, const lm_option *option);

#endif
