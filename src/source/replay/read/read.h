/* read.h: reading a .frame file, which is untrusted. */
#ifndef LM_SOURCE_REPLAY_READ_READ_H
#define LM_SOURCE_REPLAY_READ_READ_H

#include "source/replay/recording.h"

bool lm_recording_recognises(lm_bytes file);
/* It lives in `arena`, and keeps no pointer into the bytes. NULL on failure. */
const lm_recording *lm_recording_read(lm_arena *arena, const char *path, lm_bytes file, lm_error *err);

#endif
