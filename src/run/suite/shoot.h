/* shoot.h: taking one shot of a suite. No shot depends on another, and all that judging needs is in its result. */
#ifndef LM_RUN_SUITE_SHOOT_H
#define LM_RUN_SUITE_SHOOT_H

#include "core/measure/comparison.h"
#include "run/suite/expand.h"

typedef struct {
    lm_result *result;   /* gains a shot for each one taken */
    const char *program; /* as it was typed, for the commands in messages */
    bool updating;       /* a golden picture that cannot be read is about to be replaced, and so is no failure */
} lm_shooting;

/* The pixels behind a result. They live in the arena of the shot. */
typedef struct {
    lm_shot_result *result;
    lm_measurement measurement;
    lm_image shown; /* what is compared: the measurement's picture, or an average's frame at the golden's time */
    const lm_shot *shown_shot; /* that gave it; NULL for a screenshot */
    lm_image golden;           /* or the reference; it has no pixels where there is none */
    lm_comparison comparison;  /* it has no JSON unless the two pictures are of one size */
} lm_checked_shot;

/* Finds a missing screenshot or reference before anything is drawn. */
bool lm_shot_is_ready(const lm_suite_shot *shot, lm_error *err);

/* The result has the warnings of the shot's scene too, and these extras:
 * `suite` and `command`;
 * `ringsAtGolden`, where the brightest pixel has left the golden's centre;
 * `picture`, where one is to be matched: its `file`, its `size` (null if it is not there), an average's `time`, and the
 * comparison's keys. */
bool lm_suite_shoot(const lm_shooting *shooting, lm_arena *arena, const lm_suite *suite, const lm_suite_shot *shot,
                    lm_checked_shot *checked, lm_error *err);

#endif
