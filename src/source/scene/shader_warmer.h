/* shader warmer.h: a second process that helps while Mesa's shader cache is empty. llvmpipe compiles on one core, so
 * this one compiles the first frame's shaders from the other end, and the two meet in the cache. It changes only the
 * speed.
 */
#ifndef LM_SOURCE_SCENE_SHADER_WARMER_H
#define LM_SOURCE_SCENE_SHADER_WARMER_H

#include "source/scene/draw/render.h"

typedef struct lm_shader_warmer lm_shader_warmer;

/* Before GL is opened. It sleeps until it is woken, and ends with the arena. NULL if there can be none. */
lm_shader_warmer *lm_shader_warmer_start(lm_arena *arena, lm_gl_backend backend, const lm_frame *frame);
void lm_shader_warmer_wake(void *shader_warmer);

#endif
