/* render.h: Frames into pixels. Each function does what source/source.h says of its counterpart there. */
#ifndef LM_SOURCE_SCENE_DRAW_RENDER_H
#define LM_SOURCE_SCENE_DRAW_RENDER_H

#include "core/frame/frame.h"
#include "core/frame/readback.h"
#include "source/scene/draw/renderer.h"

/* render.c. These run the passes of passes/passes.h: all of them, or all but those of the first stage and
 * post-processing. */
bool lm_render_image(lm_renderer *renderer, const lm_frame *frame, lm_image image, lm_warnings *warnings,
                     lm_error *err);
bool lm_render_again(lm_renderer *renderer, const lm_frame *frame, lm_redraw redraw, lm_image image, lm_error *err);

/* ids.c, trace.c, cut_loops.c */
bool lm_render_ids(lm_renderer *renderer, const lm_frame *frame, const bool *marked, lm_arena *arena, lm_id_image *ids,
                   lm_error *err);
bool lm_render_trace(lm_renderer *renderer, const lm_frame *frame, size_t x, size_t y, lm_arena *arena, lm_trace *trace,
                     lm_error *err);
bool lm_render_cuts_loops(lm_renderer *renderer, const lm_frame *frame, const lm_draw *draw, lm_error *err);

#endif
