/* overrides.h: changing objects by name, after they are read. */
#ifndef LM_SOURCE_SCENE_READ_NATIVE_OVERRIDES_H
#define LM_SOURCE_SCENE_READ_NATIVE_OVERRIDES_H

#include "source/scene/read/native/reader.h"

/* A scene's "overrides", in their order. */
bool lm_read_overrides(lm_reader *reader, lm_cursor at);

#endif
