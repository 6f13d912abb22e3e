/* shard.h: one part of a run that was split with --shard, and which of the run's items fall to it. */
#ifndef LM_CORE_RESULT_SHARD_H
#define LM_CORE_RESULT_SHARD_H

#include "core/base/cursor.h"
#include "core/base/text.h"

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

/* The reports of all the shards of one run, in order. */
typedef struct {
    lm_cursor *reports;
    size_t count;
    const char *command;
    lm_strings arguments;
} lm_shards;

/* Puts the items of `list`, which shard `index` (from 0) wrote, in their places among the run's `total`. False if they
 * are not exactly its share. */
bool lm_shards_place(const lm_shards *shards, size_t index, lm_cursor list, lm_cursor *items, size_t total);

#endif
