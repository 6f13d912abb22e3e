/* planes.h: clipping planes, as scene files and exports write them: a list of [x, y, z, constant]. */
#ifndef LM_SOURCE_SCENE_READ_PLANES_H
#define LM_SOURCE_SCENE_READ_PLANES_H

#include "core/frame/material.h"

/* Leaves them as they are if the key is absent. A null is none. */
bool lm_read_planes(lm_arena *arena, lm_cursor at, lm_planes *planes, lm_error *err);

#endif
