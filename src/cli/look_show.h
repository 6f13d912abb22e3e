/* look_show.h: what the `look` verbs print. Each adds its keys and warnings to a result, and its table to a page. */
#ifndef LM_CLI_LOOK_SHOW_H
#define LM_CLI_LOOK_SHOW_H

#include "core/look/looks.h"
#include "core/report/terminal.h"
#include "core/result/result.h"

void lm_show_looks(const lm_looks *looks, lm_result *result, lm_page *page);
void lm_show_look(const lm_looks *looks, size_t index, lm_result *result, lm_page *page);

/* As it would be typed; empty for a parameter that the look leaves alone. */
const char *lm_show_value(lm_arena *arena, const lm_look *look, lm_look_key key);

#endif
