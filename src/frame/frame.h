/* frame.h: a Shot evaluated into a sorted list of draws. Plain data: it knows nothing of GL. */
#ifndef LM_FRAME_FRAME_H
#define LM_FRAME_FRAME_H

#include "frame/shot.h"

typedef struct {
    const lm_uniform *source;
    lm_value value; /* null for textures */
    /* The value flattened for GL, with colours linear and booleans 0 or 1. */
    const double *numbers;
    size_t number_count;
} lm_frame_uniform;

/* A material with its expressions evaluated. */
typedef struct {
    const lm_material *source;
    lm_material_state state;
    double map_transforms[LM_MAP_COUNT][9]; /* 3×3 by columns, from a vertex's uv to the map's */
    const lm_frame_uniform *uniforms;       /* one for each of the shader's */
} lm_frame_material;

/* The visible instances of a mesh, in order. */
typedef struct {
    size_t count;
    const float *matrices;   /* 16 each */
    const float *colors;     /* 3 each, or NULL */
    const uint32_t *indices; /* each one's index in its set; NULL when none is hidden */
    const lm_attribute *attributes;
    size_t attribute_count;
    lm_sphere sphere; /* round them all, in the object's space */
    uint64_t version; /* changes whenever the values do, so that unchanged ones are not uploaded again */
} lm_frame_instances;

typedef struct {
    const lm_node *node; /* `node->copy` has the instance index of a copy */
    lm_node_state state;
    const lm_frame_material *material;
    lm_rgb color;                /* as authored: the material's, times its copy's */
    const lm_geometry *geometry; /* a unit quad for a sprite */
    uint64_t geometry_version;   /* changes when a skin or morph moves positions, normals, tangents or colours */
    size_t start, count;         /* indices, or vertices where there are none */
    const lm_frame_instances *instances; /* NULL unless instanced by GL */
    lm_mat4 world;
    lm_side side;   /* a transparent two-sided material gives two draws: back, then front */
    lm_blend blend; /* as three.js would set it */
    bool opaque;    /* alpha is forced to 1 */
} lm_draw;

/* Only such a draw hides what is behind it. */
static inline bool lm_draw_writes_depth(const lm_draw *draw)
{
    return draw->material->state.depth_write && draw->material->state.depth_test;
}
typedef LM_LIST(lm_draw) lm_draws;

typedef struct {
    lm_mat4 world, view, projection;
    bool orthographic;
    double near, far;
} lm_view;

/* What one light sees. A point light has six views, in the order of GL's cube faces or an older release's tiles. */
typedef struct {
    size_t view_count;
    lm_view views[6];
    lm_draws casters[6]; /* culled; the `side` of each is the one that casts */
} lm_frame_shadow;

typedef struct {
    const lm_node *node;
    lm_light_type type;
    lm_light_state state;
    lm_vec3 position;              /* in the world */
    lm_vec3 direction;             /* a unit vector from its target to it; for a hemisphere light, to the sky */
    const lm_frame_shadow *shadow; /* NULL unless it casts one and the renderer draws them */
} lm_frame_light;

typedef struct {
    const lm_overlay *source;
    lm_overlay_state state;
} lm_frame_overlay;

typedef struct lm_evaluation lm_evaluation;

typedef struct {
    const lm_scene *scene;
    const lm_shot *shot;
    size_t width, height; /* device pixels: the CSS size times the pixel ratio, rounded down as three.js does */
    lm_scene_state state; /* with the shot's overrides */
    const lm_look *look;  /* the shot's with its settings, or a neutral one: never NULL */
    double background_transform[9];
    lm_view view;
    lm_vec3 target; /* what the camera looks at; for an imported one, only a point on its line of sight */
    lm_draws draws; /* culled, and in three.js's order */
    LM_LIST(lm_frame_light) lights;     /* the visible ones, in the order of the tree */
    const lm_mat4 *worlds;              /* of every node, by id */
    const bool *visible;                /* by id: whether it and all above it are */
    LM_LIST(lm_frame_overlay) overlays; /* those that are visible and have an opacity, in order */
    lm_warnings warnings;
    lm_evaluation *evaluation;
} lm_frame;

/* The size of a frame with this viewport. One that is empty or past the limits is a failure with no place. */
bool lm_viewport_pixels(const lm_viewport *viewport, size_t *columns, size_t *rows, lm_error *err);

/* Makes the frames of one scene, keeping what does not change between them. For one thread at a time. */
typedef struct lm_framer lm_framer;
lm_framer *lm_framer_new(lm_arena *arena, const lm_scene *scene);

/* The frame lives in `arena`, and is good until this framer makes the next. NULL on failure. */
const lm_frame *lm_frame_build(lm_framer *framer, lm_arena *arena, const lm_shot *shot, lm_error *err);

/* Gives this frame's values to expressions compiled in the scene's scope. */
lm_environment lm_frame_environment(const lm_frame *frame);

/* What a frame has read of the clock so far, its probes included. With neither flag it is the same at any time. */
enum { LM_USES_TIME = 1 << 0, LM_USES_BEAT = 1 << 1 };
typedef unsigned lm_clock_use;
lm_clock_use lm_frame_clock_use(const lm_frame *frame);

/* A world point in CSS pixels from the top left, with its NDC depth as z. False if it is behind the camera. */
bool lm_frame_project(const lm_frame *frame, lm_vec3 world, lm_vec3 *on_picture);

#endif
