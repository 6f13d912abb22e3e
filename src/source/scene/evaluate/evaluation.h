/* evaluation.h: what the files of this folder share. Parameters, transforms and the camera are worked out when first
 * asked for, so they may use each other in any order; asking for one that is under way is a cycle. */
#ifndef LM_SOURCE_SCENE_EVALUATE_EVALUATION_H
#define LM_SOURCE_SCENE_EVALUATE_EVALUATION_H

#include "core/base/limits.h"
#include "source/scene/model/scene.h"
#include "source/source.h"

typedef struct lm_evaluation lm_evaluation;

typedef enum { LM_UNKNOWN, LM_UNDER_WAY, LM_KNOWN } lm_step_state;

typedef struct {
    lm_step_state progress;
    lm_value value;
} lm_slot;

/* Where an expression stands: in the scene at large, or in one instance. */
typedef struct lm_context {
    lm_evaluation *evaluation;
    lm_arena *arena;
    const lm_instances *instances; /* NULL for the scene */
    size_t index;
    lm_slot *params;
    struct lm_context *outer;
    struct lm_reads *reads; /* if set, hears of all that is read from outside the instance */
} lm_context;

/* What is kept about a node between frames. */
typedef struct {
    bool settled; /* its world transform is known, and the same in every frame */
    bool carries_camera, animated;
    struct lm_deformed *deformed;
    struct lm_instance_set *instances;
    struct lm_height_grid *heights;
} lm_node_memory;

typedef struct lm_evaluator {
    lm_arena *arena;
    const lm_scene *scene;
    lm_objects objects;
    uint64_t frame_number;
    lm_mat4 *worlds;
    lm_node_memory *nodes;
    lm_map materials;
    lm_map layouts; /* of a framed camera, by animation */
    lm_geometry *sprite_quad;
} lm_evaluator;

/* One link in the chain of things that wait for each other. */
typedef struct {
    const lm_step_state *progress;
    const char *kind, *name;
} lm_step;

struct lm_evaluation {
    lm_evaluator *evaluator;
    lm_arena *arena;
    const lm_scene *scene;
    const lm_shot *shot;
    lm_frame *frame;      /* that is being filled; NULL while a camera is only being framed */
    const lm_frame *base; /* the same moment of the source that the scene stands on, or NULL */
    lm_context context;
    const lm_expr **param_sources; /* the strongest for each parameter */
    lm_step_state *world_progress;
    lm_context **copies;
    struct lm_playing *playing; /* by node; NULL when no animation plays */
    lm_clock_use clock_use;     /* whatever reads the shot's time adds to this */
    bool is_loop_sample;        /* made by lm_evaluation_in_loop */

    lm_look look;
    lm_step_state look_progress[LM_LOOK_SECTIONS];
    lm_value levels;

    lm_step_state camera_progress;
    lm_view view;
    lm_vec3 target;
    lm_value camera;

    lm_step steps[LM_MAX_DEPENDENCY_DEPTH];
    size_t step_count;
    uintptr_t stack_at_first_step;
};

static inline bool lm_same_numbers(const double *a, const double *b, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (a[i] != b[i])
            return false;
    return true;
}

/* evaluation.c */
lm_evaluation *lm_evaluation_new(lm_evaluator *evaluator, lm_arena *arena, const lm_shot *shot);
/* Marks something as under way, or fails if it already is. `name` may be NULL. */
bool lm_step_begin(lm_evaluation *evaluation, lm_step_state *progress, const char *kind, const char *name,
                   lm_error *err);
/* Returns `ok`. */
bool lm_step_end(lm_evaluation *evaluation, lm_step_state *progress, bool ok);
lm_environment lm_context_environment(lm_context *context);
/* The context of a copy's expressions, or for NULL the scene's. */
lm_context *lm_context_of(lm_evaluation *evaluation, const lm_copy *copy);
bool lm_context_apply(lm_context *context, const lm_bindings *bindings, void *state, lm_error *err);
bool lm_evaluate_params(lm_evaluation *evaluation, lm_error *err);

/* reads.c: what some work read, so that it need not be done again while those values hold. */
typedef struct lm_reads {
    lm_arena arena;
    lm_map seen, names;
    LM_LIST(struct lm_read) list;
} lm_reads;
void lm_reads_clear(lm_reads *reads);
/* These do nothing when `reads` is NULL. `name` is the one argument of a call, or NULL for a plain value. */
void lm_reads_add_value(lm_reads *reads, const lm_symbol *symbol, const char *name, lm_value value);
void lm_reads_add_world(lm_reads *reads, const lm_node *node, const lm_mat4 *world);
/* False if any has changed, or on failure. */
bool lm_reads_hold(const lm_reads *reads, lm_context *context, lm_error *err);

/* transform.c. NULL on failure. */
const lm_mat4 *lm_evaluate_world(lm_evaluation *evaluation, const lm_node *node, lm_error *err);
/* `parent` is needed only by a pose that looks at a point. */
lm_mat4 lm_pose_matrix(const lm_pose *pose, const lm_mat4 *parent);

/* instances.c. These return NULL on failure. */
typedef struct {
    lm_mat4 local;
    lm_rgb color;
    bool visible;
} lm_placement;
const lm_placement *lm_evaluate_copy(lm_evaluation *evaluation, const lm_node *copy_root, lm_error *err);
const lm_frame_instances *lm_evaluate_instances(lm_evaluation *evaluation, const lm_node *mesh, lm_error *err);
/* A version that no other values have had, and never 0. */
uint64_t lm_next_version(void);

/* look.c */
bool lm_evaluate_look(lm_evaluation *evaluation, lm_error *err);
bool lm_evaluate_levels(lm_evaluation *evaluation, lm_value *result, lm_error *err);
bool lm_evaluate_tint(lm_evaluation *evaluation, lm_value *result, lm_error *err);
bool lm_evaluate_sequence(lm_evaluation *evaluation, const char *zone_name, lm_value *result, lm_error *err);

/* playback.c */
void lm_mark_animated(lm_evaluator *evaluator);
void lm_start_animations(lm_evaluation *evaluation);
/* The same shot in another evaluator, with its animations at this share of their loops. */
lm_evaluation *lm_evaluation_in_loop(const lm_evaluation *evaluation, lm_evaluator *evaluator, lm_arena *arena,
                                     double share);
lm_pose lm_animated_pose(const lm_evaluation *evaluation, const lm_node *node);
/* One for each target of the node's morph. */
const double *lm_animated_weights(const lm_evaluation *evaluation, const lm_node *node);

/* material.c */
const lm_frame_material *lm_evaluate_material(lm_evaluation *evaluation, const lm_material *material,
                                              const lm_copy *copy, lm_error *err);
bool lm_evaluate_texture(lm_context *context, const lm_texture *texture, double transform[9], lm_error *err);
/* Appends a value's numbers as GL takes them. The failure has no place. */
typedef LM_LIST(double) lm_numbers;
bool lm_value_flatten(lm_arena *arena, lm_value value, lm_numbers *numbers, lm_error *err);

/* height.c: the top of the meshes at or under `node`, above a point of the ground. */
bool lm_height_at(lm_context *context, const lm_node *node, double x, double z, double *height, lm_error *err);

/* camera.c */
bool lm_evaluate_camera(lm_evaluation *evaluation, lm_error *err);
/* Applies the shot's settings to the world transform of an imported camera, so that its children move with it. */
bool lm_camera_move_node(lm_evaluation *evaluation, lm_mat4 *world, lm_error *err);

/* objects.c: the visible objects, in the order of the tree. */
typedef struct {
    const lm_node *node;
    const lm_object *object; /* the same, as a frame has it */
    lm_node_state state;
    double group_order;
    lm_rgb tint; /* of the copies that it belongs to */
    const lm_mat4 *world;
    /* The rest is unset for a light. */
    const lm_geometry *geometry;
    uint64_t geometry_version;
    const lm_frame_instances *instances;
    lm_sphere sphere; /* in the world */
} lm_shown_node;
typedef LM_LIST(lm_shown_node) lm_shown_nodes;
/* With `visible` NULL, leaves out whatever follows the camera, so that the camera may depend on the rest. */
bool lm_gather_objects(lm_evaluation *evaluation, lm_shown_nodes *objects, bool *visible, lm_error *err);

/* deform.c: replaces the object's geometry if a morph or a skin moves it. */
bool lm_deform(lm_evaluation *evaluation, lm_shown_node *object, lm_error *err);

/* framing.c: a view of a scene that has no camera. */
bool lm_framing_place(lm_evaluation *evaluation, double aspect, lm_camera_state *camera, lm_sphere *subject,
                      lm_error *err);
void lm_framing_set_depth(const lm_scene *scene, lm_sphere subject, lm_camera_state *camera);

/* draws.c */
lm_blend lm_blend_of_material(const lm_material_state *state, int revision);
bool lm_list_draws(lm_evaluation *evaluation, lm_shown_nodes objects, lm_error *err);
bool lm_list_casters(lm_evaluation *evaluation, lm_shown_nodes objects, const lm_view *view, lm_draws *casters,
                     lm_error *err);

/* post.c: adds to the draws, and marks the passes that are `visible`. */
bool lm_list_post(lm_evaluation *evaluation, bool *visible, lm_error *err);

/* base_overrides.c: changes the frame, which starts as a copy of the base's. */
bool lm_apply_base_overrides(lm_evaluation *evaluation, lm_error *err);

/* lights.c */
bool lm_list_lights(lm_evaluation *evaluation, lm_shown_nodes objects, lm_error *err);

#endif
