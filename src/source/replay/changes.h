/* changes.h: how a changed Frame differs from the recorded one, as edits to the commands. */
#ifndef LM_SOURCE_REPLAY_CHANGES_H
#define LM_SOURCE_REPLAY_CHANGES_H

#include "source/replay/frame.h"
#include "source/replay/play/edits.h"

typedef struct {
    const lm_recording *recording;
    const lm_replay_names *names;
    const lm_recorded_moment *moment;
    lm_frame frame; /* as recorded */
} lm_replayed_moment;

/* A change holds wherever the recording draws that object or uses that light: in shadows, reflections and earlier
 * frames too. One that no uniform carries is a failure. */
bool lm_replay_find_edits(lm_arena *arena, const lm_replayed_moment *recorded, const lm_frame *changed,
                          lm_replay_edits *edits, lm_error *err);

#endif
