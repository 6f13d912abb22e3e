/* post.h: drawing a frame's post-processing (core/frame/post.h), a pass at a time. */
#ifndef LM_SOURCE_SCENE_DRAW_POST_H
#define LM_SOURCE_SCENE_DRAW_POST_H

#include "core/frame/post.h"
#include "source/scene/draw/passes/passes.h"

typedef struct {
    const lm_rendering *rendering;
    size_t next;         /* of the frame's draws; their count when all passes are drawn */
    const bool *is_kept; /* by draw: what that step would give is there already; or NULL */
    bool is_swapped;
    bool is_drawn[LM_MAX_POST_BUFFERS]; /* by target, so that none shows what an earlier frame left */
} lm_post_run;

/* Of the target that a composer draws the scene into. */
GLenum lm_post_scene_format(const lm_frame *frame);

bool lm_post_reads_depth(const lm_frame *frame);

/* Call when the whole scene is on the canvas. */
bool lm_post_begin(lm_post_run *run, const lm_rendering *rendering, lm_error *err);
bool lm_post_draw_pass(lm_post_run *run, lm_error *err);
/* Leaves the picture so far in the canvas's output, bound. Light is tone mapped and encoded if a later pass would. */
bool lm_post_show(lm_post_run *run, lm_error *err);

#endif
