/* trace.h: what each draw did to one pixel. The frame's vertices are sent once to find the few draws that cover it, and
 * only those are replayed, through their own shaders and clipped to the pixel. */
#ifndef LM_SOURCE_SCENE_DRAW_TRACE_H
#define LM_SOURCE_SCENE_DRAW_TRACE_H

#include "source/scene/draw/render.h"

/* (x, y) is a pixel of the frame, from the top left. */
bool lm_render_trace(lm_renderer *renderer, const lm_frame *frame, size_t x, size_t y, lm_arena *arena, lm_trace *trace,
                     lm_error *err);

#endif
