/* causes.h: why a picture is not what it was. What differs from the earlier frame's digest is undone on the new frame,
 * which is drawn again. docs/causes.md has the method. */
#ifndef LM_ANALYSIS_CAUSES_CAUSES_H
#define LM_ANALYSIS_CAUSES_CAUSES_H

#include "core/frame/digest.h"
#include "core/measure/measure.h"
#include "source/source.h"

/* This and the next end the frame that the source evaluated last. */
bool lm_shot_digest(lm_arena *arena, const lm_source *source, const lm_shot *shot, lm_digest *digest, lm_error *err);

typedef struct {
    const lm_source *source;
    const lm_shot *shot;
    const lm_digest *digest; /* of the earlier frame */
    lm_image before, after;  /* finished pictures of one size */
    lm_box box;              /* the part of them that was compared */
    bool wants_outlines;
} lm_cause_query;

/* Adds `causes`, `unexplained` and `causeFrames` to a JSON object that lives in `arena`. */
bool lm_find_causes(lm_arena *arena, const lm_cause_query *query, cJSON *json, lm_error *err);

#endif
