/* batch.h: a command's shots, shared among this machine's cores and, with --shard, among machines. Every shot passes
 * through its JSON on the way to the result, so one job, many jobs and merged shards all give the same bytes. */
#ifndef LM_RUN_BATCH_H
#define LM_RUN_BATCH_H

#include "analysis/shoot.h"
#include "platform/workers.h"
#include "run/shards.h"
#include "source/loader.h"

/* How a run is split among cores and machines. */
typedef struct {
    size_t jobs;
    lm_shard shard;
    const lm_shards *merged; /* in `merge`: the work is already done, and in these. Otherwise NULL. */
} lm_work_split;

/* Files that come with a shot, such as its PNG. The command decides what each place holds; one may be empty. */
enum { LM_MOST_ATTACHMENTS = 9 };
typedef struct {
    lm_bytes at[LM_MOST_ATTACHMENTS];
} lm_attachments;

typedef struct {
    size_t count;
    void *context;
    /* Adds one shot to `part`, a result of its own, and may attach bytes from that result's arena. It may run in
     * another process, so whatever else it changes is lost. */
    bool (*measure)(void *context, size_t index, lm_result *part, lm_attachments *attached, lm_error *err);
    /* In order, once the shot is in the result. The attachments live only for the call. May be NULL. */
    bool (*store)(void *context, size_t index, lm_shot_result *shot, const lm_attachments *attached, lm_error *err);
    void (*hear)(void *context, size_t index, size_t note); /* of lm_workers_tell; may be NULL */
    bool attachments_travel;                                /* a shard's report holds them, for `merge` */
    enum { LM_CACHE_NOTHING, LM_CACHE_QUICKLY, LM_CACHE_COMPACTLY } caching; /* of its pictures, for later runs */
} lm_batch;

/* Also records what drew the shots, which were `reused`, and the scenes' warnings; and in a shard, all that `merge`
 * needs. */
bool lm_batch_run(lm_loader *loader, const lm_work_split *split, const lm_batch *batch, lm_result *result,
                  lm_error *err);

/* How many shots the shards hold in all. */
size_t lm_batch_size(const lm_shards *shards);
/* The same as running the batch, but from the shards alone. `measure` is not used. */
bool lm_batch_join(const lm_shards *shards, const lm_batch *batch, lm_result *result, lm_error *err);

/* Workers that each render with their own copy of the loader, for up to `tasks` at once. NULL on failure. */
lm_workers *lm_loader_start_workers(lm_loader *loader, lm_arena *arena, size_t jobs, size_t tasks, lm_service service,
                                    lm_error *err);

#endif
