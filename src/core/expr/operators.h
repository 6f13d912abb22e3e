/* operators.h: what operators do to values. Operands may be overwritten, and failures have no place. */
#ifndef LM_CORE_EXPR_OPERATORS_H
#define LM_CORE_EXPR_OPERATORS_H

#include "core/expr/value.h"

typedef enum {
    LM_OP_ADD,
    LM_OP_SUBTRACT,
    LM_OP_MULTIPLY,
    LM_OP_DIVIDE,
    LM_OP_MODULO,
    LM_OP_EQUAL,
    LM_OP_UNEQUAL,
    LM_OP_LESS,
    LM_OP_AT_MOST,
    LM_OP_GREATER,
    LM_OP_AT_LEAST,
    LM_OP_AND,
    LM_OP_OR,
    LM_OP_XOR,
} lm_operator;

const char *lm_operator_sign(lm_operator operation);

/* These take two operands. */
bool lm_apply_arithmetic(lm_operator operation, lm_value *operands, lm_value *result, lm_error *err);
bool lm_apply_comparison(lm_operator operation, lm_value *operands, lm_value *result, lm_error *err);

/* The name after a dot, with the components that it picks if it is also a swizzle. */
typedef struct {
    const char *name;
    size_t width;
    unsigned char picks[4];
} lm_member;

lm_member lm_member_named(const char *name);
bool lm_apply_member(const lm_member *member, const lm_value *owner, lm_value *result, lm_error *err);
bool lm_apply_index(const lm_value *owner, const lm_value *index, lm_value *result, lm_error *err);

/* Like lm_value_to_color, with a way out for someone who meant to join strings. */
bool lm_operand_color(lm_value value, lm_rgb *color, double *alpha, lm_error *err);
/* Leaves a number, a vector or a colour with no NaN in it, or fails. A string becomes a colour. */
bool lm_operand_prepare(lm_value *operand, lm_error *err);
/* Prepares operands for work on each component, spreads numbers over all four, and gives the result's type. */
bool lm_operands_spread(lm_value *operands, size_t count, lm_type *type, lm_error *err);
/* Fails if `what` ("sqrt", "/") made a NaN. */
bool lm_result_check(const char *what, const lm_value *result, lm_error *err);

/* GLSL's mod: the result has the sign of `y`. */
double lm_modulo(double x, double y);

#endif
