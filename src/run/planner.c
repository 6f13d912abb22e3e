#include "run/planner.h"

#include <string.h>

#include "core/base/limits.h"
#include "core/shot/value_settings.h"
#include "platform/looks_file.h"

/* What was chosen on one axis, as indices into the scene's list or the request's times. LM_NONE is the default. */
typedef LM_LIST(size_t) choices;

/* The whole text is tried first, so that a name may hold a comma or be "all". */
static void choose_named(lm_arena *arena, lm_axis axis, lm_input input, lm_names names, choices *chosen, lm_error *err)
{
    const char *whole = lm_input_text(arena, input, err);
    const size_t exact = lm_names_find(names, whole);
    if (exact != LM_NONE) {
        *LM_PUSH(arena, *chosen) = exact;
    } else if (lm_text_equal(whole, "all")) {
        for (size_t i = 0; i < names.count; i++)
            *LM_PUSH(arena, *chosen) = i;
    } else {
        const lm_inputs parts = lm_input_split(arena, input, err);
        for (size_t i = 0; i < parts.count && !lm_failed(err); i++) {
            const size_t index = lm_names_find(names, parts.items[i].text);
            *LM_PUSH(arena, *chosen) = index;
            if (index == LM_NONE) {
                lm_fail_unknown(err, NULL, lm_axis_names[axis], parts.items[i].text, names);
                lm_input_locate(err, parts.items[i]);
            }
        }
    }
}

static bool choose(lm_arena *arena, const lm_planned_shot *pattern, const lm_request *request,
                   choices chosen[LM_AXIS_COUNT], lm_error *err)
{
    const lm_source *source = pattern->source;
    const struct {
        lm_axis axis;
        lm_inputs inputs;
        lm_names names;
    } named[] = {
        {LM_AXIS_PHASE, request->phases, LM_LIST_NAMES(source->phases)},
        {LM_AXIS_CAMERA, request->cameras, LM_LIST_NAMES(source->cameras)},
        {LM_AXIS_LOOK, request->looks, pattern->looks ? LM_LIST_NAMES(pattern->looks->looks) : (lm_names){0}},
        {LM_AXIS_VIEWPORT, request->viewports, LM_LIST_NAMES(source->viewports)},
    };
    for (size_t i = 0; i < LM_COUNT(named); i++)
        for (size_t k = 0; k < named[i].inputs.count && !lm_failed(err); k++)
            choose_named(arena, named[i].axis, named[i].inputs.items[k], named[i].names, &chosen[named[i].axis], err);
    for (size_t i = 0; i < request->times.count; i++)
        *LM_PUSH(arena, chosen[LM_AXIS_TIME]) = i;
    for (size_t axis = 0; axis < LM_AXIS_COUNT; axis++)
        if (!chosen[axis].count)
            *LM_PUSH(arena, chosen[axis]) = LM_NONE;
    return !lm_failed(err);
}

static size_t or_first(size_t index)
{
    return index == LM_NONE ? 0 : index;
}

/* By position in the file. Only the chosen ones are there, so one file may serve several scenes. */
static const lm_look **bind_looks(lm_arena *arena, const lm_planned_shot *pattern, choices chosen, lm_error *err)
{
    const lm_looks *looks = pattern->looks;
    const lm_look **bound = LM_NEW(arena, const lm_look *, looks ? looks->looks.count : 1);
    for (size_t i = 0; looks && i < chosen.count && !lm_failed(err); i++) {
        const size_t index = or_first(chosen.items[i]);
        if (!bound[index])
            bound[index] = lm_source_bind_look(pattern->source, arena, &looks->looks.items[index], err);
    }
    return lm_failed(err) ? NULL : bound;
}

static void apply_choices(lm_arena *arena, const lm_request *request, const size_t picked[LM_AXIS_COUNT],
                          lm_planned_shot *planned)
{
    const lm_source *source = planned->source;
    lm_shot *shot = &planned->shot;
    const lm_phase *phase = source->phases.count ? &source->phases.items[or_first(picked[LM_AXIS_PHASE])] : NULL;
    shot->phase = phase;

    size_t camera = picked[LM_AXIS_CAMERA];
    if (camera == LM_NONE && phase && phase->camera)
        camera = lm_names_find(LM_LIST_NAMES(source->cameras), phase->camera);
    shot->camera = &source->cameras.items[or_first(camera)];

    shot->viewport =
        source->viewports.count ? source->viewports.items[or_first(picked[LM_AXIS_VIEWPORT])] : source->size;
    if (request->width > 0) {
        shot->viewport.width = request->width;
        shot->viewport.height = request->height;
    }
    if (request->pixel_ratio > 0)
        shot->viewport.pixel_ratio = request->pixel_ratio;

    shot->time = picked[LM_AXIS_TIME] != LM_NONE ? request->times.items[picked[LM_AXIS_TIME]] : phase ? phase->time : 0;

    planned->labels[LM_AXIS_PHASE] = phase ? phase->name : NULL;
    planned->labels[LM_AXIS_CAMERA] = shot->camera->name;
    planned->labels[LM_AXIS_LOOK] = shot->look ? shot->look->name : NULL;
    planned->labels[LM_AXIS_VIEWPORT] = source->viewports.count ? shot->viewport.name : NULL;
    planned->labels[LM_AXIS_TIME] = lm_format_number(arena, shot->time);
}

static const char *name_of(lm_arena *arena, const lm_plan *plan, const lm_planned_shot *planned)
{
    const char *name = NULL;
    for (size_t axis = 0; axis < LM_AXIS_COUNT; axis++) {
        const char *label = planned->labels[axis];
        if (plan->varies[axis])
            name = name ? lm_format(arena, "%s_%s", name, label) : label;
    }
    if (!name)
        name = planned->labels[LM_AXIS_PHASE];
    return name ? name : lm_path_stem(arena, planned->source->path);
}

static bool check_size(const lm_request *request, lm_viewport viewport, lm_error *err)
{
    size_t width = 0, height = 0;
    return lm_viewport_pixels(&viewport, &width, &height, err) || lm_input_locate(err, request->sized_by);
}

static bool compile_setting(lm_arena *arena, const lm_planned_shot *pattern, const lm_assignment *assignment,
                            lm_setting *setting, lm_error *err)
{
    const lm_input input = assignment->value;
    const lm_scope scope = pattern->source->scope;
    const lm_look *look = pattern->looks ? &pattern->looks->baseline : NULL;
    if (lm_source_find_setting(pattern->source, look, assignment->name, setting, err))
        setting->value = input.text ? lm_expr_from_argument(arena, input.text, &scope, err)
                                    : lm_expr_read(arena, input.at, &scope, err);
    return !lm_failed(err) || lm_input_locate(err, input);
}

/* The last value of each name: a constant as it was understood, an expression as it was written. */
static cJSON *describe_settings(lm_arena *arena, const lm_request *request, lm_settings settings)
{
    lm_map last = {.arena = arena};
    for (size_t i = 0; i < settings.count; i++)
        lm_map_put_text(&last, request->assignments.items[i].name, &settings.items[i]);
    cJSON *set = lm_json_object(arena);
    for (size_t i = 0; i < settings.count; i++) {
        const lm_assignment *given = &request->assignments.items[i];
        if (lm_map_get_text(&last, given->name) != &settings.items[i])
            continue;
        const lm_value *constant = lm_expr_constant_value(settings.items[i].value);
        lm_json_add(arena, set, given->name,
                    constant            ? lm_value_to_json(arena, *constant)
                    : given->value.text ? lm_json_string(arena, given->value.text)
                                        : lm_json_copy(arena, given->value.at.node));
    }
    return set;
}

static bool load_looks(lm_arena *arena, const lm_request *request, lm_planned_shot *pattern, lm_error *err)
{
    const lm_input own = {.text = pattern->source->looks_path, .at = pattern->source->looks_at};
    const lm_input file = request->looks_file.text ? request->looks_file : own;
    if (!file.text)
        return true;
    pattern->looks = lm_looks_load(arena, file.text, err);
    return pattern->looks || lm_input_locate(err, file);
}

/* What every shot of the plan has in common. */
static bool make_pattern(lm_arena *arena, const lm_source *source, const lm_request *request, lm_planned_shot *pattern,
                         lm_error *err)
{
    *pattern = (lm_planned_shot){.source = source,
                                 .shot = {.renderer = request->renderer,
                                          .no_overlays = request->no_overlays,
                                          .animation = request->animation.text}};
    if (!load_looks(arena, request, pattern, err))
        return false;
    for (size_t i = 0; i < request->assignments.count; i++)
        if (!compile_setting(arena, pattern, &request->assignments.items[i], LM_PUSH(arena, pattern->shot.settings),
                             err))
            return false;
    pattern->set = describe_settings(arena, request, pattern->shot.settings);
    const lm_input animation = request->animation;
    return !animation.text || lm_source_check_animation(source, animation.text, err) || lm_input_locate(err, animation);
}

/* A value of the frame need only be in one of the shots, since its object may be hidden in others. */
static bool check_value(const lm_plan *plan, const lm_assignment *assignment, lm_error *err)
{
    lm_error failure = {.no_value = true};
    for (size_t i = 0; i < plan->count && failure.no_value; i++) {
        lm_arena scratch = {0};
        lm_named_values found;
        const lm_shot plain = lm_shot_without_values(&scratch, &plan->shots[i].shot);
        failure = (lm_error){0};
        lm_source_find_values(plan->shots[i].source, &scratch, &plain, assignment->name, &found, &failure);
        lm_arena_release(&scratch);
    }
    if (!lm_failed(&failure))
        return true;
    lm_fail(err, failure.place, failure.hint, "%s", failure.message);
    return lm_input_locate(err, assignment->value);
}

bool lm_plan_make(lm_arena *arena, const lm_source *source, const lm_request *request, lm_plan *plan, lm_error *err)
{
    choices chosen[LM_AXIS_COUNT] = {0};
    lm_planned_shot pattern;
    if (!make_pattern(arena, source, request, &pattern, err) || !choose(arena, &pattern, request, chosen, err))
        return false;
    const lm_look **looks = bind_looks(arena, &pattern, chosen[LM_AXIS_LOOK], err);
    if (!looks)
        return false;
    double count = 1;
    for (size_t axis = 0; axis < LM_AXIS_COUNT; axis++) {
        count *= (double)chosen[axis].count;
        plan->varies[axis] = chosen[axis].count > 1;
    }
    if (count > LM_MAX_SHOTS)
        return lm_fail(err, source->path, "choose fewer, or split the run", "%.0f shots are more than the limit of %d",
                       count, LM_MAX_SHOTS);
    plan->count = (size_t)count;
    plan->shots = LM_NEW(arena, lm_planned_shot, plan->count);
    for (size_t i = 0; i < plan->count; i++) {
        size_t picked[LM_AXIS_COUNT];
        for (size_t axis = LM_AXIS_COUNT, rest = i; axis-- > 0; rest /= chosen[axis].count)
            picked[axis] = chosen[axis].items[rest % chosen[axis].count];
        lm_planned_shot *planned = &plan->shots[i];
        *planned = pattern;
        planned->shot.look = looks[or_first(picked[LM_AXIS_LOOK])];
        apply_choices(arena, request, picked, planned);
        planned->name = name_of(arena, plan, planned);
        if (!check_size(request, planned->shot.viewport, err))
            return lm_error_locate(err, source->path);
    }
    for (size_t i = 0; i < pattern.shot.settings.count; i++)
        if (pattern.shot.settings.items[i].kind == LM_SET_VALUE &&
            !check_value(plan, &request->assignments.items[i], err))
            return false;
    return true;
}
