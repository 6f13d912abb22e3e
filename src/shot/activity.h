/* activity.h: says which shot is being taken, so that a timeout can name it. */
#ifndef LM_SHOT_ACTIVITY_H
#define LM_SHOT_ACTIVITY_H

#include "frame/frame.h"

/* `frame` is NULL while the shot is still being evaluated. */
void lm_note_shot(const lm_scene *scene, const lm_shot *shot, const lm_frame *frame);

#endif
