/* update.h: the goldens that --update writes, and what moved. It reads and writes no file. */
#ifndef LM_CORE_GATE_UPDATE_H
#define LM_CORE_GATE_UPDATE_H

#include "core/gate/judge.h"

/* Adds the suite's update to the verdict and returns it, or NULL if the suite keeps no goldens or was left out. Unless
 * it is blocked, `file` gets the text of the golden file. A shot that was left out keeps its golden.
 * `dropped` gains the paths of the golden pictures that are no longer wanted. */
const lm_update *lm_update_goldens(const lm_judging *judging, lm_text *file, lm_strings *dropped);

/* Whether a shot that keeps a golden picture needs a new one. */
bool lm_picture_has_moved(const lm_shot_result *shot);

/* The code of a warning that keeps a measured shot from becoming a golden, or NULL. */
const char *lm_update_obstacle(const lm_suite *suite, const lm_suite_shot *shot);

#endif
