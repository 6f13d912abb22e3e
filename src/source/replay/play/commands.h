/* commands.h: one recorded command of any kind. */
#ifndef LM_SOURCE_REPLAY_PLAY_COMMANDS_H
#define LM_SOURCE_REPLAY_PLAY_COMMANDS_H

#include "source/replay/play/edits.h"
#include "source/replay/play/objects.h"

bool lm_replay_command(lm_replay_objects *objects, const lm_recorded_command *command, lm_command_edit edit,
                       lm_error *err);
/* Fails, at the command's place, if it or GL did. */
bool lm_replay_check(const lm_recorded_command *command, lm_error *err);

#endif
