/* count.h: how many vertices a glTF file says that it has. No buffer is decoded. */
#ifndef LM_SOURCE_SCENE_READ_GLTF_COUNT_H
#define LM_SOURCE_SCENE_READ_GLTF_COUNT_H

#include "source/scene/read/scene_file.h"

/* Adds them to the scene's count, and touches nothing else of it. A file of another format adds none. */
bool lm_gltf_count_file(lm_scene *scene, const lm_scene_file *file, lm_error *err);

#endif
