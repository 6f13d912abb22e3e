/* progress.h: how far a long run has come, on standard error. A terminal gets a bar that is redrawn and then erased,
 * and a log a plain line now and then. A short run prints nothing. There is one at a time. */
#ifndef LM_CLI_PROGRESS_H
#define LM_CLI_PROGRESS_H

#include <stddef.h>

/* `unit` reads like "shots". While one step is slow, the time so far is shown. */
void lm_progress_start(const char *unit, size_t total);
/* For work that has no steps to count. `work` reads like "Looking for the causes". */
void lm_progress_start_uncounted(const char *work);
void lm_progress_step(void);
/* For work whose total is known better as it goes. */
void lm_progress_step_of(size_t total);
size_t lm_progress_done(void);
/* Call it before printing anything else, whether or not the run succeeded. */
void lm_progress_end(void);

#endif
