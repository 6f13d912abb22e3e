/* A node's mesh: an object for each primitive, with its instances, morph weights and skin. */
#include "source/scene/read/gltf/reader.h"

typedef struct {
    const lm_gltf_shape *shape;
    const lm_gltf_surface *surface;
} primitive;

typedef struct {
    const char *name;
    lm_cursor weights;
    LM_LIST(primitive) primitives;
    bool textured, all_triangles, shared;
    lm_strings left_out;
} mesh;

static bool read_primitive(lm_gltf *gltf, lm_cursor at, mesh *made)
{
    if (!lm_cursor_is_object(at, gltf->err))
        return false;
    const lm_gltf_shape *shape = lm_gltf_read_shape(gltf, at);
    const lm_gltf_surface *surface = shape ? lm_gltf_read_surface(gltf, lm_cursor_key(at, "material")) : NULL;
    if (!surface)
        return false;
    lm_gltf_find_left_out(gltf, at, &made->left_out);
    if (lm_cursor_given(lm_cursor_key(lm_cursor_key(at, "attributes"), "JOINTS_1")))
        *LM_PUSH(gltf->scratch, made->left_out) = "joints after a vertex's first four";
    if (!shape->geometry) {
        *LM_PUSH(gltf->scratch, made->left_out) = "primitives with no POSITION";
        return true;
    }
    *LM_PUSH(gltf->scratch, made->primitives) = (primitive){shape, surface};
    made->textured |= surface->textured;
    made->all_triangles &= shape->type == LM_NODE_MESH;
    return true;
}

static const mesh *read_mesh(lm_gltf *gltf, lm_cursor reference)
{
    lm_gltf_item *item = lm_gltf_follow(gltf, LM_GLTF_MESHES, reference);
    if (!item || item->made)
        return item ? item->made : NULL;
    const char *name = lm_gltf_name(gltf, item->at);
    mesh *made = item->made = LM_NEW(gltf->scratch, mesh, 1);
    *made = (mesh){.name = name ? name : lm_format(gltf->scratch, "mesh_%zu", item->index),
                   .weights = lm_cursor_key(item->at, "weights"),
                   .all_triangles = true,
                   .shared = item->users > 1};
    lm_gltf_find_left_out(gltf, item->at, &made->left_out);
    const lm_cursor primitives = lm_cursor_key(item->at, "primitives");
    if (!lm_cursor_is_array(primitives, gltf->err))
        return NULL;
    LM_EACH (at, primitives)
        if (!read_primitive(gltf, at, made))
            return NULL;
    return made;
}

/* NULL where the attribute is absent. */
static const lm_attribute *read_instance_values(lm_gltf *gltf, lm_cursor reference, size_t least, size_t most,
                                                size_t count)
{
    if (!lm_cursor_given(reference))
        return NULL;
    const size_t found = lm_gltf_accessor_count(gltf, reference);
    if (found != count)
        lm_fail_at(gltf->err, reference, LM_GLTF_DAMAGED, "this has %zu values, for %zu instances", found, count);
    return lm_gltf_read_floats(gltf, reference, least, most);
}

static const float *compose_instances(lm_gltf *gltf, lm_cursor attributes, size_t count)
{
    const lm_attribute *moves = read_instance_values(gltf, lm_cursor_key(attributes, "TRANSLATION"), 3, 3, count);
    const lm_attribute *turns = read_instance_values(gltf, lm_cursor_key(attributes, "ROTATION"), 4, 4, count);
    const lm_attribute *scales = read_instance_values(gltf, lm_cursor_key(attributes, "SCALE"), 3, 3, count);
    float *matrices = LM_NEW(gltf->scene->arena, float, 16 * count);
    for (size_t i = 0; i < count; i++) {
        const float *q = turns ? turns->values + 4 * i : NULL;
        const lm_mat4 matrix =
            lm_mat4_compose(moves ? lm_vec3_from_floats(moves->values + 3 * i) : (lm_vec3){0, 0, 0},
                            q ? (lm_quat){q[0], q[1], q[2], q[3]} : LM_QUAT_IDENTITY,
                            scales ? lm_vec3_from_floats(scales->values + 3 * i) : (lm_vec3){1, 1, 1});
        lm_mat4_to_floats(&matrix, matrices + 16 * i);
    }
    return matrices;
}

static const lm_instances *read_instances(lm_gltf *gltf, lm_cursor attributes, size_t primitive_count)
{
    const size_t count = lm_gltf_accessor_count(gltf, lm_cursor_first(attributes));
    if (!lm_scene_count_instances(gltf->scene, (double)count * fmax((double)primitive_count, 1), gltf->err)) {
        lm_error_locate_at(gltf->err, attributes);
        return NULL;
    }
    lm_instances *instances = LM_NEW(gltf->scene->arena, lm_instances, 1);
    *instances = (lm_instances){.count = count, .matrices = compose_instances(gltf, attributes, count)};
    const lm_attribute *colors = read_instance_values(gltf, lm_cursor_key(attributes, "_COLOR_0"), 3, 4, count);
    if (colors) {
        float *rgb = LM_NEW(gltf->scene->arena, float, 3 * count);
        for (size_t i = 0; i < 3 * count; i++)
            rgb[i] = colors->values[i / 3 * colors->size + i % 3];
        instances->colors = rgb;
        instances->colored = true;
    }
    return instances;
}

static void read_weights(lm_gltf *gltf, lm_cursor at, double *weights, size_t count)
{
    size_t i = 0;
    if (lm_gltf_optional_array(gltf, at))
        for (lm_cursor weight = lm_cursor_first(at); weight.node && i < count; weight = lm_cursor_next(weight))
            weights[i++] = lm_cursor_number(weight, gltf->err);
}

static const lm_morph *weigh(lm_gltf *gltf, lm_morph morph, lm_cursor mesh_weights, lm_cursor node)
{
    if (morph.count == 0 || !lm_gltf_spend(gltf, node, (double)(morph.count * sizeof(double))))
        return NULL;
    double *weights = LM_NEW(gltf->scene->arena, double, morph.count);
    read_weights(gltf, mesh_weights, weights, morph.count);
    read_weights(gltf, lm_cursor_key(node, "weights"), weights, morph.count);
    morph.weights = weights;
    return lm_duplicate(gltf->scene->arena, &morph, 1, sizeof morph);
}

/* As in three.js, only triangles are instanced. */
static const lm_instances *instances_of(lm_gltf *gltf, lm_cursor node, const mesh *source, const char *label)
{
    const lm_cursor attributes = lm_cursor_key(lm_gltf_extension(node, "EXT_mesh_gpu_instancing"), "attributes");
    if (lm_cursor_count(attributes) == 0)
        return NULL;
    if (source->all_triangles)
        return read_instances(gltf, attributes, source->primitives.count);
    lm_warn_unsupported(&gltf->scene->warnings, "instances of points and lines", label);
    return NULL;
}

bool lm_gltf_attach_mesh(lm_gltf *gltf, lm_cursor node, lm_gltf_object *object, bool may_be_node)
{
    const mesh *source = read_mesh(gltf, lm_cursor_key(node, "mesh"));
    if (!source)
        return false;
    const char *label = object->node->label;
    const lm_instances *instances = instances_of(gltf, node, source, label);
    const bool is_node = may_be_node && source->primitives.count == 1 &&
                         !(instances && lm_cursor_count(lm_cursor_key(node, "children")) > 0);
    lm_gltf_warn_left_out(gltf, source->left_out, label);
    for (size_t i = 0; i < source->primitives.count && !lm_failed(gltf->err); i++) {
        const lm_gltf_shape *shape = source->primitives.items[i].shape;
        const lm_gltf_surface *surface = source->primitives.items[i].surface;
        lm_node *drawn = is_node ? object->node
                                 : lm_gltf_add_node(gltf, node, object->node, shape->type,
                                                    lm_gltf_unique_name(gltf, &gltf->names, source->name));
        if (!drawn)
            return false;
        drawn->type = shape->type;
        drawn->state.line_mode = shape->line_mode;
        drawn->geometry = shape->geometry;
        drawn->instances = instances;
        drawn->morph = weigh(gltf, shape->morph, source->weights, node);
        const lm_material *material = lm_gltf_fit_material(gltf, surface, shape, instances, source->textured);
        *LM_PUSH(gltf->scene->arena, drawn->materials) = material;
        *LM_PUSH(gltf->scratch, object->drawn) = drawn;
        *LM_PUSH(gltf->scratch, gltf->drawn[source->textured][source->shared || instances]) = drawn;
        lm_gltf_warn_left_out(gltf, surface->left_out, label);
    }
    return !lm_failed(gltf->err);
}

void lm_gltf_order_objects(lm_gltf *gltf, size_t first_order)
{
    for (size_t textured = 0; textured < 2; textured++)
        for (size_t copied = 0; copied < 2; copied++)
            for (size_t i = 0; i < gltf->drawn[textured][copied].count; i++)
                gltf->drawn[textured][copied].items[i]->order = first_order++;
}

static const lm_mat4 *read_inverse_binds(lm_gltf *gltf, lm_cursor reference, size_t count)
{
    const lm_attribute *given = lm_cursor_given(reference) ? lm_gltf_read_floats(gltf, reference, 16, 16) : NULL;
    if (given && given->count < count) {
        lm_fail_at(gltf->err, reference, LM_GLTF_DAMAGED, "there are %zu matrices for %zu joints", given->count, count);
        return NULL;
    }
    lm_mat4 *matrices = LM_NEW(gltf->scene->arena, lm_mat4, count);
    for (size_t i = 0; i < count; i++)
        matrices[i] = given ? lm_mat4_from_floats(given->values + 16 * i) : LM_MAT4_IDENTITY;
    return matrices;
}

static const lm_skin *read_skin(lm_gltf *gltf, lm_cursor reference)
{
    lm_gltf_item *item = lm_gltf_follow(gltf, LM_GLTF_SKINS, reference);
    if (!item || item->made)
        return item ? item->made : NULL;
    const lm_cursor joints = lm_cursor_key(item->at, "joints");
    if (!lm_cursor_is_array(joints, gltf->err))
        return NULL;
    lm_skin *skin = item->made = LM_NEW(gltf->scene->arena, lm_skin, 1);
    skin->bind = LM_MAT4_IDENTITY;
    skin->joints = LM_NEW(gltf->scene->arena, const lm_node *, lm_cursor_count(joints));
    LM_EACH (at, joints) {
        const lm_gltf_item *joint = lm_gltf_follow(gltf, LM_GLTF_NODES, at);
        const lm_gltf_object *object = joint ? joint->made : NULL;
        skin->joints[skin->joint_count++] = object ? object->node : NULL;
    }
    skin->inverse_binds = read_inverse_binds(gltf, lm_cursor_key(item->at, "inverseBindMatrices"), skin->joint_count);
    return lm_failed(gltf->err) ? NULL : skin;
}

bool lm_gltf_attach_skin(lm_gltf *gltf, lm_cursor reference, const lm_gltf_object *object)
{
    const lm_skin *skin = read_skin(gltf, reference);
    for (size_t i = 0; skin && i < object->drawn.count; i++) {
        lm_node *drawn = object->drawn.items[i];
        if (drawn->type != LM_NODE_MESH || drawn->instances) {
            lm_warn_unsupported(&gltf->scene->warnings, "skins of points, lines and instances", object->node->label);
            continue;
        }
        /* Each node that it bends gets vertices of its own. */
        if (!lm_gltf_spend(gltf, reference, 40 * (double)drawn->geometry->vertex_count) ||
            !lm_skin_check(skin, drawn->geometry, gltf->err))
            return lm_error_locate_at(gltf->err, reference);
        drawn->skin = skin;
    }
    return skin;
}
