/* property.h: the values of a scene that may be expressions. Each part of a scene keeps them in a plain struct, its
 * state. A table of properties names the fields; a constant is stored at once, and anything else becomes a binding
 * that each frame applies to its own copy of the state. */
#ifndef LM_CORE_EXPR_PROPERTY_H
#define LM_CORE_EXPR_PROPERTY_H

#include "core/expr/expr.h"

typedef enum {
    LM_PROPERTY_NUMBER,   /* double, from `min` to `max` */
    LM_PROPERTY_WHOLE,    /* double, whole, from `min` to `max` */
    LM_PROPERTY_BOOL,     /* bool */
    LM_PROPERTY_CHOICE,   /* an enum */
    LM_PROPERTY_STRING,   /* const char * */
    LM_PROPERTY_COLOR,    /* lm_rgb */
    LM_PROPERTY_RGBA,     /* lm_rgba */
    LM_PROPERTY_TEXT,     /* lm_value: a string or a number */
    LM_PROPERTY_VEC2,     /* double[2] */
    LM_PROPERTY_VEC3,     /* lm_vec3 */
    LM_PROPERTY_VEC4,     /* double[4] */
    LM_PROPERTY_PAIR,     /* double[2], from one number or two */
    LM_PROPERTY_SCALE,    /* lm_vec3, from one number or three */
    LM_PROPERTY_ROTATION, /* lm_quat, from degrees in the order XYZ */
} lm_property_kind;

typedef struct {
    const char *name;
    lm_property_kind kind;
    size_t offset;
    double min, max; /* both 0 for no limits */
    const lm_choices *choices;
    unsigned only_for; /* bits of the types (of object, of material) that have it; 0 for all */
} lm_property;

#define LM_BIT(type) (1U << (unsigned)(type))

typedef struct {
    const lm_property *items;
    size_t count;
} lm_property_table;
#define LM_PROPERTY_TABLE(array) \
    {                            \
        (array), LM_COUNT(array) \
    }

/* A row: the state's type, the key, the kind without LM_PROPERTY_, the field, then any other designated members. */
#define LM_PROPERTY(state, key, its_kind, field, ...)                                                \
    {                                                                                                \
        .name = (key), .kind = LM_PROPERTY_##its_kind, .offset = offsetof(state, field), __VA_ARGS__ \
    }
#define LM_RANGE(low, high) .min = (low), .max = (high)
#define LM_AT_LEAST(low) LM_RANGE(low, INFINITY)

typedef struct {
    const lm_property *property;
    const lm_expr *expr;
} lm_binding;
typedef LM_LIST(lm_binding) lm_bindings;

/* Converts, checks and stores a value. The failure has no place. */
bool lm_property_store(const lm_property *property, lm_value value, void *state, lm_error *err);
/* Stores a constant, or binds anything else, in place of what the property had. The list is made anew, so states
 * that shared the old one keep it. A failure has the expression's place. */
bool lm_property_bind(lm_arena *arena, const lm_property *property, const lm_expr *expr, void *state,
                      lm_bindings *bindings, lm_error *err);
/* Whether the property of this name is bound to an expression. */
bool lm_bindings_have(const lm_bindings *bindings, const char *name);
/* Evaluates each binding into `state`. A failure has the expression's place. */
bool lm_bindings_apply(const lm_bindings *bindings, const lm_environment *environment, void *state, lm_error *err);

#endif
