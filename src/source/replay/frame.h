/* frame.h: a moment of a recording as a Frame. */
#ifndef LM_SOURCE_REPLAY_FRAME_H
#define LM_SOURCE_REPLAY_FRAME_H

#include "source/replay/recording.h"

/* The app's objects, then one for each pass and each draw that has none. */
typedef struct {
    lm_objects objects;
    const lm_object **owners; /* by command; NULL for one that is no draw */
} lm_replay_names;

lm_replay_names lm_replay_name_draws(lm_arena *arena, const lm_recording *recording);

/* Whether it draws the scene that the picture shows. */
bool lm_is_main_draw(const lm_recorded_command *command);

/* Its draws are the main ones, and the passes that follow the first of them. */
lm_frame lm_replay_frame(lm_arena *arena, const lm_recording *recording, const lm_replay_names *names,
                         const lm_recorded_moment *moment);

#endif
