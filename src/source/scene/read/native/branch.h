/* branch.h: repeating objects that were read once, for instances and for models that are used again. Geometry,
 * materials and expressions are shared; what points at an object of the branch is made to point at its repeat. */
#ifndef LM_SOURCE_SCENE_READ_NATIVE_BRANCH_H
#define LM_SOURCE_SCENE_READ_NATIVE_BRANCH_H

#include "source/scene/model/scene.h"

typedef struct {
    const lm_node *parent;
    const lm_copy *copy; /* that the branch as a whole belongs to */
    size_t first_node, first_animation;
    /* As they were when the branch ended. */
    const lm_node *nodes;
    const lm_animation *animations;
    size_t node_count, animation_count;
    double cost; /* of a model's expressions in each shot */
} lm_branch;

/* The branch is all that the scene gains between these two calls, which must lie under `parent`. */
lm_branch lm_branch_start(const lm_scene *scene, const lm_node *parent, const lm_copy *copy);
void lm_branch_end(lm_branch *branch, const lm_scene *scene, lm_arena *arena);

/* The failure has no place. */
bool lm_branch_repeat(const lm_branch *branch, lm_scene *scene, lm_node *parent, const lm_copy *copy, lm_error *err);
/* Takes out a branch that has just ended and is all that its parent holds. */
void lm_branch_remove(const lm_branch *branch, lm_scene *scene, lm_node *parent);

lm_copy *lm_copy_new(lm_scene *scene, const lm_instances *instances, size_t index, const lm_copy *outer);

#endif
