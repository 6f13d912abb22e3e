#include "core/expr/operators.h"

#include <stdio.h>
#include <string.h>

const char *lm_operator_sign(lm_operator operation)
{
    static const char *const signs[] = {
        [LM_OP_ADD] = "+",      [LM_OP_SUBTRACT] = "-", [LM_OP_MULTIPLY] = "*",  [LM_OP_DIVIDE] = "/",
        [LM_OP_MODULO] = "%",   [LM_OP_EQUAL] = "==",   [LM_OP_UNEQUAL] = "!=",  [LM_OP_LESS] = "<",
        [LM_OP_AT_MOST] = "<=", [LM_OP_GREATER] = ">",  [LM_OP_AT_LEAST] = ">=", [LM_OP_AND] = "&&",
        [LM_OP_OR] = "||",      [LM_OP_XOR] = "^^",
    };
    return signs[operation];
}

static bool has_nan(const lm_value *value)
{
    for (size_t i = 0; i < lm_type_width(value->type); i++)
        if (isnan(value->v[i]))
            return true;
    return false;
}

bool lm_operand_color(lm_value value, lm_rgb *color, double *alpha, lm_error *err)
{
    if (lm_value_to_color(value, color, alpha, err))
        return true;
    const size_t used = strlen(err->hint);
    if (value.type == LM_STRING && value.string[0] != '#')
        snprintf(err->hint + used, sizeof err->hint - used, " (to join strings, use text(a, b))");
    return false;
}

bool lm_operand_prepare(lm_value *operand, lm_error *err)
{
    if (lm_type_width(operand->type) > 0)
        return !has_nan(operand) || lm_value_check_finite(*operand, err);
    if (operand->type == LM_BOOL)
        return lm_fail(err, NULL, "write float(x) to count true as 1 and false as 0", "cannot calculate with %s",
                       operand->boolean ? "true" : "false");
    if (operand->type != LM_STRING)
        return lm_value_fail_type(*operand, "a number, a vector or a colour", err);
    lm_rgb color;
    if (!lm_operand_color(*operand, &color, NULL, err))
        return false;
    *operand = lm_value_color(color);
    return true;
}

bool lm_operands_spread(lm_value *operands, size_t count, lm_type *type, lm_error *err)
{
    *type = LM_NUMBER;
    for (lm_value *operand = operands; operand < operands + count; operand++) {
        if (!lm_operand_prepare(operand, err))
            return false;
        if (operand->type == LM_NUMBER)
            operand->v[1] = operand->v[2] = operand->v[3] = operand->v[0];
        else if (*type != LM_NUMBER && lm_type_width(*type) != lm_type_width(operand->type))
            return lm_fail(err, NULL, "give both as many components, with a swizzle such as .xy or with vec3(v, 0)",
                           "cannot combine %s with %s", lm_type_name(*type), lm_type_name(operand->type));
        else if (*type != LM_COLOR)
            *type = operand->type;
    }
    return true;
}

bool lm_result_check(const char *what, const lm_value *result, lm_error *err)
{
    return !has_nan(result) ||
           lm_fail_no_value(err, "look for a division by zero, or keep the input in range with max() or clamp()",
                            "the result of \"%s\" is not a number (NaN)", what);
}

double lm_modulo(double x, double y)
{
    return x - y * floor(x / y);
}

static double calculate(lm_operator operation, double a, double b)
{
    switch (operation) {
    case LM_OP_ADD:
        return a + b;
    case LM_OP_SUBTRACT:
        return a - b;
    case LM_OP_MULTIPLY:
        return a * b;
    case LM_OP_DIVIDE:
        return a / b;
    default:
        return lm_modulo(a, b);
    }
}

bool lm_apply_arithmetic(lm_operator operation, lm_value *operands, lm_value *result, lm_error *err)
{
    if (operands[0].type == LM_NUMBER && operands[1].type == LM_NUMBER) {
        *result = lm_value_number(calculate(operation, operands[0].number, operands[1].number));
        if (!isnan(result->number))
            return true;
    }
    *result = (lm_value){0};
    if (!lm_operands_spread(operands, 2, &result->type, err))
        return false;
    for (size_t i = 0; i < lm_type_width(result->type); i++)
        result->v[i] = calculate(operation, operands[0].v[i], operands[1].v[i]);
    return lm_result_check(lm_operator_sign(operation), result, err);
}

static bool check_comparable(const lm_value *value, lm_error *err)
{
    const size_t count = value->type == LM_ARRAY || value->type == LM_RECORD ? value->items.count : 0;
    for (size_t i = 0; i < count; i++)
        if (!check_comparable(&value->items.values[i], err))
            return false;
    return lm_value_check_finite(*value, err);
}

/* Values of different types are a mistake, which an answer of "unequal" would hide. */
static bool are_equal(lm_value *operands, bool *equal, lm_error *err)
{
    if (!check_comparable(&operands[0], err) || !check_comparable(&operands[1], err))
        return false;
    for (size_t i = 0; i < 2; i++) {
        lm_value *side = &operands[i];
        if (lm_type_width(operands[1 - i].type) != 3)
            continue;
        if (side->type == LM_STRING && !lm_operand_prepare(side, err))
            return false;
        if (side->type == LM_VEC3)
            side->type = LM_COLOR;
        if (side->type == LM_COLOR)
            operands[1 - i].type = LM_COLOR;
    }
    if (operands[0].type != operands[1].type)
        return lm_fail(err, NULL, "give both sides the same type", "cannot compare %s with %s",
                       lm_type_name(operands[0].type), lm_type_name(operands[1].type));
    *equal = lm_value_equal(operands[0], operands[1]);
    return true;
}

static bool in_order(lm_operator operation, double a, double b)
{
    switch (operation) {
    case LM_OP_LESS:
        return a < b;
    case LM_OP_AT_MOST:
        return a <= b;
    case LM_OP_GREATER:
        return a > b;
    default:
        return a >= b;
    }
}

bool lm_apply_comparison(lm_operator operation, lm_value *operands, lm_value *result, lm_error *err)
{
    if (operation == LM_OP_EQUAL || operation == LM_OP_UNEQUAL) {
        bool equal = false;
        if (!are_equal(operands, &equal, err))
            return false;
        *result = lm_value_bool(equal == (operation == LM_OP_EQUAL));
        return true;
    }
    double a = 0, b = 0;
    if (!lm_value_to_number(operands[0], &a, err) || !lm_value_to_number(operands[1], &b, err))
        return false;
    *result = lm_value_bool(in_order(operation, a, b));
    return true;
}
