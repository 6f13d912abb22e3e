/* script.h: handing a command over to one of the scripts that are installed with the program. */
#ifndef LM_CLI_SCRIPT_H
#define LM_CLI_SCRIPT_H

#include "core/base/error.h"
#include "core/base/text.h"

/* Replaces this process with Node running NAME.mjs, with LOOKMETER naming this program. It returns only on failure. */
void lm_script_run(lm_arena *arena, const char *name, lm_strings words, lm_error *err);

#endif
