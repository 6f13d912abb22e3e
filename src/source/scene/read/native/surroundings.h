/* surroundings.h: a scene file's background and environment. */
#ifndef LM_SOURCE_SCENE_READ_NATIVE_SURROUNDINGS_H
#define LM_SOURCE_SCENE_READ_NATIVE_SURROUNDINGS_H

#include "source/scene/read/native/reader.h"

bool lm_read_background(lm_reader *reader, lm_cursor at);
bool lm_read_environment(lm_reader *reader, lm_cursor at);
/* Any of the keys that follow those two, such as "environmentIntensity". */
bool lm_read_surround_setting(lm_reader *reader, lm_cursor at);
/* A material's `envMap`. NULL on failure. */
const lm_texture *lm_read_env_map(lm_reader *reader, lm_cursor at, const lm_texture *base, bool is_blurred);

#endif
