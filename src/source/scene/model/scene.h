/* scene.h: a Scene, whatever file it came from. It is loaded once, lives in one arena and never changes. */
#ifndef LM_SOURCE_SCENE_MODEL_SCENE_H
#define LM_SOURCE_SCENE_MODEL_SCENE_H

#include "core/base/map.h"
#include "core/base/warning.h"
#include "core/frame/post.h"
#include "core/shot/overlay.h"
#include "core/shot/probe.h"
#include "core/shot/shot.h"
#include "source/scene/model/animation.h"
#include "source/scene/model/base.h"
#include "source/scene/model/curve.h"
#include "source/scene/model/node.h"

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

typedef struct {
    lm_arena *arena;
    const char *path;
    lm_warnings warnings;      /* from reading it */
    lm_ignored ignored;        /* its "ignoreWarnings" */
    bool default_lights;       /* a glTF file with no light was given the studio */
    bool assumed_tone_mapping; /* it is an imported file that does not say, and nothing has said since */
    bool assumed_shadows;      /* likewise: they are on because a light in the file casts them */

    /* An export's PNG of the frame that the browser drew. Empty if it has none, or if a scene file has changed it. */
    lm_bytes browser_picture;
    const char *three_identity;  /* of the three.js file that the scene is or extends, or NULL: see resource.h */
    const char *export_identity; /* the same, but NULL unless that file is an export */
    lm_backing page;

    const lm_base_opener *opener; /* while it is being read; may be NULL */
    lm_base base;

    lm_frame_state state;
    lm_bindings bindings;
    const lm_texture *background_texture, *environment;
    LM_LIST(lm_node *) passes; /* of post-processing, in order: see post.h */
    LM_LIST(lm_post_buffer) post_buffers;
    lm_viewport size; /* for a scene with no viewports */
    lm_viewports viewports;
    lm_cameras cameras; /* at least one */
    lm_phases phases;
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
    lm_map texture_bindings;  /* the expressions of each texture that has any, by its address */
    lm_map images;            /* decoded, by path: see resource.h */
    const lm_bitmap *studio;  /* NULL until it is used: see studio.h */
    /* The position of each of `params`, `functions`, `curves` and `zones`, for lm_index_find. */
    lm_map param_index, function_index, curve_index, zone_index;
    /* Running totals, held under the limits. */
    size_t material_count, copy_count, instance_count, vertex_count, texel_count;
    double *vertex_sum; /* if set, vertices are added to it and then refused, so that shapes can be sized unbuilt */
} lm_scene;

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

/* What an imported camera stands on, or NULL. */
static inline const lm_node *lm_camera_node(const lm_scene *scene, const lm_camera *camera)
{
    return camera->object ? scene->nodes.items[camera->object] : NULL;
}

/* Empty for a texture that has no expressions, and for NULL. */
lm_bindings lm_scene_texture_bindings(const lm_scene *scene, const lm_texture *texture);

/* The first object with this name; failing that, an error with no place that offers the names there are. */
const lm_node *lm_scene_find_node(const lm_scene *scene, const char *name, lm_error *err);
/* Records that same error for a name or pattern, and returns false. */
bool lm_scene_fail_unknown_node(const lm_scene *scene, const char *typed, lm_error *err);
/* Sets `matched[id]` for each object that fits the pattern or lies inside one that does. None is a failure. */
bool lm_scene_match_nodes(const lm_scene *scene, const char *pattern, bool *matched, lm_error *err);

#endif
