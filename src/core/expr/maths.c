/* maths.c: GLSL's maths functions, in doubles. */
#include "core/base/limits.h"
#include "core/expr/builtins.h"
#include "core/expr/operators.h"

static double sign(double x)
{
    return (x > 0) - (x < 0);
}

static double inverse_sqrt(double x)
{
    return 1 / sqrt(x);
}

static double step(double edge, double x)
{
    return x < edge ? 0 : 1;
}

/* In this form both ends come out exactly. */
static double mix(double a, double b, double t)
{
    return a * (1 - t) + b * t;
}

static double smoothstep(double from, double to, double x)
{
    if (from == to)
        return step(from, x);
    const double along = (x - from) / (to - from);
    const double t = isnan(along) ? along : lm_saturate(along);
    return t * t * (3 - 2 * t);
}

static double one_component(const lm_call *call, size_t i)
{
    const lm_builtin *builtin = call->builtin;
    const lm_value *arguments = call->arguments;
    if (builtin->of_three)
        return builtin->of_three(arguments[0].v[i], arguments[1].v[i], arguments[2].v[i]);
    double value = arguments[0].v[i];
    if (call->count == 1)
        return builtin->of_one(value);
    for (size_t next = 1; next < call->count; next++)
        value = builtin->of_two(value, arguments[next].v[i]);
    return value;
}

static bool each_component(const lm_call *call, lm_value *result)
{
    *result = (lm_value){0};
    if (!lm_operands_spread(call->arguments, call->count, &result->type, call->err))
        return false;
    for (size_t i = 0; i < lm_type_width(result->type); i++)
        result->v[i] = one_component(call, i);
    return lm_result_check(call->builtin->name, result, call->err);
}

/* Also takes a boolean weight, as GLSL does, and colours with an alpha, which give a vec4. */
static bool run_mix(const lm_call *call, lm_value *result)
{
    lm_value *ends = call->arguments, *weight = &call->arguments[2];
    if (weight->type == LM_BOOL)
        *weight = lm_value_number(weight->boolean);
    double alphas[] = {1, 1};
    for (size_t i = 0; i < 2; i++) {
        lm_rgb color;
        if (ends[i].type != LM_STRING)
            continue;
        if (!lm_operand_color(ends[i], &color, &alphas[i], call->err))
            return false;
        ends[i] = lm_value_color(color);
    }
    const bool has_alpha = alphas[0] != 1 || alphas[1] != 1 || ends[0].type == LM_VEC4 || ends[1].type == LM_VEC4;
    for (size_t i = 0; has_alpha && i < 2; i++) {
        if (ends[i].type == LM_COLOR) {
            ends[i].type = LM_VEC4;
            ends[i].v[3] = alphas[i];
        }
    }
    return each_component(call, result);
}

static double dot(const lm_value *a, const lm_value *b)
{
    double sum = 0;
    for (size_t i = 0; i < lm_type_width(a->type); i++)
        sum += a->v[i] * b->v[i];
    return sum;
}

/* Prepares the first `count` arguments, which must have as many components as each other. */
static bool take_vectors(const lm_call *call, size_t count)
{
    lm_value *vectors = call->arguments;
    for (size_t i = 0; i < count; i++) {
        if (vectors[i].type == LM_ARRAY)
            return lm_fail(call->err, NULL, "count(list) gives the number of items", "%s() takes vectors, not a list",
                           call->builtin->name);
        if (!lm_operand_prepare(&vectors[i], call->err))
            return false;
        if (lm_type_width(vectors[i].type) != lm_type_width(vectors[0].type))
            return lm_fail(call->err, NULL, "give both as many components", "%s() cannot take %s with %s",
                           call->builtin->name, lm_type_name(vectors[0].type), lm_type_name(vectors[i].type));
    }
    return true;
}

static bool give(const lm_call *call, lm_value value, lm_value *result)
{
    *result = value;
    return lm_result_check(call->builtin->name, result, call->err);
}

static lm_value weighted_sum(const lm_value *a, double a_weight, const lm_value *b, double b_weight)
{
    lm_value sum = {.type = a->type};
    for (size_t i = 0; i < lm_type_width(a->type); i++)
        sum.v[i] = a->v[i] * a_weight + b->v[i] * b_weight;
    return sum;
}

static bool run_dot(const lm_call *call, lm_value *result)
{
    const lm_value *v = call->arguments;
    return take_vectors(call, 2) && give(call, lm_value_number(dot(&v[0], &v[1])), result);
}

static bool run_length(const lm_call *call, lm_value *result)
{
    const lm_value *v = call->arguments;
    return take_vectors(call, 1) && give(call, lm_value_number(sqrt(dot(v, v))), result);
}

static bool run_distance(const lm_call *call, lm_value *result)
{
    if (!take_vectors(call, 2))
        return false;
    const lm_value between = weighted_sum(&call->arguments[0], 1, &call->arguments[1], -1);
    return give(call, lm_value_number(sqrt(dot(&between, &between))), result);
}

/* The zero vector stays zero, as in three.js. */
static bool run_normalize(const lm_call *call, lm_value *result)
{
    if (!take_vectors(call, 1))
        return false;
    lm_value unit = call->arguments[0];
    const double length = sqrt(dot(&unit, &unit));
    for (size_t i = 0; length > 0 && i < lm_type_width(unit.type); i++)
        unit.v[i] /= length;
    return give(call, unit, result);
}

static bool run_cross(const lm_call *call, lm_value *result)
{
    double a[3] = {0}, b[3] = {0};
    return lm_value_to_vector(call->arguments[0], 3, a, call->err) &&
           lm_value_to_vector(call->arguments[1], 3, b, call->err) &&
           give(call, lm_value_vec3(lm_vec3_cross(lm_vec3_from_doubles(a), lm_vec3_from_doubles(b))), result);
}

static bool run_reflect(const lm_call *call, lm_value *result)
{
    const lm_value *incident = &call->arguments[0], *normal = &call->arguments[1];
    return take_vectors(call, 2) && give(call, weighted_sum(incident, 1, normal, -2 * dot(normal, incident)), result);
}

static bool run_refract(const lm_call *call, lm_value *result)
{
    const lm_value *incident = &call->arguments[0], *normal = &call->arguments[1];
    double ratio = 0;
    if (!take_vectors(call, 2) || !lm_value_to_number(call->arguments[2], &ratio, call->err))
        return false;
    const double cosine = dot(normal, incident), k = 1 - ratio * ratio * (1 - cosine * cosine);
    if (k < 0)
        return give(call, (lm_value){.type = incident->type}, result);
    return give(call, weighted_sum(incident, ratio, normal, -(ratio * cosine + sqrt(k))), result);
}

static bool run_faceforward(const lm_call *call, lm_value *result)
{
    const lm_value *v = call->arguments;
    return take_vectors(call, 3) && give(call, weighted_sum(v, dot(&v[2], &v[1]) < 0 ? 1 : -1, v, 0), result);
}

const lm_builtin lm_maths_builtins[] = {
    {"min", 2, LM_MAX_EXPRESSION_ARGUMENTS, each_component, .of_two = fmin},
    {"max", 2, LM_MAX_EXPRESSION_ARGUMENTS, each_component, .of_two = fmax},
    {"clamp", 3, 3, each_component, .of_three = lm_clamp},
    {"saturate", 1, 1, each_component, .of_one = lm_saturate},
    {"mix", 3, 3, run_mix, .of_three = mix},
    {"step", 2, 2, each_component, .of_two = step},
    {"smoothstep", 3, 3, each_component, .of_three = smoothstep},
    {"abs", 1, 1, each_component, .of_one = fabs},
    {"sign", 1, 1, each_component, .of_one = sign},
    {"floor", 1, 1, each_component, .of_one = floor},
    {"ceil", 1, 1, each_component, .of_one = ceil},
    {"round", 1, 1, each_component, .of_one = round},
    {"fract", 1, 1, each_component, .of_one = lm_fract},
    {"mod", 2, 2, each_component, .of_two = lm_modulo},
    {"pow", 2, 2, each_component, .of_two = pow},
    {"sqrt", 1, 1, each_component, .of_one = sqrt},
    {"exp", 1, 1, each_component, .of_one = exp},
    {"log", 1, 1, each_component, .of_one = log},
    {"sin", 1, 1, each_component, .of_one = sin},
    {"cos", 1, 1, each_component, .of_one = cos},
    {"tan", 1, 1, each_component, .of_one = tan},
    {"length", 1, 1, .run = run_length},
    {"distance", 2, 2, .run = run_distance},
    {"normalize", 1, 1, .run = run_normalize},
    {"dot", 2, 2, .run = run_dot},
    {"cross", 2, 2, .run = run_cross},
    {"radians", 1, 1, each_component, .of_one = lm_radians},
    {"degrees", 1, 1, each_component, .of_one = lm_degrees},
    {"asin", 1, 1, each_component, .of_one = asin},
    {"acos", 1, 1, each_component, .of_one = acos},
    {"atan", 1, 2, each_component, .of_one = atan, .of_two = atan2},
    {"sinh", 1, 1, each_component, .of_one = sinh},
    {"cosh", 1, 1, each_component, .of_one = cosh},
    {"tanh", 1, 1, each_component, .of_one = tanh},
    {"asinh", 1, 1, each_component, .of_one = asinh},
    {"acosh", 1, 1, each_component, .of_one = acosh},
    {"atanh", 1, 1, each_component, .of_one = atanh},
    {"exp2", 1, 1, each_component, .of_one = exp2},
    {"log2", 1, 1, each_component, .of_one = log2},
    {"inversesqrt", 1, 1, each_component, .of_one = inverse_sqrt},
    {"trunc", 1, 1, each_component, .of_one = trunc},
    {"roundEven", 1, 1, each_component, .of_one = nearbyint},
    {"reflect", 2, 2, .run = run_reflect},
    {"refract", 3, 3, .run = run_refract},
    {"faceforward", 3, 3, .run = run_faceforward},
};
const size_t lm_maths_builtin_count = LM_COUNT(lm_maths_builtins);
