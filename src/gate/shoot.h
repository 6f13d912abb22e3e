/* shoot.h: taking one shot of a suite. No shot depends on another, and all that judging needs is in its result. */
#ifndef LM_GATE_SHOOT_H
#define LM_GATE_SHOOT_H

#include "gate/roster.h"
#include "measure/difference.h"

typedef struct {
    lm_runner *runner;
    lm_result *result;   /* gains a shot for each one taken */
    const char *program; /* as it was typed, for the commands in messages */
    bool updating;       /* a golden picture that cannot be read is about to be replaced, and so is no failure */
} lm_shooting;

/* The pixels behind a result. They live in the arena of the shot. */
typedef struct {
    lm_shot_result *result;
    lm_take take;
    lm_image golden;          /* or the reference; it has no pixels where there is none */
    lm_difference difference; /* it has no errors unless the two pictures are of one size */
} lm_taken;

/* Finds a missing screenshot or reference before anything is drawn. */
bool lm_shot_is_ready(const lm_suite_shot *shot, lm_error *err);

/* The result has the warnings of the shot's scene too, and the extras `suite`, `command` and, where a picture is to be
 * matched, `picture`: its `file`, its `size` (null if it is not there) and the measures of the difference. */
bool lm_shoot(const lm_shooting *shooting, lm_arena *arena, const lm_suite *suite, const lm_suite_shot *shot,
              lm_taken *taken, lm_error *err);

#endif
