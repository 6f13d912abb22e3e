/* ignored.h: a scene file's "ignoreWarnings", which docs/warnings.md describes. */
#ifndef LM_SOURCE_SCENE_READ_NATIVE_IGNORED_H
#define LM_SOURCE_SCENE_READ_NATIVE_IGNORED_H

#include "source/scene/read/native/reader.h"

bool lm_read_ignored_warnings(lm_reader *reader, lm_cursor at);

#endif
