/* reach.h: the pixels that a draw can touch. */
#ifndef LM_CORE_FRAME_REACH_H
#define LM_CORE_FRAME_REACH_H

#include "core/frame/frame.h"
#include "core/image/plane.h"

/* From the space of one instance, or of a draw that has none, to the view's. For a sprite, it places the unit quad. */
lm_mat4 lm_piece_to_view(const lm_frame *frame, const lm_draw *draw, size_t piece);

/* It may be too large, but never too small, however GL rounds. Rows are GL's, so `top` is the lowest. */
lm_extent lm_draw_reach(const lm_frame *frame, const lm_draw *draw);

#endif
