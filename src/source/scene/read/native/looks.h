/* looks.h: the keys of a scene file that looks work with. Each takes the value of the key it is named for. */
#ifndef LM_SOURCE_SCENE_READ_NATIVE_LOOKS_H
#define LM_SOURCE_SCENE_READ_NATIVE_LOOKS_H

#include "source/scene/read/native/reader.h"

/* These change what an extended file has set. */
bool lm_read_looks_path(lm_reader *reader, lm_cursor at);
bool lm_read_cycle(lm_reader *reader, lm_cursor at);
/* This leaves out the names that a file read earlier has taken. */
bool lm_read_zones(lm_reader *reader, lm_cursor at);

#endif
