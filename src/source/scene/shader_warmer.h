/* shader_warmer.h: a second process that helps while Mesa's shader cache is empty. llvmpipe compiles on one core, so
 * this one compiles the first frame's shaders in the opposite order, and the two share them through the cache. It
 * changes only the speed. */
#ifndef LM_SOURCE_SCENE_SHADER_WARMER_H
#define LM_SOURCE_SCENE_SHADER_WARMER_H

#include "source/scene/draw/renderer.h"

/* As lm_renderer_of. If GL is not yet open and a core is spare, it first starts a warmer for `frame`. */
lm_renderer *lm_renderer_with_warmer(lm_gl_context *context, const lm_frame *frame, lm_error *err);

#endif
