/* env_map_size.h: refuses an environment map that is too large by its file's header, since decoding takes seconds. */
#ifndef LM_SOURCE_SCENE_READ_NATIVE_ENV_MAP_SIZE_H
#define LM_SOURCE_SCENE_READ_NATIVE_ENV_MAP_SIZE_H

#include "source/scene/read/native/reader.h"

/* Anything else that is wrong is left for the reader to name. */
bool lm_check_env_map_size(lm_reader *reader, lm_cursor at, bool is_blurred);

#endif
