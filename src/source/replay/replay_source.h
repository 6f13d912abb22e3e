/* replay_source.h: a recording as a Source. read/ checks the file, play/ runs its commands on GL, and the files here
 * stand between those and a Frame. */
#ifndef LM_SOURCE_REPLAY_REPLAY_SOURCE_H
#define LM_SOURCE_REPLAY_REPLAY_SOURCE_H

#include "gl/context.h"
#include "source/source.h"

bool lm_replay_recognises(lm_bytes file);
/* It lives in `arena`, keeps no pointer into the bytes, and borrows `gl` to draw. NULL on failure.
 * It draws a changed copy of its frame as changes.h says. */
const lm_source *lm_replay_open(lm_arena *arena, const char *path, lm_bytes file, lm_gl_context *gl, lm_reuse *reuse,
                                lm_error *err);

#endif
