#include "source/scene/model/symbols.h"

typedef struct {
    const char *name;
    lm_symbol_kind kind;
    bool called;
    size_t argument_count;
} shot_name;

static const shot_name shot_names[] = {
    {"time", LM_SYMBOL_TIME, false, 0},
    {"beat", LM_SYMBOL_BEAT, false, 0},
    {"size", LM_SYMBOL_SIZE, false, 0},
    {"aspect", LM_SYMBOL_ASPECT, false, 0},
    {"pixelRatio", LM_SYMBOL_PIXEL_RATIO, false, 0},
    {"camera", LM_SYMBOL_CAMERA, false, 0},
    {"levels", LM_SYMBOL_LEVELS, false, 0},
    {"tint", LM_SYMBOL_TINT, false, 0},
    {"sequence", LM_SYMBOL_SEQUENCE, true, 1},
    {"pointAt", LM_SYMBOL_POINT_AT, true, 2},
    {"tangentAt", LM_SYMBOL_TANGENT_AT, true, 2},
    {"curveLength", LM_SYMBOL_CURVE_LENGTH, true, 1},
    {"worldPosition", LM_SYMBOL_WORLD_POSITION, true, 1},
    {"screen", LM_SYMBOL_SCREEN, true, 1},
    {"heightAt", LM_SYMBOL_HEIGHT_AT, true, 3},
};

static bool resolve_own(const lm_scene *scene, const char *name, bool called, lm_symbol *symbol)
{
    const size_t index = lm_index_find(called ? &scene->function_index : &scene->param_index, name);
    if (index == LM_NONE)
        return false;
    *symbol = (lm_symbol){.kind = called ? LM_SYMBOL_USER_FUNCTION : LM_SYMBOL_PARAM, .index = index};
    if (called) {
        const lm_function *function = &scene->functions.items[index];
        symbol->min_arguments = symbol->max_arguments = function->argument_count;
        symbol->body = function->body;
    }
    return true;
}

static bool resolve(const void *host, const char *name, bool called, lm_symbol *symbol, lm_error *err)
{
    (void)err;
    if (resolve_own(host, name, called, symbol))
        return true;
    for (size_t i = 0; i < LM_COUNT(shot_names); i++) {
        const shot_name *known = &shot_names[i];
        if (known->called == called && lm_text_equal(known->name, name)) {
            *symbol = (lm_symbol){.kind = (int)known->kind,
                                  .min_arguments = known->argument_count,
                                  .max_arguments = known->argument_count};
            return true;
        }
    }
    return false;
}

static void list(const void *host, bool called, lm_arena *arena, lm_strings *names)
{
    const lm_scene *scene = host;
    const lm_names own = called ? LM_LIST_NAMES(scene->functions) : LM_LIST_NAMES(scene->params);
    for (size_t i = 0; i < own.count; i++)
        *LM_PUSH(arena, *names) = lm_names_at(own, i);
    for (size_t i = 0; i < LM_COUNT(shot_names); i++)
        if (shot_names[i].called == called)
            *LM_PUSH(arena, *names) = shot_names[i].name;
}

lm_scope lm_scene_scope(const lm_scene *scene)
{
    return (lm_scope){scene, resolve, list};
}

const char *lm_symbol_shot_name(int kind)
{
    for (size_t i = 0; i < LM_COUNT(shot_names); i++)
        if ((int)shot_names[i].kind == kind)
            return shot_names[i].name;
    return NULL;
}

bool lm_scene_call_curve(const lm_scene *scene, lm_symbol_kind function, const lm_value *arguments, lm_value *result,
                         lm_error *err)
{
    const char *name = NULL;
    if (!lm_value_to_string(arguments[0], &name, err))
        return false;
    const size_t index = lm_index_find(&scene->curve_index, name);
    if (index == LM_NONE)
        return lm_fail_unknown(err, NULL, "curve", name, LM_LIST_NAMES(scene->curves));
    const lm_curve *curve = &scene->curves.items[index];
    if (function == LM_SYMBOL_CURVE_LENGTH) {
        *result = lm_value_number(curve->length);
        return true;
    }
    double distance = 0;
    if (!lm_value_to_number(arguments[1], &distance, err))
        return false;
    *result = lm_value_vec3(function == LM_SYMBOL_POINT_AT ? lm_curve_point_at(curve, distance)
                                                           : lm_curve_tangent_at(curve, distance));
    return true;
}
