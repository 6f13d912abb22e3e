/* parser.c: tokens into a tree, by precedence climbing. Every step returns NULL once anything has failed. */
#include <string.h>

#include "core/base/limits.h"
#include "core/expr/lexer.h"
#include "core/expr/tree.h"

typedef struct {
    lm_arena *arena;
    const lm_expr_origin *origin;
    lm_strings arguments;
    const lm_scope *scope;
    lm_error *err;
    lm_token token;  /* the next one */
    size_t consumed; /* where the one before it ends */
    size_t depth;
} parser;

typedef LM_LIST(const lm_expr *) expr_list;

/* GLSL's, loosest first. */
typedef enum { LEVEL_OR, LEVEL_XOR, LEVEL_AND, LEVEL_EQUALITY, LEVEL_ORDER, LEVEL_SUM, LEVEL_PRODUCT } precedence;

typedef struct {
    lm_operator operation;
    lm_expr_kind kind;
    precedence level;
} infix;

static const infix infixes[] = {
    {LM_OP_OR, LM_EXPR_LOGIC, LEVEL_OR},
    {LM_OP_XOR, LM_EXPR_LOGIC, LEVEL_XOR},
    {LM_OP_AND, LM_EXPR_LOGIC, LEVEL_AND},
    {LM_OP_EQUAL, LM_EXPR_COMPARISON, LEVEL_EQUALITY},
    {LM_OP_UNEQUAL, LM_EXPR_COMPARISON, LEVEL_EQUALITY},
    {LM_OP_LESS, LM_EXPR_COMPARISON, LEVEL_ORDER},
    {LM_OP_AT_MOST, LM_EXPR_COMPARISON, LEVEL_ORDER},
    {LM_OP_GREATER, LM_EXPR_COMPARISON, LEVEL_ORDER},
    {LM_OP_AT_LEAST, LM_EXPR_COMPARISON, LEVEL_ORDER},
    {LM_OP_ADD, LM_EXPR_ARITHMETIC, LEVEL_SUM},
    {LM_OP_SUBTRACT, LM_EXPR_ARITHMETIC, LEVEL_SUM},
    {LM_OP_MULTIPLY, LM_EXPR_ARITHMETIC, LEVEL_PRODUCT},
    {LM_OP_DIVIDE, LM_EXPR_ARITHMETIC, LEVEL_PRODUCT},
    {LM_OP_MODULO, LM_EXPR_ARITHMETIC, LEVEL_PRODUCT},
};

static const lm_expr *parse_expression(parser *p);

static const lm_expr *blame(const parser *p, size_t offset)
{
    lm_expr_blame(p->origin, offset, p->err);
    return NULL;
}

static void advance(parser *p)
{
    p->consumed = p->token.end;
    if (!lm_failed(p->err) && !lm_token_read(p->arena, p->origin->text, p->consumed, &p->token, p->err))
        blame(p, p->token.start);
}

static bool sees(const parser *p, const char *sign)
{
    return !lm_failed(p->err) && p->token.kind == LM_TOKEN_SIGN && strcmp(p->token.text, sign) == 0;
}

static bool accept(parser *p, const char *sign)
{
    if (!sees(p, sign))
        return false;
    advance(p);
    return true;
}

static const lm_expr *fail_expected(const parser *p, const char *expected, const char *hint)
{
    if (lm_failed(p->err))
        return NULL;
    const lm_token *found = &p->token;
    if (lm_text_equal(found->text, "and") || lm_text_equal(found->text, "or"))
        hint = "write && for \"and\", and || for \"or\"";
    if (found->kind == LM_TOKEN_END)
        lm_fail(p->err, NULL, hint, "expected %s, but the expression ends", expected);
    else
        lm_fail(p->err, NULL, hint, "expected %s, found \"%.60s\"", expected,
                lm_copy_span(p->arena, p->origin->text + found->start, found->end - found->start));
    return blame(p, found->start);
}

static void expect_closing(parser *p, const char *sign)
{
    if (!accept(p, sign))
        fail_expected(p, lm_format(p->arena, "\"%s\"", sign), "look for a missing bracket, comma or operator");
}

/* The node runs from `start` to the last token taken. */
static const lm_expr *build(const parser *p, size_t start, size_t mark, lm_expr node)
{
    node.origin = p->origin;
    node.span = (lm_text_span){start, mark, p->consumed};
    return lm_expr_build(p->arena, node, p->err);
}

static expr_list parse_items(parser *p, const char *closing)
{
    expr_list items = {0};
    while (!lm_failed(p->err) && !sees(p, closing)) {
        const lm_expr *item = parse_expression(p);
        *LM_PUSH(p->arena, items) = item;
        if (!accept(p, ","))
            break;
    }
    expect_closing(p, closing);
    return items;
}

static bool resolve(const parser *p, const char *name, bool called, lm_symbol *symbol)
{
    *symbol = (lm_symbol){0};
    return p->scope && p->scope->resolve && p->scope->resolve(p->scope->host, name, called, symbol, p->err);
}

static lm_strings known_names(const parser *p, bool called)
{
    lm_strings names = {0};
    for (size_t i = 0; !called && i < p->arguments.count; i++)
        *LM_PUSH(p->arena, names) = p->arguments.items[i];
    if (p->scope && p->scope->list)
        p->scope->list(p->scope->host, called, p->arena, &names);
    if (called) {
        lm_builtin_list(p->arena, &names);
    } else {
        static const char *const constants[] = {"PI", "true", "false", "null"};
        for (size_t i = 0; i < LM_COUNT(constants); i++)
            *LM_PUSH(p->arena, names) = constants[i];
    }
    return names;
}

static const lm_expr *fail_unknown_name(const parser *p, lm_token name, bool called)
{
    const lm_strings names = known_names(p, called), others = known_names(p, !called);
    const lm_names known = LM_STRING_NAMES(names.items, names.count);
    const bool is_other_kind = lm_names_find(LM_STRING_NAMES(others.items, others.count), name.text) != LM_NONE;
    if (is_other_kind && called)
        lm_fail(p->err, NULL, "leave the brackets out, or put * before them", "\"%.100s\" is not a function",
                name.text);
    else if (is_other_kind && !lm_names_nearest(known, name.text))
        lm_fail(p->err, NULL, "give its arguments in brackets", "\"%.100s\" is a function, not a value", name.text);
    else if (strcmp(name.text, "Math") == 0)
        lm_fail(p->err, NULL, "leave \"Math.\" out, as in sin(PI * x)", "unknown name \"Math\"");
    else
        lm_fail_unknown(p->err, NULL, called ? "function" : "name", name.text, known);
    return blame(p, name.start);
}

static const lm_expr *parse_value_name(const parser *p, lm_token name)
{
    lm_expr node = {.kind = LM_EXPR_CONSTANT};
    const size_t argument = lm_names_find(LM_STRING_NAMES(p->arguments.items, p->arguments.count), name.text);
    if (lm_keyword_value(name.text, &node.value))
        return build(p, name.start, name.start, node);
    if (argument != LM_NONE)
        node = (lm_expr){.kind = LM_EXPR_ARGUMENT, .argument = argument};
    else if (resolve(p, name.text, false, &node.symbol))
        node.kind = LM_EXPR_NAME;
    else if (!lm_failed(p->err) && strcmp(name.text, "PI") == 0)
        node.value = lm_value_number(M_PI);
    else
        return fail_unknown_name(p, name, false);
    return build(p, name.start, name.start, node);
}

static bool check_argument_count(const parser *p, const char *name, size_t given, size_t least, size_t most)
{
    if (most > LM_MAX_EXPRESSION_ARGUMENTS)
        most = LM_MAX_EXPRESSION_ARGUMENTS;
    if (given >= least && given <= most)
        return true;
    const char *range = least < most ? lm_format(p->arena, "%zu to ", least) : "";
    return lm_fail(p->err, NULL, "look for a misplaced comma or bracket", "%.100s() takes %s%zu argument%s, not %zu",
                   name, range, most, most == 1 ? "" : "s", given);
}

static const lm_expr *parse_call(parser *p, lm_token name)
{
    lm_symbol symbol;
    lm_expr node;
    if (resolve(p, name.text, true, &symbol)) {
        node = (lm_expr){.kind = symbol.body ? LM_EXPR_USER_CALL : LM_EXPR_HOST_CALL, .symbol = symbol};
    } else {
        node = (lm_expr){.kind = LM_EXPR_BUILTIN_CALL, .builtin = lm_builtin_find(name.text)};
        if (!node.builtin || lm_failed(p->err))
            return fail_unknown_name(p, name, true);
        symbol = (lm_symbol){.min_arguments = node.builtin->least, .max_arguments = node.builtin->most};
    }
    advance(p);
    const expr_list arguments = parse_items(p, ")");
    if (lm_failed(p->err))
        return NULL;
    if (!check_argument_count(p, name.text, arguments.count, symbol.min_arguments, symbol.max_arguments))
        return blame(p, name.start);
    node.count = arguments.count;
    node.operands = arguments.items;
    return build(p, name.start, name.start, node);
}

static const lm_expr *parse_primary(parser *p)
{
    const lm_token first = p->token;
    if (accept(p, "(")) {
        const lm_expr *inner = parse_expression(p);
        expect_closing(p, ")");
        return lm_failed(p->err) ? NULL : inner;
    }
    if (accept(p, "[")) {
        const expr_list items = parse_items(p, "]");
        return build(p, first.start, first.start,
                     (lm_expr){.kind = LM_EXPR_COLLECTION, .count = items.count, .operands = items.items});
    }
    if (first.kind != LM_TOKEN_LITERAL && first.kind != LM_TOKEN_NAME)
        return fail_expected(p, "a value", "give a number, a name, a string in quotes or a function call");
    advance(p);
    if (lm_failed(p->err))
        return NULL;
    if (first.kind == LM_TOKEN_LITERAL)
        return build(p, first.start, first.start, (lm_expr){.kind = LM_EXPR_CONSTANT, .value = first.value});
    return sees(p, "(") ? parse_call(p, first) : parse_value_name(p, first);
}

static const lm_expr *parse_member(parser *p, size_t start, const lm_expr *owner)
{
    const lm_token name = p->token;
    if (name.kind != LM_TOKEN_NAME)
        return fail_expected(p, "a member's name", "write it like position.x or shots['club/default']");
    advance(p);
    return build(
        p, start, name.start,
        (lm_expr){.kind = LM_EXPR_MEMBER, .count = 1, .operands = &owner, .member = lm_member_named(name.text)});
}

static const lm_expr *parse_postfix(parser *p)
{
    const size_t start = p->token.start;
    const lm_expr *node = parse_primary(p);
    for (;;) {
        const size_t mark = p->token.start;
        if (accept(p, ".")) {
            node = parse_member(p, start, node);
        } else if (accept(p, "[")) {
            const lm_expr *operands[] = {node, parse_expression(p)};
            expect_closing(p, "]");
            node = build(p, start, mark, (lm_expr){.kind = LM_EXPR_INDEX, .count = 2, .operands = operands});
        } else {
            return node;
        }
    }
}

/* All recursion passes through here, so that the limit holds before the stack is spent. */
static const lm_expr *descend(parser *p, const lm_expr *(*parse)(parser *))
{
    if (lm_failed(p->err))
        return NULL;
    if (p->depth == LM_MAX_EXPRESSION_DEPTH) {
        lm_expr_fail_too_deep(p->err);
        return blame(p, p->token.start);
    }
    p->depth++;
    const lm_expr *node = parse(p);
    p->depth--;
    return node;
}

static const lm_expr *parse_prefix(parser *p)
{
    const size_t start = p->token.start;
    if (accept(p, "+"))
        return descend(p, parse_prefix);
    const lm_expr_kind kind = sees(p, "-") ? LM_EXPR_NEGATE : LM_EXPR_NOT;
    if (!accept(p, "-") && !accept(p, "!"))
        return parse_postfix(p);
    const lm_expr *operand = descend(p, parse_prefix);
    return build(p, start, start, (lm_expr){.kind = kind, .count = 1, .operands = &operand});
}

static const infix *next_infix(const parser *p)
{
    for (size_t i = 0; i < LM_COUNT(infixes); i++)
        if (sees(p, lm_operator_sign(infixes[i].operation)))
            return &infixes[i];
    return NULL;
}

static const lm_expr *parse_infix(parser *p, precedence loosest)
{
    const size_t start = p->token.start;
    const lm_expr *left = parse_prefix(p);
    const infix *previous = NULL;
    for (const infix *sign = next_infix(p); sign && sign->level >= loosest; sign = next_infix(p)) {
        const size_t mark = p->token.start;
        if (sign->kind == LM_EXPR_COMPARISON && previous && previous->level == sign->level) {
            lm_fail(p->err, NULL, "write a < b && b < c", "comparisons cannot be chained");
            return blame(p, mark);
        }
        advance(p);
        const lm_expr *operands[] = {left, parse_infix(p, sign->level + 1)};
        left = build(p, start, mark,
                     (lm_expr){.kind = sign->kind, .count = 2, .operands = operands, .operation = sign->operation});
        previous = sign;
    }
    return left;
}

static const lm_expr *parse_choice(parser *p)
{
    const size_t start = p->token.start;
    const lm_expr *operands[3] = {parse_infix(p, LEVEL_OR)};
    const size_t mark = p->token.start;
    if (!accept(p, "?"))
        return operands[0];
    operands[1] = parse_expression(p);
    if (!accept(p, ":"))
        return fail_expected(p, "\":\"", "write it like condition ? a : b");
    operands[2] = parse_expression(p);
    return build(p, start, mark, (lm_expr){.kind = LM_EXPR_CHOICE, .count = 3, .operands = operands});
}

static const lm_expr *parse_expression(parser *p)
{
    return descend(p, parse_choice);
}

const lm_expr *lm_expr_parse(lm_arena *arena, const lm_expr_origin *origin, lm_strings arguments, const lm_scope *scope,
                             lm_error *err)
{
    parser p = {.arena = arena, .origin = origin, .arguments = arguments, .scope = scope, .err = err};
    advance(&p);
    const lm_expr *root = parse_expression(&p);
    if (p.token.kind != LM_TOKEN_END)
        fail_expected(&p, "an operator", "look for a missing operator or a bracket too many");
    if (!root || lm_failed(err))
        return NULL;
    /* What is constant and was not folded has no value, and never will. */
    lm_value value;
    const bool is_constant = !root->uses_host && !root->uses_arguments;
    return !is_constant || lm_expr_evaluate(root, &(lm_environment){.arena = arena}, &value, err) ? root : NULL;
}
