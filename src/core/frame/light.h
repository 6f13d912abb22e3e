/* light.h: the lights and their shadows, in three.js's units. */
#ifndef LM_CORE_FRAME_LIGHT_H
#define LM_CORE_FRAME_LIGHT_H

#include "core/base/vector.h"
#include "core/color/color.h"

typedef enum {
    LM_LIGHT_AMBIENT,
    LM_LIGHT_HEMISPHERE,
    LM_LIGHT_DIRECTIONAL,
    LM_LIGHT_POINT,
    LM_LIGHT_SPOT,
    LM_LIGHT_RECT_AREA,
    LM_LIGHT_PROBE
} lm_light_type;

typedef struct {
    double map_size[2];
    double intensity, bias, normal_bias, radius, blur_samples;
    /* Its camera. The bounds are a directional light's, and `focus` narrows a spot's view. */
    double near, far, zoom, left, right, top, bottom, focus;
} lm_shadow_state;

typedef struct {
    lm_rgb color, ground_color;
    double intensity, distance, decay, penumbra;
    double angle;         /* degrees */
    lm_vec3 target;       /* in the world */
    double width, height; /* of an area light, which shines along its -z */
    double harmonics[27]; /* of a probe: R, G and B for each of the nine, in three.js's order */
    lm_shadow_state shadow;
} lm_light_state;

/* three.js's. */
lm_light_state lm_light_defaults(void);

#endif
