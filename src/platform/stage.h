/* stage.h: writing files so that a run leaves all of its output or none. Each file is written under a hidden name
 * beside its place and renamed on commit. Whatever is not committed is removed, on exit and on a signal too. */
#ifndef LM_PLATFORM_STAGE_H
#define LM_PLATFORM_STAGE_H

#include "platform/file.h"

typedef struct lm_stage lm_stage;

/* Releasing the arena discards what was not committed, with the folders made for it. */
lm_stage *lm_stage_open(lm_arena *arena);
/* Makes missing folders. May be called from several threads. A stream (stream.h) is added to at once. */
bool lm_stage_write(lm_stage *stage, const char *path, const void *data, size_t size, lm_error *err);
/* What `path` will hold after the commit. */
bool lm_stage_read(const lm_stage *stage, lm_arena *arena, const char *path, lm_bytes *bytes, lm_error *err);
/* This also stops the clock of --timeout, unless it is done midway. */
bool lm_stage_commit(lm_stage *stage, lm_error *err);
bool lm_stage_commit_midway(lm_stage *stage, lm_error *err);

/* Replaces one file and waits for the disk, for data that cannot be made again. It is written as `hidden_name`
 * first, if that is free. */
bool lm_file_replace(const char *path, const char *hidden_name, lm_bytes content, lm_error *err);
/* Waits until the disk knows that this name was given or removed. */
void lm_sync_folder_of(const char *path);

#endif
