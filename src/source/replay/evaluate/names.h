/* names.h: an object for every draw of a recording. */
#ifndef LM_SOURCE_REPLAY_EVALUATE_NAMES_H
#define LM_SOURCE_REPLAY_EVALUATE_NAMES_H

#include "source/replay/recording.h"

/* The app's objects, then one for each pass and each draw that has none. */
typedef struct {
    lm_objects objects;
    const lm_object **owners; /* by command; NULL for one that is no draw */
} lm_replay_names;

lm_replay_names lm_replay_name_draws(lm_arena *arena, const lm_recording *recording);

/* Whether it draws the scene that the picture shows. */
bool lm_is_main_draw(const lm_recorded_command *command);

#endif
