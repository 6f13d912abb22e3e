/* scene.h: a Scene, whatever file it came from. It is loaded once, lives in one arena and never changes. */
#ifndef LM_SCENE_SCENE_H
#define LM_SCENE_SCENE_H

#include "base/map.h"
#include "base/warning.h"
#include "color/tone.h"
#include "scene/animation.h"
#include "scene/curve.h"
#include "scene/node.h"
#include "scene/overlay.h"
#include "scene/release.h"

typedef enum { LM_PIPELINE_DIRECT, LM_PIPELINE_COMPOSER } lm_pipeline;
extern const lm_choices lm_pipelines;

typedef struct {
    lm_tone_mapping tone_mapping;
    double exposure;
    int samples; /* 1 or 4 */
    bool shadows;
    bool hard_shadows; /* BasicShadowMap: one unfiltered comparison */
    lm_pipeline pipeline;
    bool sort_objects;
    /* Only a three.js file sets these. */
    int revision;       /* see release.h */
    bool soft_shadows;  /* PCFSoftShadowMap, in a release that has it */
    bool legacy_lights; /* intensities are times pi, and fall off with the share of `distance` */
    bool linear_output; /* the canvas gets light that is not encoded as sRGB */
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

/* What belongs to the picture as a whole. */
typedef struct {
    lm_render_settings renderer;
    lm_rgb background;              /* as it shows over black */
    double background_transparency; /* 1 minus the alpha that the canvas is cleared to */
    lm_fog fog;
} lm_scene_state;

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

typedef struct {
    lm_vec3 position, target, up;
    double fov; /* vertical, in degrees */
    double near, far, zoom;
    /* An orthographic camera's bounds. With `left` and `right` NaN, the width follows the picture's shape. */
    double left, right, top, bottom;
} lm_camera_state;

/* The part of a camera's view that the picture shows, in fractions from its top left. All of it when `width` is 0. */
typedef struct {
    double x, y, width, height;
} lm_camera_window;

typedef struct {
    const char *name;
    bool orthographic;
    lm_camera_state state;
    lm_bindings bindings;
    /* An imported camera. It stands where `node` does, looking down its −z axis, and the state's position, target
     * and up are unused. `aspect` is the file's, or 0 to follow the picture. */
    const lm_node *node;
    double aspect;
    double canvas_aspect; /* of the canvas it was saved from, on which its projection holds even if stretched; or 0 */
    lm_camera_window window;
    lm_camera_window canvas_window; /* what a viewport larger than the exported canvas left of that part */
    double film_shift;              /* filmOffset over filmGauge */
    bool framed; /* made up for a file with no camera: each frame places it so that all that is drawn is in view */
} lm_camera;

typedef struct {
    const char *name;
    double time;
    const char *camera; /* NULL for the scene's first */
    lm_params params;   /* each names one of the scene's */
} lm_phase;

typedef struct {
    const char *name;
    const lm_expr *body;
    size_t argument_count;
} lm_function;

/* A part of the room, as a look's sequence sees it. */
typedef struct {
    const char *name;
    double at; /* where in its cycle a sweep passes, from 0 to 1 */
    int side;  /* of a trade: 0 or 1 */
} lm_zone;

typedef enum { LM_PROBE_RING, LM_PROBE_REGION, LM_PROBE_VISIBILITY, LM_PROBE_CONTRAST } lm_probe_type;

/* In CSS pixels. The first number of `at` or `rect` is NaN when it is not given. */
typedef struct {
    double radius;
    double at[2];
    double rect[4]; /* `rect`, or the `region` in which a ring seeks the brightest pixel */
    lm_rgba color;  /* of the text in `rect` */
} lm_probe_state;

typedef struct {
    const char *name;
    lm_cursor source;
    lm_probe_type type;
    const char *object;  /* a name pattern, or NULL */
    const char *overlay; /* the name of a text, or NULL */
    const char *behind;  /* the path of a screenshot without its text, or NULL */
    lm_probe_state state;
    lm_bindings bindings;
} lm_probe;
typedef LM_LIST(lm_probe) lm_probes;

typedef struct {
    lm_arena *arena;
    const char *path;
    lm_warnings warnings;      /* from reading it */
    lm_ignored ignored;        /* its "ignoreWarnings" */
    bool default_lights;       /* a glTF file with no light was given our rig */
    bool assumed_tone_mapping; /* it is an imported file that does not say, and nothing has said since */
    bool assumed_shadows;      /* likewise: they are on because a light in the file casts them */

    /* An export's PNG of the frame that the browser drew. Empty if it has none, or if a scene file has changed it. */
    lm_bytes browser_picture;
    const char *three_identity;  /* of the three.js file that the scene is or extends, or NULL: see resource.h */
    const char *export_identity; /* the same, but NULL unless that file is an export */
    lm_backing page;

    lm_scene_state state;
    lm_bindings bindings;
    const lm_texture *background_texture; /* stretched over the picture */
    lm_viewport size;                     /* for a scene with no viewports */
    LM_LIST(lm_viewport) viewports;
    LM_LIST(lm_camera) cameras; /* at least one */
    LM_LIST(lm_phase) phases;
    lm_overlays overlays; /* from the back to the front */
    lm_probes probes;

    lm_params params;
    LM_LIST(lm_function) functions;
    LM_LIST(lm_curve) curves;
    double bpm, beats_per_bar;
    double cycle;           /* the seconds that an average spans; 0 if the file does not say */
    const char *looks_path; /* NULL if it names no looks file */
    lm_cursor looks_at;
    LM_LIST(lm_zone) zones;
    lm_animations animations; /* those of one file stand together */

    const lm_node *needs_light; /* the first object of a glTF file that is black unless it is lit */
    lm_node *root;
    LM_LIST(lm_node *) nodes; /* in order of creation; the root is first */
    lm_map nodes_by_name;     /* the first with each name */
    lm_map images;            /* decoded, by path: see resource.h */
    /* The position of each of `params`, `functions`, `curves` and `zones`, for lm_index_find. */
    lm_map param_index, function_index, curve_index, zone_index;
    /* Running totals, held under the limits. */
    size_t material_count, copy_count, instance_count, vertex_count, texel_count;
    double *vertex_tally; /* if set, vertices are added to it and then refused, so that shapes can be sized unbuilt */
} lm_scene;

/* Reads a file, telling its kind from its content. NULL on failure. */
const lm_scene *lm_scene_load(lm_arena *arena, const char *path, lm_error *err);

/* Building a scene, for the readers. Everything starts with its defaults. Failures have no place. */
lm_scene *lm_scene_new(lm_arena *arena, const char *path);
/* Copies the name, which may be NULL. Returns NULL past a limit. */
lm_node *lm_scene_add_node(lm_scene *scene, lm_node *parent, lm_node_type type, const char *name, lm_error *err);
lm_material *lm_scene_add_material(lm_scene *scene, lm_material_type type, const char *name);
/* The pointer is good until the next camera is added. */
lm_camera *lm_scene_add_camera(lm_scene *scene, const char *name);
/* Call these before allocating, so that too many are refused at once. */
bool lm_scene_count_vertices(lm_scene *scene, double count, lm_error *err);
bool lm_scene_count_texels(lm_scene *scene, double count, lm_error *err);
bool lm_scene_count_instances(lm_scene *scene, double count, lm_error *err);

/* A map from names to positions in a list. A name that is not there gives LM_NONE. */
void lm_index_put(lm_map *index, const char *name, size_t position);
size_t lm_index_find(const lm_map *index, const char *name);

/* The index of a parameter that a phase, a look or --set is to set. Fails, with no place and LM_NONE, if there is none
 * or if something was built from it on loading, which a new value would not change. */
size_t lm_scene_find_settable_param(const lm_scene *scene, const char *name, lm_error *err);

/* The first object with this name; failing that, an error with no place that offers the names there are. */
const lm_node *lm_scene_find_node(const lm_scene *scene, const char *name, lm_error *err);
/* Records that same error for a name or pattern, and returns false. */
bool lm_scene_fail_unknown_node(const lm_scene *scene, const char *typed, lm_error *err);
/* Sets `matched[id]` for each object that fits the pattern or lies inside one that does. None is a failure. */
bool lm_scene_match_nodes(const lm_scene *scene, const char *pattern, bool *matched, lm_error *err);

#endif
