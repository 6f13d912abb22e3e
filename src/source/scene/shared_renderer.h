/* shared_renderer.h: the one renderer that all the scenes of a process draw with, opened when the first needs it. */
#ifndef LM_SOURCE_SCENE_SHARED_RENDERER_H
#define LM_SOURCE_SCENE_SHARED_RENDERER_H

#include "source/scene/draw/render.h"

/* Start with the backend and the threads. */
typedef struct {
    lm_gl_backend backend;
    size_t threads; /* that GL will rasterise on; 0 for its own choice */
    lm_arena arena;
    lm_renderer *renderer; /* NULL until it is open */
} lm_shared_renderer;

/* NULL, with status 3, when there is no GL. `first` may be NULL, or the frame that is about to be drawn. */
lm_renderer *lm_shared_renderer_open(lm_shared_renderer *shared, const lm_frame *first, lm_error *err);
/* Also waits for Mesa's shader cache to be written. */
void lm_shared_renderer_close(lm_shared_renderer *shared);

/* False once this process has opened GL: its threads outlive the context, and would not survive a fork. */
bool lm_may_fork(void);

#endif
