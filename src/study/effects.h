/* effects.h: the change in one measure between two shots, shared among everything that differs. docs/explain.md has the
 * method. */
#ifndef LM_STUDY_EFFECTS_H
#define LM_STUDY_EFFECTS_H

#include "shot/average.h"

typedef struct {
    const lm_request *request; /* chooses the shot to be explained */
    lm_inputs against;         /* each AXIS=NAME, or NAME=VALUE as for --set: what the reference has instead */
    const char *measure;       /* a path into `measures`: "ring10.rMinusB" */
    bool average;              /* even if no sequence calls for it */
    size_t orders;             /* at least 8, and even; or 0 for as many as the scene affords */
    /* May be NULL. Called after each frame, with the number known to be needed still. */
    void (*on_frame)(void *listener, size_t left);
    void *listener;
} lm_effects_query;

/* Adds the reference, the shot and the keys of `explain --against` to the result. */
bool lm_effects_explain(lm_runner *runner, const lm_scene *scene, const lm_effects_query *query, lm_result *result,
                        lm_error *err);

#endif
