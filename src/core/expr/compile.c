/* compile.c: the ways in which an expression arrives: as text, as JSON and on a command line. */
#include "core/expr/expr.h"

#include <string.h>

#include "core/base/limits.h"
#include "core/expr/lexer.h"
#include "core/expr/tree.h"

static const lm_expr_origin *new_origin(lm_arena *arena, const char *text, lm_cursor at)
{
    return lm_duplicate(arena, &(lm_expr_origin){lm_copy_text(arena, text), at}, 1, sizeof(lm_expr_origin));
}

static const lm_expr *new_constant(lm_arena *arena, lm_value value, lm_cursor at)
{
    const lm_expr node = {
        .kind = LM_EXPR_CONSTANT, .value = value, .depth = 1, .cost = 1, .origin = new_origin(arena, NULL, at)};
    return lm_duplicate(arena, &node, 1, sizeof node);
}

const lm_expr *lm_expr_constant(lm_arena *arena, lm_value value)
{
    return new_constant(arena, value, (lm_cursor){0});
}

const lm_expr *lm_expr_compile(lm_arena *arena, const char *text, const lm_scope *scope, lm_error *err)
{
    return lm_expr_compile_function(arena, text, (lm_strings){0}, scope, err);
}

const lm_expr *lm_expr_compile_function(lm_arena *arena, const char *text, lm_strings arguments, const lm_scope *scope,
                                        lm_error *err)
{
    if (arguments.count > LM_MAX_EXPRESSION_ARGUMENTS) {
        lm_fail(err, NULL, "pass vectors or a list", "a function takes at most %d arguments, not %zu",
                LM_MAX_EXPRESSION_ARGUMENTS, arguments.count);
        return NULL;
    }
    return lm_expr_parse(arena, new_origin(arena, text, (lm_cursor){0}), arguments, scope, err);
}

static const lm_expr *read_string(lm_arena *arena, const char *text, lm_cursor at, const lm_scope *scope, lm_error *err)
{
    if (text[0] == '=' && text[1] != '=')
        return lm_expr_parse(arena, new_origin(arena, text + 1, at), (lm_strings){0}, scope, err);
    return new_constant(arena, lm_value_string(lm_copy_text(arena, text + (text[0] == '='))), at);
}

static bool is_plain_data(const cJSON *node)
{
    for (const cJSON *child = node->child; child; child = child->next)
        if (!is_plain_data(child))
            return false;
    return !cJSON_IsString(node) || node->valuestring[0] != '=';
}

static const lm_expr *read_collection(lm_arena *arena, lm_cursor at, const lm_scope *scope, lm_error *err)
{
    const size_t count = lm_cursor_count(at);
    const lm_expr **items = LM_NEW(arena, const lm_expr *, count);
    const char **keys = cJSON_IsObject(at.node) ? LM_NEW(arena, const char *, count) : NULL;
    size_t i = 0;
    LM_EACH (item, at) {
        if (keys)
            keys[i] = item.key;
        items[i++] = lm_expr_read(arena, item, scope, err);
    }
    const lm_expr node = {.kind = LM_EXPR_COLLECTION,
                          .count = count,
                          .operands = items,
                          .keys = keys,
                          .origin = new_origin(arena, NULL, at)};
    return lm_expr_build(arena, node, err);
}

const lm_expr *lm_expr_read(lm_arena *arena, lm_cursor at, const lm_scope *scope, lm_error *err)
{
    if (!at.node || lm_failed(err)) {
        lm_fail_type(err, at, "a value or an \"=expression\"");
        return NULL;
    }
    if (is_plain_data(at.node))
        return new_constant(arena, lm_value_from_json(arena, at.node), at);
    if (cJSON_IsString(at.node))
        return read_string(arena, at.node->valuestring, at, scope, err);
    return read_collection(arena, at, scope, err);
}

static bool read_numbers(lm_arena *arena, const char *text, lm_value *value)
{
    const lm_strings parts = lm_text_split(arena, text, ',');
    lm_value *numbers = LM_NEW(arena, lm_value, parts.count);
    for (size_t i = 0; i < parts.count; i++) {
        numbers[i].type = LM_NUMBER;
        if (!lm_text_to_number(parts.items[i], &numbers[i].number))
            return false;
    }
    *value = parts.count == 1 ? numbers[0] : lm_value_list(parts.count, numbers);
    return true;
}

const lm_expr *lm_expr_from_argument(lm_arena *arena, const char *text, const lm_scope *scope, lm_error *err)
{
    lm_value value;
    if ((lm_keyword_value(text, &value) && value.type == LM_BOOL) || read_numbers(arena, text, &value))
        return lm_expr_constant(arena, value);
    if (text[0] == '[')
        return lm_expr_compile(arena, text, scope, err);
    return read_string(arena, text, (lm_cursor){0}, scope, err);
}

const lm_value *lm_expr_constant_value(const lm_expr *expr)
{
    return expr->kind == LM_EXPR_CONSTANT ? &expr->value : NULL;
}

size_t lm_expr_cost(const lm_expr *expr)
{
    return expr->cost;
}

lm_cursor lm_expr_source(const lm_expr *expr)
{
    return expr->origin->at;
}

void lm_expr_each_symbol(const lm_expr *expr, void (*visit)(void *context, const lm_symbol *symbol), void *context)
{
    if (expr->kind == LM_EXPR_NAME || expr->kind == LM_EXPR_HOST_CALL || expr->kind == LM_EXPR_USER_CALL)
        visit(context, &expr->symbol);
    if (expr->kind == LM_EXPR_USER_CALL)
        lm_expr_each_symbol(expr->symbol.body, visit, context);
    for (size_t i = 0; i < expr->count; i++)
        lm_expr_each_symbol(expr->operands[i], visit, context);
}

bool lm_expr_is_name(const char *name)
{
    lm_value value;
    return name[0] && !name[lm_name_length(name)] && !lm_keyword_value(name, &value);
}
