/* browser_match.h: an export or a recording carries the browser's own picture of its frame. No list of what we do not
 * draw is ever complete, so ours is held against that. */
#ifndef LM_ANALYSIS_BROWSER_MATCH_H
#define LM_ANALYSIS_BROWSER_MATCH_H

#include "analysis/measurement.h"
#include "core/measure/same_frame.h"

/* Fills in the picture's likeness, from ours of the unchanged frame. The browser's comes first in it. */
bool lm_match_browser(lm_browser_picture *picture, lm_image ours, lm_error *err);

/* Gives the measurement its `browser` key and, where they differ, the warning. */
void lm_measurement_note_browser(lm_arena *arena, lm_measurement *measurement, const lm_frame_likeness *likeness);

#endif
