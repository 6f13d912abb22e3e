/* diff.h: the part of `diff` that `explain --against FILE` shares. */
#ifndef LM_CLI_DIFF_H
#define LM_CLI_DIFF_H

#include "cli/arguments.h"

/* Whether it is named as a scene, an export, a model or a recording is. */
bool lm_names_scene(const char *path);
/* Says how the second file's picture differs from the first's, and why. It passes no verdict. */
lm_status lm_explain_files(lm_arena *arena, const lm_arguments *arguments, const char *before, const char *after,
                           lm_error *err);

#endif
