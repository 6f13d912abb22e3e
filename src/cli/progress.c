#include "cli/progress.h"

#include <math.h>
#include <pthread.h>
#include <semaphore.h>
#include <signal.h>
#include <time.h>

#include "cli/print.h"

#define ERASE_LINE "\r\033[K"

/* In seconds. */
static const double first_bar = 0.5, between_bars = 0.1, between_ticks = 1, between_lines = 15;

typedef struct {
    const char *words;
    size_t done, total;                   /* the total is 0 for work that is not counted */
    double started, next_step, next_tick; /* when each may next be shown */
    bool on_terminal, drawn, running;
} state;

static state progress;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

static double now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

static void put_off(double time, double bar)
{
    progress.next_step = time + (progress.on_terminal ? bar : between_lines);
    progress.next_tick = time + (progress.on_terminal ? between_ticks : between_lines);
}

static void show(double time, bool has_estimate)
{
    static const char full[] = "########################";
    const int width = sizeof full - 1;
    const double fraction = progress.total ? fmin((double)progress.done / (double)progress.total, 1) : 0;
    const double spent = time - progress.started;
    char bar[32] = "", count[48] = "", clock[48];
    if (progress.on_terminal && progress.total)
        snprintf(bar, sizeof bar, "[%-*.*s] ", width, (int)(fraction * width), full);
    if (progress.total)
        snprintf(count, sizeof count, "%zu of %zu ", progress.done, progress.total);
    if (has_estimate)
        snprintf(clock, sizeof clock, "about %.0f s left", ceil(spent * (1 - fraction) / fraction));
    else
        snprintf(clock, sizeof clock, "%.0f s so far", floor(spent));
    fprintf(stderr, "%s%s%s%s, %s%s", progress.on_terminal ? ERASE_LINE : "", bar, count, progress.words, clock,
            progress.on_terminal ? "" : "\n");
    progress.drawn = progress.on_terminal;
    put_off(time, between_bars);
}

#ifdef __wasm__
/* It has no threads, and no GL to be slow in. */
static void start_ticker(void)
{
}

static void stop_ticker(void)
{
}
#else
/* One shot can take a minute in GL, which calls nothing back, so a thread shows that the run is alive. */
static pthread_t ticker;
static pthread_cond_t ended;
static bool has_ticker;
static sem_t has_begun;

static void *tick(void *unused)
{
    pthread_mutex_lock(&lock);
    sem_post(&has_begun);
    while (progress.running) {
        /* In a log, a step that comes in time gives the better line. */
        const double due = progress.next_tick + (progress.on_terminal ? 0 : between_ticks), time = now();
        if (time >= due)
            show(time, false);
        else
            pthread_cond_timedwait(&ended, &lock, &(struct timespec){(time_t)due, (long)(fmod(due, 1) * 1e9)});
    }
    pthread_mutex_unlock(&lock);
    return unused;
}

static void take_lock(void)
{
    pthread_mutex_lock(&lock);
}

static void release_lock(void)
{
    pthread_mutex_unlock(&lock);
}

/* A worker inherits whatever locks the thread holds, so a fork waits until that has begun and is asleep. */
static void guard_forks(void)
{
    sem_init(&has_begun, 0, 0);
    pthread_atfork(take_lock, release_lock, release_lock);
}

/* Signals stay with the main thread, which holds them back while it renames files. */
static void start_ticker(void)
{
    enum { STACK_BYTES = 256 * 1024 };
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, guard_forks);
    pthread_condattr_t waiting;
    pthread_condattr_init(&waiting);
    pthread_condattr_setclock(&waiting, CLOCK_MONOTONIC);
    pthread_cond_init(&ended, &waiting);
    pthread_attr_t small;
    pthread_attr_init(&small);
    pthread_attr_setstacksize(&small, STACK_BYTES);
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    has_ticker = pthread_create(&ticker, &small, tick, NULL) == 0;
    if (has_ticker)
        sem_wait(&has_begun);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    pthread_attr_destroy(&small);
}

static void stop_ticker(void)
{
    pthread_cond_signal(&ended);
    if (has_ticker)
        pthread_join(ticker, NULL);
    pthread_cond_destroy(&ended);
}
#endif

void lm_progress_start(const char *unit, size_t total)
{
    progress = (state){
        .words = unit, .total = total, .started = now(), .on_terminal = lm_is_terminal(stderr), .running = true};
    put_off(progress.started, first_bar);
    start_ticker();
}

void lm_progress_start_uncounted(const char *work)
{
    lm_progress_start(work, 0);
}

void lm_progress_step_of(size_t total)
{
    pthread_mutex_lock(&lock);
    const double time = now();
    progress.total = total;
    if (++progress.done < total && time >= progress.next_step)
        show(time, true);
    pthread_mutex_unlock(&lock);
}

void lm_progress_step(void)
{
    lm_progress_step_of(progress.total);
}

size_t lm_progress_done(void)
{
    return progress.done;
}

void lm_progress_end(void)
{
    pthread_mutex_lock(&lock);
    progress.running = false;
    pthread_mutex_unlock(&lock);
    stop_ticker();
    if (progress.drawn)
        fputs(ERASE_LINE, stderr);
}
