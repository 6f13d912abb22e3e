/* timeout_note.h: says which shot is being taken, so that a timeout can name it. */
#ifndef LM_SOURCE_SCENE_TIMEOUT_NOTE_H
#define LM_SOURCE_SCENE_TIMEOUT_NOTE_H

#include "core/frame/frame.h"
#include "core/shot/shot.h"

/* `frame` is NULL while the shot is still being evaluated. */
void lm_note_shot(const char *path, const lm_shot *shot, const lm_frame *frame);

#endif
