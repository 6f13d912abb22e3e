/* shadows.h: drawing what each light sees into its depth map. */
#ifndef LM_SOURCE_SCENE_DRAW_SHADOWS_H
#define LM_SOURCE_SCENE_DRAW_SHADOWS_H

#include "source/scene/draw/pass.h"

/* Fills in the set's `shadow_maps`. */
bool lm_shadows_draw(lm_renderer *renderer, lm_arena *scratch, const lm_frame *frame, lm_light_set *lights,
                     lm_error *err);

/* The texture that shaders read, of a target that a map was drawn into. */
GLuint lm_shadow_map_of(const lm_target *target);

#endif
