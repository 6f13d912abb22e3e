/* library.h: shared libraries that few runs need, and that are loaded only by those. */
#ifndef LM_PLATFORM_LIBRARY_H
#define LM_PLATFORM_LIBRARY_H

#include "core/base/bytes.h"
#include "core/base/error.h"

typedef struct {
    const char *name, *package; /* for people */
    const char *files[8];       /* the first that is there is taken */
} lm_library;

/* dlopen, from the package's own folder in a bundled program. After NULL, dlerror says why. */
void *lm_library_open(const char *file);

/* Sets the function pointer at `function`. The library stays loaded. Does nothing after a failure. */
bool lm_library_find(const lm_library *library, const char *name, void *function, lm_error *err);

/* For a library that reads only named files: a path to a copy of `bytes`, good until the arena is released. */
const char *lm_library_path_to(lm_arena *arena, lm_bytes bytes, lm_error *err);

#endif
