/* inspect.h: what can be read from a recorded frame besides its picture. Each is as source.h describes it. */
#ifndef LM_SOURCE_REPLAY_INSPECT_INSPECT_H
#define LM_SOURCE_REPLAY_INSPECT_INSPECT_H

#include "source/replay/play/player.h"
#include "source/source.h"

/* The player must have played the moment, so that its shadow maps and reflections are there. */
typedef struct {
    lm_player *player;
    const lm_replay_edits *edits;
    const lm_frame *frame;
} lm_inspection;

bool lm_replay_ids(lm_inspection of, const bool *marked, lm_arena *arena, lm_id_image *ids, lm_error *err);
/* The main draws, with the frame's tone mapping in place of its post-processing. */
bool lm_replay_preview(lm_inspection of, lm_redraw part, lm_image image, lm_error *err);
bool lm_replay_trace(lm_inspection of, size_t x, size_t y, lm_arena *arena, lm_trace *trace, lm_error *err);
bool lm_replay_sample(lm_inspection of, lm_shader_sample sample, lm_rgb *color, lm_error *err);

#endif
