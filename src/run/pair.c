#include "run/pair.h"

#include <string.h>

#include "analysis/causes/causes.h"

lm_planned_shot *lm_plan_one(lm_arena *arena, const lm_source *source, const lm_request *request, lm_error *err)
{
    lm_plan plan;
    if (!lm_plan_make(arena, source, request, &plan, err))
        return NULL;
    for (size_t axis = 0; axis < LM_AXIS_COUNT; axis++)
        if (plan.varies[axis]) {
            lm_fail(err, lm_format(arena, "--%s", lm_axis_names[axis]), "choose one; `compare` ranks several",
                    "one shot is explained at a time, but %zu were chosen", plan.count);
            return NULL;
        }
    return plan.shots;
}

static void forget_choice(lm_request *request, lm_axis axis)
{
    lm_inputs *choices[LM_AXIS_TIME] = {[LM_AXIS_PHASE] = &request->phases,
                                        [LM_AXIS_CAMERA] = &request->cameras,
                                        [LM_AXIS_LOOK] = &request->looks,
                                        [LM_AXIS_VIEWPORT] = &request->viewports};
    if (axis == LM_AXIS_TIME)
        request->times = (__typeof__(request->times)){0};
    else
        *choices[axis] = (lm_inputs){0};
}

static bool change_request(lm_request *request, lm_input typed, bool changed[LM_AXIS_COUNT], lm_error *err)
{
    const char *equals = strchr(typed.text, '=');
    if (!equals || equals == typed.text || !equals[1])
        return lm_input_fail(err, typed, "write it like look=default, phase=drive, camera=booth, time=0 or wake=1",
                             "\"%.200s\" is not NAME=VALUE", typed.text);
    const char *name = lm_text_split(request->arena, typed.text, '=').items[0];
    const size_t axis = lm_names_find(LM_STRING_NAMES(lm_axis_names, LM_AXIS_COUNT), name);
    if (axis == LM_NONE)
        return lm_request_set(request, "set", typed, err);
    if (changed[axis])
        return lm_input_fail(err, typed, "the reference is one shot", "the %s is given twice", name);
    changed[axis] = true;
    forget_choice(request, (lm_axis)axis);
    return lm_request_set(request, name, (lm_input){.flag = typed.flag, .text = equals + 1}, err);
}

static void name_shots(lm_arena *arena, lm_shot_pair *pair, const bool changed[LM_AXIS_COUNT], bool by_settings)
{
    for (size_t i = 0; i < LM_COUNT(pair->shots); i++) {
        lm_planned_shot *shot = &pair->shots[i];
        const char *name = NULL;
        for (size_t axis = 0; axis < LM_AXIS_COUNT; axis++)
            if (changed[axis] && shot->labels[axis])
                name = name ? lm_format(arena, "%s_%s", name, shot->labels[axis]) : shot->labels[axis];
        shot->name = name ? name : shot->name;
    }
    if (by_settings && lm_text_equal(pair->shots[0].name, pair->shots[1].name))
        pair->shots[0].name = lm_text_equal(pair->shots[1].name, "reference") ? "against" : "reference";
}

bool lm_shot_pair_plan(lm_arena *arena, const lm_source *source, const lm_request *request, lm_inputs against,
                       lm_shot_pair *pair, lm_error *err)
{
    lm_request reference = *request;
    bool changed[LM_AXIS_COUNT] = {0};
    for (size_t i = 0; i < against.count; i++)
        if (!change_request(&reference, against.items[i], changed, err))
            return false;
    const lm_planned_shot *to = lm_plan_one(arena, source, request, err);
    lm_plan references;
    if (!to || !lm_plan_make(arena, source, &reference, &references, err))
        return false;
    if (references.count > 1)
        return lm_fail(err, "--against", "name one", "the reference is one shot, but %zu were chosen",
                       references.count);
    *pair = (lm_shot_pair){{references.shots[0], *to}, changed[LM_AXIS_CAMERA]};
    name_shots(arena, pair, changed, reference.assignments.count > request->assignments.count);
    return true;
}

bool lm_causes_between(const lm_planned_shot *const shots[2], const lm_image pictures[2], lm_box box, lm_result *result,
                       lm_error *err)
{
    lm_arena scratch = {0};
    lm_digest digest;
    if (lm_shot_digest(&scratch, shots[0]->source, &shots[0]->shot, &digest, err))
        lm_find_causes(
            result->arena,
            &(lm_cause_query){shots[1]->source, &shots[1]->shot, &digest, pictures[0], pictures[1], box, false},
            result->extras, err);
    lm_arena_release(&scratch);
    return !lm_failed(err);
}
