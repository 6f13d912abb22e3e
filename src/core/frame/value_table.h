/* value_table.h: the plain values of a Frame's structs, by three.js's names, and their form in JSON. Goldens store
 * these names and words, so none may change. */
#ifndef LM_CORE_FRAME_VALUE_TABLE_H
#define LM_CORE_FRAME_VALUE_TABLE_H

#include "core/base/json.h"
#include "core/frame/frame.h"

typedef enum { LM_HOLDS_NUMBERS, LM_HOLDS_COLOR, LM_HOLDS_FLAG, LM_HOLDS_WORD } lm_value_form;

typedef struct {
    const char *name;
    lm_value_form form;
    size_t offset, count;     /* `count` is of doubles */
    unsigned types;           /* a bit for each type of material, light or fog that has it; 0 for all */
    const char *const *words; /* by an enumeration's value, or a flag's; the last is NULL */
} lm_value_field;

typedef struct {
    const lm_value_field *items;
    size_t count;
} lm_value_table;

/* Of an lm_material_state, lm_texture, lm_light_state, lm_shadow_state, lm_node_state, lm_render_settings and lm_fog,
 * and of the two lm_surrounds. */
extern const lm_value_table lm_material_values, lm_texture_values, lm_light_values, lm_shadow_values, lm_node_values,
    lm_renderer_values, lm_fog_values, lm_environment_values, lm_backdrop_values;
extern const char *const lm_node_type_words[], *const lm_light_type_words[], *const lm_material_type_words[];

/* NULL if there is none. */
const lm_value_field *lm_value_field_find(const lm_value_table *table, const char *name);
static inline bool lm_value_field_suits(const lm_value_field *field, unsigned type)
{
    return !field->types || (field->types >> type & 1);
}
static inline const double *lm_value_field_numbers(const lm_value_field *field, const void *owner)
{
    return (const double *)((const char *)owner + field->offset);
}
bool lm_value_field_equal(const lm_value_field *field, const void *a, const void *b);

cJSON *lm_value_field_get(lm_arena *arena, const lm_value_field *field, const void *owner);
/* False if the value has another form. */
bool lm_value_field_set(const lm_value_field *field, void *owner, const cJSON *value);

/* One number, or a list of them, to seven digits: all that GL is given. */
cJSON *lm_numbers_to_json(lm_arena *arena, const double *numbers, size_t count);
bool lm_numbers_from_json(const cJSON *value, double *numbers, size_t count);
/* "#ffb870" where that says it exactly, or else linear R, G and B. */
cJSON *lm_color_to_json(lm_arena *arena, lm_rgb color);
bool lm_color_from_json(const cJSON *value, lm_rgb *color);

#endif
