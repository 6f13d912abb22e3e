/* context.h: a current OpenGL core context on Mesa's software rasteriser. The libraries are loaded here, on demand,
 * so that commands which only measure never pay for them. */
#ifndef LM_GL_CONTEXT_H
#define LM_GL_CONTEXT_H

#include "source/scene/draw/render.h"

typedef void (*lm_gl_function)(void);

typedef struct {
    const char *backend;
    lm_gl_function (*find)(const char *name);
} lm_gl_context;

/* The context is destroyed with the arena. A failure has status 3 and names the packages to install. */
bool lm_gl_context_open(lm_arena *arena, lm_gl_backend backend, lm_gl_context *context, lm_error *err);

#endif
