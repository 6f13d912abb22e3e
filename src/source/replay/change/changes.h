/* changes.h: how a changed Frame differs from the recorded one, as edits to the commands. */
#ifndef LM_SOURCE_REPLAY_CHANGE_CHANGES_H
#define LM_SOURCE_REPLAY_CHANGE_CHANGES_H

#include "source/replay/evaluate/moment.h"
#include "source/replay/play/edits.h"

/* A change holds wherever the recording draws that object or uses that light: in shadows, reflections and earlier
 * frames too. One that the recorded shaders cannot take is a failure with no place. A preview has its own background.
 */
bool lm_replay_find_edits(lm_arena *arena, const lm_replayed_moment *recorded, const lm_frame *changed, bool is_preview,
                          lm_replay_edits *edits, lm_error *err);

#endif
