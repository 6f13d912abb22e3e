/* explain.c: the values behind a result, for a gate to print. */
#include "core/base/map.h"
#include "core/expr/tree.h"

typedef struct {
    const lm_environment *environment;
    lm_map listed;
    lm_expr_explanation found;
} explainer;

static bool read_term(const explainer *e, const lm_expr *node, lm_expr_term *term)
{
    lm_error ignored = {0};
    if (!node->origin->text || !lm_expr_evaluate(node, e->environment, &term->value, &ignored))
        return false;
    term->text =
        lm_copy_span(e->environment->arena, node->origin->text + node->span.start, node->span.end - node->span.start);
    return true;
}

static bool read_condition(const explainer *e, const lm_expr *node, bool *holds)
{
    lm_error ignored = {0};
    lm_value value;
    return lm_expr_evaluate(node, e->environment, &value, &ignored) && lm_value_to_bool(value, holds, &ignored);
}

static bool is_access(const lm_expr *node)
{
    return node->kind == LM_EXPR_MEMBER || node->kind == LM_EXPR_INDEX;
}

/* A name or a call of the host's, with any members and indices after it. */
static bool is_named_value(const lm_expr *node)
{
    while (is_access(node))
        node = node->operands[0];
    return node->kind == LM_EXPR_NAME || node->kind == LM_EXPR_HOST_CALL || node->kind == LM_EXPR_USER_CALL;
}

static void find_values(explainer *e, const lm_expr *node)
{
    lm_expr_term term;
    if (is_named_value(node) && read_term(e, node, &term)) {
        if (!lm_map_get_text(&e->listed, term.text)) {
            lm_map_put_text(&e->listed, term.text, node);
            *LM_PUSH(e->environment->arena, e->found.values) = term;
        }
        return;
    }
    for (size_t i = 0; i < node->count; i++)
        find_values(e, node->operands[i]);
}

static void find_comparisons(explainer *e, const lm_expr *node);

/* A side counts unless it is outvoted: true in a false &&, or false in a true ||. */
static void find_in_logic(explainer *e, const lm_expr *node)
{
    bool left = false, right = false;
    if (!read_condition(e, node->operands[0], &left) || node->operation == (left ? LM_OP_OR : LM_OP_AND)) {
        find_comparisons(e, node->operands[0]);
        return;
    }
    if (read_condition(e, node->operands[1], &right) && (node->operation == LM_OP_XOR || left == right))
        find_comparisons(e, node->operands[0]);
    find_comparisons(e, node->operands[1]);
}

static void find_comparisons(explainer *e, const lm_expr *node)
{
    if (node->kind == LM_EXPR_COMPARISON) {
        lm_expr_comparison comparison = {.relation = lm_operator_sign(node->operation)};
        if (read_term(e, node->operands[0], &comparison.left) && read_term(e, node->operands[1], &comparison.right))
            *LM_PUSH(e->environment->arena, e->found.comparisons) = comparison;
    } else if (node->kind == LM_EXPR_LOGIC) {
        find_in_logic(e, node);
    } else if (node->kind == LM_EXPR_NOT) {
        find_comparisons(e, node->operands[0]);
    } else if (node->kind == LM_EXPR_CHOICE) {
        bool holds = false;
        const bool known = read_condition(e, node->operands[0], &holds);
        const size_t taken = holds ? 1 : 2;
        find_comparisons(e, node->operands[known ? taken : 0]);
    }
}

lm_expr_explanation lm_expr_explain(const lm_expr *expr, const lm_environment *environment)
{
    explainer e = {.environment = environment, .listed = {.arena = environment->arena}};
    find_values(&e, expr);
    find_comparisons(&e, expr);
    return e.found;
}

void lm_expr_each_read(const lm_expr *expr, const lm_environment *environment, lm_expr_read_visitor *visit,
                       void *context)
{
    for (size_t i = 0; i < expr->count; i++)
        lm_expr_each_read(expr->operands[i], environment, visit, context);
    if (expr->kind != LM_EXPR_NAME && !is_access(expr))
        return;
    lm_error failure = {0};
    lm_value parts[2], whole;
    /* A part that fails has been visited already. */
    for (size_t i = 0; i < expr->count; i++)
        if (!lm_expr_evaluate(expr->operands[i], environment, &parts[i], &failure))
            return;
    const bool read = lm_expr_evaluate(expr, environment, &whole, &failure);
    if (expr->count)
        visit(context, &parts[0], &failure);
    if (read)
        visit(context, &whole, &failure);
}
