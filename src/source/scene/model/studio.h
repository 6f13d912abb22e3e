/* studio.h: the environment "studio", a grey room with five soft white panels. Its mean radiance is about 1. */
#ifndef LM_SOURCE_SCENE_MODEL_STUDIO_H
#define LM_SOURCE_SCENE_MODEL_STUDIO_H

#include "source/scene/model/scene.h"

/* A new texture of it. The scene has its texels once. */
lm_texture *lm_studio_texture(lm_scene *scene);

#endif
