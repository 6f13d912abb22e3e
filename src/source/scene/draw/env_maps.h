/* env_maps.h: surroundings in the form that shaders read them: a cube map, or prefiltered by roughness. Each is made
 * once.
 */
#ifndef LM_SOURCE_SCENE_DRAW_ENV_MAPS_H
#define LM_SOURCE_SCENE_DRAW_ENV_MAPS_H

#include "core/frame/env_map.h"
#include "source/scene/draw/pass.h"

/* Makes it, unless it is there. That changes the bound target, program and textures. */
bool lm_env_map_prepare(const lm_pass *pass, lm_env_map map, lm_error *err);
/* Gives one that was prepared to the pass's program. */
void lm_env_map_bind(const lm_pass *pass, lm_env_map map);

#endif
