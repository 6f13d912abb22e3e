/* moment.h: one moment of a recording, with its Frame. */
#ifndef LM_SOURCE_REPLAY_EVALUATE_MOMENT_H
#define LM_SOURCE_REPLAY_EVALUATE_MOMENT_H

#include "source/replay/evaluate/names.h"

typedef struct {
    const lm_recording *recording;
    const lm_replay_names *names;
    const lm_recorded_moment *moment;
    bool has_hashes;
    /* The rest follows from those. */
    lm_frame frame;                   /* its draws are the main ones, and the passes that follow the first of them */
    const lm_recorded_view *view;     /* that most main draws have; NULL if they have none */
    const lm_recorded_target *target; /* of the first main draw with that view; NULL if there is none */
} lm_replayed_moment;

#endif
