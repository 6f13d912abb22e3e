/* builtins.h: the functions that every expression has. */
#ifndef LM_CORE_EXPR_BUILTINS_H
#define LM_CORE_EXPR_BUILTINS_H

#include "core/base/text.h"
#include "core/expr/value.h"

typedef struct lm_builtin lm_builtin;

typedef struct {
    const lm_builtin *builtin;
    lm_value *arguments; /* may be overwritten */
    size_t count;
    lm_arena *arena;
    lm_error *err;
} lm_call;

struct lm_builtin {
    const char *name;
    size_t least, most; /* arguments */
    bool (*run)(const lm_call *call, lm_value *result);
    /* For those that work on each component in turn. */
    double (*of_one)(double);
    double (*of_two)(double, double);
    double (*of_three)(double, double, double);
    bool takes_text; /* a string argument need not be a colour */
};

/* GLSL's maths. */
extern const lm_builtin lm_maths_builtins[];
extern const size_t lm_maths_builtin_count;

const lm_builtin *lm_builtin_find(const char *name);
void lm_builtin_list(lm_arena *arena, lm_strings *names);

#endif
