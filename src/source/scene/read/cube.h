/* cube.h: several pictures as the one bitmap that a cube, 3D or array texture has. */
#ifndef LM_SOURCE_SCENE_READ_CUBE_H
#define LM_SOURCE_SCENE_READ_CUBE_H

#include "source/scene/model/scene.h"

enum { LM_CUBE_FACES = 6 };

/* NULL, with a failure that has no place, unless they are squares of one size and kind. */
lm_bitmap *lm_cube_of_faces(lm_scene *scene, const lm_bitmap *const faces[LM_CUBE_FACES], lm_error *err);
/* The same for the layers of a 3D or an array texture. */
lm_bitmap *lm_stack_layers(lm_scene *scene, const lm_bitmap *const *layers, size_t count, lm_error *err);

#endif
