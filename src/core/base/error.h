/* error.h: what went wrong, where, and the way out. Only `main` prints an error.
 * The first failure is kept and later ones change nothing, so a reader may take several steps and check once. */
#ifndef LM_CORE_BASE_ERROR_H
#define LM_CORE_BASE_ERROR_H

#include <stdbool.h>

#include "core/base/arena.h"

/* These are the exit statuses. */
typedef enum { LM_OK = 0, LM_GATE_FAILED = 1, LM_BAD_INPUT = 2, LM_MACHINE = 3 } lm_status;

/* Clear when zeroed. The texts hold users' words as typed; whoever shows them escapes them. */
typedef struct {
    lm_status status;
    char place[1024]; /* "scenes/dusk.json:12: $.cameras.wide.fov", "--size", or empty */
    char message[2048];
    char hint[1024];
    bool no_value; /* the input is well formed, but a value that it needs is null, NaN or infinite */
} lm_error;

static inline bool lm_failed(const lm_error *err)
{
    return err->status != LM_OK;
}

/* These record a failure and return false. `place` and `hint` may be NULL. */
bool lm_fail(lm_error *err, const char *place, const char *hint, const char *format, ...) LM_PRINTF(4, 5);
bool lm_fail_machine(lm_error *err, const char *place, const char *hint, const char *format, ...) LM_PRINTF(4, 5);
/* Bad input with `no_value` set, which a gate counts as a failed check. */
bool lm_fail_no_value(lm_error *err, const char *hint, const char *format, ...) LM_PRINTF(3, 4);
bool lm_vfail(lm_error *err, lm_status status, const char *place, const char *hint, const char *format,
              va_list arguments) LM_PRINTF(5, 0);

/* Gives a place to a failure that has none, for code that knows more than its callee did. Returns false. */
bool lm_error_locate(lm_error *err, const char *place);

#endif
