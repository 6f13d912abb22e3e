#include "source/scene/read/native/property_values.h"

#include "source/scene/read/native/fixed.h"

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
