#include "core/expr/tree.h"

#include <stdio.h>
#include <string.h>

#include "core/base/limits.h"

enum { QUOTED_EACH_SIDE = 100 };

static bool continues_character(char byte)
{
    return (byte & 0xc0) == 0x80;
}

static void add_column(const char *lead, const char *text, size_t offset, lm_error *err)
{
    size_t column = 1;
    for (size_t i = 0; i < offset; i++)
        column += !continues_character(text[i]);
    size_t start = offset > QUOTED_EACH_SIDE ? offset - QUOTED_EACH_SIDE : 0;
    size_t end = offset + strnlen(text + offset, QUOTED_EACH_SIDE);
    while (start < offset && continues_character(text[start]))
        start++;
    while (end > offset && continues_character(text[end]))
        end--;
    const size_t used = strlen(err->message);
    snprintf(err->message + used, sizeof err->message - used, ", %s column %zu of \"%s%.*s%s\"", lead, column,
             start > 0 ? "..." : "", (int)(end - start), text + start, text[end] ? "..." : "");
}

bool lm_expr_blame(const lm_expr_origin *origin, size_t offset, lm_error *err)
{
    if (origin->text && !err->place[0])
        add_column("at", origin->text, offset, err);
    return lm_error_locate_at(err, origin->at);
}

bool lm_expr_blame_call(const lm_expr *call, lm_error *err)
{
    add_column("called at", call->origin->text, call->span.mark, err);
    return lm_error_locate_at(err, call->origin->at);
}

bool lm_expr_fail_too_deep(lm_error *err)
{
    return lm_fail(err, NULL, "split it into parameters", "the expression is nested more than %d deep",
                   LM_MAX_EXPRESSION_DEPTH);
}

static void include_part(lm_expr *node, const lm_expr *part)
{
    node->uses_host |= part->uses_host;
    node->cost += part->cost;
    if (part->depth >= node->depth)
        node->depth = part->depth + 1;
}

static bool measure(lm_expr *node, lm_error *err)
{
    node->uses_host = node->kind == LM_EXPR_NAME || node->kind == LM_EXPR_HOST_CALL;
    node->uses_arguments = node->kind == LM_EXPR_ARGUMENT;
    node->depth = node->cost = 1;
    for (size_t i = 0; i < node->count; i++) {
        include_part(node, node->operands[i]);
        node->uses_arguments |= node->operands[i]->uses_arguments;
    }
    if (node->kind == LM_EXPR_USER_CALL)
        include_part(node, node->symbol.body);
    if (node->depth > LM_MAX_EXPRESSION_DEPTH)
        return lm_expr_fail_too_deep(err);
    if (node->cost > LM_MAX_EXPRESSION_COST)
        return lm_fail(err, NULL, "keep a result that is used many times in a parameter",
                       "the expression takes more than %d operations, with the functions that it calls",
                       LM_MAX_EXPRESSION_COST);
    return true;
}

/* A string that can only be meant as a colour is parsed once, here, and so a wrong one is found at once. */
static bool parse_colors(lm_arena *arena, const lm_expr **operands, size_t count, lm_error *err)
{
    for (size_t i = 0; i < count; i++) {
        const lm_expr *operand = operands[i];
        if (operand->kind != LM_EXPR_CONSTANT || operand->value.type != LM_STRING)
            continue;
        lm_rgb color;
        double alpha = 1;
        if (!lm_operand_color(operand->value, &color, &alpha, err))
            return lm_expr_blame(operand->origin, operand->span.mark, err);
        if (alpha == 1) {
            lm_expr *parsed = lm_duplicate(arena, operand, 1, sizeof *operand);
            parsed->value = lm_value_color(color);
            operands[i] = parsed;
        }
    }
    return true;
}

/* A part with no value, such as sqrt(-1), stays as it is: it may lie in a branch that is never taken. */
static bool fold(lm_arena *arena, lm_expr *node, lm_error *err)
{
    lm_error failure = {0};
    lm_value value;
    if (lm_expr_evaluate(node, &(lm_environment){.arena = arena}, &value, &failure)) {
        node->kind = LM_EXPR_CONSTANT;
        node->count = 0;
        node->value = value;
    } else if (!failure.no_value) {
        *err = failure;
    }
    return !lm_failed(err);
}

const lm_expr *lm_expr_build(lm_arena *arena, lm_expr node, lm_error *err)
{
    if (lm_failed(err))
        return NULL;
    const lm_expr **operands = lm_duplicate(arena, node.operands, node.count, sizeof(const lm_expr *));
    node.operands = operands;
    if (!measure(&node, err)) {
        lm_expr_blame(node.origin, node.span.mark, err);
        return NULL;
    }
    const bool takes_colors =
        node.kind == LM_EXPR_ARITHMETIC || (node.kind == LM_EXPR_BUILTIN_CALL && !node.builtin->takes_text);
    if (takes_colors && !parse_colors(arena, operands, node.count, err))
        return NULL;
    if (node.kind != LM_EXPR_CONSTANT && !node.uses_host && !node.uses_arguments && !fold(arena, &node, err))
        return NULL;
    return lm_duplicate(arena, &node, 1, sizeof node);
}
