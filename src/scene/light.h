/* light.h: the five lights and their shadows, with three.js's units and defaults. */
#ifndef LM_SCENE_LIGHT_H
#define LM_SCENE_LIGHT_H

#include "scene/property.h"

typedef enum {
    LM_LIGHT_AMBIENT,
    LM_LIGHT_HEMISPHERE,
    LM_LIGHT_DIRECTIONAL,
    LM_LIGHT_POINT,
    LM_LIGHT_SPOT
} lm_light_type;

typedef struct {
    double map_size[2];
    double intensity, bias, normal_bias, radius;
    /* Its camera. The bounds are a directional light's, and `focus` narrows a spot's view. */
    double near, far, zoom, left, right, top, bottom, focus;
} lm_shadow_state;

typedef struct {
    lm_rgb color, ground_color;
    double intensity, distance, decay, penumbra;
    double angle;   /* degrees */
    lm_vec3 target; /* in the world */
    lm_shadow_state shadow;
} lm_light_state;

typedef struct {
    lm_light_type type;
    lm_light_state state;
    lm_bindings bindings;
    const struct lm_node *target; /* if set, aims at this object, in place of the state's target */
} lm_light;

lm_light *lm_light_new(lm_arena *arena, lm_light_type type);

#endif
