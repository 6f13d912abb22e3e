/* value_settings.h: the settings of a shot that name a value of its Frame (core/frame/value_names.h). */
#ifndef LM_CORE_SHOT_VALUE_SETTINGS_H
#define LM_CORE_SHOT_VALUE_SETTINGS_H

#include "core/frame/frame.h"
#include "core/shot/shot.h"

/* The shot without them, which borrows from it. */
lm_shot lm_shot_without_values(lm_arena *arena, const lm_shot *shot);

/* A copy of a frame that was evaluated in full, with them set. One whose object is not drawn in this frame has nothing
 * to act on. NULL on failure, which has the setting's name as its place. */
const lm_frame *lm_shot_set_values(lm_arena *arena, const lm_shot *shot, const lm_frame *frame,
                                   const lm_environment *environment, lm_error *err);

#endif
