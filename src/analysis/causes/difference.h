/* difference.h: what differs between two frames, in the terms in which a person would have changed it. */
#ifndef LM_ANALYSIS_CAUSES_DIFFERENCE_H
#define LM_ANALYSIS_CAUSES_DIFFERENCE_H

#include "analysis/causes/match.h"

/* One value of one object. An object that came or went has the property "present", and one that the app began or ceased
 * to cull has "drawn". */
typedef struct {
    size_t before, after; /* its positions in the digests: 0 for the whole frame, and LM_NONE where it is not there */
    const char *property;
    const cJSON *from, *to;
} lm_difference_of_value;
typedef LM_LIST(lm_difference_of_value) lm_value_differences;

/* In the order of the later digest's objects, and then those that are gone. Each object's stand together. What merely
 * follows from another difference, as shaders do from a new light, is left out. */
lm_value_differences lm_find_differences(lm_arena *arena, const lm_match *match);

bool lm_is_transform_property(const char *property);
/* Whether the object drew something before, and does not now. */
bool lm_difference_is_loss(const lm_difference_of_value *difference);
bool lm_value_is_hash(const cJSON *value);

#endif
