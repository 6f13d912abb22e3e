#include "run/compare.h"

#include <string.h>

#include "core/base/map.h"

static bool read_against(lm_arena *arena, lm_input typed, lm_against *against, lm_error *err)
{
    const lm_names axes = LM_STRING_NAMES(lm_axis_names, LM_AXIS_TIME);
    const size_t length = strcspn(typed.text, "=");
    const size_t axis = lm_names_find(axes, lm_copy_span(arena, typed.text, length));
    if (axis == LM_NONE)
        return lm_input_fail(err, typed, "write it like look=default, phase=drive, camera=booth or viewport=phone",
                             "\"%.200s\" does not start with look, phase, camera or viewport", typed.text);
    *against = (lm_against){.axis = (lm_axis)axis, .reference = typed.text[length] ? typed.text + length + 1 : NULL};
    return true;
}

static size_t count_choices(const lm_request *request, lm_axis axis)
{
    const lm_inputs *choices[LM_AXIS_TIME] = {[LM_AXIS_PHASE] = &request->phases,
                                              [LM_AXIS_CAMERA] = &request->cameras,
                                              [LM_AXIS_LOOK] = &request->looks,
                                              [LM_AXIS_VIEWPORT] = &request->viewports};
    return choices[axis]->count;
}

/* The looks, unless there is only one and something else varies. */
static lm_axis likeliest_axis(const lm_plan *plan)
{
    for (lm_axis axis = 0; axis < LM_AXIS_TIME && !plan->varies[LM_AXIS_LOOK]; axis++)
        if (plan->varies[axis])
            return axis;
    return LM_AXIS_LOOK;
}

static bool has_label(const lm_plan *plan, lm_against against)
{
    for (size_t i = 0; i < plan->count; i++)
        if (lm_text_equal(plan->shots[i].labels[against.axis], against.reference))
            return true;
    return false;
}

static bool refuse_repeats(lm_arena *arena, const lm_plan *plan, lm_error *err)
{
    lm_map seen = {.arena = arena};
    for (size_t i = 0; i < plan->count; i++) {
        const char *name = plan->shots[i].name;
        if (lm_map_get_text(&seen, name))
            return lm_fail(err, NULL, "ask for each shot once", "two of the shots are called \"%.200s\"", name);
        lm_map_put_text(&seen, name, name);
    }
    return true;
}

static bool has_one_start(const lm_request *request, lm_error *err)
{
    return request->times.count <= 1 ||
           lm_fail(err, "--time", "give one time; --frames and --interval choose the frames",
                   "an average has one start, but %zu were given", request->times.count);
}

bool lm_compare_plan_files(lm_arena *arena, const lm_source *const sources[2], const lm_request *request,
                           lm_against *against, lm_plan *plan, lm_error *err)
{
    LM_LIST(lm_planned_shot) shots = {0};
    for (size_t file = 0; file < 2; file++) {
        if (!has_one_start(request, err) || !lm_plan_make(arena, sources[file], request, plan, err))
            return lm_error_locate(err, sources[file]->path);
        for (size_t i = 0; i < plan->count; i++) {
            lm_planned_shot *shot = LM_PUSH(arena, shots);
            *shot = plan->shots[i];
            shot->name =
                plan->count > 1 ? lm_format(arena, "%s: %s", sources[file]->path, shot->name) : sources[file]->path;
        }
    }
    plan->shots = shots.items;
    plan->count = shots.count;
    *against = (lm_against){LM_AXIS_LOOK, sources[0]->path, .by_file = true, .by_camera = plan->varies[LM_AXIS_CAMERA]};
    return refuse_repeats(arena, plan, err);
}

bool lm_compare_plan(lm_arena *arena, const lm_source *source, const lm_request *request, lm_input typed,
                     lm_against *against, lm_plan *plan, lm_error *err)
{
    *against = (lm_against){.axis = LM_AXIS_LOOK};
    if (typed.text && !read_against(arena, typed, against, err))
        return false;
    if (!has_one_start(request, err))
        return false;
    lm_request wider = *request;
    const char *key = lm_axis_names[against->axis];
    if (!count_choices(request, against->axis))
        lm_request_set(&wider, key, (lm_input){.flag = "--against", .text = "all"}, err);
    if (!lm_plan_make(arena, source, &wider, plan, err))
        return false;
    if (!typed.text)
        against->axis = likeliest_axis(plan);
    if (!against->reference)
        against->reference = plan->shots[0].labels[against->axis];
    if (typed.text && !against->reference)
        return lm_input_fail(err, typed, "compare along another axis", "the scene has no %ss", key);

    if (!has_label(plan, *against)) {
        typed.text = against->reference;
        if (!lm_request_set(&wider, key, typed, err) || !lm_plan_make(arena, source, &wider, plan, err))
            return false;
        if (!has_label(plan, *against))
            return lm_input_fail(err, typed, "name the one that the others are measured against",
                                 "\"%.200s\" is not one %s", typed.text, key);
    }
    against->by_camera = plan->varies[LM_AXIS_CAMERA];
    return refuse_repeats(arena, plan, err);
}

lm_shot_result *lm_compare_record(lm_result *result, const lm_planned_shot *planned, const lm_average *average)
{
    lm_shot_result *shot = lm_average_record(result, planned, average);
    const lm_look *look = planned->shot.look;
    lm_json_add_string(result->arena, shot->extras, "title", look ? look->title : NULL);
    if (look)
        lm_warnings_add_all(&shot->warnings, &look->warnings);
    if (average->strobing)
        lm_warn(&result->warnings, LM_WARNING_STROBING, NULL, average->strobing);
    return shot;
}
