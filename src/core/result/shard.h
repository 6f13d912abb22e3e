/* shard.h: one part of a run that was split with --shard, and the check that several make up a whole.
 * docs/scaling.md has the format. */
#ifndef LM_CORE_RESULT_SHARD_H
#define LM_CORE_RESULT_SHARD_H

#include "core/base/cursor.h"
#include "core/result/result.h"

typedef struct {
    size_t index, count; /* from 1; both 0 for a run that is whole */
    const char *command;
    lm_strings arguments; /* those that decide the numbers, as typed */
} lm_shard;

/* Work is dealt out in turn, so that costly neighbours go to different shards. */
static inline bool lm_shard_has(const lm_shard *shard, size_t item)
{
    return !shard->count || item % shard->count == shard->index - 1;
}

/* How many of `count` items fall to it. */
static inline size_t lm_shard_share(const lm_shard *shard, size_t count)
{
    return shard->count ? (count + shard->count - shard->index) / shard->count : count;
}

/* From now on, and while the arena lives, every file that is read counts as an input. */
void lm_shard_watch_inputs(lm_arena *arena);

/* Adds the key `shard` to the result, with the inputs so far. The caller adds to it what `merge` will need. */
cJSON *lm_shard_describe(lm_result *result, const lm_shard *shard);

/* The reports of all the shards of one run, in order. */
typedef struct {
    lm_cursor *reports;
    size_t count;
    const char *command;
    lm_strings arguments;
} lm_shards;

/* Fails unless the files are every shard of one run, once each. */
bool lm_shards_read(lm_arena *arena, lm_strings paths, lm_shards *shards, lm_error *err);
/* Fails unless the shards were drawn by this version of Mesa. */
bool lm_shards_check_mesa(const lm_shards *shards, const char *mesa, lm_error *err);
/* Fails unless the inputs so far are those that the shards read. */
bool lm_shards_check_inputs(const lm_shards *shards, lm_error *err);

#endif
