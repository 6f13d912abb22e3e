#include "core/expr/property.h"

#include <string.h>

#include "core/base/matrix.h"

static bool check_range(const lm_property *property, double number, lm_error *err)
{
    if ((property->min == 0 && property->max == 0) || (number >= property->min && number <= property->max))
        return true;
    if (isinf(property->max))
        return lm_fail(err, NULL, "give a larger number", "%s is %g, below the least allowed, %g", property->name,
                       number, property->min);
    return lm_fail(err, NULL, "give a number in that range", "%s is %g, which is not between %g and %g", property->name,
                   number, property->min, property->max);
}

static bool store_number(const lm_property *property, lm_value value, double *field, lm_error *err)
{
    if (!lm_value_to_number(value, field, err) || !check_range(property, *field, err))
        return false;
    if (property->kind == LM_PROPERTY_WHOLE && *field != floor(*field))
        return lm_fail(err, NULL, "give a whole number", "%s is %g, which is not whole", property->name, *field);
    return true;
}

static bool store_vector(const lm_property *property, lm_value value, size_t count, void *field, lm_error *err)
{
    double components[4] = {0};
    const bool may_be_one = property->kind == LM_PROPERTY_PAIR || property->kind == LM_PROPERTY_SCALE;
    if (may_be_one && value.type == LM_NUMBER) {
        if (!lm_value_to_number(value, &components[0], err))
            return false;
        components[1] = components[2] = components[0];
    } else if (!lm_value_to_vector(value, count, components, err)) {
        return false;
    }
    for (size_t i = 0; i < count; i++)
        if (!check_range(property, components[i], err))
            return false;
    memcpy(field, components, count * sizeof *components);
    return true;
}

static bool store_rotation(lm_value value, lm_quat *field, lm_error *err)
{
    double degrees[3];
    if (!lm_value_to_vector(value, 3, degrees, err))
        return false;
    *field = lm_quat_from_euler((lm_vec3){lm_radians(degrees[0]), lm_radians(degrees[1]), lm_radians(degrees[2])});
    return true;
}

static bool store_choice(const lm_property *property, lm_value value, int *field, lm_error *err)
{
    const lm_choices *choices = property->choices;
    if (value.type == LM_STRING)
        return lm_choices_parse(choices, value.string, field, err);
    if (value.type == LM_NUMBER)
        return lm_choices_parse(choices, lm_number_to_text(value.v[0]).chars, field, err);
    lm_arena scratch = {0};
    lm_fail_unknown(err, NULL, choices->kind, lm_value_describe(&scratch, value),
                    LM_NAMES(choices->items, choices->count));
    lm_arena_release(&scratch);
    return false;
}

bool lm_property_store(const lm_property *property, lm_value value, void *state, lm_error *err)
{
    void *field = (char *)state + property->offset;
    switch (property->kind) {
    case LM_PROPERTY_NUMBER:
    case LM_PROPERTY_WHOLE:
        return store_number(property, value, field, err);
    case LM_PROPERTY_BOOL:
        return lm_value_to_bool(value, field, err);
    case LM_PROPERTY_CHOICE:
        return store_choice(property, value, field, err);
    case LM_PROPERTY_STRING:
        return lm_value_to_string(value, field, err);
    case LM_PROPERTY_COLOR:
        return lm_value_to_color(value, field, NULL, err);
    case LM_PROPERTY_RGBA:
        return lm_value_to_color(value, &((lm_rgba *)field)->rgb, &((lm_rgba *)field)->alpha, err);
    case LM_PROPERTY_TEXT:
        *(lm_value *)field = value;
        return value.type == LM_NUMBER ? lm_value_check_finite(value, err)
                                       : lm_value_to_string(value, &((lm_value *)field)->string, err);
    case LM_PROPERTY_VEC2:
    case LM_PROPERTY_PAIR:
        return store_vector(property, value, 2, field, err);
    case LM_PROPERTY_VEC3:
    case LM_PROPERTY_SCALE:
        return store_vector(property, value, 3, field, err);
    case LM_PROPERTY_VEC4:
        return store_vector(property, value, 4, field, err);
    case LM_PROPERTY_ROTATION:
        return store_rotation(value, field, err);
    }
    return false;
}

bool lm_property_bind(lm_arena *arena, const lm_property *property, const lm_expr *expr, void *state,
                      lm_bindings *bindings, lm_error *err)
{
    const lm_value *constant = lm_expr_constant_value(expr);
    if (constant && !lm_property_store(property, *constant, state, err))
        return lm_error_locate_at(err, lm_expr_source(expr));
    if (constant && bindings->count == 0)
        return true;
    lm_binding *items = LM_NEW(arena, lm_binding, bindings->count + 1);
    size_t count = 0;
    for (size_t i = 0; i < bindings->count; i++)
        if (bindings->items[i].property->offset != property->offset)
            items[count++] = bindings->items[i];
    if (!constant)
        items[count++] = (lm_binding){property, expr};
    *bindings = (lm_bindings){items, count, count};
    return true;
}

bool lm_bindings_have(const lm_bindings *bindings, const char *name)
{
    for (size_t i = 0; i < bindings->count; i++)
        if (lm_text_equal(bindings->items[i].property->name, name))
            return true;
    return false;
}

bool lm_bindings_apply(const lm_bindings *bindings, const lm_environment *environment, void *state, lm_error *err)
{
    for (size_t i = 0; i < bindings->count; i++) {
        const lm_binding *binding = &bindings->items[i];
        lm_value value;
        if (!lm_expr_evaluate(binding->expr, environment, &value, err) ||
            !lm_property_store(binding->property, value, state, err))
            return lm_error_locate_at(err, lm_expr_source(binding->expr));
    }
    return true;
}
