/* lights.h: a frame's lights in view space, laid out as the shaders read them. */
#ifndef LM_SOURCE_SCENE_DRAW_LIGHTS_H
#define LM_SOURCE_SCENE_DRAW_LIGHTS_H

#include "core/base/limits.h"
#include "core/frame/frame.h"

#define LM_SHADOWED_KINDS "DPMS"

typedef struct {
    /* A letter for each light: d, p, s, or m for a spot with a map; a capital if it has a shadow. Then an h for each
     * hemisphere light. Equal texts have equal addresses. */
    const char *kinds, *kinds_unshadowed;
    const lm_frame_light **lights; /* in that order; those with shadows are first */
    size_t count, shadow_count;    /* without the hemisphere lights */
    bool square_falloff;           /* every decay is 2 */
    float ambient[3], sky[9];
    float (*colors)[4], (*positions)[4], (*directions)[3], (*cones)[2];
    float (*shadow_matrices)[16], *normal_biases, (*shadow_settings)[3], (*shadow_ranges)[2];
    float (*shadow_sizes)[3];                  /* a map's width and height, and its radius, in texels */
    const lm_texture *maps[LM_MAX_LIGHT_MAPS]; /* of the spots that have one, in order */
    float map_matrices[LM_MAX_LIGHT_MAPS][16]; /* from view space to each map */
    size_t map_count;
    bool has_probes;
    float probe[27]; /* the sum of their harmonics */
    size_t area_count;
    float (*areas)[4][3]; /* the colour, the centre, half the width and half the height of each area light */
} lm_light_set;

/* `known_kinds` outlives the frame, and gives the texts their addresses. Too many lights is a failure. */
bool lm_light_set_make(lm_arena *arena, const lm_frame *frame, lm_map *known_kinds, lm_light_set *set, lm_error *err);

/* The texels of one face of a light's shadow map. `is_color` is for a release that has no depth maps. */
void lm_shadow_map_size(const lm_frame_light *light, bool is_color, double size[2]);

/* Sets the uniforms of a shader material's program, under three.js's names. */
void lm_light_set_upload_named(const lm_light_set *set, const lm_frame *frame, unsigned program);
bool lm_is_light_uniform(const char *name);

#endif
