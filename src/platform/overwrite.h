/* overwrite.h: keeping a run from writing over a file that it needs, by whatever path or link that is named. */
#ifndef LM_PLATFORM_OVERWRITE_H
#define LM_PLATFORM_OVERWRITE_H

#include "core/base/error.h"
#include "core/base/map.h"

typedef struct {
    lm_map by_identity;
    const char *what, *hint; /* for the failure: "the scene" */
} lm_protected_files;

/* An empty set. */
lm_protected_files lm_protected_files_new(lm_arena *arena, const char *what);

/* In these, `path` may be NULL. A file that is not there yet is known only by its path as spelt. */
void lm_protect(lm_protected_files *files, const char *path);
bool lm_is_protected(const lm_protected_files *files, const char *path);
/* Fails, with no place, if writing `path` would replace one of them. */
bool lm_check_overwrite(const lm_protected_files *files, const char *path, lm_error *err);

#endif
