/* light.h: the five lights and their shadows, in three.js's units. */
#ifndef LM_CORE_FRAME_LIGHT_H
#define LM_CORE_FRAME_LIGHT_H

#include "core/base/vector.h"
#include "core/color/color.h"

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

/* three.js's. */
lm_light_state lm_light_defaults(void);

#endif
