/* expr.h: the expression language of scenes, suites and searches. It has no loops, recursion or side effects.
 * Names other than the built-in maths belong to the host: a scope resolves them once, when compiling, and an
 * environment gives their values. A compiled expression never changes, so threads may share it. */
#ifndef LM_CORE_EXPR_EXPR_H
#define LM_CORE_EXPR_EXPR_H

#include "core/base/cursor.h"
#include "core/base/text.h"
#include "core/expr/value.h"

typedef struct lm_expr lm_expr;

/* What a name stands for. `kind`, `index` and `data` are the host's own. */
typedef struct {
    int kind;
    size_t index;
    const void *data;
    /* For a function: how many arguments it takes and, if the user wrote it, its compiled body. */
    size_t min_arguments, max_arguments;
    const lm_expr *body;
} lm_symbol;

typedef struct {
    const void *host;
    /* Returns false for a name that is not the host's, or after recording a failure. Values and functions (`called`)
     * are separate sets of names. The host is asked first, so its names shadow the built-in ones. */
    bool (*resolve)(const void *host, const char *name, bool called, lm_symbol *symbol, lm_error *err);
    /* Adds the host's names, for "did you mean". */
    void (*list)(const void *host, bool called, lm_arena *arena, lm_strings *names);
} lm_scope;

typedef struct {
    void *host;
    lm_arena *arena; /* for the strings, lists and records that evaluation makes */
    bool (*value)(void *host, const lm_symbol *symbol, lm_value *result, lm_error *err);
    bool (*call)(void *host, const lm_symbol *symbol, const lm_value *arguments, size_t count, lm_value *result,
                 lm_error *err);
} lm_environment;

/* `text` has no leading "=". `scope` may be NULL. A failure quotes the text, gives the column and has no place. */
const lm_expr *lm_expr_compile(lm_arena *arena, const char *text, const lm_scope *scope, lm_error *err);
/* A function's body, in which `arguments` shadow every other name. */
const lm_expr *lm_expr_compile_function(lm_arena *arena, const char *text, lm_strings arguments, const lm_scope *scope,
                                        lm_error *err);
/* Any JSON value, with "=..." at any depth and "==" for a literal "=". A list of two to four numbers is a vector.
 * Failures, now and when evaluating, carry the place, so the document must outlive the expression. */
const lm_expr *lm_expr_read(lm_arena *arena, lm_cursor at, const lm_scope *scope, lm_error *err);
/* A value typed on a command line: 0.5, true, 1,2,3 or [1,2,3], "=expression"; anything else is a string. */
const lm_expr *lm_expr_from_argument(lm_arena *arena, const char *text, const lm_scope *scope, lm_error *err);
const lm_expr *lm_expr_constant(lm_arena *arena, lm_value value);

/* The value of an expression that uses none of the host's names, or NULL. */
const lm_value *lm_expr_constant_value(const lm_expr *expr);
/* The operations in one evaluation, at most. */
size_t lm_expr_cost(const lm_expr *expr);
/* Where it was read from. The cursor has no document if it came from none. */
lm_cursor lm_expr_source(const lm_expr *expr);
/* Visits each use of a host's name, in the functions that it calls too. */
void lm_expr_each_symbol(const lm_expr *expr, void (*visit)(void *context, const lm_symbol *symbol), void *context);

/* A function with a `body` is run here and never reaches the environment's `call`. Working on null or NaN, making a
 * NaN, comparing infinity and reading past the end of a list are failures that set `err->no_value`. */
bool lm_expr_evaluate(const lm_expr *expr, const lm_environment *environment, lm_value *result, lm_error *err);

/* A part of an expression, as it was typed, and what it came to. */
typedef struct {
    const char *text;
    lm_value value;
} lm_expr_term;

typedef struct {
    lm_expr_term left, right;
    const char *relation; /* ">=" */
} lm_expr_comparison;

typedef struct {
    LM_LIST(lm_expr_term) values;            /* each named value once, such as `end.meanLuma` */
    LM_LIST(lm_expr_comparison) comparisons; /* those that decided the result, or could not be made */
} lm_expr_explanation;

/* Why an expression came out as it did, or failed. Parts that have no value are left out. It evaluates parts again,
 * so it is for messages only. The result lives in the environment's arena. */
lm_expr_explanation lm_expr_explain(const lm_expr *expr, const lm_environment *environment);

/* Visits each name, member and index in every branch, taken or not. It gives the value that a part is taken from,
 * with the failure to take it, if any, and then the part. */
typedef void lm_expr_read_visitor(void *context, const lm_value *owner, const lm_error *failure);
void lm_expr_each_read(const lm_expr *expr, const lm_environment *environment, lm_expr_read_visitor *visit,
                       void *context);

/* Whether `name` could be written in an expression. */
bool lm_expr_is_name(const char *name);

#endif
