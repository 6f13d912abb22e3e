/* browser_match.h: an export carries the browser's own picture of its frame. No list of what we do not draw is ever
 * complete, so ours is held against that. */
#ifndef LM_SHOT_BROWSER_MATCH_H
#define LM_SHOT_BROWSER_MATCH_H

#include "measure/same_frame.h"
#include "shot/take.h"

/* The shot that an export's own picture shows. */
lm_shot lm_shot_as_exported(const lm_scene *scene);
bool lm_shot_is_as_exported(const lm_scene *scene, const lm_shot *shot);

/* `ours` is that shot's picture. The browser's comes first in the likeness. */
bool lm_match_browser(const lm_scene *scene, lm_image ours, lm_frame_likeness *likeness, lm_error *err);

/* Gives the take its `browser` key and, where they differ, the warning. */
void lm_take_note_browser(lm_arena *arena, lm_take *take, const lm_frame_likeness *likeness);

#endif
