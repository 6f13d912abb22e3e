#include "source/scene/read/native/reader.h"

#include "core/base/limits.h"
#include "source/scene/read/native/fixed.h"

bool lm_claim_entry(lm_reader *reader, const char *section, const char *name)
{
    const char *key = lm_format(reader->scratch, "%s.%s", section, name);
    if (lm_map_get_text(&reader->family->taken, key))
        return false;
    lm_map_put_text(&reader->family->taken, key, key);
    return true;
}

static bool check_cost(lm_reader *reader, lm_cursor at)
{
    const double total = reader->cost + reader->built_cost;
    return total <= LM_MAX_SCENE_COST ||
           lm_fail_at(reader->err, at, "use fewer instances or vertices, or keep what they share in a parameter",
                      "this brings the scene's expressions to %.15g operations, over the limit of %d", total,
                      LM_MAX_SCENE_COST);
}

bool lm_repeat_cost(lm_reader *reader, double before, double times, lm_cursor at)
{
    reader->cost = before + (reader->cost - before) * times;
    return check_cost(reader, at);
}

const lm_expr *lm_read_expr(lm_reader *reader, lm_cursor at)
{
    if (!at.node)
        lm_fail_type(reader->err, at, "a value or \"=expression\"");
    const lm_expr *expr = lm_failed(reader->err) ? NULL : lm_expr_read(reader->arena, at, &reader->scope, reader->err);
    reader->cost += expr ? (double)lm_expr_cost(expr) : 0;
    return expr && check_cost(reader, at) ? expr : NULL;
}

bool lm_read_property(lm_reader *reader, lm_cursor at, const lm_property *property, void *state, lm_bindings *bindings)
{
    if (!bindings) {
        lm_value value;
        return lm_read_fixed(reader, at, &value) &&
               (lm_property_store(property, value, state, reader->err) || lm_error_locate_at(reader->err, at));
    }
    const lm_expr *expr = lm_read_expr(reader, at);
    return expr && (lm_property_bind(reader->arena, property, expr, state, bindings, reader->err) ||
                    lm_error_locate_at(reader->err, at));
}

bool lm_read_properties(lm_reader *reader, lm_fields *fields, const lm_property_table *table, int type, void *state,
                        lm_bindings *bindings)
{
    for (size_t i = 0; i < table->count; i++) {
        const lm_property *property = &table->items[i];
        if (property->only_for && !(property->only_for & LM_BIT(type)))
            continue;
        const lm_cursor at = lm_fields_get(fields, property->name);
        if (lm_cursor_given(at) && !lm_read_property(reader, at, property, state, bindings))
            return false;
    }
    return !lm_failed(reader->err);
}

bool lm_read_property_object(lm_reader *reader, lm_cursor at, const lm_property_table *table, int type, void *state,
                             lm_bindings *bindings)
{
    lm_fields fields;
    return !lm_cursor_given(at) ||
           (lm_fields_open(&fields, at, reader->err) &&
            lm_read_properties(reader, &fields, table, type, state, bindings) && lm_fields_close(&fields));
}
