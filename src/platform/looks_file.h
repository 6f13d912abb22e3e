/* looks_file.h: a looks file and its edits file on disk. Several processes may edit them at once, and one that is
 * killed leaves the old edits or the new. */
#ifndef LM_PLATFORM_LOOKS_FILE_H
#define LM_PLATFORM_LOOKS_FILE_H

#include "core/look/editor.h"

/* With its edits file, if it has one. NULL on failure; one that concerns the path alone has no place. */
const lm_looks *lm_looks_load(lm_arena *arena, const char *path, lm_error *err);

/* Waits until no other process is editing the looks file at `path`, and keeps them out until the arena is released. */
bool lm_looks_lock(lm_arena *arena, const char *path, lm_error *err);
/* Under that lock, writes the edits file and waits for the disk. One with nothing left in it is removed. */
bool lm_looks_write_edits(lm_editor *editor, lm_error *err);

#endif
