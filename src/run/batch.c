#include "run/batch.h"

#include <nettle/base64.h>
#include <string.h>

#include "core/result/read.h"

/* A service, and the loader that a worker closes when it leaves. */
typedef struct {
    lm_loader *loader;
    lm_service service;
} rendering_service;

static bool serve_rendering(void *context, const void *request, lm_text *reply, lm_error *err)
{
    const lm_service *service = &((const rendering_service *)context)->service;
    return service->serve(service->context, request, reply, err);
}

static void leave_rendering(void *context)
{
    lm_loader_close_gl(((const rendering_service *)context)->loader);
}

lm_workers *lm_loader_start_workers(lm_loader *loader, lm_arena *arena, size_t jobs, size_t tasks, lm_service service,
                                    lm_error *err)
{
    const size_t count = !lm_loader_may_fork() || !tasks ? 1 : tasks < jobs ? tasks : jobs;
    /* With few tasks, the last ones would leave cores idle unless each can spread over more than its share. */
    const size_t share = (jobs + count - 1) / count, threads = count > 1 && tasks < 8 * count ? 2 * share : share;
    lm_loader_set_threads(loader, threads);
    const rendering_service *wrapped = lm_duplicate(arena, &(rendering_service){loader, service}, 1, sizeof *wrapped);
    return lm_workers_start(arena, count,
                            (lm_service){(void *)wrapped, service.request_size, serve_rendering, leave_rendering}, err);
}

typedef struct {
    lm_loader *loader;
    const lm_batch *batch;
    lm_result *result;
    lm_reuse *reuse;
    const size_t *indices; /* in the batch, by task */
    cJSON *parts;          /* in a shard: what its report keeps of each shot besides the shot; otherwise NULL */
} batch_run;

/* A reply is this, the attachments, and then a report of the one shot. */
typedef struct {
    size_t sizes[LM_MOST_ATTACHMENTS];
    size_t is_reused;
} reply_head;

static bool measure_shot(void *context, const void *request, lm_text *reply, lm_error *err)
{
    const batch_run *run = context;
    lm_result *part = lm_result_new(reply->arena);
    lm_attachments attached = {0};
    run->reuse->reused = run->reuse->drawn = 0;
    if (!run->batch->measure(run->batch->context, *(const size_t *)request, part, &attached, err))
        return false;
    lm_loader_describe_gl(run->loader, part);
    lm_json_add(part->arena, part->extras, "method",
                part->shots.items[0]->method ? lm_json_copy(part->arena, part->shots.items[0]->method)
                                             : lm_json_object(part->arena));
    reply_head head = {.is_reused = run->reuse->reused && !run->reuse->drawn};
    for (size_t i = 0; i < LM_MOST_ATTACHMENTS; i++)
        head.sizes[i] = attached.at[i].size;
    lm_text_add_span(reply, &head, sizeof head);
    for (size_t i = 0; i < LM_MOST_ATTACHMENTS; i++)
        if (attached.at[i].size)
            lm_text_add_span(reply, attached.at[i].data, attached.at[i].size);
    lm_result_write_json(reply, part);
    return true;
}

/* `part` has the shot's `method` and the `warnings` that it gave the run. */
static bool adopt_shot(const lm_batch *batch, lm_result *result, size_t index, lm_cursor shot_at, lm_cursor part,
                       const lm_attachments *attached, lm_error *err)
{
    lm_shot_result *shot = lm_result_read_shot(result, shot_at, lm_cursor_key(part, "method").node, err);
    return shot && lm_warnings_read(&result->warnings, lm_cursor_key(part, "warnings"), err) &&
           (!batch->store || batch->store(batch->context, index, shot, attached, err));
}

static void note_reuse_of_last_shot(lm_result *result)
{
    *LM_PUSH(result->arena, result->reused) = result->shots.items[result->shots.count - 1]->name;
}

static void store_part(const batch_run *run, lm_cursor part, const lm_attachments *attached, bool is_reused)
{
    lm_arena *arena = run->result->arena;
    cJSON *stored = lm_json_append(run->parts, lm_json_object(arena));
    lm_json_add(arena, stored, "method", lm_json_copy(arena, lm_cursor_key(part, "method").node));
    lm_json_add(arena, stored, "warnings", lm_json_copy(arena, lm_cursor_key(part, "warnings").node));
    if (is_reused)
        lm_json_add(arena, stored, "reused", lm_json_bool(arena, true));
    if (!run->batch->attachments_travel)
        return;
    cJSON *files = lm_json_add(arena, stored, "attachments", lm_json_array(arena));
    for (const lm_bytes *file = attached->at; file < attached->at + LM_MOST_ATTACHMENTS; file++) {
        lm_arena scratch = {0};
        lm_text encoded = {.arena = &scratch};
        lm_text_add_base64(&encoded, *file);
        lm_json_append(files, lm_json_string(arena, lm_text_get(&encoded)));
        lm_arena_release(&scratch);
    }
}

static bool collect_shot(void *context, size_t task, lm_bytes reply, lm_error *err)
{
    const batch_run *run = context;
    reply_head head;
    memcpy(&head, reply.data, sizeof head);
    lm_attachments attached;
    size_t used = sizeof head;
    for (size_t i = 0; i < LM_MOST_ATTACHMENTS; used += head.sizes[i++])
        attached.at[i] = (lm_bytes){reply.data + used, head.sizes[i]};
    lm_arena scratch = {0};
    const lm_document *report =
        lm_document_parse(&scratch, "a worker's report", (lm_bytes){reply.data + used, reply.size - used}, err);
    if (report) {
        const lm_cursor part = lm_cursor_root(report), shot = lm_cursor_first(lm_cursor_key(part, "shots"));
        if (run->parts)
            store_part(run, part, &attached, head.is_reused);
        lm_result *result = run->result;
        if (lm_result_read_gl(result, part, err) &&
            adopt_shot(run->batch, result, run->indices[task], shot, part, &attached, err) && head.is_reused)
            note_reuse_of_last_shot(result);
    }
    lm_arena_release(&scratch);
    return !lm_failed(err);
}

static void hear_worker(void *context, size_t task, size_t note)
{
    const batch_run *run = context;
    if (run->batch->hear)
        run->batch->hear(run->batch->context, run->indices[task], note);
}

bool lm_batch_run(lm_loader *loader, const lm_work_split *split, const lm_batch *batch, lm_result *result,
                  lm_error *err)
{
    if (split->merged)
        return lm_shards_check_inputs(split->merged, err) && lm_batch_join(split->merged, batch, result, err);
    lm_arena scratch = {0};
    size_t *indices = LM_NEW(&scratch, size_t, batch->count), count = 0;
    for (size_t i = 0; i < batch->count; i++)
        if (lm_shard_has(&split->shard, i))
            indices[count++] = i;
    batch_run run = {.loader = loader, .batch = batch, .result = result, .reuse = &(lm_reuse){0}, .indices = indices};
    if (batch->caching != LM_CACHE_NOTHING)
        run.reuse = lm_loader_use_cache(loader, batch->caching == LM_CACHE_COMPACTLY);
    cJSON *shard = split->shard.count ? lm_shard_describe(result, &split->shard) : NULL;
    if (shard) {
        lm_json_add_number(result->arena, shard, "total", (double)batch->count);
        run.parts = lm_json_add(result->arena, shard, "parts", lm_json_array(result->arena));
    }
    const lm_service service = {.context = &run, .request_size = sizeof(size_t), .serve = measure_shot};
    lm_workers *workers = lm_loader_start_workers(loader, &scratch, split->jobs, count, service, err);
    if (workers)
        lm_workers_run(workers, &(lm_tasks){indices, count, &run, collect_shot, hear_worker}, err);

    lm_result *closing = lm_result_new(&scratch);
    lm_loader_describe(loader, closing);
    lm_warnings_add_all(&result->warnings, &closing->warnings);
    if (shard)
        lm_json_add(result->arena, shard, "warnings", lm_warnings_to_json(result->arena, &closing->warnings));
    lm_arena_release(&scratch);
    return !lm_failed(err);
}

static bool read_attachments(lm_arena *arena, lm_cursor list, lm_attachments *attached, lm_error *err)
{
    *attached = (lm_attachments){0};
    lm_bytes *file = attached->at;
    for (lm_cursor item = lm_cursor_first(list); item.node && file < attached->at + LM_MOST_ATTACHMENTS;
         item = lm_cursor_next(item), file++) {
        const char *text = lm_cursor_string(item, err);
        size_t size = BASE64_DECODE_LENGTH(strlen(text));
        uint8_t *data = lm_alloc(arena, size + 1, 1);
        struct base64_decode_ctx decoder;
        base64_decode_init(&decoder);
        if (!base64_decode_update(&decoder, &size, data, strlen(text), text) || !base64_decode_final(&decoder))
            return lm_fail_at(err, item, "run that shard again", "this is not valid base64");
        *file = (lm_bytes){data, size};
    }
    return !lm_failed(err);
}

size_t lm_batch_size(const lm_shards *shards)
{
    size_t count = 0;
    for (size_t i = 0; i < shards->count; i++)
        count += lm_cursor_count(lm_cursor_key(shards->reports[i], "shots"));
    return count;
}

static bool place_shard(const lm_shards *shards, size_t index, size_t total, lm_cursor *all_shots, lm_cursor *all_parts,
                        lm_error *err)
{
    const lm_cursor report = shards->reports[index], shard = lm_cursor_key(report, "shard");
    const lm_cursor shots = lm_cursor_key(report, "shots"), parts = lm_cursor_key(shard, "parts");
    const double stated = lm_cursor_number(lm_cursor_key(shard, "total"), err);
    if (!lm_cursor_is_array(shots, err) || !lm_cursor_is_array(parts, err))
        return false;
    if (stated != (double)total || !lm_shards_place(shards, index, shots, all_shots, total) ||
        !lm_shards_place(shards, index, parts, all_parts, total))
        return lm_fail_at(err, shots, "run the shards again, and do not edit their reports",
                          "the shards do not hold the %g shots of their run", stated);
    return !lm_failed(err);
}

bool lm_batch_join(const lm_shards *shards, const lm_batch *batch, lm_result *result, lm_error *err)
{
    lm_cursor *shots = LM_NEW(result->arena, lm_cursor, batch->count),
              *parts = LM_NEW(result->arena, lm_cursor, batch->count);
    for (size_t i = 0; i < shards->count; i++)
        if (!place_shard(shards, i, batch->count, shots, parts, err) ||
            !lm_result_read_gl(result, shards->reports[i], err))
            return false;
    for (size_t i = 0; i < batch->count && !lm_failed(err); i++) {
        lm_arena scratch = {0};
        lm_attachments attached;
        if (read_attachments(&scratch, lm_cursor_key(parts[i], "attachments"), &attached, err) &&
            !adopt_shot(batch, result, i, shots[i], parts[i], &attached, err))
            lm_error_locate_at(err, shots[i]);
        if (!lm_failed(err) && cJSON_IsTrue(lm_cursor_key(parts[i], "reused").node))
            note_reuse_of_last_shot(result);
        lm_arena_release(&scratch);
    }
    return !lm_failed(err) &&
           lm_warnings_read(&result->warnings, lm_cursor_key(lm_cursor_key(shards->reports[0], "shard"), "warnings"),
                            err);
}
