/* loader.h: opening the files that a command draws, each once, and the GL that they share. For one thread. */
#ifndef LM_SOURCE_LOADER_H
#define LM_SOURCE_LOADER_H

#include "core/result/result.h"
#include "gl/backend.h"
#include "source/source.h"

typedef struct lm_loader lm_loader;

/* The loader, its sources and GL live as long as the arena. */
lm_loader *lm_loader_new(lm_arena *arena, lm_gl_backend backend);

/* The same path gives the same source. GL is not opened until something is drawn. NULL on failure. */
const lm_source *lm_loader_open(lm_loader *loader, const char *path, lm_error *err);

/* How many threads GL will rasterise on, once it is opened. */
void lm_loader_set_threads(lm_loader *loader, size_t threads);
/* Every picture is then drawn in full. Call it before any is. */
void lm_loader_forbid_reuse(lm_loader *loader);
/* From now on, unless that is forbidden, pictures are taken from the cache of earlier runs, and put there. */
lm_reuse *lm_loader_use_cache(lm_loader *loader, bool is_compact);
/* Fails, with status 3, when there is no GL. */
bool lm_loader_open_gl(lm_loader *loader, lm_error *err);
/* Also waits for Mesa's shader cache to be written. */
void lm_loader_close_gl(lm_loader *loader);
/* False once this process has opened GL: its threads outlive the context, and would not survive a fork. */
bool lm_loader_may_fork(void);

/* Records what drew the shots. */
void lm_loader_describe_gl(const lm_loader *loader, lm_result *result);
/* The same, and the warnings of every source that was opened. */
void lm_loader_describe(const lm_loader *loader, lm_result *result);

#endif
