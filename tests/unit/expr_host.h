/* expr_host.h: a host for testing expressions. Its values are `zero`, `two`, `nan`, `halo`, `p`, `end`, `drive` and
 * `shots`; its functions are `twice(x)`, which it runs itself, and any added with define_function. */
#ifndef LM_TESTS_EXPR_HOST_H
#define LM_TESTS_EXPR_HOST_H

#include "core/base/map.h"
#include "core/expr/expr.h"

typedef struct {
    lm_arena *arena;
    lm_items values;
    lm_map functions;
    lm_scope scope;
    lm_environment environment;
    size_t calls; /* of `twice` */
} expr_host;

expr_host *open_expr_host(lm_arena *arena);
/* `arguments` are separated by commas. */
bool define_function(expr_host *host, const char *name, const char *arguments, const char *body, lm_error *err);
/* Compiles and evaluates. Null on failure. */
lm_value run_expression(expr_host *host, const char *text, lm_error *err);

#endif
