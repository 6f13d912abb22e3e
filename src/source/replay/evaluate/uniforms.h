/* uniforms.h: finding what three.js and the app gave a recorded draw. */
#ifndef LM_SOURCE_REPLAY_EVALUATE_UNIFORMS_H
#define LM_SOURCE_REPLAY_EVALUATE_UNIFORMS_H

#include "core/frame/value_table.h"
#include "source/replay/recording.h"

/* Its index, or LM_NONE. `name` may be NULL. */
size_t lm_recorded_uniform_find(const lm_recorded_draw *draw, const char *name);
/* NULL unless it has one of this name and size. */
const double *lm_recorded_numbers(const lm_recorded_draw *draw, const char *name, size_t count);
/* The texture that a uniform reads; NULL if it is no sampler, or has none. */
const lm_recorded_binding *lm_recorded_binding_of(const lm_recorded_draw *draw, size_t uniform, size_t item);
/* NULL if the material, which may be NULL, has none of this name and size. */
const lm_recorded_property *lm_recorded_property_of(const lm_recorded_material *material, const lm_value_field *field);
/* Whether three.js works this uniform out from the camera, the lights, the fog or the object. */
bool lm_is_renderers_uniform(const char *name);

#endif
