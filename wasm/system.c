/* The program's start, and what it asks of the system besides files. */
#include "platform/system.h"

#include <stdlib.h>
#include <unistd.h>

#include "cli/script.h"
#include "host.h"
#include "platform/cores.h"
#include "platform/signals.h"

int HOST(is_windows)(void);
int HOST(cores)(void);
int HOST(getpid)(void);
int HOST(run_script)(const char *name, const char **words, size_t count);

/* wasi-libc's: it fetches the arguments, and calls `main`. */
int __main_void(void);

void EXPORT(run)(void)
{
    program_invocation_name = getenv("LOOKMETER_NAME");
    exit(__main_void());
}

bool lm_build_has_gl(void)
{
    return false;
}

bool lm_runs_on_windows(void)
{
    return host_is_windows();
}

/* WebAssembly never hands any back. */
void lm_keep_freed_memory(void)
{
}

size_t lm_usable_cores(void)
{
    return (size_t)host_cores();
}

pid_t getpid(void)
{
    return host_getpid();
}

void lm_script_run(lm_arena *arena, const char *name, lm_strings words, lm_error *err)
{
    (void)arena, (void)err;
    lm_timeout_stop();
    host_run_script(name, words.items, words.count);
}
