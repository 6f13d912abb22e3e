/* platform/signals.h. The program runs in a worker thread, so that Node's main thread is free to hear signals and to
 * watch the clock. That thread also removes the uncommitted files, which it learns of as they are made. */
#include "platform/signals.h"

#include <signal.h>

#include "core/base/text.h"
#include "host.h"

int HOST(hold_signals)(bool held);
int HOST(timeout_start)(const char *seconds);
int HOST(timeout_stop)(void);
int HOST(timeout_note)(const char *work);

static bool has_timeout;

int pthread_sigmask(int how, const sigset_t *set, sigset_t *before)
{
    static sigset_t held;
    const sigset_t wanted = how == SIG_BLOCK ? held | *set : *set;
    if (before)
        *before = held;
    if (wanted != held)
        host_hold_signals(wanted);
    held = wanted;
    return 0;
}

void lm_signals_watch(void)
{
}

void lm_signals_set_cleanup(void (*cleanup)(void))
{
    (void)cleanup;
}

void lm_signals_note_compiling(bool compiling)
{
    (void)compiling;
}

bool lm_memory_is_limited(void)
{
    return false;
}

void lm_timeout_start(double seconds)
{
    has_timeout = true;
    host_timeout_start(lm_number_to_text(seconds).chars);
}

void lm_timeout_stop(void)
{
    if (has_timeout)
        host_timeout_stop();
}

bool lm_timeout_is_set(void)
{
    return has_timeout;
}

void lm_timeout_note(const char *work)
{
    if (!has_timeout)
        return;
    lm_arena scratch = {0};
    lm_text printable = {.arena = &scratch};
    lm_text_add_printable(&printable, work ? work : "");
    host_timeout_note(lm_text_get(&printable));
    lm_arena_release(&scratch);
}
