/* lock.h: keeping two runs from changing the files of one folder at once. */
#ifndef LM_PLATFORM_LOCK_H
#define LM_PLATFORM_LOCK_H

#include "core/base/error.h"
#include "core/base/text.h"

/* Waits for the folders that hold these files, and keeps them until the arena is released. The lock is on the folder,
 * since a file that is replaced is another file. */
bool lm_lock_folders_of(lm_arena *arena, lm_strings files, lm_error *err);

#endif
