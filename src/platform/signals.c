#include "platform/signals.h"

#include <errno.h>
#include <math.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "core/base/error.h"
#include "core/base/text.h"

enum { WORKERS = LM_SPARE_WORKER + 1 };

typedef struct {
    double since;
    char work[1016];
} note;

static const struct {
    int number;
    const char *name;
} requests_to_stop[] = {{SIGINT, "Ctrl-C (SIGINT)"}, {SIGTERM, "SIGTERM"}, {SIGHUP, "SIGHUP"}};

/* Process-wide, because a signal handler has no other way to find them. */
static volatile pid_t workers[WORKERS];
static note *notes; /* with a timeout, shared with the workers: one for each, then the parent's */
static note unshared_note, *own_note = &unshared_note;
static volatile sig_atomic_t is_compiling;
static lm_number_text allowed_seconds;

static void say(const char *words)
{
    if (write(STDERR_FILENO, words, strlen(words)) < 0)
        return;
}

static void (*_Atomic remove_files)(void);

void lm_signals_set_cleanup(void (*cleanup)(void))
{
    remove_files = cleanup;
}

static void clear_up(void)
{
    for (size_t i = 0; i < WORKERS; i++)
        if (workers[i])
            kill(workers[i], SIGKILL);
    if (remove_files)
        remove_files();
    for (size_t i = 0; i < WORKERS; i++)
        if (workers[i])
            waitpid(workers[i], NULL, 0);
}

static void begin_message(void)
{
    /* A progress bar may be on the line. */
    say(isatty(STDERR_FILENO) ? "\r\033[Klookmeter: " : "lookmeter: ");
}

static void handle(int number, void (*handler)(int))
{
    struct sigaction action = {.sa_handler = handler, .sa_flags = SA_ONSTACK};
    sigfillset(&action.sa_mask);
    sigaction(number, &action, NULL);
}

/* `nohup` ignores a signal, and a sanitizer handles some. */
static void handle_if_free(int number, void (*handler)(int))
{
    struct sigaction current;
    if (sigaction(number, NULL, &current) == 0 && current.sa_handler == SIG_DFL)
        handle(number, handler);
}

/* It is delivered when the handler returns. */
static void die_of(int number)
{
    signal(number, SIG_DFL);
    raise(number);
}

static void stop_as_asked(int number)
{
    clear_up();
    begin_message();
    say("interrupted by ");
    for (size_t i = 0; i < LM_COUNT(requests_to_stop); i++)
        say(requests_to_stop[i].number == number ? requests_to_stop[i].name : "");
    say("; no file is left half written\n");
    die_of(number);
}

void lm_signals_watch(void)
{
    for (size_t i = 0; i < LM_COUNT(requests_to_stop); i++)
        handle_if_free(requests_to_stop[i].number, stop_as_asked);
}

static bool has_limit(int resource)
{
    struct rlimit limit;
    return getrlimit(resource, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY;
}

bool lm_memory_is_limited(void)
{
    return has_limit(RLIMIT_AS) || has_limit(RLIMIT_DATA);
}

static void explain_crash(int number)
{
    const bool refused = errno == ENOMEM;
    clear_up();
    const bool lacks_memory = refused || lm_memory_is_limited();
    if (number != SIGBUS && !lacks_memory && !is_compiling) {
        die_of(number);
        return;
    }
    begin_message();
    /* The index of the cache is the only file that is mapped for writing. */
    if (number == SIGBUS) {
        say("Mesa's shader cache failed (SIGBUS): its disk is full, or another version of Mesa is using it\n"
            "  hint: set MESA_SHADER_CACHE_DIR to another folder, or MESA_SHADER_CACHE_DISABLE=true\n");
    } else if (lacks_memory) {
        say("OpenGL crashed, most likely out of memory\n"
            "  hint: raise the memory limit, or try a smaller --jobs, picture or scene\n");
    } else {
        say(own_note->work[0] ? "Mesa's shader compiler crashed, while " : "Mesa's shader compiler crashed");
        say(own_note->work);
        say("\n  hint: an expression of many thousands of terms does that; split it into statements\n");
    }
    _exit(LM_MACHINE);
}

void lm_signals_watch_crashes(void)
{
    /* The handler needs a stack of its own once the compiler has used up the usual one. */
    static char spare[64 * 1024];
    stack_t current;
    if (sigaltstack(NULL, &current) == 0 && current.ss_flags & SS_DISABLE)
        sigaltstack(&(stack_t){.ss_sp = spare, .ss_size = sizeof spare}, NULL);
    handle_if_free(SIGSEGV, explain_crash);
    handle_if_free(SIGABRT, explain_crash);
    handle_if_free(SIGBUS, explain_crash);
}

void lm_signals_note_compiling(bool compiling)
{
    is_compiling = compiling;
}

/* Of several workers, the one that is stuck has been at its work the longest. */
static const note *oldest_note(void)
{
    const note *oldest = NULL;
    for (const note *each = notes; each <= notes + WORKERS; each++)
        if (each->work[0] && (!oldest || each->since < oldest->since))
            oldest = each;
    return oldest;
}

static void time_out(int number)
{
    (void)number;
    clear_up();
    const note *oldest = oldest_note();
    begin_message();
    say("--timeout: timed out after ");
    say(allowed_seconds.chars);
    say(oldest ? " s, while " : " s");
    say(oldest ? oldest->work : "");
    say("\n  hint: allow more time, or look for a shader's loop that does not end; a smaller --size is quicker\n");
    _exit(LM_MACHINE);
}

void lm_timeout_start(double seconds)
{
    notes = mmap(NULL, (WORKERS + 1) * sizeof *notes, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (notes == MAP_FAILED)
        lm_out_of_memory();
    own_note = &notes[WORKERS];
    allowed_seconds = lm_number_to_text(seconds);
    handle(SIGALRM, time_out);
    sigset_t only_alarm;
    sigemptyset(&only_alarm);
    sigaddset(&only_alarm, SIGALRM);
    sigprocmask(SIG_UNBLOCK, &only_alarm, NULL);
    const long long microseconds = (long long)ceil(seconds * 1e6);
    setitimer(ITIMER_REAL, &(struct itimerval){.it_value = {microseconds / 1000000, microseconds % 1000000}}, NULL);
}

void lm_timeout_stop(void)
{
    if (lm_timeout_is_set())
        setitimer(ITIMER_REAL, &(struct itimerval){0}, NULL);
}

bool lm_timeout_is_set(void)
{
    return notes != NULL;
}

void lm_timeout_note(const char *work)
{
    lm_arena scratch = {0};
    lm_text printable = {.arena = &scratch};
    lm_text_add_printable(&printable, work ? work : "");
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    own_note->since = (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
    snprintf(own_note->work, sizeof own_note->work, "%s", lm_text_get(&printable));
    lm_arena_release(&scratch);
}

void lm_signals_set_worker(size_t number, pid_t process)
{
    workers[number] = process;
}

void lm_signals_become_worker(size_t number)
{
    for (size_t i = 0; i < WORKERS; i++)
        workers[i] = 0;
    own_note = notes ? &notes[number] : &unshared_note;
    /* Ctrl-C reaches every process, and the parent speaks for them all. */
    for (size_t i = 0; i < LM_COUNT(requests_to_stop); i++)
        if (signal(requests_to_stop[i].number, SIG_DFL) == SIG_IGN)
            signal(requests_to_stop[i].number, SIG_IGN);
}
