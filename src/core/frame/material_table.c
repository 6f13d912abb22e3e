#include "core/frame/material_table.h"

#define LM_MAP(slot, its_key, its_types, ...) \
    {.name = (its_key), .slot_name = #slot, .types = (its_types), __VA_ARGS__},
const lm_map_row lm_map_rows[LM_MAP_COUNT] = {
#include "core/frame/material_table.def"
};

#define LM_VALUE(field, its_key, its_kind, range, types, initial, ...) \
    {.name = (its_key),                                                \
     .uniform = "lm_" #field,                                          \
     .kind = LM_PROPERTY_##its_kind,                                   \
     .offset = offsetof(lm_material_state, field),                     \
     __VA_ARGS__},
const lm_value_row lm_value_rows[LM_VALUE_ROW_COUNT] = {
#include "core/frame/material_table.def"
};
