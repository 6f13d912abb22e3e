/* path.h: paths as text. Nothing here looks at a disk. Folders are parted by / on every system, so Windows' paths
 * are C:/shots/a.png and //server/share/a.png. */
#ifndef LM_CORE_BASE_PATH_H
#define LM_CORE_BASE_PATH_H

#include "core/base/arena.h"

/* The last part of a path: "scenes/meadow.json" gives "meadow.json". */
const char *lm_path_name(const char *path);
/* `file` in `folder`. */
const char *lm_path_join(lm_arena *arena, const char *folder, const char *file);
/* `relative` as seen from the folder that holds `file`. */
const char *lm_path_beside(lm_arena *arena, const char *file, const char *relative);
/* The way to `target` from `folder`, which ends with a /. Both are absolute, with no links or dots. It is `target`
 * itself on another drive or share. */
const char *lm_path_from(lm_arena *arena, const char *folder, const char *target);
/* A path as Windows spells it, in the form that the rest expect. */
const char *lm_path_with_slashes(lm_arena *arena, const char *path);
/* The last part of a path, without its ending: "scenes/meadow.json" gives "meadow". */
const char *lm_path_stem(lm_arena *arena, const char *path);
/* A user's name as one part of a path: it cannot leave its folder, hide itself or hold a control character. */
const char *lm_path_safe_name(lm_arena *arena, const char *name);

#endif
