/* dashes.h: the distances along a line that its dashes are laid by, as three.js's computeLineDistances gives them. */
#ifndef LM_SOURCE_SCENE_READ_NATIVE_DASHES_H
#define LM_SOURCE_SCENE_READ_NATIVE_DASHES_H

#include "source/scene/read/native/reader.h"

/* Gives the object a geometry that has them, if its material may have gaps. */
bool lm_measure_for_dashes(lm_reader *reader, lm_cursor at, lm_node *node);

#endif
