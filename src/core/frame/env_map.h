/* env_map.h: which texture surrounds a material or the camera, and how, by three.js's rules. */
#ifndef LM_CORE_FRAME_ENV_MAP_H
#define LM_CORE_FRAME_ENV_MAP_H

#include "core/frame/frame.h"

typedef struct {
    const lm_texture *texture; /* NULL for none */
    bool is_blurred;           /* it is read prefiltered, by roughness; otherwise as a plain cube map */
    lm_surround surround;
} lm_env_map;

/* Its own `envMap`, or else the scene's environment. */
lm_env_map lm_env_map_of_material(const lm_frame *frame, const lm_frame_material *material);
lm_env_map lm_env_map_of_background(const lm_frame *frame);
/* From a direction in the world to the one that the texture is read at. */
lm_mat4 lm_env_map_rotation(const lm_env_map *map, int revision);

/* The side of a face of the cube that it becomes. */
size_t lm_env_map_side(const lm_texture *texture, bool is_blurred);
/* Fails, with no place, if that is past the limits. */
bool lm_env_map_check(const lm_texture *texture, bool is_blurred, lm_error *err);

#endif
