/* visibility.h: which of some objects can be seen, and how much of them. Only the part of the picture where they lie
 * is drawn, and magnified when it is small, so the answer hardly depends on the pixel ratio. */
#ifndef LM_ANALYSIS_PROBES_VISIBILITY_H
#define LM_ANALYSIS_PROBES_VISIBILITY_H

#include "analysis/probes/subjects.h"
#include "source/source.h"

typedef enum {
    LM_SIGHT_SEEN,
    LM_SIGHT_SWITCHED_OFF, /* not visible, or with no opacity or no size: the scene means it so */
    LM_SIGHT_OFF_SCREEN,
    LM_SIGHT_COVERED,
} lm_sight;

typedef struct {
    const lm_subject *subject;
    double distance; /* from the camera */
    double fraction; /* of it that nothing covers; NaN where it has no sample of its own */
} lm_sighting;

typedef struct {
    lm_sight sight;
    LM_LIST(lm_sighting) seen; /* nearest first */
    double fraction;           /* of the area they would take on the picture with nothing else there */
    double coverage;           /* percent of the picture */
    const lm_object *cover;    /* the object that hides most of them, or NULL */
} lm_visibility;

/* A pattern that fits no object is a failure with no place. */
bool lm_visibility_survey(lm_arena *arena, const lm_source *source, const lm_frame *frame, const char *pattern,
                          lm_visibility *visibility, lm_error *err);
/* Only `sight` and `cover`, for much less work: with nothing in the way, none by GL. */
bool lm_visibility_glance(lm_arena *arena, const lm_source *source, const lm_frame *frame, const char *pattern,
                          lm_visibility *visibility, lm_error *err);

#endif
