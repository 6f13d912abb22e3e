/* properties.h: the values of a material that a uniform may carry, by three.js's names. */
#ifndef LM_SOURCE_REPLAY_PROPERTIES_H
#define LM_SOURCE_REPLAY_PROPERTIES_H

#include "source/replay/recording.h"

typedef struct {
    const char *name;
    size_t offset, count; /* of its numbers in an lm_material_state */
} lm_material_value;

extern const lm_material_value lm_material_values[];
extern const size_t lm_material_value_count;

/* NULL if the material, which may be NULL, has none of this name and size. */
const lm_recorded_property *lm_recorded_property_of(const lm_recorded_material *material,
                                                    const lm_material_value *value);

#endif
