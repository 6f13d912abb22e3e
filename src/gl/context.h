/* context.h: the process's one OpenGL context, on Mesa's software rasteriser. The loader owns it, and each source that
 * draws borrows it. It is opened when the first of them needs it, and belongs to that thread. */
#ifndef LM_GL_CONTEXT_H
#define LM_GL_CONTEXT_H

#include "core/base/fingerprint.h"
#include "core/base/map.h"
#include "gl/backend.h"

typedef struct {
    const char *backend; /* "osmesa" or "egl" */
    const char *mesa;    /* "22.3.6" */
    const char *driver;  /* "llvmpipe (LLVM 15.0.6, 256 bits)" */
} lm_gl_info;

/* Start with the backend and the threads. */
typedef struct {
    lm_gl_backend backend;
    size_t threads; /* that rasterise, unless LP_NUM_THREADS says; 0 for Mesa's choice */
    bool reuses;    /* a picture may keep what earlier ones drew */

    bool is_open;
    lm_gl_info info;
    lm_fingerprint identity; /* zero until lm_gl_identity is asked */
    lm_arena arena;          /* released on closing, so it holds whatever has GL's objects */
    lm_map renderers;        /* what each kind of source keeps between frames, by a name of its own */
} lm_gl_context;

/* Does nothing if it is open. Fails, with status 3, when there is no GL. */
bool lm_gl_context_open(lm_gl_context *context, lm_error *err);
/* Also waits for Mesa's shader cache to be written. */
void lm_gl_context_close(lm_gl_context *context);

/* identity.c: of all but its calls that decides what an open context draws: this program, Mesa and the processor. */
lm_fingerprint lm_gl_identity(lm_gl_context *context);

/* False once this process has opened GL: its threads outlive the context, and would not survive a fork. */
bool lm_gl_may_fork(void);

#endif
