/* pair.h: the two shots of `explain --against`, and finding the measure that it is about. */
#ifndef LM_STUDY_PAIR_H
#define LM_STUDY_PAIR_H

#include "shot/plan.h"

/* The one shot that a request chooses. NULL on failure, which several shots are. */
lm_planned_shot *lm_plan_one(lm_arena *arena, const lm_scene *scene, const lm_request *request, lm_error *err);

typedef struct {
    lm_planned_shot shots[2]; /* the reference, then the shot; each is named by what sets it apart */
    bool names_camera;        /* the reference was given a camera, and did not just get its phase's */
} lm_pair;

/* Each of `against` is AXIS=NAME, or NAME=VALUE as for --set: what the reference has instead of the request's. */
bool lm_pair_plan(lm_arena *arena, const lm_scene *scene, const lm_request *request, lm_inputs against, lm_pair *pair,
                  lm_error *err);

/* The number at a path such as "ring10.rMinusB". NaN if it, or anything on the way to it, is null or missing. */
double lm_measures_at(const cJSON *measures, const char *path);
/* Fails unless there is such a number, with no place, and offers the paths there are. */
bool lm_measures_check_path(const cJSON *measures, const char *path, const char *shot, lm_error *err);

#endif
