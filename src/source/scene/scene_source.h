/* scene_source.h: a scene file, a three.js file or a glTF model as a Source. read/ makes the Scene, evaluate/ makes its
 * frames, and draw/ their pictures. */
#ifndef LM_SOURCE_SCENE_SCENE_SOURCE_H
#define LM_SOURCE_SCENE_SCENE_SOURCE_H

#include "gl/context.h"
#include "source/scene/model/base.h"

/* It lives in `arena`, and borrows `gl` to draw. A recording, or one that the file extends, is opened by `opener`.
 * NULL on failure. */
const lm_source *lm_scene_open(lm_arena *arena, const char *path, lm_gl_context *gl, lm_reuse *reuse,
                               const lm_base_opener *opener, lm_error *err);

#endif
