/* signals.h: the ways in which a run ends early: a signal, its time limit, or a crash in a library. None of them can
 * return to `main`, so each removes the uncommitted files, ends the workers and prints its own message. */
#ifndef LM_PLATFORM_SIGNALS_H
#define LM_PLATFORM_SIGNALS_H

#include <stdbool.h>
#include <sys/types.h>

#include "core/base/limits.h"

/* Ctrl-C and its like. The process still dies of the signal, which is how a shell knows to stop its script. */
void lm_signals_watch(void);
/* What removes the uncommitted files. It must be safe in a signal handler. */
void lm_signals_set_cleanup(void (*cleanup)(void));
/* Mesa and LLVM crash where they should report that memory or the disk ran out. */
void lm_signals_watch_crashes(void);
/* A crash while this is on is put down to the shader. */
void lm_signals_note_compiling(bool compiling);
/* By `ulimit -v` or `ulimit -d`. */
bool lm_memory_is_limited(void);

/* Exits with status 3 after this much wall time. It needs no thread. Call it before any worker is forked. */
void lm_timeout_start(double seconds);
/* Once results are being handed over, it is too late to say that there are none. */
void lm_timeout_stop(void);
bool lm_timeout_is_set(void);
/* What this process is busy with, such as "reading dusk.json", for the message of a timeout or a crash; NULL when
 * it is done. */
void lm_timeout_note(const char *work);

/* For whoever forks. A worker's number counts from 0, and its process is set to 0 when it is waited for. */
enum { LM_SPARE_WORKER = LM_MAX_JOBS }; /* the number of one that is in no pool */
void lm_signals_set_worker(size_t number, pid_t process);
void lm_signals_become_worker(size_t number);

#endif
