/* paths.h: where a plan's files go. Names from a scene become single parts of a path, so none can leave the folder. */
#ifndef LM_RUN_PATHS_H
#define LM_RUN_PATHS_H

#include "platform/file.h"
#include "run/planner.h"

/* Whether an -o names pictures rather than a folder. */
bool lm_paths_name_pictures(const char *output);

/* One path for each shot, from a folder, a file, or a pattern with {name} or an axis in braces. NULL, with a failure
 * that has no place, if two shots would share a path. */
const char **lm_paths_of_pictures(lm_arena *arena, const lm_plan *plan, const char *output, lm_error *err);

#endif
