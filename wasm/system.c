/* The program's start, and what it asks of the system besides files. */
#include "platform/system.h"

#include <stdlib.h>
#include <unistd.h>

#include "host.h"
#include "platform/cores.h"

int HOST(is_windows)(void);
int HOST(cores)(void);
int HOST(getpid)(void);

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

size_t lm_usable_cores(void)
{
    return (size_t)host_cores();
}

pid_t getpid(void)
{
    return host_getpid();
}

/* The launcher runs the commands that are JavaScript. */
int execvp(const char *file, char *const words[])
{
    (void)file, (void)words;
    return with_errno(-ENOSYS);
}
