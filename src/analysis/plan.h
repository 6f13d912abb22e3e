/* plan.h: the shots that a command was asked for, each with its name. run/planner.h makes them. */
#ifndef LM_ANALYSIS_PLAN_H
#define LM_ANALYSIS_PLAN_H

#include "core/look/looks.h"
#include "source/source.h"

typedef struct {
    const char *name;                  /* the axes that vary; with none, the phase, or else the scene's file */
    const char *labels[LM_AXIS_COUNT]; /* NULL on an axis that the scene lacks */
    const lm_source *source;
    const lm_looks *looks; /* the file of the shot's look, or NULL */
    lm_shot shot;
    const cJSON *set; /* its settings, for the report */
} lm_planned_shot;

typedef struct {
    lm_planned_shot *shots;
    size_t count; /* at least 1 */
    bool varies[LM_AXIS_COUNT];
} lm_plan;

/* Says in a failure which of the plan's shots it came from. */
void lm_plan_blame(const lm_plan *plan, const lm_planned_shot *planned, lm_error *err);

#endif
