/* understudy.h: a second process that helps while Mesa's shader cache is empty. llvmpipe compiles on one core, so this
 * one compiles the first frame's shaders from the other end, and the two meet in the cache. It changes only the speed.
 */
#ifndef LM_SHOT_UNDERSTUDY_H
#define LM_SHOT_UNDERSTUDY_H

#include "render/render.h"

typedef struct lm_understudy lm_understudy;

/* Before GL is opened. It sleeps until it is woken, and ends with the arena. NULL if there can be none. */
lm_understudy *lm_understudy_hire(lm_arena *arena, lm_gl_backend backend, const lm_frame *frame);
void lm_understudy_wake(void *understudy);

#endif
