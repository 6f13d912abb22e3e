/* match.h: which object of an earlier digest each of a later one is. Names may be missing or shared, and objects may
 * have been reordered, added or taken away. */
#ifndef LM_ANALYSIS_CAUSES_MATCH_H
#define LM_ANALYSIS_CAUSES_MATCH_H

#include "core/frame/digest.h"

/* Each list is by object. */
typedef struct {
    const lm_digest *digest;
    lm_mat4 *locals, *worlds;
    size_t *others; /* its match in the other digest, or LM_NONE */
} lm_match_side;

typedef struct {
    lm_match_side before, after;
} lm_match;

lm_match lm_match_digests(lm_arena *arena, const lm_digest *before, const lm_digest *after);
/* A label such as "mesh 3 of car" says only where its object stands among its siblings. */
bool lm_label_is_made_up(const char *label);

#endif
