/* progress.h: how far a long run has come, on standard error. A terminal gets a bar that is redrawn and then erased,
 * and a log a plain line now and then. A short run prints nothing. */
#ifndef LM_CLI_PROGRESS_H
#define LM_CLI_PROGRESS_H

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    const char *unit; /* "shots" */
    size_t done, total;
    double started, next_shown; /* seconds */
    bool on_terminal, drawn;
} lm_progress;

lm_progress lm_progress_start(const char *unit, size_t total);
void lm_progress_step(lm_progress *progress);
/* Call it before printing anything else, whether or not the run succeeded. */
void lm_progress_end(lm_progress *progress);

#endif
