/* check.h: the check command, for init, which ends with an update. */
#ifndef LM_CLI_CHECK_H
#define LM_CLI_CHECK_H

#include "cli/arguments.h"

extern const lm_command lm_check_command;

/* `result` may hold keys of the caller's own, which are printed with the report. */
lm_status lm_check_run(lm_arena *arena, const lm_arguments *arguments, lm_result *result, lm_error *err);

#endif
