/* shards.h: what a shard's report says of its run and its input files, and the check that several make up a whole.
 * docs/scaling.md has the format. */
#ifndef LM_RUN_SHARDS_H
#define LM_RUN_SHARDS_H

#include "core/result/result.h"
#include "core/result/shard.h"

/* From now on, and while the arena lives, every file that is read counts as an input. */
void lm_shard_watch_inputs(lm_arena *arena);

/* Adds the key `shard` to the result, with the inputs so far. The caller adds to it what `merge` will need. */
cJSON *lm_shard_describe(lm_result *result, const lm_shard *shard);

/* Fails unless the files are every shard of one run, once each. */
bool lm_shards_read(lm_arena *arena, lm_strings paths, lm_shards *shards, lm_error *err);
/* Fails unless the shards were drawn by this version of Mesa. */
bool lm_shards_check_mesa(const lm_shards *shards, const char *mesa, lm_error *err);
/* Fails unless the inputs so far are those that the shards read. */
bool lm_shards_check_inputs(const lm_shards *shards, lm_error *err);

#endif
