/* asking.h: offering init's additions, as questions on a terminal and otherwise as a list. */
#ifndef LM_CLI_PROJECT_ASKING_H
#define LM_CLI_PROJECT_ASKING_H

#include "cli/project/additions.h"
#include "core/report/terminal.h"

/* `verb` reads like "Added". */
void lm_addition_show(lm_page *page, const char *verb, const lm_addition *addition);
void lm_additions_show_notes(lm_page *page, const lm_additions *additions);

/* It writes only what the user agrees to. `operands` are init's. */
bool lm_additions_offer(lm_arena *arena, lm_strings operands, const lm_additions *additions, lm_error *err);

#endif
