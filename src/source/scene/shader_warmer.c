#include "source/scene/shader_warmer.h"

#include <fcntl.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "platform/signals.h"

struct lm_shader_warmer {
    pid_t process;
};

static _Noreturn void wait_and_compile(const sigset_t *cue, pid_t parent, lm_gl_backend backend, const lm_frame *frame)
{
    /* Whatever goes wrong here goes wrong for the parent too, which says so. */
    dup2(open("/dev/null", O_WRONLY | O_CLOEXEC), STDERR_FILENO);
    lm_signals_become_worker(LM_SPARE_WORKER);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() == parent && sigwait(cue, &(int){0}) == 0) {
        lm_arena arena = {0};
        lm_error err = {0};
        lm_render_set_threads(1);
        lm_renderer *renderer = lm_renderer_open(&arena, backend, &err);
        if (renderer)
            lm_render_precompile(renderer, frame, &err);
        lm_arena_release(&arena);
    }
    _exit(0);
}

/* Mesa writes its cache atomically, so this cannot spoil it. */
static void dismiss(void *resource)
{
    const lm_shader_warmer *shader_warmer = resource;
    kill(shader_warmer->process, SIGKILL);
    lm_signals_set_worker(LM_SPARE_WORKER, 0);
    waitpid(shader_warmer->process, NULL, 0);
}

lm_shader_warmer *lm_shader_warmer_start(lm_arena *arena, lm_gl_backend backend, const lm_frame *frame)
{
    sigset_t cue, before;
    sigemptyset(&cue);
    sigaddset(&cue, SIGUSR1);
    sigprocmask(SIG_BLOCK, &cue, &before);
    const pid_t parent = getpid(), process = frame->draws.count > 1 ? fork() : -1;
    if (process == 0)
        wait_and_compile(&cue, parent, backend, frame);
    sigprocmask(SIG_SETMASK, &before, NULL);
    if (process < 0)
        return NULL;
    lm_signals_set_worker(LM_SPARE_WORKER, process);
    lm_shader_warmer *shader_warmer = lm_duplicate(arena, &(lm_shader_warmer){process}, 1, sizeof *shader_warmer);
    lm_arena_defer(arena, dismiss, shader_warmer);
    return shader_warmer;
}

void lm_shader_warmer_wake(void *shader_warmer)
{
    kill(((const lm_shader_warmer *)shader_warmer)->process, SIGUSR1);
}
