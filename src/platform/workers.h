/* workers.h: work shared among forked processes. They are processes because llvmpipe rasterises for only one context
 * of a process at a time. Replies are collected in the order asked, so no result depends on how many workers there are.
 */
#ifndef LM_PLATFORM_WORKERS_H
#define LM_PLATFORM_WORKERS_H

#include "core/base/text.h"
#include "platform/file.h"

/* What a worker does. It sees `context` as it was when the workers started, and its changes there are lost. */
typedef struct {
    void *context;
    size_t request_size;
    /* The reply's arena is released after each request. */
    bool (*serve)(void *context, const void *request, lm_text *reply, lm_error *err);
    void (*leave)(void *context); /* in a forked worker, before it ends; may be NULL */
} lm_service;

typedef struct lm_workers lm_workers;

/* With a count under 2 this process serves. The workers end with the arena. No other thread may be running. */
lm_workers *lm_workers_start(lm_arena *arena, size_t count, lm_service service, lm_error *err);

typedef struct {
    const void *requests;
    size_t count;
    void *context;
    /* The reply lives only for the call. */
    bool (*collect)(void *context, size_t index, lm_bytes reply, lm_error *err);
    void (*hear)(void *context, size_t index, size_t note); /* at once; may be NULL */
} lm_tasks;

/* Stops at the first failure in the order of the requests. After one, the workers take no more. */
bool lm_workers_run(lm_workers *workers, const lm_tasks *tasks, lm_error *err);

bool lm_workers_is_worker(void);
/* From inside `serve`: passes a number to `hear`, for progress. */
void lm_workers_tell(size_t note);

#endif
