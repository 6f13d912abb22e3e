/* frame.h: a Frame, one moment of any source as plain data. It holds no evaluator and no GL handle, so a copy
 * can be changed (change.h) and drawn again. */
#ifndef LM_CORE_FRAME_FRAME_H
#define LM_CORE_FRAME_FRAME_H

#include "core/base/warning.h"
#include "core/color/grade.h"
#include "core/frame/light.h"
#include "core/frame/material.h"
#include "core/frame/object.h"
#include "core/frame/overlay.h"
#include "core/frame/state.h"
#include "core/frame/view.h"

/* The visible instances of a mesh, in order. */
typedef struct {
    size_t count;
    const float *matrices;   /* 16 each */
    const float *colors;     /* 3 each, or NULL */
    const uint32_t *indices; /* each one's index in its set; NULL when none is hidden */
    const lm_attribute *attributes;
    size_t attribute_count;
    lm_sphere sphere; /* round them all, in the object's space */
    uint32_t hash;    /* of a recording's, which may have no matrices here; otherwise 0 */
    uint64_t version; /* changes whenever the values do, so that unchanged ones are not uploaded again */
} lm_frame_instances;

typedef struct {
    const lm_object *object;
    lm_node_state state;
    const lm_frame_material *material;
    const lm_frame_material *casts_with[2]; /* the app's own shaders for flat and for cube shadow maps; or NULL */
    lm_rgb color;                           /* as authored: the material's, times its copy's */
    const lm_geometry *geometry;            /* a unit quad for a sprite */
    uint64_t geometry_version; /* changes when a skin or morph moves positions, normals, tangents or colours */
    size_t start, count;       /* indices, or vertices where there are none */
    const lm_frame_instances *instances; /* NULL unless instanced by GL */
    lm_mat4 world;
    lm_side side;     /* a transparent two-sided material gives two draws: back, then front */
    lm_blend blend;   /* as three.js would set it */
    bool opaque;      /* alpha is forced to 1 */
    size_t command;   /* of a recording, that it stands for */
    size_t copies;    /* recorded: how many times GL repeats it, whether or not `instances` knows where */
    bool is_unplaced; /* recorded, and its bounds or its camera are not known to be the Frame's */
    bool is_pass;     /* a step of post-processing, which draws no object of the scene */
    const struct lm_post_step *step; /* what it reads and draws, unless it is recorded: see post.h */
} lm_draw;

/* Only such a draw hides what is behind it. */
static inline bool lm_draw_writes_depth(const lm_draw *draw)
{
    return draw->material->state.depth_write && draw->material->state.depth_test;
}
typedef LM_LIST(lm_draw) lm_draws;

/* What one light sees. A point light has six views, in the order of GL's cube faces or an older release's tiles. */
typedef struct {
    size_t view_count;
    lm_view views[6];
    lm_draws casters[6]; /* culled; the `side` of each is the one that casts */
} lm_frame_shadow;

typedef struct {
    const lm_object *object;
    bool cast_shadow; /* it asks to, whether or not the renderer draws shadows */
    bool is_area;     /* a recorded RectAreaLight, whose type is that of a point light */
    lm_light_type type;
    lm_light_state state;
    lm_vec3 position;              /* in the world */
    lm_vec3 direction;             /* a unit vector from its target to it; for a hemisphere light, to the sky */
    const lm_frame_shadow *shadow; /* NULL unless it casts one and the renderer draws them */
    const lm_texture *map;         /* that a spot light projects; may be NULL */
} lm_frame_light;

/* These follow from its position and its state. */
lm_vec3 lm_light_direction(const lm_frame_light *light);
void lm_shadow_set_views(lm_frame_shadow *shadow, const lm_frame_light *light, int revision);

/* casting.c: who takes part in shadow maps, under a renderer that draws them. */
bool lm_light_can_cast(const lm_render_settings *settings, lm_light_type type);
bool lm_object_casts(const lm_render_settings *settings, const lm_node_state *state);
lm_side lm_casting_side(const lm_render_settings *settings, const lm_material_state *state);

typedef struct {
    lm_viewport viewport;
    size_t width, height; /* device pixels: the CSS size times the pixel ratio, rounded down as three.js does */
    lm_frame_state state;
    const lm_texture *background_texture; /* all round, or with LM_MAPPING_UV stretched over the picture; or NULL */
    double background_transform[9];
    const lm_texture *environment; /* NULL for none, and in a recording, whose materials each have their own */
    const struct lm_post_buffer *post_buffers; /* by number, if any draw has a `step` */
    lm_backing page;
    bool is_recorded;   /* so it has only what the app drew, and its shaders cannot change */
    const char *engine; /* that drew a recording, as in "three.js r185"; may be NULL */

    lm_objects objects;
    const lm_mat4 *worlds; /* by object */
    const bool *visible;   /* by object: whether it and all above it are */

    lm_view view;
    lm_vec3 target;          /* what the camera looks at; for an imported one, only a point on its line of sight */
    const lm_object *camera; /* what an imported camera stands on; otherwise NULL */

    lm_draws draws;   /* culled, and in the order drawn */
    lm_draws culled;  /* by a sphere that they may lie outside. A recording's have points, and no material. */
    const bool *kept; /* by draw, where a change has dropped some; otherwise NULL */
    LM_LIST(lm_frame_light) lights;     /* the visible ones, in the order of the tree */
    lm_grade grade;                     /* applied to the picture, */
    LM_LIST(lm_frame_overlay) overlays; /* and then these: those that are visible and have an opacity, in order */
    lm_warnings warnings;
} lm_frame;

static inline bool lm_frame_keeps(const lm_frame *frame, size_t draw)
{
    return !frame->kept || frame->kept[draw];
}

bool lm_frame_uses_stencil(const lm_frame *frame);

/* A world point in CSS pixels from the top left, with its NDC depth as z. False if it is behind the camera. */
bool lm_frame_project(const lm_frame *frame, lm_vec3 world, lm_vec3 *on_picture);

#endif
