/* deform.c: the morph weights and the skeleton of a mesh. */
#include "source/scene/read/three/reader.h"

void lm_three_read_morph(lm_three *three, lm_cursor at, lm_node *node, const lm_morph *targets)
{
    lm_arena *arena = three->scene->arena;
    lm_morph *morph = lm_duplicate(arena, targets, 1, sizeof *targets);
    double *weights = LM_NEW(arena, double, morph->count);
    size_t i = 0;
    LM_EACH (weight, lm_cursor_key(at, "morphTargetInfluences"))
        if (i < morph->count)
            weights[i++] = lm_cursor_number_or(weight, 0, three->err);
    morph->weights = weights;
    if (lm_morph_check(morph, node->geometry, three->err))
        node->morph = morph;
    else
        lm_error_locate_at(three->err, lm_cursor_key(at, "geometry"));
}

static lm_skin *read_skeleton(lm_three *three, lm_cursor at)
{
    lm_arena *arena = three->scene->arena;
    const lm_cursor bones = lm_cursor_key(at, "bones"), inverses = lm_cursor_key(at, "boneInverses");
    if (!lm_cursor_is_array(bones, three->err) || !lm_cursor_is_array(inverses, three->err))
        return NULL;
    const size_t count = lm_cursor_count(bones);
    if (lm_cursor_count(inverses) < count) {
        lm_fail_at(three->err, inverses, NULL, "there are %zu bones, but fewer matrices", count);
        return NULL;
    }
    const lm_node **joints = LM_NEW(arena, const lm_node *, count);
    lm_mat4 *inverse_binds = LM_NEW(arena, lm_mat4, count);
    lm_cursor bone = lm_cursor_first(bones), inverse = lm_cursor_first(inverses);
    for (size_t i = 0; i < count; i++, bone = lm_cursor_next(bone), inverse = lm_cursor_next(inverse)) {
        const char *uuid = lm_cursor_string(bone, three->err);
        if (!lm_cursor_numbers(inverse, inverse_binds[i].m, 16, three->err) || lm_failed(three->err))
            return NULL;
        joints[i] = lm_map_get_text(&three->nodes, uuid);
    }
    lm_skin *skin = LM_NEW(arena, lm_skin, 1);
    *skin = (lm_skin){.joints = joints, .inverse_binds = inverse_binds, .joint_count = count, .bind = LM_MAT4_IDENTITY};
    return skin;
}

void lm_three_bind_skin(lm_three *three, lm_cursor at, lm_node *node)
{
    lm_arena *arena = three->scene->arena;
    const lm_cursor uuid = lm_cursor_key(at, "skeleton");
    if (!lm_cursor_given(uuid)) {
        lm_three_leave_out(arena, &node->left_out, "the pose of a SkinnedMesh that was saved without its skeleton");
        return;
    }
    lm_three_entry *skeleton = lm_three_find(three, &three->skeletons, uuid, "skeleton");
    if (skeleton && !skeleton->built)
        skeleton->built = read_skeleton(three, skeleton->at);
    if (!skeleton || !skeleton->built)
        return;
    lm_skin *skin = lm_duplicate(arena, skeleton->built, 1, sizeof *skin);
    lm_three_numbers(at, "bindMatrix", skin->bind.m, 16, three->err);
    skin->detached = lm_text_equal(lm_cursor_string_or(lm_cursor_key(at, "bindMode"), "", three->err), "detached");
    for (size_t i = 0; i < skin->joint_count; i++)
        if (!skin->joints[i])
            lm_three_leave_out(arena, &node->left_out, "the pose of bones that are not in the file");
    if (lm_skin_check(skin, node->geometry, three->err))
        node->skin = skin;
    else
        lm_error_locate_at(three->err, uuid);
}
