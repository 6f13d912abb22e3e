#include "cli/progress.h"

#include <math.h>
#include <time.h>

#include "cli/print.h"

#define ERASE_LINE "\r\033[K"

/* In seconds. */
static const double first_bar = 0.5, between_bars = 0.1, between_lines = 15;

static double now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

lm_progress lm_progress_start(const char *unit, size_t total)
{
    lm_progress progress = {.unit = unit, .total = total, .started = now(), .on_terminal = lm_is_terminal(stderr)};
    progress.next_shown = progress.started + (progress.on_terminal ? first_bar : between_lines);
    return progress;
}

static void draw_bar(double fraction)
{
    static const char full[] = "########################";
    const int width = sizeof full - 1;
    fprintf(stderr, ERASE_LINE "[%-*.*s] ", width, (int)(fraction * width), full);
}

void lm_progress_step(lm_progress *progress)
{
    const double time = now();
    if (++progress->done >= progress->total || time < progress->next_shown)
        return;
    const double fraction = (double)progress->done / (double)progress->total;
    const double left = ceil((time - progress->started) * (1 - fraction) / fraction);
    if (progress->on_terminal)
        draw_bar(fraction);
    fprintf(stderr, "%zu of %zu %s, about %.0f s left%s", progress->done, progress->total, progress->unit, left,
            progress->on_terminal ? "" : "\n");
    progress->drawn = progress->on_terminal;
    progress->next_shown = time + (progress->on_terminal ? between_bars : between_lines);
}

void lm_progress_end(lm_progress *progress)
{
    if (progress->drawn)
        fputs(ERASE_LINE, stderr);
    progress->drawn = false;
}
