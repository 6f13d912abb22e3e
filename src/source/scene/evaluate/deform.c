/* Morph targets and skins, applied on the CPU so that every program and every probe sees plain vertices. */
#include <string.h>

#include "core/frame/triangles.h"
#include "core/frame/view.h"
#include "source/scene/evaluate/evaluation.h"

static const char *const morphed_names[LM_MORPH_KINDS] = {
    [LM_MORPH_POSITION] = "position", [LM_MORPH_NORMAL] = "normal", [LM_MORPH_COLOR] = "color"};
static const char *const moved_names[] = {"position", "normal", "tangent", "color"};

/* A node's own copy of its geometry, with the weights and joints that it was last bent by. */
typedef struct lm_deformed {
    lm_geometry geometry;
    uint64_t version; /* 0 while the vertices are not those of `weights` and `joints` */
    double *weights;
    lm_mat4 *joints;
} lm_deformed;

static size_t target_count(const lm_node *node)
{
    return node->morph ? node->morph->count : 0;
}

static size_t joint_count(const lm_node *node)
{
    return node->skin ? node->skin->joint_count : 0;
}

static bool may_move(const lm_attribute *attribute)
{
    return lm_names_find(LM_STRING_NAMES(moved_names, LM_COUNT(moved_names)), attribute->name) != LM_NONE;
}

static lm_deformed *deformed_of(lm_evaluator *evaluator, const lm_node *node)
{
    lm_deformed *deformed = evaluator->nodes[node->id].deformed;
    if (deformed)
        return deformed;
    lm_arena *arena = evaluator->arena;
    deformed = evaluator->nodes[node->id].deformed = LM_NEW(arena, lm_deformed, 1);
    *deformed = (lm_deformed){.geometry = *node->geometry,
                              .weights = LM_NEW(arena, double, target_count(node)),
                              .joints = LM_NEW(arena, lm_mat4, joint_count(node))};
    const size_t count = node->geometry->attributes.count;
    lm_attribute *attributes = lm_duplicate(arena, node->geometry->attributes.items, count, sizeof *attributes);
    for (size_t i = 0; i < count; i++)
        if (may_move(&attributes[i]))
            attributes[i].values = lm_alloc(arena, attributes[i].count * attributes[i].size, sizeof(float));
    deformed->geometry.attributes.items = attributes;
    deformed->geometry.attributes.capacity = count;
    return deformed;
}

/* For each joint, from a vertex at rest to where the joint takes it, both in the mesh's own space. */
static const lm_mat4 *place_joints(lm_evaluation *evaluation, const lm_shown_node *object, lm_error *err)
{
    const lm_skin *skin = object->node->skin;
    lm_mat4 *joints = LM_NEW(evaluation->arena, lm_mat4, joint_count(object->node));
    if (!skin)
        return joints;
    const lm_mat4 into_mesh = lm_mat4_invert(skin->detached ? &skin->bind : object->world);
    for (size_t i = 0; i < skin->joint_count; i++) {
        const lm_mat4 *world =
            skin->joints[i] ? lm_evaluate_world(evaluation, skin->joints[i], err) : &LM_MAT4_IDENTITY;
        if (!world)
            return NULL;
        const lm_mat4 into_joint = lm_mat4_multiply(&skin->inverse_binds[i], &skin->bind);
        const lm_mat4 out_of_joint = lm_mat4_multiply(&into_mesh, world);
        joints[i] = lm_mat4_multiply(&out_of_joint, &into_joint);
    }
    return joints;
}

/* A target with no alpha has an alpha of 1, as in three.js. */
static void add_target(const lm_attribute *moved, const lm_attribute *rest, const lm_attribute *target, bool relative,
                       double weight, size_t vertex_count)
{
    for (size_t vertex = 0; vertex < vertex_count; vertex++)
        for (size_t k = 0; k < moved->size; k++) {
            const size_t at = vertex * moved->size + k;
            const double value = k < target->size ? target->values[vertex * target->size + k] : 1;
            moved->values[at] += (float)(weight * (relative ? value : value - rest->values[at]));
        }
}

static void apply_morph(const lm_node *node, const double *weights, lm_geometry *geometry)
{
    for (size_t kind = 0; kind < LM_MORPH_KINDS; kind++) {
        const lm_attribute *rest = lm_geometry_find(node->geometry, morphed_names[kind]);
        if (!rest || rest->count < geometry->vertex_count)
            continue;
        for (size_t i = 0; i < target_count(node); i++) {
            const lm_attribute *target = &node->morph->targets[i].attributes[kind];
            if (weights[i] != 0 && target->values)
                add_target(lm_geometry_find(geometry, morphed_names[kind]), rest, target, node->morph->relative,
                           weights[i], geometry->vertex_count);
        }
    }
}

static lm_mat4 blend_joints(const lm_mat4 *joints, const float *indices, const float *weights)
{
    lm_mat4 blend = {{0}};
    for (size_t slot = 0; slot < 4; slot++)
        if (weights[slot] != 0)
            for (size_t i = 0; i < 16; i++)
                blend.m[i] += weights[slot] * joints[(size_t)indices[slot]].m[i];
    return blend;
}

static void move_vector(const lm_attribute *attribute, size_t vertex, const lm_mat4 *matrix, bool is_point)
{
    if (!attribute || attribute->size < 3 || vertex >= attribute->count)
        return;
    float *values = attribute->values + vertex * attribute->size;
    const lm_vec3 rest = lm_vec3_from_floats(values);
    lm_vec3_to_floats(is_point ? lm_mat4_point(matrix, rest) : lm_mat4_direction(matrix, rest), values);
}

static void apply_skin(const lm_mat4 *joints, lm_geometry *geometry)
{
    const float *indices = lm_geometry_find(geometry, "skinIndex")->values;
    const float *weights = lm_geometry_find(geometry, "skinWeight")->values;
    const lm_attribute *position = lm_geometry_find(geometry, "position");
    const lm_attribute *normal = lm_geometry_find(geometry, "normal"), *tangent = lm_geometry_find(geometry, "tangent");
    for (size_t vertex = 0; vertex < geometry->vertex_count; vertex++) {
        const lm_mat4 blend = blend_joints(joints, indices + 4 * vertex, weights + 4 * vertex);
        move_vector(position, vertex, &blend, true);
        move_vector(normal, vertex, &blend, false);
        move_vector(tangent, vertex, &blend, false);
    }
}

/* three.js sorts by the sphere's centre. A skin's sphere grows vertex by vertex, and a morph's centre stays put. */
static bool bound(const lm_node *node, lm_geometry *geometry, lm_error *err)
{
    const lm_attribute *position = lm_geometry_find(geometry, "position");
    geometry->box = LM_BOUNDS_EMPTY;
    geometry->sphere = node->skin ? (lm_sphere){.radius = -1} : node->geometry->sphere;
    for (size_t vertex = 0; vertex < geometry->vertex_count; vertex++) {
        const lm_vec3 point = lm_attribute_vector(position, vertex);
        if (!isfinite(point.x + point.y + point.z))
            return lm_fail(err, NULL, "check its weights, targets and joints, or export the model again",
                           "the skin or morph of \"%s\" takes vertex %zu to no finite place", node->label, vertex);
        geometry->box = lm_bounds_with(geometry->box, point);
        if (node->skin)
            geometry->sphere = lm_sphere_join(geometry->sphere, (lm_sphere){point, 0});
        else
            geometry->sphere.radius = fmax(geometry->sphere.radius, lm_vec3_distance(geometry->sphere.center, point));
    }
    return true;
}

static bool bend(const lm_node *node, lm_deformed *deformed, lm_error *err)
{
    lm_geometry *geometry = &deformed->geometry;
    for (size_t i = 0; i < geometry->attributes.count; i++) {
        const lm_attribute *rest = &node->geometry->attributes.items[i];
        if (may_move(rest))
            memcpy(geometry->attributes.items[i].values, rest->values, rest->count * rest->size * sizeof(float));
    }
    apply_morph(node, deformed->weights, geometry);
    if (node->skin)
        apply_skin(deformed->joints, geometry);
    return bound(node, geometry, err);
}

/* Copies the numbers, and says whether any differed. */
static bool update(double *kept, const double *numbers, size_t count)
{
    bool changed = false;
    for (size_t i = 0; i < count; i++) {
        changed |= kept[i] != numbers[i];
        kept[i] = numbers[i];
    }
    return changed;
}

static bool is_at_rest(const lm_node *node, const double *weights)
{
    for (size_t i = 0; i < target_count(node); i++)
        if (weights[i] != 0)
            return false;
    return !node->skin;
}

bool lm_deform(lm_evaluation *evaluation, lm_shown_node *object, lm_error *err)
{
    const lm_node *node = object->node;
    const double *weights = node->morph ? lm_animated_weights(evaluation, node) : NULL;
    if (is_at_rest(node, weights) || node->geometry->vertex_count == 0)
        return true;
    const lm_mat4 *joints = place_joints(evaluation, object, err);
    if (!joints)
        return false;
    lm_deformed *deformed = deformed_of(evaluation->evaluator, node);
    bool changed = update(deformed->weights, weights, target_count(node));
    for (size_t i = 0; i < joint_count(node); i++)
        changed |= update(deformed->joints[i].m, joints[i].m, 16);
    if (changed || deformed->version == 0)
        deformed->version = bend(node, deformed, err) ? lm_next_version() : 0;
    object->geometry = &deformed->geometry;
    object->geometry_version = deformed->version;
    return deformed->version != 0;
}
