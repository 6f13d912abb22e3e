/* ids.h: which draw of a recording made each pixel. */
#ifndef LM_SOURCE_REPLAY_IDS_H
#define LM_SOURCE_REPLAY_IDS_H

#include "core/frame/readback.h"
#include "source/replay/play/player.h"

/* As lm_source_identify, at the frame's size. The player must have played the moment, for its textures. */
bool lm_replay_ids(lm_player *player, const lm_replay_edits *edits, const lm_frame *frame, const bool *marked,
                   lm_arena *arena, lm_id_image *ids, lm_error *err);

#endif
