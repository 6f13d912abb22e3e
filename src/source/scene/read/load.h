/* load.h: a file of any format into a Scene. */
#ifndef LM_SOURCE_SCENE_READ_LOAD_H
#define LM_SOURCE_SCENE_READ_LOAD_H

#include "source/scene/model/scene.h"

/* Tells its kind from its content. With no `opener`, no file is a recording. NULL on failure. */
const lm_scene *lm_scene_load(lm_arena *arena, const char *path, const lm_base_opener *opener, lm_error *err);

#endif
