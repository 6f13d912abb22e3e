/* tree.h: a compiled expression from the inside. Only core/expr includes it. */
#ifndef LM_CORE_EXPR_TREE_H
#define LM_CORE_EXPR_TREE_H

#include "core/expr/builtins.h"
#include "core/expr/expr.h"
#include "core/expr/operators.h"

typedef enum {
    LM_EXPR_CONSTANT,
    LM_EXPR_NAME,     /* one of the host's values */
    LM_EXPR_ARGUMENT, /* of the function whose body this is */
    LM_EXPR_NEGATE,
    LM_EXPR_NOT,
    LM_EXPR_ARITHMETIC,
    LM_EXPR_COMPARISON,
    LM_EXPR_LOGIC,
    LM_EXPR_CHOICE, /* a ? b : c */
    LM_EXPR_MEMBER,
    LM_EXPR_INDEX,
    LM_EXPR_COLLECTION, /* a list or, with `keys`, a record */
    LM_EXPR_BUILTIN_CALL,
    LM_EXPR_HOST_CALL,
    LM_EXPR_USER_CALL,
} lm_expr_kind;

/* Shared by the nodes of one text. Plain JSON has no text. */
typedef struct {
    const char *text;
    lm_cursor at;
} lm_expr_origin;

/* In bytes. `mark` is where a message points: the operator, or the member's name. */
typedef struct {
    size_t start, mark, end;
} lm_text_span;

struct lm_expr {
    lm_expr_kind kind;
    bool uses_host, uses_arguments;
    size_t count;
    const lm_expr *const *operands;
    union {
        lm_value value;
        lm_symbol symbol;
        size_t argument;
        lm_operator operation;
        lm_member member;
        const char *const *keys;
        const lm_builtin *builtin;
    };
    size_t depth, cost; /* with the functions that it calls, and before folding */
    const lm_expr_origin *origin;
    lm_text_span span;
};

/* Stores a node, after checking the limits and folding it if it is constant. NULL on failure. */
const lm_expr *lm_expr_build(lm_arena *arena, lm_expr node, lm_error *err);

/* Compiles the origin's text. NULL on failure. */
const lm_expr *lm_expr_parse(lm_arena *arena, const lm_expr_origin *origin, lm_strings arguments, const lm_scope *scope,
                             lm_error *err);

/* Adds the text, the column of `offset` and the place to a failure that has no place yet. Returns false. */
bool lm_expr_blame(const lm_expr_origin *origin, size_t offset, lm_error *err);
/* Adds to a failure inside a function where that function was called. Returns false. */
bool lm_expr_blame_call(const lm_expr *call, lm_error *err);
bool lm_expr_fail_too_deep(lm_error *err);

#endif
