/* backend.h: the two ways to reach Mesa. */
#ifndef LM_GL_BACKEND_H
#define LM_GL_BACKEND_H

#include "core/base/names.h"

typedef enum { LM_GL_AUTO, LM_GL_OSMESA, LM_GL_EGL } lm_gl_backend;
extern const lm_choices lm_gl_backends;

#endif
