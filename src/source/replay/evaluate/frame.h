/* frame.h: making the Frame of a recording's moment. */
#ifndef LM_SOURCE_REPLAY_EVALUATE_FRAME_H
#define LM_SOURCE_REPLAY_EVALUATE_FRAME_H

#include "source/replay/evaluate/moment.h"

void lm_replay_evaluate(lm_arena *arena, lm_replayed_moment *now);

#endif
