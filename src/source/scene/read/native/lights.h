/* lights.h: reading a light's values, target and shadow. */
#ifndef LM_SOURCE_SCENE_READ_NATIVE_LIGHTS_H
#define LM_SOURCE_SCENE_READ_NATIVE_LIGHTS_H

#include "source/scene/read/native/reader.h"

/* Changes what the fields give. A target that is named waits in the reader's `aims`. */
bool lm_read_light(lm_reader *reader, lm_fields *fields, lm_light *light);

/* Points the lights that wait, from `first_aim` on, at the objects they name, if those have an id from `first_node`
 * on. With `last_chance`, any other name is a failure; without, it goes on waiting. */
bool lm_aim_lights(lm_reader *reader, size_t first_aim, size_t first_node, bool last_chance);

#endif
