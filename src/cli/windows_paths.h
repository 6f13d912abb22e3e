/* windows_paths.h: paths on a command line as Windows hands them over, with backslashes and with wildcards unexpanded.
 */
#ifndef LM_CLI_WINDOWS_PATHS_H
#define LM_CLI_WINDOWS_PATHS_H

#include "cli/commands.h"
#include "core/base/text.h"

/* Each path gets slashes, and one with * or ? becomes the files that it matches, as in a Unix shell. */
lm_strings lm_windows_operands(lm_arena *arena, const lm_command *command, lm_strings typed);
/* With slashes, if the option takes a path. `typed` is NULL for one that takes no value. */
const char *lm_windows_value(lm_arena *arena, const lm_option *option, const char *typed);

#endif
