#include "source/scene/evaluate/evaluation.h"

static lm_quat rotation_of(const lm_mat4 *matrix)
{
    lm_vec3 position, scale;
    lm_quat rotation;
    lm_mat4_decompose(matrix, &position, &rotation, &scale);
    return rotation;
}

/* The local rotation that turns +z from `from` to `to`, both in the world, as Object3D.lookAt does. */
static lm_quat rotation_towards(lm_vec3 from, lm_vec3 to, const lm_mat4 *parent)
{
    const lm_mat4 facing = lm_mat4_look_at(to, from, (lm_vec3){0, 1, 0});
    const lm_quat turn = rotation_of(parent);
    const double length = sqrt(turn.x * turn.x + turn.y * turn.y + turn.z * turn.z + turn.w * turn.w);
    const lm_quat undo = {-turn.x / length, -turn.y / length, -turn.z / length, turn.w / length};
    return lm_quat_multiply(undo, rotation_of(&facing));
}

static lm_mat4 pose_standing_at(const lm_pose *pose, lm_vec3 in_world, const lm_mat4 *parent)
{
    const lm_quat facing = pose->faces_back ? rotation_towards(pose->look_at, in_world, parent)
                                            : rotation_towards(in_world, pose->look_at, parent);
    return lm_mat4_compose(pose->position, lm_quat_multiply(facing, pose->rotation), pose->scale);
}

lm_mat4 lm_pose_matrix(const lm_pose *pose, const lm_mat4 *parent)
{
    return isnan(pose->look_at.x) ? lm_mat4_compose(pose->position, pose->rotation, pose->scale)
                                  : pose_standing_at(pose, lm_mat4_point(parent, pose->position), parent);
}

static bool local_transform(lm_evaluation *evaluation, const lm_node *node, const lm_mat4 *parent, lm_mat4 *local,
                            lm_error *err)
{
    if (node->is_copy_root) {
        const lm_placement *placement = lm_evaluate_copy(evaluation, node, err);
        if (placement)
            *local = placement->local;
        return placement != NULL;
    }
    if (node->matrix) {
        *local = *node->matrix;
        return true;
    }
    lm_pose pose = lm_animated_pose(evaluation, node);
    if (node->pose_bindings.count > 0 &&
        !lm_context_apply(lm_context_of(evaluation, node->copy), &node->pose_bindings, &pose, err))
        return false;
    if (node->follows_camera && !isnan(pose.look_at.x))
        *local =
            pose_standing_at(&pose, lm_vec3_add(lm_mat4_column(&evaluation->view.world, 3), pose.position), parent);
    else
        *local = lm_pose_matrix(&pose, parent);
    return true;
}

static bool world_transform(lm_evaluation *evaluation, const lm_node *node, lm_mat4 *world, lm_error *err)
{
    const lm_mat4 identity = LM_MAT4_IDENTITY;
    const lm_mat4 *parent = node->parent ? lm_evaluate_world(evaluation, node->parent, err) : &identity;
    lm_mat4 local;
    if (!parent || (node->follows_camera && !lm_evaluate_camera(evaluation, err)) ||
        !local_transform(evaluation, node, parent, &local, err))
        return false;
    *world = lm_mat4_multiply(parent, &local);
    if (node->follows_camera)
        for (int i = 12; i < 15; i++)
            world->m[i] = evaluation->view.world.m[i] + local.m[i];
    return node != lm_camera_node(evaluation->scene, evaluation->shot->camera) ||
           lm_camera_move_node(evaluation, world, err);
}

static bool never_moves(const lm_evaluator *evaluator, const lm_node *node)
{
    return node->pose_bindings.count == 0 && !node->follows_camera && !node->is_copy_root &&
           !evaluator->nodes[node->id].carries_camera && !evaluator->nodes[node->id].animated &&
           (!node->parent || evaluator->nodes[node->parent->id].settled);
}

/* A recording learns where a thing is by seeing it drawn, or shine. */
static const lm_mat4 *world_in_base(const lm_frame *base, const lm_node *node, lm_error *err)
{
    bool is_placed = false;
    for (size_t i = 0; i < base->draws.count && !is_placed; i++)
        is_placed = base->draws.items[i].object->id == node->id;
    for (size_t i = 0; i < base->lights.count && !is_placed; i++)
        is_placed = base->lights.items[i].object->id == node->id;
    if (!is_placed)
        lm_fail_no_value(err, "name a light, or an object that is itself drawn in this moment",
                         "the recording does not hold where \"%s\" is", node->label);
    return is_placed ? &base->worlds[node->id] : NULL;
}

const lm_mat4 *lm_evaluate_world(lm_evaluation *evaluation, const lm_node *node, lm_error *err)
{
    if (evaluation->base)
        return world_in_base(evaluation->base, node, err);
    lm_evaluator *evaluator = evaluation->evaluator;
    lm_mat4 *world = &evaluator->worlds[node->id];
    lm_step_state *progress = &evaluation->world_progress[node->id];
    if (evaluator->nodes[node->id].settled || *progress == LM_KNOWN)
        return world;
    if (!lm_step_begin(evaluation, progress, "object", node->label, err) ||
        !lm_step_end(evaluation, progress, world_transform(evaluation, node, world, err)))
        return NULL;
    evaluator->nodes[node->id].settled = never_moves(evaluator, node);
    return world;
}
