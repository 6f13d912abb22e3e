#include "analysis/plan.h"

#include <stdio.h>
#include <string.h>

void lm_plan_blame(const lm_plan *plan, const lm_planned_shot *planned, lm_error *err)
{
    if (err->status != LM_BAD_INPUT)
        return;
    lm_error_locate(err, planned->source->path);
    const size_t length = strlen(err->message);
    if (plan->count > 1)
        snprintf(err->message + length, sizeof err->message - length, " (in the shot \"%s\")", planned->name);
}
