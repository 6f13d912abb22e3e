/* stages.h: marking the place in three.js's fragment shaders where a colour is known, so that it can be output. */
#ifndef LM_SOURCE_REPLAY_PLAY_STAGES_H
#define LM_SOURCE_REPLAY_PLAY_STAGES_H

#include "core/base/arena.h"

typedef enum { LM_SHOWS_AS_RECORDED, LM_SHOWS_TEXEL, LM_SHOWS_LIGHT, LM_SHOWS_OUTPUT } lm_shown_stage;

/* Declares `lm_see`, which keeps the first colour that it is given in `lm_seen`, with an alpha of 1. */
extern const char lm_stage_declarations[];

/* The text with that stage's colour passed through `lm_see`, wherever three.js's own code for it is found. */
const char *lm_stage_mark(lm_arena *arena, const char *glsl, lm_shown_stage stage);

#endif
