/* backend.h: the two ways to reach Mesa. Their libraries are loaded on demand, so that commands which only measure
 * never pay for them. */
#ifndef LM_GL_BACKEND_H
#define LM_GL_BACKEND_H

#include "core/base/names.h"

typedef enum { LM_GL_AUTO, LM_GL_OSMESA, LM_GL_EGL } lm_gl_backend;
extern const lm_choices lm_gl_backends;

typedef void (*lm_gl_function)(void);

typedef struct {
    const char *name; /* of the back end that started */
    lm_gl_function (*find)(const char *function);
} lm_gl_library;

/* Makes an OpenGL 4.3 core context current, which is destroyed with the arena. A failure has status 3 and names the
 * packages to install. */
bool lm_gl_backend_start(lm_arena *arena, lm_gl_backend backend, lm_gl_library *library, lm_error *err);

#endif
