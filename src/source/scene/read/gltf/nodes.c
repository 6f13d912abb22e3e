/* The tree of nodes. */
#include "source/scene/read/gltf/reader.h"

/* Skins wait until the whole tree stands, since a joint may come after the mesh that it bends. */
typedef struct {
    lm_cursor reference;
    const lm_gltf_object *object;
} skinned;
typedef LM_LIST(skinned) skinned_list;

lm_node *lm_gltf_add_node(lm_gltf *gltf, lm_cursor at, lm_node *parent, lm_node_type type, const char *name)
{
    lm_node *node = lm_failed(gltf->err) ? NULL : lm_scene_add_node(gltf->scene, parent, type, name, gltf->err);
    lm_error_locate_at(gltf->err, at);
    return node;
}

const char *lm_gltf_unique_name(lm_gltf *gltf, lm_map *used, const char *name)
{
    size_t *uses = lm_map_get_text(used, name);
    const char *unique = name;
    while (uses && lm_map_get_text(used, unique))
        unique = lm_format(gltf->scratch, "%s_%zu", name, ++*uses);
    lm_map_put_text(used, unique, LM_NEW(gltf->scratch, size_t, 1));
    return unique;
}

static lm_cursor light_of(lm_cursor node)
{
    return lm_cursor_key(lm_gltf_extension(node, "KHR_lights_punctual"), "light");
}

static void count_user(lm_gltf *gltf, lm_gltf_kind kind, lm_cursor reference)
{
    lm_gltf_item *item = lm_cursor_given(reference) ? lm_gltf_follow(gltf, kind, reference) : NULL;
    if (item)
        item->users++;
}

/* Counts the users of what the node holds, and keeps its name from being made up for something else. */
static bool survey(lm_gltf *gltf, const lm_gltf_item *node)
{
    const char *name = lm_gltf_name(gltf, node->at);
    if (name && !lm_map_get_text(&gltf->names, name))
        lm_gltf_unique_name(gltf, &gltf->names, name);
    count_user(gltf, LM_GLTF_LIGHTS, light_of(node->at));
    count_user(gltf, LM_GLTF_MESHES, lm_cursor_key(node->at, "mesh"));
    const lm_cursor children = lm_cursor_key(node->at, "children");
    if (!lm_gltf_optional_array(gltf, children))
        return false;
    LM_EACH (at, children) {
        lm_gltf_item *child = lm_gltf_follow(gltf, LM_GLTF_NODES, at);
        if (!child)
            return false;
        child->users++;
    }
    return !lm_failed(gltf->err);
}

typedef enum { UNSEEN, ON_PATH, CLEAR } visit;

/* Walks with a stack of its own, since the depth has not been checked yet. `next` holds each level's next child. */
static bool check_below(lm_gltf *gltf, size_t top, visit *visits, size_t *path, lm_cursor *next)
{
    const lm_gltf_item *nodes = gltf->lists[LM_GLTF_NODES].items;
    size_t depth = 1;
    path[0] = top;
    next[0] = lm_cursor_first(lm_cursor_key(nodes[top].at, "children"));
    visits[top] = ON_PATH;
    while (depth > 0) {
        const lm_cursor at = next[depth - 1];
        if (!at.node) {
            visits[path[--depth]] = CLEAR;
            continue;
        }
        next[depth - 1] = lm_cursor_next(at);
        const size_t child = (size_t)at.node->valuedouble;
        if (visits[child] == ON_PATH)
            return lm_fail_at(gltf->err, at, "remove it from these children",
                              "the nodes form a cycle: node %zu lies inside itself", child);
        if (visits[child] == UNSEEN) {
            visits[child] = ON_PATH;
            path[depth] = child;
            next[depth++] = lm_cursor_first(lm_cursor_key(nodes[child].at, "children"));
        }
    }
    return true;
}

static bool check_tree(lm_gltf *gltf)
{
    const lm_gltf_list nodes = gltf->lists[LM_GLTF_NODES];
    for (size_t i = 0; i < nodes.count; i++)
        if (!survey(gltf, &nodes.items[i]))
            return false;
    visit *visits = LM_NEW(gltf->scratch, visit, nodes.count);
    size_t *path = LM_NEW(gltf->scratch, size_t, nodes.count);
    lm_cursor *next = LM_NEW(gltf->scratch, lm_cursor, nodes.count);
    for (size_t i = 0; i < nodes.count; i++)
        if (visits[i] == UNSEEN && !check_below(gltf, i, visits, path, next))
            return false;
    for (size_t i = 0; i < nodes.count; i++)
        if (nodes.items[i].users > 1)
            return lm_fail_at(gltf->err, nodes.items[i].at, "give each parent a node of its own; they can share a mesh",
                              "node %zu has %zu parents, and glTF allows one", i, nodes.items[i].users);
    return true;
}

static void read_pose(lm_gltf *gltf, lm_cursor at, lm_pose *pose)
{
    if (lm_cursor_given(lm_cursor_key(at, "matrix"))) {
        lm_mat4 matrix = LM_MAT4_IDENTITY;
        lm_gltf_numbers(gltf, lm_cursor_key(at, "matrix"), matrix.m, 16);
        lm_mat4_decompose(&matrix, &pose->position, &pose->rotation, &pose->scale);
        /* Of a matrix that flattens, three.js keeps only the position. */
        if (lm_mat4_determinant(&matrix) == 0) {
            pose->rotation = LM_QUAT_IDENTITY;
            pose->scale = (lm_vec3){1, 1, 1};
        }
        return;
    }
    double position[3] = {0, 0, 0}, q[4] = {0, 0, 0, 1}, scale[3] = {1, 1, 1};
    lm_gltf_numbers(gltf, lm_cursor_key(at, "translation"), position, 3);
    lm_gltf_numbers(gltf, lm_cursor_key(at, "rotation"), q, 4);
    lm_gltf_numbers(gltf, lm_cursor_key(at, "scale"), scale, 3);
    pose->position = lm_vec3_from_doubles(position);
    pose->rotation = (lm_quat){q[0], q[1], q[2], q[3]};
    pose->scale = lm_vec3_from_doubles(scale);
}

/* The name of what `reference` points to, or one like three.js's "mesh_3". NULL if it is absent. */
static const char *held_name(lm_gltf *gltf, lm_gltf_kind kind, const char *word, lm_cursor reference)
{
    const lm_gltf_item *item = lm_cursor_given(reference) ? lm_gltf_follow(gltf, kind, reference) : NULL;
    const char *name = item ? lm_gltf_name(gltf, item->at) : NULL;
    return name || !item ? name : lm_format(gltf->scratch, "%s_%zu", word, item->index);
}

/* A node with no name takes that of what it holds. */
static const char *name_of(lm_gltf *gltf, lm_cursor node)
{
    const char *own = lm_gltf_name(gltf, node);
    if (own)
        return own;
    const char *held = held_name(gltf, LM_GLTF_MESHES, "mesh", lm_cursor_key(node, "mesh"));
    if (!held)
        held = held_name(gltf, LM_GLTF_LIGHTS, "light", light_of(node));
    return held ? lm_gltf_unique_name(gltf, &gltf->names, held) : NULL;
}

static bool attach(lm_gltf *gltf, lm_cursor at, lm_gltf_object *object)
{
    const lm_cursor camera = lm_cursor_key(at, "camera"), light_at = light_of(at);
    const bool has_mesh = lm_cursor_given(lm_cursor_key(at, "mesh")), has_light = lm_cursor_given(light_at);
    lm_node *node = object->node;
    if (has_mesh && !lm_gltf_attach_mesh(gltf, at, object, !has_light))
        return false;
    if (lm_cursor_given(camera) && !lm_gltf_attach_camera(gltf, camera, node, lm_gltf_name(gltf, at)))
        return false;
    if (!has_light)
        return true;
    if (has_mesh) {
        const char *name = lm_gltf_unique_name(gltf, &gltf->names, held_name(gltf, LM_GLTF_LIGHTS, "light", light_at));
        node = lm_gltf_add_node(gltf, at, node, LM_NODE_LIGHT, name);
    }
    lm_gltf_item *light = lm_gltf_follow(gltf, LM_GLTF_LIGHTS, light_at);
    return light && lm_gltf_attach_light(gltf, light, node);
}

/* A scene may list a node that has a parent, and three.js then draws a copy. Skins and animations go with the first. */
static bool read_node(lm_gltf *gltf, lm_cursor reference, lm_node *parent, bool is_copy, skinned_list *skins)
{
    lm_gltf_item *item = lm_gltf_follow(gltf, LM_GLTF_NODES, reference);
    lm_node *node = item ? lm_gltf_add_node(gltf, item->at, parent, LM_NODE_EMPTY, name_of(gltf, item->at)) : NULL;
    if (!node)
        return false;
    if (!node->name[0])
        node->label = lm_format(gltf->scene->arena, "nodes[%zu]", item->index);
    lm_gltf_object *object = LM_NEW(gltf->scratch, lm_gltf_object, 1);
    object->node = node;
    if (!is_copy || !item->made)
        item->made = object;
    read_pose(gltf, item->at, &node->pose);
    lm_gltf_warn_of_extensions(gltf, item->at, node->label);
    if (!attach(gltf, item->at, object))
        return false;
    const lm_cursor skin = lm_cursor_key(item->at, "skin");
    if (lm_cursor_given(skin))
        *LM_PUSH(gltf->scratch, *skins) = (skinned){skin, object};
    LM_EACH (child, lm_cursor_key(item->at, "children"))
        if (!read_node(gltf, child, node, is_copy, skins))
            return false;
    return !lm_failed(gltf->err);
}

const lm_gltf_item *lm_gltf_default_scene(lm_gltf *gltf)
{
    const lm_cursor chosen = lm_cursor_key(gltf->root, "scene");
    if (lm_cursor_given(chosen))
        return lm_gltf_follow(gltf, LM_GLTF_SCENES, chosen);
    if (gltf->lists[LM_GLTF_SCENES].count > 0)
        return gltf->lists[LM_GLTF_SCENES].items;
    lm_fail_at(gltf->err, gltf->root, "list the nodes to draw, as in \"scenes\": [{\"nodes\": [0]}]",
               "the file has no scene to draw");
    return NULL;
}

lm_node *lm_gltf_read_scene(lm_gltf *gltf)
{
    const lm_gltf_item *scene = check_tree(gltf) ? lm_gltf_default_scene(gltf) : NULL;
    if (!scene)
        return NULL;
    const lm_cursor roots = lm_cursor_key(scene->at, "nodes");
    lm_node *model =
        lm_gltf_add_node(gltf, scene->at, gltf->import->parent, LM_NODE_EMPTY, lm_gltf_name(gltf, scene->at));
    if (!model || !lm_gltf_count_vertices(gltf, roots))
        return NULL;
    lm_gltf_warn_of_extensions(gltf, scene->at, NULL);
    skinned_list skins = {0};
    LM_EACH (at, roots) {
        const lm_gltf_item *root = lm_gltf_follow(gltf, LM_GLTF_NODES, at);
        if (!root || !read_node(gltf, at, model, root->users > 0 || root->made, &skins))
            return NULL;
    }
    for (size_t i = 0; i < skins.count; i++)
        if (!lm_gltf_attach_skin(gltf, skins.items[i].reference, skins.items[i].object))
            return NULL;
    return model;
}
