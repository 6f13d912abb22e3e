/* full_frame_dim.h: what plate_edge.c needs to know of a dim that is made of several overlays. */
#ifndef LM_ANALYSIS_DIAGNOSE_FULL_FRAME_DIM_H
#define LM_ANALYSIS_DIAGNOSE_FULL_FRAME_DIM_H

#include "analysis/measurement.h"

bool lm_is_piece_of_frame_dim(const lm_measurement *measurement, size_t overlay);

#endif
