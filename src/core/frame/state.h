/* state.h: what belongs to a frame as a whole: the renderer's settings, the background, the fog and the size. */
#ifndef LM_CORE_FRAME_STATE_H
#define LM_CORE_FRAME_STATE_H

#include "core/base/names.h"
#include "core/color/tone.h"
#include "core/frame/material.h"
#include "core/frame/release.h"
#include "core/image/image.h"

typedef enum { LM_PIPELINE_DIRECT, LM_PIPELINE_COMPOSER } lm_pipeline;
extern const lm_choices lm_pipelines;

typedef struct {
    lm_tone_mapping tone_mapping;
    double exposure;
    int samples; /* 1 or 4 */
    bool shadows;
    bool hard_shadows;     /* BasicShadowMap: one unfiltered comparison */
    bool variance_shadows; /* VSMShadowMap */
    lm_planes clipping_planes;
    lm_pipeline pipeline;
    bool sort_objects;
    /* Only a three.js file sets these. */
    int revision;             /* see release.h */
    bool soft_shadows;        /* PCFSoftShadowMap, in a release that has it */
    bool legacy_lights;       /* intensities are times pi, and fall off with the share of `distance` */
    bool lacks_stencil;       /* it draws with no stencil buffer, so the materials' stencil settings do nothing */
    bool glass_lacks_stencil; /* the same for what glass shows, which follows the canvas and not a composer */
    bool white_behind_glass;  /* glass shows the white that three.js cleared the shadow maps to */
    bool linear_output;       /* the canvas gets light that is not encoded as sRGB */
} lm_render_settings;

/* Whether draws are encoded as sRGB before they are blended. */
static inline bool lm_draws_are_encoded(const lm_render_settings *settings)
{
    return settings->pipeline == LM_PIPELINE_DIRECT && !settings->linear_output;
}

typedef enum { LM_FOG_NONE, LM_FOG_LINEAR, LM_FOG_EXP2 } lm_fog_type;

typedef struct {
    lm_fog_type type;
    lm_rgb color;
    double near, far, density;
} lm_fog;

/* How a texture surrounds the scene. */
typedef struct {
    double intensity;
    lm_vec3 rotation;  /* degrees, in the order XYZ */
    double blurriness; /* of a background */
} lm_surround;
#define LM_PLAIN_SURROUND ((lm_surround){.intensity = 1})

/* What belongs to the picture as a whole. */
typedef struct {
    lm_render_settings renderer;
    lm_rgb background;              /* as it shows over black */
    double background_transparency; /* 1 minus the alpha that the canvas is cleared to */
    lm_fog fog;
    lm_surround environment, backdrop; /* of the environment and the background texture, where there is one */
} lm_frame_state;

/* What the browser shows through an exported canvas, wherever its alpha is below 1. */
typedef struct {
    const lm_bitmap *behind; /* bytes, stretched over the picture; NULL if alpha has no effect */
    bool straight_alpha;     /* the canvas' colours are not premultiplied */
} lm_backing;

typedef struct {
    const char *name;
    double width, height; /* CSS pixels */
    double pixel_ratio;
} lm_viewport;

/* The size of a frame with this viewport. One that is empty or past the limits is a failure with no place. */
bool lm_viewport_pixels(const lm_viewport *viewport, size_t *columns, size_t *rows, lm_error *err);

#endif
