/* value_names.h: a Frame's values (values.h) by the names that a user types: "exposure", "sun.intensity",
 * "mesh 3 of car.position.y". */
#ifndef LM_CORE_FRAME_VALUE_NAMES_H
#define LM_CORE_FRAME_VALUE_NAMES_H

#include "core/frame/values.h"

typedef struct {
    const char *name; /* in full: "wall.material.roughness" for "wall.roughness" */
    size_t id;        /* its object's, or 0 */
    const char *key;  /* of the whole value, as lm_frame_set takes it */
    const cJSON *whole;
    size_t component; /* LM_NONE for all of it */
} lm_named_value;
typedef LM_LIST(lm_named_value) lm_named_values;

/* Those of an object, or of the frame for an `id` of 0. Hashes and types are left out, since nothing can set them. */
lm_named_values lm_named_values_of(lm_value_reader *reader, size_t id);
/* All that have this name, since objects may share one. The reader must list defaults. */
lm_named_values lm_named_values_find(lm_value_reader *reader, const char *name);
/* The object with the longest label that the name starts with, before a dot; or NULL. */
const lm_object *lm_named_value_owner(lm_objects objects, const char *name);

/* Its component, or all of it. */
const cJSON *lm_named_value_get(lm_arena *arena, const lm_named_value *value);
/* Whether it is "#rrggbb", or three numbers that are named like a colour. */
bool lm_named_value_is_color(const lm_named_value *value);
/* How many numbers a whole value has; 0 for a flag or a word. They go to `*numbers`, with a colour's linear. */
size_t lm_value_numbers(lm_arena *arena, const cJSON *whole, double **numbers);
/* What follows its name to name a component: ".y", ".g" or "[7]". */
const char *lm_component_suffix(lm_arena *arena, const lm_named_value *value, size_t component);
/* The words that it may be; none if it is no word. */
lm_names lm_named_value_words(const lm_named_value *value);

#endif
