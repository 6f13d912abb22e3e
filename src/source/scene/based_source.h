/* based_source.h: the Source of a scene that stands on a recording. The base draws its own frames, as changed. */
#ifndef LM_SOURCE_SCENE_BASED_SOURCE_H
#define LM_SOURCE_SCENE_BASED_SOURCE_H

#include "source/scene/model/scene.h"

/* It lives as long as the scene. */
const lm_source *lm_based_source_new(const lm_scene *scene);

#endif
