/* probes.h: reading named measures. */
#ifndef LM_SOURCE_SCENE_READ_NATIVE_PROBES_H
#define LM_SOURCE_SCENE_READ_NATIVE_PROBES_H

#include "source/scene/read/native/reader.h"

/* A scene's "probes", once its objects are read. */
bool lm_read_probes(lm_reader *reader, lm_cursor at);

#endif
