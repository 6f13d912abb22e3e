/* find.h: from the paths given to `check` to the suites that they mean. */
#ifndef LM_RUN_SUITE_FIND_H
#define LM_RUN_SUITE_FIND_H

#include "core/base/error.h"
#include "core/base/text.h"

/* A folder stands for its *.json and *.jsonc and for the suites in its subfolders, and no path at all for the folder
 * `golden`. A golden file, which a shell's *.json takes too, stands for its suite, and a suite given twice is run once.
 * Finding none is a failure, and so is a golden file whose suite is gone. */
lm_strings lm_find_suites(lm_arena *arena, lm_strings typed, lm_error *err);

/* `path` as a part of a glob that matches only itself. */
const char *lm_glob_escape(lm_arena *arena, const char *path);

#endif
