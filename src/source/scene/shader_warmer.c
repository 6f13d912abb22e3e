#include "source/scene/shader_warmer.h"

#include <fcntl.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "core/frame/change.h"
#include "platform/signals.h"
#include "platform/workers.h"
#include "source/scene/draw/render.h"

/* Draws the frame very small: first without its draws, and then with them from the last to the first. */
static void compile(lm_arena *arena, lm_renderer *renderer, const lm_frame *frame, lm_error *err)
{
    enum { SIDE = 64 };
    const size_t count = frame->draws.count;
    const lm_image image = lm_image_new(arena, SIDE, SIDE);
    lm_frame small = lm_frame_with(frame, (lm_change){LM_SET_SIZE, .size = {SIDE, SIDE}});
    bool *passes = LM_NEW(arena, bool, count);
    for (size_t i = 0; i < count; i++)
        passes[i] = frame->draws.items[i].is_pass;
    const lm_frame empty = lm_frame_with(&small, (lm_change){LM_KEEP_DRAWS, .kept = passes});
    small.draws.items = LM_NEW(arena, lm_draw, count);
    for (size_t i = 0; i < count; i++)
        small.draws.items[i] = frame->draws.items[count - 1 - i];
    if (lm_render_image(renderer, &empty, image, NULL, err))
        lm_render_again(renderer, &small, (lm_redraw){0}, image, err);
}

static _Noreturn void wait_and_compile(const sigset_t *cue, pid_t parent, lm_gl_backend backend, const lm_frame *frame)
{
    /* Whatever goes wrong here goes wrong for the parent too, which says so. */
    dup2(open("/dev/null", O_WRONLY | O_CLOEXEC), STDERR_FILENO);
    lm_signals_become_worker(LM_SPARE_WORKER);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() == parent && sigwait(cue, &(int){0}) == 0) {
        lm_gl_context context = {.backend = backend, .threads = 1};
        lm_error err = {0};
        lm_renderer *renderer = lm_renderer_of(&context, &err);
        if (renderer)
            compile(&context.arena, renderer, frame, &err);
        lm_gl_context_close(&context);
    }
    _exit(0);
}

/* Mesa writes its cache atomically, so this cannot spoil it. */
static void stop(void *resource)
{
    const pid_t *process = resource;
    kill(*process, SIGKILL);
    lm_signals_set_worker(LM_SPARE_WORKER, 0);
    waitpid(*process, NULL, 0);
}

static void wake(void *process)
{
    kill(*(const pid_t *)process, SIGUSR1);
}

/* It sleeps until it is woken, and ends when the context is closed. NULL if there can be none. */
static pid_t *start(lm_gl_context *context, const lm_frame *frame)
{
    sigset_t cue, before;
    sigemptyset(&cue);
    sigaddset(&cue, SIGUSR1);
    sigprocmask(SIG_BLOCK, &cue, &before);
    const pid_t parent = getpid(), process = fork();
    if (process == 0)
        wait_and_compile(&cue, parent, context->backend, frame);
    sigprocmask(SIG_SETMASK, &before, NULL);
    if (process < 0)
        return NULL;
    lm_signals_set_worker(LM_SPARE_WORKER, process);
    pid_t *kept = lm_duplicate(&context->arena, &process, 1, sizeof process);
    lm_arena_defer(&context->arena, stop, kept);
    return kept;
}

lm_renderer *lm_renderer_with_warmer(lm_gl_context *context, const lm_frame *frame, lm_error *err)
{
    const bool has_spare_core = lm_gl_may_fork() && context->threads > 1 && !lm_workers_is_worker();
    pid_t *warmer = has_spare_core && frame->draws.count > 1 ? start(context, frame) : NULL;
    lm_renderer *renderer = lm_renderer_of(context, err);
    if (renderer && warmer) {
        renderer->on_cold_cache = wake;
        renderer->cold_cache_listener = warmer;
    }
    return renderer;
}
