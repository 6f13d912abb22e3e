/* value.h: what an expression works on. A value is copied freely; its strings, lists and records are borrowed. */
#ifndef LM_CORE_EXPR_VALUE_H
#define LM_CORE_EXPR_VALUE_H

#include <cJSON.h>

#include "core/base/vector.h"
#include "core/color/color.h"

/* A number and the vectors are numbered by their components. */
typedef enum {
    LM_NULL,
    LM_NUMBER,
    LM_VEC2,
    LM_VEC3,
    LM_VEC4,
    LM_COLOR,
    LM_BOOL,
    LM_STRING,
    LM_ARRAY,
    LM_RECORD
} lm_type;

typedef struct lm_value lm_value;

/* A list (LM_ARRAY) or, with `keys`, a record. */
typedef struct {
    size_t count;
    const lm_value *values;
    const char *const *keys;
} lm_items;
/* As the last key of a record, this very pointer stands for every name that the record lacks. */
extern const char lm_any_key[];

struct lm_value {
    lm_type type;
    union {
        double number;
        double v[4]; /* a vector, or a linear colour's r, g and b */
        bool boolean;
        const char *string; /* becomes a colour wherever one is needed */
        lm_items items;
    };
};

static inline lm_value lm_value_number(double number)
{
    return (lm_value){.type = LM_NUMBER, .number = number};
}
static inline lm_value lm_value_bool(bool boolean)
{
    return (lm_value){.type = LM_BOOL, .boolean = boolean};
}
static inline lm_value lm_value_string(const char *string)
{
    return (lm_value){.type = LM_STRING, .string = string};
}
static inline lm_value lm_value_vec2(double x, double y)
{
    return (lm_value){.type = LM_VEC2, .v = {x, y}};
}
static inline lm_value lm_value_vec3(lm_vec3 v)
{
    return (lm_value){.type = LM_VEC3, .v = {v.x, v.y, v.z}};
}
static inline lm_value lm_value_color(lm_rgb c)
{
    return (lm_value){.type = LM_COLOR, .v = {c.r, c.g, c.b}};
}
static inline lm_value lm_value_record(size_t count, const char *const *keys, const lm_value *values)
{
    return (lm_value){.type = LM_RECORD, .items = {count, values, keys}};
}
/* How many of `v` a type uses; 0 for one that is not made of numbers. */
static inline size_t lm_type_width(lm_type type)
{
    if (type == LM_COLOR)
        return 3;
    return type <= LM_VEC4 ? (size_t)type : 0;
}
/* A number for one component, and a vector for two to four. */
static inline lm_type lm_type_of_width(size_t width)
{
    return (lm_type)width;
}
/* A vector if the values are two to four numbers, and otherwise a list that borrows them. */
lm_value lm_value_list(size_t count, const lm_value *values);

/* Conversions. A wrong type is a failure with no place. So is null, NaN or infinity, and these set `no_value`. */
bool lm_value_to_number(lm_value value, double *number, lm_error *err);
/* A boolean, or a number: any but 0 is true. */
bool lm_value_to_bool(lm_value value, bool *boolean, lm_error *err);
bool lm_value_to_string(lm_value value, const char **string, lm_error *err);
/* A vector of exactly `count` components, 2 to 4. A colour counts as three. */
bool lm_value_to_vector(lm_value value, size_t count, double *components, lm_error *err);
/* A colour, a colour string (sRGB), or a vec3 (linear). With `alpha`, also a vec4 or a string that has one; without,
 * an alpha other than 1 is a failure, since it would be lost. */
bool lm_value_to_color(lm_value value, lm_rgb *color, double *alpha, lm_error *err);
/* Records that `value` is not what was `expected` ("a number"), and returns false. */
bool lm_value_fail_type(lm_value value, const char *expected, lm_error *err);
/* Fails, with `no_value`, on null and on a component that is NaN or infinite. */
bool lm_value_check_finite(lm_value value, lm_error *err);

bool lm_value_equal(lm_value a, lm_value b);
/* A copy that borrows nothing. */
lm_value lm_value_copy(lm_arena *arena, lm_value value);
/* "a number", "a vec3". */
const char *lm_type_name(lm_type type);
/* As it would be typed in an expression, with numbers to six digits. */
const char *lm_value_describe(lm_arena *arena, lm_value value);

/* Plain data: "=" means nothing here. A list of two to four numbers is a vector. Strings are borrowed. */
lm_value lm_value_from_json(lm_arena *arena, const cJSON *node);
cJSON *lm_value_to_json(lm_arena *arena, lm_value value);

#endif
