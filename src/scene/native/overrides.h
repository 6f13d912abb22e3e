/* overrides.h: changing objects by name, after they are read. */
#ifndef LM_SCENE_NATIVE_OVERRIDES_H
#define LM_SCENE_NATIVE_OVERRIDES_H

#include "scene/native/reader.h"

/* A scene's "overrides", in their order. */
bool lm_read_overrides(lm_reader *reader, lm_cursor at);

#endif
