/* lights.h: a frame's lights in view space, laid out as the shaders read them. */
#ifndef LM_SOURCE_SCENE_DRAW_LIGHTS_H
#define LM_SOURCE_SCENE_DRAW_LIGHTS_H

#include "core/frame/frame.h"

typedef struct {
    /* A letter for each light: d, p or s, a capital if it has a shadow, then an h for each hemisphere light.
     * Equal texts have equal addresses. */
    const char *kinds, *kinds_unshadowed;
    const lm_frame_light **lights; /* in that order; those with shadows are first */
    size_t count, shadow_count;    /* without the hemisphere lights */
    bool square_falloff;           /* every decay is 2 */
    float ambient[3], sky[9];
    float (*colors)[4], (*positions)[4], (*directions)[3], (*cones)[2];
    float (*shadow_matrices)[16], *normal_biases, (*shadow_settings)[3], (*shadow_ranges)[2];
    float (*shadow_sizes)[3]; /* a map's width and height, and its radius, in texels */
} lm_light_set;

/* `known_kinds` outlives the frame, and gives the texts their addresses. Too many lights is a failure. */
bool lm_light_set_make(lm_arena *arena, const lm_frame *frame, lm_map *known_kinds, lm_light_set *set, lm_error *err);

/* The texels of one face of a light's shadow map. `is_color` is for a release that has no depth maps. */
void lm_shadow_map_size(const lm_frame_light *light, bool is_color, double size[2]);

/* Sets the uniforms of a shader material's program, under three.js's names. */
void lm_light_set_upload_named(const lm_light_set *set, const lm_frame *frame, unsigned program);
bool lm_is_light_uniform(const char *name);

#endif
