/* property_values.h: reading the keys that the tables of properties.h describe. */
#ifndef LM_SOURCE_SCENE_READ_NATIVE_PROPERTY_VALUES_H
#define LM_SOURCE_SCENE_READ_NATIVE_PROPERTY_VALUES_H

#include "source/scene/read/native/reader.h"

bool lm_read_property(lm_reader *reader, lm_cursor at, const lm_property *property, void *state, lm_bindings *bindings);
/* Reads those of the table that `type` has and the object gives. With no `bindings`, they are fixed values. */
bool lm_read_properties(lm_reader *reader, lm_fields *fields, const lm_property_table *table, int type, void *state,
                        lm_bindings *bindings);
/* The same for an object that holds nothing else, and may be absent. */
bool lm_read_property_object(lm_reader *reader, lm_cursor at, const lm_property_table *table, int type, void *state,
                             lm_bindings *bindings);

#endif
