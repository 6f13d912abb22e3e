#include "platform/workers.h"

#include <errno.h>
#include <string.h>

#include "core/base/names.h"
#include "platform/child.h"
#include "platform/signals.h"

/* How many replies each worker may be ahead of the one that is awaited. It bounds the memory that they wait in. */
enum { LEAD = 8 };

typedef enum { NOTE, REPLY, FAILURE } message_kind;
typedef struct {
    size_t kind, size; /* a note has its number as the size, and no body */
} header;

struct lm_workers {
    lm_service service;
    lm_child *children;
    size_t *tasks; /* for each; LM_NONE when it is idle */
    size_t count;
};

/* Where a note goes: up a worker's channel, or straight to the tasks that this process is serving. */
static struct {
    int channel;
    const lm_tasks *tasks;
    size_t index;
} listener = {.channel = -1};

static bool send_message(int channel, message_kind kind, const void *body, size_t size)
{
    return lm_channel_send(channel, &(header){kind, size}, sizeof(header)) &&
           lm_channel_send(channel, body, body ? size : 0);
}

bool lm_workers_is_worker(void)
{
    return listener.channel >= 0;
}

void lm_workers_tell(size_t note)
{
    if (listener.channel >= 0)
        send_message(listener.channel, NOTE, NULL, note);
    else if (listener.tasks && listener.tasks->hear)
        listener.tasks->hear(listener.tasks->context, listener.index, note);
}

static void serve_until_closed(const void *context, int channel)
{
    const lm_service *service = context;
    listener.channel = channel;
    for (bool open = true; open;) {
        lm_arena scratch = {0};
        void *request = lm_alloc(&scratch, service->request_size, 1);
        lm_text reply = {.arena = &scratch};
        lm_error err = {0};
        open = lm_channel_receive(channel, request, service->request_size) &&
               (service->serve(service->context, request, &reply, &err)
                    ? send_message(channel, REPLY, lm_text_get(&reply), reply.length)
                    : send_message(channel, FAILURE, &err, sizeof err));
        lm_timeout_note(NULL);
        lm_arena_release(&scratch);
    }
    if (service->leave)
        service->leave(service->context);
}

static void end_workers(void *resource)
{
    lm_workers *workers = resource;
    for (size_t i = 0; i < workers->count; i++)
        lm_child_dismiss(&workers->children[i], workers->tasks[i] != LM_NONE);
    for (size_t i = 0; i < workers->count; i++)
        if (workers->children[i].process)
            lm_child_await_end(workers->children, i);
}

lm_workers *lm_workers_start(lm_arena *arena, size_t count, lm_service service, lm_error *err)
{
    lm_workers *workers = LM_NEW(arena, lm_workers, 1);
    *workers = (lm_workers){service, LM_NEW(arena, lm_child, count), LM_NEW(arena, size_t, count), 0};
    lm_arena_defer(arena, end_workers, workers);
    while (count > 1 && workers->count < count) {
        if (!lm_child_start(workers->children, workers->count, serve_until_closed, &workers->service)) {
            lm_fail_machine(err, NULL, "give a smaller --jobs", "cannot start %zu workers: %s", count, strerror(errno));
            return NULL;
        }
        workers->tasks[workers->count++] = LM_NONE;
    }
    return workers;
}

static const void *request_at(const lm_workers *workers, const lm_tasks *tasks, size_t index)
{
    return (const char *)tasks->requests + index * workers->service.request_size;
}

static bool serve_here(const lm_workers *workers, const lm_tasks *tasks, lm_error *err)
{
    listener.tasks = tasks;
    for (size_t i = 0; i < tasks->count && !lm_failed(err); i++) {
        lm_arena scratch = {0};
        lm_text reply = {.arena = &scratch};
        listener.index = i;
        if (workers->service.serve(workers->service.context, request_at(workers, tasks, i), &reply, err))
            tasks->collect(tasks->context, i, (lm_bytes){(const uint8_t *)lm_text_get(&reply), reply.length}, err);
        lm_arena_release(&scratch);
    }
    listener.tasks = NULL;
    lm_timeout_note(NULL);
    return !lm_failed(err);
}

/* A reply or a failure that waits for its turn. */
typedef struct {
    lm_arena arena;
    message_kind kind;
    lm_bytes body;
} letter;

typedef struct {
    lm_workers *workers;
    const lm_tasks *tasks;
    letter *letters; /* a ring, by task */
    bool *ready;     /* for each worker */
    size_t ring_size, sent, collected;
} delivery;

static bool fail_lost_worker(const delivery *run, size_t lost, lm_error *err)
{
    return lm_fail_machine(err, NULL, "it may have run out of memory: give a smaller --jobs or a smaller picture",
                           "a worker process ended early (%s)", lm_child_await_end(run->workers->children, lost));
}

static bool hand_out(delivery *run, lm_error *err)
{
    const lm_workers *workers = run->workers;
    for (size_t i = 0; i < workers->count; i++) {
        if (workers->tasks[i] != LM_NONE || run->sent == run->tasks->count ||
            run->sent - run->collected == run->ring_size)
            continue;
        workers->tasks[i] = run->sent++;
        if (!lm_channel_send(workers->children[i].channel, request_at(workers, run->tasks, workers->tasks[i]),
                             workers->service.request_size))
            return fail_lost_worker(run, i, err);
    }
    return true;
}

static bool receive_message(delivery *run, size_t from, lm_error *err)
{
    const int channel = run->workers->children[from].channel;
    const size_t task = run->workers->tasks[from];
    header head;
    if (!lm_channel_receive(channel, &head, sizeof head))
        return fail_lost_worker(run, from, err);
    if (head.kind == NOTE) {
        if (run->tasks->hear)
            run->tasks->hear(run->tasks->context, task, head.size);
        return true;
    }
    letter *arrived = &run->letters[task % run->ring_size];
    uint8_t *body = lm_alloc(&arrived->arena, head.size + 1, 1);
    arrived->kind = (message_kind)head.kind;
    arrived->body = (lm_bytes){body, head.size};
    run->workers->tasks[from] = LM_NONE;
    return lm_channel_receive(channel, body, head.size) || fail_lost_worker(run, from, err);
}

static bool await_messages(delivery *run, lm_error *err)
{
    const lm_workers *workers = run->workers;
    if (!lm_children_await(workers->children, workers->count, run->ready))
        return lm_fail_machine(err, NULL, "try --jobs 1", "cannot wait for the workers: %s", strerror(errno));
    for (size_t i = 0; i < workers->count && !lm_failed(err); i++)
        if (run->ready[i])
            receive_message(run, i, err);
    return !lm_failed(err);
}

static void collect_in_order(delivery *run, lm_error *err)
{
    for (; !lm_failed(err); run->collected++) {
        letter *next = &run->letters[run->collected % run->ring_size];
        if (!next->body.data)
            return;
        if (next->kind == FAILURE)
            memcpy(err, next->body.data, sizeof *err);
        else
            run->tasks->collect(run->tasks->context, run->collected, next->body, err);
        lm_arena_release(&next->arena);
        next->body.data = NULL;
    }
}

bool lm_workers_run(lm_workers *workers, const lm_tasks *tasks, lm_error *err)
{
    if (!workers->count)
        return serve_here(workers, tasks, err);
    lm_arena scratch = {0};
    lm_timeout_note(NULL);
    delivery run = {.workers = workers, .tasks = tasks, .ring_size = LEAD * workers->count};
    run.letters = LM_NEW(&scratch, letter, run.ring_size);
    run.ready = LM_NEW(&scratch, bool, workers->count);
    /* Workers get their next requests before replies are dealt with, so that none waits for that. */
    while (!lm_failed(err) && run.collected < tasks->count && hand_out(&run, err) && await_messages(&run, err) &&
           hand_out(&run, err))
        collect_in_order(&run, err);
    for (size_t i = 0; i < run.ring_size; i++)
        lm_arena_release(&run.letters[i].arena);
    lm_arena_release(&scratch);
    return !lm_failed(err);
}
