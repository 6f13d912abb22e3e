/* builtins.c: the functions that make and convert values, and the search among all of them. */
#include "core/expr/builtins.h"

#include <string.h>

#include "core/base/limits.h"
#include "core/expr/noise.h"
#include "core/expr/operators.h"

typedef struct {
    double items[4 * LM_MAX_EXPRESSION_ARGUMENTS];
    size_t count;
} components;

/* The components of all the arguments, in a row. A boolean counts as 0 or 1. */
static bool flatten(const lm_call *call, components *all)
{
    all->count = 0;
    for (size_t i = 0; i < call->count; i++) {
        lm_value *argument = &call->arguments[i];
        if (argument->type == LM_BOOL)
            *argument = lm_value_number(argument->boolean);
        if (!lm_operand_prepare(argument, call->err))
            return false;
        for (size_t j = 0; j < lm_type_width(argument->type); j++)
            all->items[all->count++] = argument->v[j];
    }
    return true;
}

/* As in GLSL, one number fills the vector and one longer vector is cut short. */
static bool construct(const lm_call *call, lm_type type, lm_value *result)
{
    components all;
    if (!flatten(call, &all))
        return false;
    const size_t width = lm_type_width(type);
    if (all.count != width && all.count != 1 && !(call->count == 1 && all.count > width))
        return lm_fail(call->err, NULL, "give every component, or one number for all of them",
                       "%s() needs %zu components, not %zu", call->builtin->name, width, all.count);
    *result = (lm_value){.type = type};
    for (size_t i = 0; i < width; i++)
        result->v[i] = all.items[all.count == 1 ? 0 : i];
    return true;
}

static bool run_vec2(const lm_call *call, lm_value *result)
{
    return construct(call, LM_VEC2, result);
}

static bool run_vec3(const lm_call *call, lm_value *result)
{
    return construct(call, LM_VEC3, result);
}

static bool run_vec4(const lm_call *call, lm_value *result)
{
    const lm_value first = call->arguments[0];
    if (call->count > 1 || (first.type != LM_STRING && first.type != LM_COLOR))
        return construct(call, LM_VEC4, result);
    lm_rgb color;
    double alpha = 1;
    if (!lm_value_to_color(first, &color, &alpha, call->err))
        return false;
    *result = (lm_value){.type = LM_VEC4, .v = {color.r, color.g, color.b, alpha}};
    return true;
}

static bool run_color(const lm_call *call, lm_value *result)
{
    return construct(call, LM_COLOR, result);
}

static bool run_hsl(const lm_call *call, lm_value *result)
{
    double hsl[3];
    for (size_t i = 0; i < 3; i++) {
        if (!lm_value_to_number(call->arguments[i], &hsl[i], call->err))
            return false;
        if (i > 0 && (hsl[i] < 0 || hsl[i] > 1))
            return lm_fail(call->err, NULL, "write it like hsl(32, 1, 0.77), with the hue in degrees",
                           "the %s, %g, is not between 0 and 1", i == 1 ? "saturation" : "lightness", hsl[i]);
    }
    *result = lm_value_color(lm_rgb_decode(lm_encoded_from_hsl(hsl[0], hsl[1], hsl[2])));
    return true;
}

static bool run_luminance(const lm_call *call, lm_value *result)
{
    lm_rgb color;
    if (!lm_value_to_color(call->arguments[0], &color, NULL, call->err))
        return false;
    *result = lm_value_number(lm_rgb_luma(color));
    return true;
}

static bool run_float(const lm_call *call, lm_value *result)
{
    const lm_value given = call->arguments[0];
    *result = lm_value_number(given.type == LM_BOOL && given.boolean);
    return given.type == LM_BOOL || lm_value_to_number(given, &result->number, call->err);
}

static bool run_int(const lm_call *call, lm_value *result)
{
    if (!run_float(call, result))
        return false;
    result->number = trunc(result->number);
    return true;
}

static bool run_bool(const lm_call *call, lm_value *result)
{
    *result = lm_value_bool(false);
    return lm_value_to_bool(call->arguments[0], &result->boolean, call->err);
}

static bool run_is_null(const lm_call *call, lm_value *result)
{
    const lm_value given = call->arguments[0];
    *result = lm_value_bool(given.type == LM_NULL || (given.type == LM_NUMBER && isnan(given.number)));
    return true;
}

static bool run_count(const lm_call *call, lm_value *result)
{
    const lm_value given = call->arguments[0];
    const bool has_items = given.type == LM_ARRAY || given.type == LM_RECORD;
    if (!has_items && lm_type_width(given.type) < 2)
        return lm_value_fail_type(given, "a list, a vector or a record", call->err);
    *result = lm_value_number((double)(has_items ? given.items.count : lm_type_width(given.type)));
    return true;
}

static const char *as_text(lm_arena *arena, lm_value value)
{
    if (value.type == LM_NUMBER && value.number == floor(value.number))
        return lm_format_number(arena, value.number);
    return value.type == LM_STRING ? value.string : lm_value_describe(arena, value);
}

static bool run_text(const lm_call *call, lm_value *result)
{
    lm_text joined = {.arena = call->arena};
    for (size_t i = 0; i < call->count; i++) {
        if (!lm_value_check_finite(call->arguments[i], call->err))
            return false;
        const char *part = as_text(call->arena, call->arguments[i]);
        if (joined.length + strlen(part) > LM_MAX_EXPRESSION_TEXT)
            return lm_fail(call->err, NULL, "join fewer or shorter parts", "the text is longer than %d bytes",
                           LM_MAX_EXPRESSION_TEXT);
        lm_text_add(&joined, part);
    }
    *result = lm_value_string(lm_text_get(&joined));
    return true;
}

static bool run_random(const lm_call *call, lm_value *result)
{
    uint64_t seed = 0;
    for (size_t i = 0; i < call->count; i++) {
        const lm_value part = call->arguments[i];
        if (part.type == LM_STRING)
            seed = lm_seed_add_text(seed, part.string);
        else if (lm_type_width(part.type) == 0)
            return lm_value_fail_type(part, "a number, a vector or a string as the seed", call->err);
        else if (!lm_value_check_finite(part, call->err))
            return false;
        for (size_t j = 0; j < lm_type_width(part.type); j++)
            seed = lm_seed_add_number(seed, part.v[j]);
    }
    *result = lm_value_number(lm_seed_fraction(seed));
    return true;
}

static bool run_noise(const lm_call *call, lm_value *result)
{
    components point;
    if (!flatten(call, &point))
        return false;
    if (point.count > 3)
        return lm_fail(call->err, NULL, "give a number, a vec2 or a vec3", "noise() has 1 to 3 dimensions, not %zu",
                       point.count);
    *result = lm_value_number(lm_noise(point.items, point.count));
    return lm_result_check("noise", result, call->err);
}

static const lm_builtin makers[] = {
    {"vec2", 1, 2, .run = run_vec2},
    {"vec3", 1, 3, .run = run_vec3},
    {"vec4", 1, 4, .run = run_vec4},
    {"color", 1, 3, .run = run_color},
    {"hsl", 3, 3, .run = run_hsl},
    {"luminance", 1, 1, .run = run_luminance},
    {"random", 1, LM_MAX_EXPRESSION_ARGUMENTS, run_random, .takes_text = true},
    {"noise", 1, 3, .run = run_noise},
    {"text", 1, LM_MAX_EXPRESSION_ARGUMENTS, run_text, .takes_text = true},
    {"count", 1, 1, run_count, .takes_text = true},
    {"isNull", 1, 1, run_is_null, .takes_text = true},
    {"float", 1, 1, run_float, .takes_text = true},
    {"int", 1, 1, run_int, .takes_text = true},
    {"bool", 1, 1, run_bool, .takes_text = true},
};

static const lm_builtin *builtin_at(size_t index)
{
    if (index < LM_COUNT(makers))
        return &makers[index];
    index -= LM_COUNT(makers);
    return index < lm_maths_builtin_count ? &lm_maths_builtins[index] : NULL;
}

const lm_builtin *lm_builtin_find(const char *name)
{
    size_t index = 0;
    while (builtin_at(index) && strcmp(builtin_at(index)->name, name) != 0)
        index++;
    return builtin_at(index);
}

void lm_builtin_list(lm_arena *arena, lm_strings *names)
{
    for (size_t i = 0; builtin_at(i); i++)
        *LM_PUSH(arena, *names) = builtin_at(i)->name;
}
