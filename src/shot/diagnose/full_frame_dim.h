/* full_frame_dim.h: what plate_edge.c needs to know of a dim that is made of several overlays. */
#ifndef LM_SHOT_DIAGNOSE_FULL_FRAME_DIM_H
#define LM_SHOT_DIAGNOSE_FULL_FRAME_DIM_H

#include "shot/take.h"

bool lm_is_piece_of_frame_dim(const lm_take *take, size_t overlay);

#endif
