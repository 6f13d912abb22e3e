/* node.h: the objects of a scene, as a tree. */
#ifndef LM_SOURCE_SCENE_MODEL_NODE_H
#define LM_SOURCE_SCENE_MODEL_NODE_H

#include "core/frame/geometry.h"
#include "core/frame/object.h"
#include "core/shot/param.h"
#include "source/scene/model/deform.h"
#include "source/scene/model/light.h"
#include "source/scene/model/material.h"

typedef struct {
    lm_vec3 position;
    lm_quat rotation;
    lm_vec3 scale;
    lm_vec3 look_at; /* a world point that +z turns to, before `rotation`; x is NaN for none */
    bool faces_back; /* it is -z that turns there, as an area light's does */
} lm_pose;
#define LM_POSE_IDENTITY ((lm_pose){.rotation = {0, 0, 0, 1}, .scale = {1, 1, 1}, .look_at = {NAN, 0, 0}})

typedef struct {
    lm_pose pose; /* first, so that the properties of a pose serve here too */
    lm_rgb color; /* multiplies the material's */
    bool visible;
} lm_instance_state;

typedef struct {
    lm_instance_state state;
    lm_bindings bindings;
    lm_params attributes; /* for a shader, a number, vector or colour each; the same names in every rule */
} lm_instance_rule;

/* Instances sit inside their object's transform, as those of an InstancedMesh do. */
typedef struct {
    size_t count;
    lm_params params;
    LM_LIST(lm_instance_rule) rules; /* one that is evaluated for every index, or one for each */
    bool colored;
    /* An imported set has values instead of rules: 16 floats an instance and, if `colored`, 3. */
    const float *matrices, *colors;
} lm_instances;

/* Only a mesh with no children is instanced by GL. Any other object with `instances` becomes a holder with the
 * object's pose and, under it, a copy of the object and its children for each instance. */
typedef struct lm_copy {
    const lm_instances *instances;
    size_t index;
    const struct lm_copy *outer;
    size_t id; /* below the scene's `copy_count` */
} lm_copy;

/* A level of an LOD is shown while the camera's distance to its parent, over the zoom, is in this range. */
typedef struct {
    double from, to;
} lm_detail_range;

#define LM_NODE_STATE_DEFAULTS ((lm_node_state){.visible = true, .frustum_culled = true, .center = {0.5, 0.5}})

typedef struct lm_node {
    const char *name;  /* empty if it has none */
    const char *label; /* for messages: the name, or else something that the user can find it by */
    lm_node_type type;
    size_t id; /* its index in the scene's `nodes` */
    struct lm_node *parent;
    LM_LIST(struct lm_node *) children;

    lm_pose pose;
    lm_bindings pose_bindings;
    const lm_mat4 *matrix; /* if set, the local transform, in place of the pose */
    bool follows_camera;   /* its position counts from the camera's, along the world's axes */

    lm_node_state state;
    lm_bindings bindings;
    size_t order;                  /* of creation, which settles ties in sorting */
    uint32_t layers;               /* a camera sees what shares a bit with its node; children have their own */
    const lm_detail_range *detail; /* NULL unless it is a level of an LOD */
    lm_strings left_out;           /* of an object hidden in its file: what a frame that shows it must warn of */

    const lm_geometry *geometry; /* NULL for a sprite */
    LM_LIST(const lm_material *) materials;
    const lm_material *casts_with[2];           /* as in lm_draw */
    LM_LIST(const struct lm_post_step *) steps; /* of a post-processing pass: one for each material */
    bool uses_groups; /* each group of the geometry picks its material; otherwise the first draws it all */
    const lm_instances *instances;
    const lm_morph *morph; /* these two may be NULL */
    const lm_skin *skin;
    lm_light *light;
    const lm_sphere *sphere; /* if set, what it is culled and sorted by, whether or not that still fits it */

    const lm_copy *copy; /* the innermost copy that it belongs to, which its expressions may read */
    bool is_copy_root;   /* its pose is its instance's, whose colour and visibility its children inherit */
} lm_node;

#endif
