/* effects.h: the change in one measure between two shots, shared among everything that differs. docs/explain.md has the
 * method. */
#ifndef LM_ANALYSIS_EXPLAIN_EFFECTS_H
#define LM_ANALYSIS_EXPLAIN_EFFECTS_H

#include "analysis/average/average.h"

typedef struct {
    lm_planned_shot shots[2]; /* the reference, then the shot; each is named by what sets it apart */
    bool names_camera;        /* the reference was given a camera, and did not just get its phase's */
} lm_shot_pair;

typedef struct {
    const lm_request *request; /* that chose the shot to be explained */
    const char *measure;       /* a path into `measures`: "ring10.rMinusB" */
    bool average;              /* even if no sequence calls for it */
    size_t orders;             /* at least 8, and even; or 0 for as many as the scene affords */
    /* May be NULL. Called after each frame, with the number known to be needed still. */
    void (*on_frame)(void *listener, size_t left);
    void *listener;
} lm_effects_query;

/* Adds the reference, the shot and the keys of `explain --against` to the result. */
bool lm_effects_explain(const lm_shot_pair *pair, const lm_effects_query *query, lm_result *result, lm_error *err);

#endif
