/* instances.h: reading an object's "instances": a list, or a count with one rule. */
#ifndef LM_SOURCE_SCENE_READ_NATIVE_INSTANCES_H
#define LM_SOURCE_SCENE_READ_NATIVE_INSTANCES_H

#include "source/scene/read/native/reader.h"

/* Fills the owner of `locals` and makes them current. Close them even after a failure. */
bool lm_read_instances(lm_reader *reader, lm_cursor at, lm_locals *locals);

#endif
