/* evaluate.c: walking the tree. Only lists, records and text() allocate. */
#include "core/base/limits.h"
#include "core/expr/tree.h"

typedef struct {
    const lm_environment *environment;
    const lm_value *arguments; /* of the function being run */
    lm_error *err;
} context;

static bool evaluate(const lm_expr *node, const context *run, lm_value *result);

static bool blame(const lm_expr *node, const context *run)
{
    return lm_expr_blame(node->origin, node->span.mark, run->err);
}

static bool evaluate_operands(const lm_expr *node, const context *run, lm_value *values)
{
    for (size_t i = 0; i < node->count; i++)
        if (!evaluate(node->operands[i], run, &values[i]))
            return false;
    return true;
}

static bool evaluate_condition(const lm_expr *node, const context *run, bool *holds)
{
    lm_value value;
    return evaluate(node, run, &value) && (lm_value_to_bool(value, holds, run->err) || blame(node, run));
}

static bool evaluate_logic(const lm_expr *node, const context *run, lm_value *result)
{
    bool left = false, right = false;
    if (!evaluate_condition(node->operands[0], run, &left))
        return false;
    if (node->kind == LM_EXPR_NOT) {
        *result = lm_value_bool(!left);
        return true;
    }
    const bool decided = node->operation == (left ? LM_OP_OR : LM_OP_AND);
    if (!decided && !evaluate_condition(node->operands[1], run, &right))
        return false;
    const bool undecided_result = node->operation == LM_OP_XOR ? left != right : right;
    *result = lm_value_bool(decided ? left : undecided_result);
    return true;
}

static bool evaluate_choice(const lm_expr *node, const context *run, lm_value *result)
{
    bool holds = false;
    return evaluate_condition(node->operands[0], run, &holds) && evaluate(node->operands[holds ? 1 : 2], run, result);
}

static bool apply_operator(const lm_expr *node, lm_value *operands, lm_value *result, lm_error *err)
{
    switch (node->kind) {
    case LM_EXPR_NEGATE:
        operands[1] = lm_value_number(-1);
        return lm_apply_arithmetic(LM_OP_MULTIPLY, operands, result, err);
    case LM_EXPR_ARITHMETIC:
        return lm_apply_arithmetic(node->operation, operands, result, err);
    case LM_EXPR_COMPARISON:
        return lm_apply_comparison(node->operation, operands, result, err);
    case LM_EXPR_MEMBER:
        return lm_apply_member(&node->member, &operands[0], result, err);
    default:
        return lm_apply_index(&operands[0], &operands[1], result, err);
    }
}

static bool evaluate_operator(const lm_expr *node, const context *run, lm_value *result)
{
    lm_value operands[2];
    return evaluate_operands(node, run, operands) &&
           (apply_operator(node, operands, result, run->err) || blame(node, run));
}

/* Lists share their items, so a few steps could build one that nothing could ever copy or print. */
static bool fits_limits(const lm_value *value, size_t depth, size_t *seen)
{
    if (++*seen > LM_MAX_EXPRESSION_COST || depth > LM_MAX_EXPRESSION_DEPTH)
        return false;
    const size_t count = value->type == LM_ARRAY || value->type == LM_RECORD ? value->items.count : 0;
    for (size_t i = 0; i < count; i++)
        if (!fits_limits(&value->items.values[i], depth + 1, seen))
            return false;
    return true;
}

static bool evaluate_collection(const lm_expr *node, const context *run, lm_value *result)
{
    lm_value few[4];
    const bool is_short = node->count <= LM_COUNT(few);
    lm_value *values = is_short ? few : LM_NEW(run->environment->arena, lm_value, node->count);
    if (!evaluate_operands(node, run, values))
        return false;
    lm_value made = node->keys ? lm_value_record(node->count, node->keys, values) : lm_value_list(node->count, values);
    if (is_short && lm_type_width(made.type) == 0)
        made.items.values = lm_duplicate(run->environment->arena, few, node->count, sizeof few[0]);
    size_t seen = 0;
    if (!fits_limits(&made, 1, &seen)) {
        lm_fail(run->err, NULL, "build a smaller one",
                "the list holds more than %d values or is nested more than %d deep", LM_MAX_EXPRESSION_COST,
                LM_MAX_EXPRESSION_DEPTH);
        return blame(node, run);
    }
    *result = made;
    return true;
}

/* Kept out of line, so that its arguments take up the stack only where there is a call. */
__attribute__((noinline)) static bool evaluate_call(const lm_expr *node, const context *run, lm_value *result)
{
    const lm_environment *environment = run->environment;
    lm_value arguments[LM_MAX_EXPRESSION_ARGUMENTS];
    if (!evaluate_operands(node, run, arguments))
        return false;
    if (node->kind == LM_EXPR_USER_CALL)
        return evaluate(node->symbol.body, &(context){environment, arguments, run->err}, result) ||
               lm_expr_blame_call(node, run->err);
    if (node->kind == LM_EXPR_HOST_CALL)
        return environment->call(environment->host, &node->symbol, arguments, node->count, result, run->err) ||
               blame(node, run);
    const lm_call call = {node->builtin, arguments, node->count, environment->arena, run->err};
    return node->builtin->run(&call, result) || blame(node, run);
}

static bool evaluate(const lm_expr *node, const context *run, lm_value *result)
{
    switch (node->kind) {
    case LM_EXPR_CONSTANT:
        *result = node->value;
        return true;
    case LM_EXPR_ARGUMENT:
        if (!run->arguments)
            return lm_fail(run->err, NULL, "call it with its arguments", "a function's body has no value of its own");
        *result = run->arguments[node->argument];
        return true;
    case LM_EXPR_NAME:
        return run->environment->value(run->environment->host, &node->symbol, result, run->err) || blame(node, run);
    case LM_EXPR_NOT:
    case LM_EXPR_LOGIC:
        return evaluate_logic(node, run, result);
    case LM_EXPR_CHOICE:
        return evaluate_choice(node, run, result);
    case LM_EXPR_COLLECTION:
        return evaluate_collection(node, run, result);
    case LM_EXPR_BUILTIN_CALL:
    case LM_EXPR_HOST_CALL:
    case LM_EXPR_USER_CALL:
        return evaluate_call(node, run, result);
    default:
        return evaluate_operator(node, run, result);
    }
}

bool lm_expr_evaluate(const lm_expr *expr, const lm_environment *environment, lm_value *result, lm_error *err)
{
    return !lm_failed(err) && evaluate(expr, &(context){environment, NULL, err}, result);
}
