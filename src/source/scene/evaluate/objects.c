#include "core/frame/view.h"
#include "source/scene/evaluate/evaluation.h"

typedef struct {
    lm_evaluation *evaluation;
    lm_shown_nodes *objects;
    bool *visible;
    lm_error *err;
} walk;

static const lm_geometry *sprite_quad(lm_evaluator *evaluator)
{
    static const float corners[4][2] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}};
    static const uint32_t index[] = {0, 1, 2, 0, 2, 3};
    if (evaluator->sprite_quad)
        return evaluator->sprite_quad;
    lm_geometry *quad = lm_geometry_new(evaluator->arena);
    float *positions = lm_geometry_add(evaluator->arena, quad, "position", 3, 4);
    float *uvs = lm_geometry_add(evaluator->arena, quad, "uv", 2, 4);
    for (size_t corner = 0; corner < 4; corner++)
        for (size_t axis = 0; axis < 2; axis++) {
            positions[3 * corner + axis] = corners[corner][axis] - 0.5F;
            uvs[2 * corner + axis] = corners[corner][axis];
        }
    quad->index = lm_duplicate(evaluator->arena, index, LM_COUNT(index), sizeof *index);
    quad->index_count = LM_COUNT(index);
    lm_geometry_finish(quad, &(lm_error){0});
    return evaluator->sprite_quad = quad;
}

/* Sets what the object draws, and the sphere round it. */
static bool add_shape(lm_evaluation *evaluation, lm_shown_node *object, lm_error *err)
{
    const lm_node *node = object->node;
    lm_sphere sphere;
    if (node->type == LM_NODE_SPRITE) {
        object->geometry = sprite_quad(evaluation->evaluator);
        sphere = (lm_sphere){.radius = M_SQRT1_2};
        if (!LM_BEFORE(evaluation->scene->state.renderer.revision, SPRITE_CENTER_CULLING))
            sphere.radius += hypot(object->state.center[0] - 0.5, object->state.center[1] - 0.5);
    } else {
        object->geometry = node->geometry;
        if (!lm_deform(evaluation, object, err))
            return false;
        sphere = object->geometry->sphere;
        if (node->instances) {
            object->instances = lm_evaluate_instances(evaluation, node, err);
            if (!object->instances)
                return false;
            sphere = object->instances->sphere;
        }
    }
    object->sphere = lm_sphere_transform(node->sphere ? *node->sphere : sphere, object->world);
    return true;
}

static bool add_object(const walk *at, lm_shown_node *object)
{
    const lm_node *node = object->node;
    const bool drawn = node->materials.count > 0 && (node->type == LM_NODE_SPRITE || node->geometry);
    if (!drawn && node->type != LM_NODE_LIGHT)
        return true;
    object->world = lm_evaluate_world(at->evaluation, node, at->err);
    if (!object->world || (drawn && !add_shape(at->evaluation, object, at->err)))
        return false;
    if (!object->instances || object->instances->count > 0)
        at->objects->items[at->objects->count++] = *object;
    return true;
}

static bool on_cameras_layers(const walk *at, const lm_node *node)
{
    const lm_node *eye = lm_camera_node(at->evaluation->scene, at->evaluation->shot->camera);
    return node->layers & (eye ? eye->layers : 1);
}

/* Before the camera is placed, the finest level stands for its LOD. */
static bool is_chosen_detail(const walk *at, const lm_node *node)
{
    if (!at->visible)
        return node->detail->from == 0;
    const lm_evaluation *evaluation = at->evaluation;
    const double distance = lm_vec3_distance(lm_mat4_column(&evaluation->view.world, 3),
                                             lm_mat4_column(&evaluation->evaluator->worlds[node->parent->id], 3)) /
                            evaluation->shot->camera->state.zoom;
    return distance >= node->detail->from && distance < node->detail->to;
}

static bool visit(const walk *at, const lm_node *node, double group_order, lm_rgb tint)
{
    if (node->follows_camera && !at->visible)
        return true;
    if (node->is_copy_root) {
        const lm_placement *placement = lm_evaluate_copy(at->evaluation, node, at->err);
        if (!placement || !placement->visible)
            return placement != NULL;
        tint = (lm_rgb){tint.r * placement->color.r, tint.g * placement->color.g, tint.b * placement->color.b};
    }
    lm_shown_node object = {.node = node,
                            .object = &at->evaluation->evaluator->objects.items[node->id],
                            .state = node->state,
                            .group_order = group_order,
                            .tint = tint};
    if (node->bindings.count > 0 &&
        !lm_context_apply(lm_context_of(at->evaluation, node->copy), &node->bindings, &object.state, at->err))
        return false;
    if (!object.state.visible || (node->detail && !is_chosen_detail(at, node)))
        return true;
    const bool seen = on_cameras_layers(at, node);
    if (at->visible)
        at->visible[node->id] = seen;
    if (seen && !add_object(at, &object))
        return false;
    if (seen && node->type == LM_NODE_GROUP)
        group_order = object.state.render_order;
    for (size_t i = 0; i < node->children.count; i++)
        if (!visit(at, node->children.items[i], group_order, tint))
            return false;
    return true;
}

bool lm_gather_objects(lm_evaluation *evaluation, lm_shown_nodes *objects, bool *visible, lm_error *err)
{
    const size_t most = evaluation->scene->nodes.count;
    *objects = (lm_shown_nodes){.items = LM_NEW(evaluation->arena, lm_shown_node, most), .capacity = most};
    return visit(&(walk){evaluation, objects, visible, err}, evaluation->scene->root, 0, (lm_rgb){1, 1, 1});
}
