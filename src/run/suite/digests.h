/* digests.h: the digest beside a golden picture: renewing it, and naming the causes of a failure from it. */
#ifndef LM_RUN_SUITE_DIGESTS_H
#define LM_RUN_SUITE_DIGESTS_H

#include "run/suite/shoot.h"

/* The file that holds the canvas of a screenshot that `capture` took: its recording, or its picture with no HUD. NULL
 * if there is none. */
const char *lm_canvas_file_of(lm_arena *arena, const char *screenshot);

/* The text of the shot's digest, or nothing where the stored one is the same. A new one is noted in the result's
 * `picture` as `newDigest`. */
bool lm_renew_digest(lm_arena *arena, const lm_suite_shot *shot, const lm_checked_shot *checked, lm_bytes *text,
                     lm_error *err);

/* If the shot is past a tolerance, adds its causes to its result, or a `causesNote` that says why there are none. Only
 * a failure of the machine is one here. `arena` is the result's. */
bool lm_name_causes(lm_arena *arena, const lm_suite *suite, const lm_suite_shot *shot, const lm_checked_shot *checked,
                    bool wants_outlines, lm_error *err);

#endif
