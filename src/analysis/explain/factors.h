/* factors.h: everything that differs between two shots of one scene, and the shots that lie between them. */
#ifndef LM_ANALYSIS_EXPLAIN_FACTORS_H
#define LM_ANALYSIS_EXPLAIN_FACTORS_H

#include "analysis/shoot.h"

typedef enum {
    LM_DIFFERS_PARAM,
    LM_DIFFERS_VALUE, /* of the frame */
    LM_DIFFERS_LOOK,
    LM_DIFFERS_CAMERA_PART,
    LM_DIFFERS_CAMERA, /* all of it but the parts that are factors of their own */
    LM_DIFFERS_VIEWPORT,
    LM_DIFFERS_TIME
} lm_difference_kind;

typedef struct {
    const char *name;  /* as --set has it */
    const char *group; /* "levels", "params", "camera" */
    cJSON *from, *to;
    lm_difference_kind kind;
    lm_setting setting;       /* what it is, where --set could set it; it has no value */
    const lm_expr *values[2]; /* of a parameter, in each shot */
} lm_factor;

typedef struct {
    const lm_planned_shot *from, *to;
    LM_LIST(lm_factor) list;
    size_t regraded; /* how many, at the end of the list, only change a channel of the grade */
} lm_factors;

/* Those that need a new picture. They come first in the list. */
static inline size_t lm_factors_count_drawn(const lm_factors *factors)
{
    return factors->list.count - factors->regraded;
}

/* The settings of `from` start with those of `to`, and may go on. Parts of the camera are told apart only with
 * `split_camera`: a cut between phases is one decision. */
bool lm_factors_find(lm_arena *arena, const lm_planned_shot *from, const lm_planned_shot *to, bool split_camera,
                     lm_factors *factors, lm_error *err);

/* The first shot, with the second's value of each factor that is `on`. It leaves out those that are only regraded. */
lm_shot lm_factors_mix(lm_arena *arena, const lm_factors *factors, const bool *on);

#endif
