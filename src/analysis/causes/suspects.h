/* suspects.h: differences gathered into what one edit of the app would make, and what is then learnt of each. */
#ifndef LM_ANALYSIS_CAUSES_SUSPECTS_H
#define LM_ANALYSIS_CAUSES_SUSPECTS_H

#include "analysis/causes/difference.h"
#include "analysis/causes/region.h"

typedef struct {
    lm_value_differences differences; /* at least one; the first gives its name */
    bool is_local;                    /* it shows mostly on its own objects, unlike a light or the camera */
    bool can_undo;

    double amount;    /* of the picture's change that undoing it takes back, or else that lies where it is */
    bool is_measured; /* it was undone alone */
    lm_region region; /* the pixels that it changes. With none it is no cause. */
} lm_suspect;
typedef LM_LIST(lm_suspect *) lm_suspects;

lm_suspects lm_gather_suspects(lm_arena *arena, const lm_match *match, lm_value_differences differences);

/* Its `object`, `property`, `from` and `to`; `objects`, if it has several; and its `summary`, in words. */
cJSON *lm_suspect_describe(lm_arena *arena, const lm_match *match, const lm_suspect *suspect);

#endif
