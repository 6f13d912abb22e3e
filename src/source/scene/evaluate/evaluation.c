#include "source/scene/evaluate/evaluation.h"

#include "core/frame/view.h"
#include "source/scene/model/symbols.h"

/* Each link of a chain may be a deep expression, so the count of links alone does not protect the stack. */
enum { MAX_STACK_BYTES = 3 * 1024 * 1024 };

/* Weakest first, so that a stronger source takes its place. */
static const lm_expr **choose_param_sources(lm_arena *arena, const lm_scene *scene, const lm_shot *shot)
{
    const lm_expr **sources = LM_NEW(arena, const lm_expr *, scene->params.count);
    for (size_t i = 0; i < scene->params.count; i++)
        sources[i] = scene->params.items[i].value;
    for (size_t i = 0; shot->look && i < shot->look->params.count; i++) {
        const lm_look_param *param = &shot->look->params.items[i];
        sources[lm_index_find(&scene->param_index, param->name)] = param->value;
    }
    for (size_t i = 0; shot->phase && i < shot->phase->params.count; i++) {
        const lm_param *param = &shot->phase->params.items[i];
        sources[lm_index_find(&scene->param_index, param->name)] = param->value;
    }
    for (size_t i = 0; i < shot->settings.count; i++)
        if (shot->settings.items[i].kind == LM_SET_PARAM)
            sources[shot->settings.items[i].index] = shot->settings.items[i].value;
    return sources;
}

lm_evaluation *lm_evaluation_new(lm_evaluator *evaluator, lm_arena *arena, const lm_shot *shot)
{
    const lm_scene *scene = evaluator->scene;
    lm_evaluation *evaluation = LM_NEW(arena, lm_evaluation, 1);
    evaluation->evaluator = evaluator;
    evaluation->arena = arena;
    evaluation->scene = scene;
    evaluation->shot = shot;
    evaluation->context =
        (lm_context){.evaluation = evaluation, .arena = arena, .params = LM_NEW(arena, lm_slot, scene->params.count)};
    evaluation->param_sources = choose_param_sources(arena, scene, shot);
    evaluation->look = shot->look ? lm_look_copy(arena, shot->look) : lm_look_neutral();
    evaluation->world_progress = LM_NEW(arena, lm_step_state, scene->nodes.count);
    evaluation->copies = LM_NEW(arena, lm_context *, scene->copy_count);
    return evaluation;
}

static void add_step_name(lm_text *text, lm_step step)
{
    if (step.kind && step.name)
        lm_text_format(text, "%s \"%s\"", step.kind, step.name);
    else
        lm_text_add(text, step.kind ? step.kind : step.name);
}

static bool fail_cycle(lm_evaluation *evaluation, lm_step again, lm_error *err)
{
    lm_text path = {.arena = evaluation->arena};
    bool inside = false, through_camera = false;
    for (size_t i = 0; i < evaluation->step_count; i++) {
        const lm_step step = evaluation->steps[i];
        inside = inside || step.progress == again.progress;
        if (inside) {
            through_camera = through_camera || step.progress == &evaluation->camera_progress;
            add_step_name(&path, step);
            lm_text_add(&path, " -> ");
        }
    }
    add_step_name(&path, again);
    const char *hint = through_camera && evaluation->shot->camera->framed
                           ? "a scene with no camera is framed round its objects, so they cannot use the camera; "
                             "add one under \"cameras\""
                           : "each needs the next; give one of them a value that does not use the others";
    return lm_fail(err, NULL, hint, "a cycle of values that depend on each other: %s", lm_text_get(&path));
}

bool lm_step_begin(lm_evaluation *evaluation, lm_step_state *progress, const char *kind, const char *name,
                   lm_error *err)
{
    const lm_step step = {progress, kind, name};
    if (*progress == LM_UNDER_WAY)
        return fail_cycle(evaluation, step, err);
    const uintptr_t stack = (uintptr_t)__builtin_frame_address(0);
    if (evaluation->step_count == 0)
        evaluation->stack_at_first_step = stack;
    if (evaluation->step_count == LM_MAX_DEPENDENCY_DEPTH || stack + MAX_STACK_BYTES < evaluation->stack_at_first_step)
        return lm_fail(err, NULL, "write each parameter and object after those that it uses",
                       "a chain of %zu values that wait for each other is too long", evaluation->step_count);
    evaluation->steps[evaluation->step_count++] = step;
    *progress = LM_UNDER_WAY;
    return true;
}

bool lm_step_end(lm_evaluation *evaluation, lm_step_state *progress, bool ok)
{
    evaluation->step_count--;
    *progress = ok ? LM_KNOWN : LM_UNKNOWN;
    return ok;
}

lm_context *lm_context_of(lm_evaluation *evaluation, const lm_copy *copy)
{
    if (!copy)
        return &evaluation->context;
    if (!evaluation->copies[copy->id]) {
        lm_context *context = LM_NEW(evaluation->arena, lm_context, 1);
        *context = (lm_context){.evaluation = evaluation,
                                .arena = evaluation->arena,
                                .instances = copy->instances,
                                .index = copy->index,
                                .params = LM_NEW(evaluation->arena, lm_slot, copy->instances->params.count),
                                .outer = lm_context_of(evaluation, copy->outer)};
        evaluation->copies[copy->id] = context;
    }
    return evaluation->copies[copy->id];
}

bool lm_context_apply(lm_context *context, const lm_bindings *bindings, void *state, lm_error *err)
{
    const lm_environment environment = lm_context_environment(context);
    return bindings->count == 0 || lm_bindings_apply(bindings, &environment, state, err);
}

static bool param_value(lm_context *context, size_t index, lm_value *result, lm_error *err)
{
    lm_evaluation *evaluation = context->evaluation;
    lm_slot *slot = &context->params[index];
    if (slot->progress != LM_KNOWN) {
        const lm_param *param =
            &(context->instances ? context->instances->params : evaluation->scene->params).items[index];
        const lm_expr *source = context->instances ? param->value : evaluation->param_sources[index];
        const lm_environment environment = lm_context_environment(context);
        if (!lm_step_begin(evaluation, &slot->progress, NULL, param->name, err))
            return false;
        if (!lm_step_end(evaluation, &slot->progress, lm_expr_evaluate(source, &environment, &slot->value, err)))
            return lm_expr_source(source).document
                       ? false
                       : lm_error_locate(err, lm_format(evaluation->arena, "--set %s", param->name));
    }
    *result = slot->value;
    return true;
}

/* Even the unused ones, so that a fault in one does not wait for the day it is used. */
bool lm_evaluate_params(lm_evaluation *evaluation, lm_error *err)
{
    lm_value value;
    for (size_t i = 0; i < evaluation->scene->params.count; i++)
        if (!param_value(&evaluation->context, i, &value, err))
            return false;
    return true;
}

static bool is_of_instance(const lm_symbol *symbol)
{
    return symbol->kind == LM_SYMBOL_INDEX || symbol->kind == LM_SYMBOL_COUNT ||
           symbol->kind == LM_SYMBOL_INSTANCE_PARAM;
}

static bool instance_value(lm_context *context, const lm_symbol *symbol, lm_value *result, lm_error *err)
{
    while (context && context->instances != symbol->data)
        context = context->outer;
    if (!context || !context->instances)
        return lm_fail(err, NULL, "use it in the \"instances\", or pass it to a shader in their \"attributes\"",
                       "a value of one instance is used where all of them share the result");
    if (symbol->kind == LM_SYMBOL_INSTANCE_PARAM)
        return param_value(context, symbol->index, result, err);
    *result = lm_value_number((double)(symbol->kind == LM_SYMBOL_INDEX ? context->index : context->instances->count));
    return true;
}

static bool shot_value(lm_evaluation *evaluation, const lm_symbol *symbol, lm_value *result, lm_error *err)
{
    const lm_shot *shot = evaluation->shot;
    switch (symbol->kind) {
    case LM_SYMBOL_PARAM:
        return param_value(&evaluation->context, symbol->index, result, err);
    case LM_SYMBOL_TIME:
        evaluation->clock_use |= LM_USES_TIME;
        *result = lm_value_number(shot->time);
        return true;
    case LM_SYMBOL_BEAT:
        evaluation->clock_use |= LM_USES_BEAT;
        *result = lm_value_number(shot->time * evaluation->scene->bpm / 60);
        return true;
    case LM_SYMBOL_SIZE:
        *result = lm_value_vec2(shot->viewport.width, shot->viewport.height);
        return true;
    case LM_SYMBOL_ASPECT:
        *result = lm_value_number(shot->viewport.width / shot->viewport.height);
        return true;
    case LM_SYMBOL_PIXEL_RATIO:
        *result = lm_value_number(shot->viewport.pixel_ratio);
        return true;
    case LM_SYMBOL_LEVELS:
        return lm_evaluate_levels(evaluation, result, err);
    case LM_SYMBOL_TINT:
        return lm_evaluate_tint(evaluation, result, err);
    case LM_SYMBOL_CAMERA:
        if (!lm_evaluate_camera(evaluation, err))
            return false;
        *result = evaluation->camera;
        return true;
    default:
        return lm_fail(err, NULL, NULL, "this name has no value in a frame");
    }
}

static bool give_value(void *host, const lm_symbol *symbol, lm_value *result, lm_error *err)
{
    lm_context *context = host;
    const bool of_instance = is_of_instance(symbol);
    if (!(of_instance ? instance_value(context, symbol, result, err)
                      : shot_value(context->evaluation, symbol, result, err)))
        return false;
    if (!of_instance || symbol->data != context->instances)
        lm_reads_add_value(context->reads, symbol, NULL, *result);
    return true;
}

static bool call_height_at(lm_context *context, const lm_node *node, const lm_value *arguments, lm_value *result,
                           lm_error *err)
{
    double x = 0, z = 0, height = 0;
    if (!lm_value_to_number(arguments[1], &x, err) || !lm_value_to_number(arguments[2], &z, err) ||
        !lm_height_at(context, node, x, z, &height, err))
        return false;
    *result = lm_value_number(height);
    return true;
}

static bool call_on_object(lm_context *context, const lm_symbol *symbol, const lm_value *arguments, lm_value *result,
                           lm_error *err)
{
    lm_evaluation *evaluation = context->evaluation;
    const char *name = NULL;
    const lm_node *node =
        lm_value_to_string(arguments[0], &name, err) ? lm_scene_find_node(evaluation->scene, name, err) : NULL;
    if (!node)
        return false;
    if (symbol->kind == LM_SYMBOL_HEIGHT_AT)
        return call_height_at(context, node, arguments, result, err);

    const lm_mat4 *world = lm_evaluate_world(evaluation, node, err);
    if (!world || (symbol->kind == LM_SYMBOL_SCREEN && !lm_evaluate_camera(evaluation, err)))
        return false;
    lm_vec3 point = lm_mat4_column(world, 3);
    if (symbol->kind == LM_SYMBOL_SCREEN)
        lm_view_project(&evaluation->view, point, &point);
    *result = lm_value_vec3(point);
    lm_reads_add_value(context->reads, symbol, name, *result);
    return true;
}

static bool call_sequence(lm_context *context, const lm_symbol *symbol, lm_value zone, lm_value *result, lm_error *err)
{
    const char *name = NULL;
    if (!lm_value_to_string(zone, &name, err) || !lm_evaluate_sequence(context->evaluation, name, result, err))
        return false;
    lm_reads_add_value(context->reads, symbol, name, *result);
    return true;
}

static bool give_call(void *host, const lm_symbol *symbol, const lm_value *arguments, size_t count, lm_value *result,
                      lm_error *err)
{
    (void)count;
    lm_context *context = host;
    switch (symbol->kind) {
    case LM_SYMBOL_POINT_AT:
    case LM_SYMBOL_TANGENT_AT:
    case LM_SYMBOL_CURVE_LENGTH:
        return lm_scene_call_curve(context->evaluation->scene, (lm_symbol_kind)symbol->kind, arguments, result, err);
    case LM_SYMBOL_SEQUENCE:
        return call_sequence(context, symbol, arguments[0], result, err);
    case LM_SYMBOL_WORLD_POSITION:
    case LM_SYMBOL_SCREEN:
    case LM_SYMBOL_HEIGHT_AT:
        return call_on_object(context, symbol, arguments, result, err);
    default:
        return lm_fail(err, NULL, NULL, "this function has no value in a frame");
    }
}

lm_environment lm_context_environment(lm_context *context)
{
    return (lm_environment){.host = context, .arena = context->arena, .value = give_value, .call = give_call};
}
