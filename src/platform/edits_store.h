/* edits_store.h: changing a small file that several processes share. It leaves no lock file, and a process that is
 * killed leaves the old content or the new. */
#ifndef LM_PLATFORM_EDITS_STORE_H
#define LM_PLATFORM_EDITS_STORE_H

#include "core/base/error.h"
#include "core/base/text.h"

typedef struct lm_store lm_store;

/* Waits until no other process has the file, which need not exist, and holds it until the arena is released. NULL on
 * failure. */
lm_store *lm_store_open(lm_arena *arena, const char *path, lm_error *err);
/* These wait for the disk. */
bool lm_store_write(lm_store *store, const lm_text *content, lm_error *err);
/* A file that is reached through a link stays, with `empty` in it. */
bool lm_store_remove(lm_store *store, const lm_text *empty, lm_error *err);

#endif
