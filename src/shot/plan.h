/* plan.h: a request applied to a scene. The choices on each axis multiply into a list of named shots. */
#ifndef LM_SHOT_PLAN_H
#define LM_SHOT_PLAN_H

#include "look/looks.h"
#include "shot/request.h"

/* In the order of a shot's name. The last changes fastest. */
typedef enum { LM_AXIS_PHASE, LM_AXIS_CAMERA, LM_AXIS_LOOK, LM_AXIS_VIEWPORT, LM_AXIS_TIME, LM_AXIS_COUNT } lm_axis;
extern const char *const lm_axis_names[LM_AXIS_COUNT];

typedef struct {
    const char *name;                  /* the axes that vary; with none, the phase, or else the scene's file */
    const char *labels[LM_AXIS_COUNT]; /* NULL on an axis that the scene lacks */
    const lm_scene *scene;
    const lm_looks *looks; /* the file of the shot's look, or NULL */
    lm_shot shot;
    const cJSON *set; /* its settings, for the report */
} lm_planned_shot;

typedef struct {
    lm_planned_shot *shots;
    size_t count; /* at least 1 */
    bool varies[LM_AXIS_COUNT];
} lm_plan;

bool lm_plan_make(lm_arena *arena, const lm_scene *scene, const lm_request *request, lm_plan *plan, lm_error *err);
/* Says in a failure which of the plan's shots it came from. */
void lm_plan_blame(const lm_plan *plan, const lm_planned_shot *planned, lm_error *err);

#endif
