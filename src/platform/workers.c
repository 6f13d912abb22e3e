#include "platform/workers.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "core/base/names.h"
#include "platform/signals.h"

/* How many replies each worker may be ahead of the one that is awaited. It bounds the memory that they wait in. */
enum { LEAD = 8 };

typedef enum { NOTE, REPLY, FAILURE } message_kind;
typedef struct {
    size_t kind, size; /* a note has its number as the size, and no body */
} header;

typedef struct {
    pid_t process;
    int channel;
    size_t task; /* LM_NONE when idle */
} worker;

struct lm_workers {
    lm_service service;
    worker *all;
    size_t count;
};

/* Where a note goes: up a worker's channel, or straight to the tasks that this process is serving. */
static struct {
    int channel;
    const lm_tasks *tasks;
    size_t index;
} listener = {.channel = -1};

static bool send_all(int channel, const void *data, size_t size)
{
    for (size_t done = 0; done < size;) {
        const ssize_t sent = send(channel, (const char *)data + done, size - done, MSG_NOSIGNAL);
        if (sent < 0 && errno != EINTR)
            return false;
        done += sent > 0 ? (size_t)sent : 0;
    }
    return true;
}

static bool receive_all(int channel, void *data, size_t size)
{
    for (size_t done = 0; done < size;) {
        const ssize_t got = recv(channel, (char *)data + done, size - done, MSG_WAITALL);
        if (got == 0 || (got < 0 && errno != EINTR))
            return false;
        done += got > 0 ? (size_t)got : 0;
    }
    return true;
}

static bool send_message(int channel, message_kind kind, const void *body, size_t size)
{
    return send_all(channel, &(header){kind, size}, sizeof(header)) && send_all(channel, body, body ? size : 0);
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

static _Noreturn void serve_until_closed(const lm_service *service, int channel)
{
    listener.channel = channel;
    for (bool open = true; open;) {
        lm_arena scratch = {0};
        void *request = lm_alloc(&scratch, service->request_size, 1);
        lm_text reply = {.arena = &scratch};
        lm_error err = {0};
        open = receive_all(channel, request, service->request_size) &&
               (service->serve(service->context, request, &reply, &err)
                    ? send_message(channel, REPLY, lm_text_get(&reply), reply.length)
                    : send_message(channel, FAILURE, &err, sizeof err));
        lm_timeout_note(NULL);
        lm_arena_release(&scratch);
    }
    if (service->leave)
        service->leave(service->context);
    _exit(0);
}

static int await_end(const lm_workers *workers, worker *ending)
{
    int status = 0;
    lm_signals_set_worker((size_t)(ending - workers->all), 0);
    waitpid(ending->process, &status, 0);
    ending->process = 0;
    return status;
}

static void end_workers(void *resource)
{
    lm_workers *workers = resource;
    for (worker *each = workers->all; each < workers->all + workers->count; each++) {
        close(each->channel);
        if (each->process && each->task != LM_NONE)
            kill(each->process, SIGKILL);
    }
    for (worker *each = workers->all; each < workers->all + workers->count; each++)
        if (each->process)
            await_end(workers, each);
}

static bool add_worker(lm_workers *workers)
{
    const pid_t parent = getpid();
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
        return false;
    const pid_t process = fork();
    if (process == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        if (getppid() != parent)
            _exit(0);
        lm_signals_become_worker(workers->count);
        close(ends[0]);
        for (size_t i = 0; i < workers->count; i++)
            close(workers->all[i].channel);
        serve_until_closed(&workers->service, ends[1]);
    }
    const int cause = errno;
    close(ends[1]);
    if (process < 0) {
        close(ends[0]);
    } else {
        lm_signals_set_worker(workers->count, process);
        workers->all[workers->count++] = (worker){process, ends[0], LM_NONE};
    }
    errno = cause;
    return process > 0;
}

lm_workers *lm_workers_start(lm_arena *arena, size_t count, lm_service service, lm_error *err)
{
    lm_workers *workers = LM_NEW(arena, lm_workers, 1);
    *workers = (lm_workers){.service = service, .all = LM_NEW(arena, worker, count)};
    lm_arena_defer(arena, end_workers, workers);
    while (count > 1 && workers->count < count) {
        if (!add_worker(workers)) {
            lm_fail_machine(err, NULL, "give a smaller --jobs", "cannot start %zu workers: %s", count, strerror(errno));
            return NULL;
        }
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
    struct pollfd *channels;
    size_t ring_size, sent, collected;
} delivery;

static bool fail_lost_worker(const delivery *run, worker *lost, lm_error *err)
{
    const int status = await_end(run->workers, lost);
    return lm_fail_machine(err, NULL, "it may have run out of memory: give a smaller --jobs or a smaller picture",
                           "a worker process ended early (%s)",
                           WIFSIGNALED(status) ? strsignal(WTERMSIG(status)) : "it gave up");
}

static bool hand_out(delivery *run, lm_error *err)
{
    const lm_workers *workers = run->workers;
    for (worker *each = workers->all; each < workers->all + workers->count; each++) {
        if (each->task != LM_NONE || run->sent == run->tasks->count || run->sent - run->collected == run->ring_size)
            continue;
        each->task = run->sent++;
        if (!send_all(each->channel, request_at(workers, run->tasks, each->task), workers->service.request_size))
            return fail_lost_worker(run, each, err);
    }
    return true;
}

static bool receive_message(delivery *run, worker *from, lm_error *err)
{
    header head;
    if (!receive_all(from->channel, &head, sizeof head))
        return fail_lost_worker(run, from, err);
    if (head.kind == NOTE) {
        if (run->tasks->hear)
            run->tasks->hear(run->tasks->context, from->task, head.size);
        return true;
    }
    letter *arrived = &run->letters[from->task % run->ring_size];
    uint8_t *body = lm_alloc(&arrived->arena, head.size + 1, 1);
    arrived->kind = (message_kind)head.kind;
    arrived->body = (lm_bytes){body, head.size};
    from->task = LM_NONE;
    return receive_all(from->channel, body, head.size) || fail_lost_worker(run, from, err);
}

static bool await_messages(delivery *run, lm_error *err)
{
    const lm_workers *workers = run->workers;
    for (size_t i = 0; i < workers->count; i++)
        run->channels[i] = (struct pollfd){.fd = workers->all[i].channel, .events = POLLIN};
    if (poll(run->channels, workers->count, -1) < 0 && errno != EINTR)
        return lm_fail_machine(err, NULL, "try --jobs 1", "cannot wait for the workers: %s", strerror(errno));
    for (size_t i = 0; i < workers->count && !lm_failed(err); i++)
        if (run->channels[i].revents)
            receive_message(run, &workers->all[i], err);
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
    run.channels = LM_NEW(&scratch, struct pollfd, workers->count);
    /* Workers get their next requests before replies are dealt with, so that none waits for that. */
    while (!lm_failed(err) && run.collected < tasks->count && hand_out(&run, err) && await_messages(&run, err) &&
           hand_out(&run, err))
        collect_in_order(&run, err);
    for (size_t i = 0; i < run.ring_size; i++)
        lm_arena_release(&run.letters[i].arena);
    lm_arena_release(&scratch);
    return !lm_failed(err);
}
