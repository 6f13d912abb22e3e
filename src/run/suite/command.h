/* command.h: the shell command that makes one shot of a suite again. */
#ifndef LM_RUN_SUITE_COMMAND_H
#define LM_RUN_SUITE_COMMAND_H

#include "run/suite/expand.h"

/* One printable line, for the folder that the gate was run from. `program` is what the user typed to start it. */
const char *lm_command_for_shot(lm_arena *arena, const char *program, const lm_suite *suite, const lm_suite_shot *shot);

#endif
