#include "source/scene/model/scene.h"

#include "core/base/limits.h"

/* "mesh 3 of porch" for the third child of porch. */
static const char *label_unnamed(lm_arena *arena, const lm_node *parent, lm_node_type type)
{
    static const char *const kinds[] = {
        [LM_NODE_EMPTY] = "object",  [LM_NODE_GROUP] = "group", [LM_NODE_MESH] = "mesh",  [LM_NODE_SPRITE] = "sprite",
        [LM_NODE_POINTS] = "points", [LM_NODE_LINE] = "line",   [LM_NODE_LIGHT] = "light"};
    if (!parent)
        return "the scene";
    const size_t position = parent->children.count + 1;
    return parent->parent ? lm_format(arena, "%s %zu of %.120s", kinds[type], position, parent->label)
                          : lm_format(arena, "%s %zu", kinds[type], position);
}

static lm_node *new_node(lm_scene *scene, lm_node *parent, lm_node_type type, const char *name)
{
    lm_node *node = LM_NEW(scene->arena, lm_node, 1);
    *node = (lm_node){.name = name ? lm_copy_text(scene->arena, name) : "",
                      .type = type,
                      .id = scene->nodes.count,
                      .order = scene->nodes.count,
                      .layers = 1,
                      .parent = parent,
                      .pose = LM_POSE_IDENTITY,
                      .state = LM_NODE_STATE_DEFAULTS};
    node->label = node->name[0] ? node->name : label_unnamed(scene->arena, parent, type);
    *LM_PUSH(scene->arena, scene->nodes) = node;
    if (parent)
        *LM_PUSH(scene->arena, parent->children) = node;
    if (node->name[0] && !lm_map_get_text(&scene->nodes_by_name, node->name))
        lm_map_put_text(&scene->nodes_by_name, node->name, node);
    return node;
}

lm_scene *lm_scene_new(lm_arena *arena, const char *path)
{
    lm_scene *scene = LM_NEW(arena, lm_scene, 1);
    const lm_map empty = {.arena = arena};
    *scene = (lm_scene){
        .arena = arena,
        .path = lm_copy_text(arena, path),
        .warnings = {.arena = arena},
        .ignored = {.pairs = {.arena = arena}},
        .state = {.renderer = {.tone_mapping = LM_TONE_ACES, .exposure = 1, .samples = 4, .sort_objects = true},
                  .fog = {.color = LM_WHITE, .near = 1, .far = 1000, .density = 0.00025},
                  .environment = LM_PLAIN_SURROUND,
                  .backdrop = LM_PLAIN_SURROUND},
        .size = {.width = 1280, .height = 720, .pixel_ratio = 1},
        .bpm = 120,
        .beats_per_bar = 4,
        .nodes_by_name = empty,
        .images = empty,
        .texture_bindings = empty,
        .param_index = empty,
        .function_index = empty,
        .curve_index = empty,
    };
    scene->root = new_node(scene, NULL, LM_NODE_EMPTY, NULL);
    return scene;
}

lm_node *lm_scene_add_node(lm_scene *scene, lm_node *parent, lm_node_type type, const char *name, lm_error *err)
{
    size_t depth = 0;
    for (const lm_node *above = parent; above; above = above->parent)
        depth++;
    if (depth > LM_MAX_OBJECT_DEPTH)
        lm_fail(err, NULL, "flatten the tree", "objects are nested more than %d deep", LM_MAX_OBJECT_DEPTH);
    else if (scene->nodes.count > LM_MAX_OBJECTS)
        lm_fail(err, NULL, "merge objects, or use instances of a mesh", "the scene has more than %d objects",
                LM_MAX_OBJECTS);
    else
        return new_node(scene, parent, type, name);
    return NULL;
}

lm_material *lm_scene_add_material(lm_scene *scene, lm_material_type type, const char *name)
{
    lm_material *material = LM_NEW(scene->arena, lm_material, 1);
    *material = (lm_material){.name = lm_copy_text(scene->arena, name),
                              .type = type,
                              .order = scene->material_count++,
                              .state = lm_material_defaults(type)};
    return material;
}

lm_camera *lm_scene_add_camera(lm_scene *scene, const char *name)
{
    lm_camera *camera = LM_PUSH(scene->arena, scene->cameras);
    *camera = (lm_camera){.name = lm_copy_text(scene->arena, name),
                          .state = {.position = {0, 0, 5},
                                    .up = {0, 1, 0},
                                    .fov = 50,
                                    .near = 0.1,
                                    .far = 2000,
                                    .zoom = 1,
                                    .left = NAN,
                                    .right = NAN,
                                    .top = 1,
                                    .bottom = -1}};
    return camera;
}

static bool count_within(size_t *total, double more, int limit, const char *what, lm_error *err)
{
    if (!(more >= 0 && (double)*total + more <= limit))
        return lm_fail(err, NULL, "use fewer", "this brings the scene to %.15g %s, over the limit of %d",
                       (double)*total + more, what, limit);
    *total += (size_t)more;
    return true;
}

bool lm_scene_count_vertices(lm_scene *scene, double count, lm_error *err)
{
    if (scene->vertex_sum) {
        *scene->vertex_sum += count;
        /* With no place given, a caller would search the whole file for one. */
        return lm_fail(err, "the scene", NULL, "vertices are only being counted");
    }
    return count_within(&scene->vertex_count, count, LM_MAX_VERTICES, "vertices", err);
}

bool lm_scene_count_instances(lm_scene *scene, double count, lm_error *err)
{
    return count_within(&scene->instance_count, count, LM_MAX_INSTANCES, "instances", err);
}

bool lm_scene_count_texels(lm_scene *scene, double count, lm_error *err)
{
    return count_within(&scene->texel_count, count, LM_MAX_TEXELS, "texels", err);
}

lm_bindings lm_scene_texture_bindings(const lm_scene *scene, const lm_texture *texture)
{
    const lm_bindings *bindings = lm_map_get_pointer(&scene->texture_bindings, texture);
    return bindings ? *bindings : (lm_bindings){0};
}

bool lm_scene_fail_unknown_node(const lm_scene *scene, const char *typed, lm_error *err)
{
    lm_arena scratch = {0};
    lm_strings names = {0};
    for (size_t i = 0; i < scene->nodes.count; i++)
        if (scene->nodes.items[i]->name[0])
            *LM_PUSH(&scratch, names) = scene->nodes.items[i]->name;
    lm_fail_unknown(err, NULL, "object", typed, LM_STRING_NAMES(names.items, names.count));
    lm_arena_release(&scratch);
    return false;
}

const lm_node *lm_scene_find_node(const lm_scene *scene, const char *name, lm_error *err)
{
    const lm_node *node = lm_map_get_text(&scene->nodes_by_name, name);
    if (!node)
        lm_scene_fail_unknown_node(scene, name, err);
    return node;
}

static bool match_tree(const lm_node *node, const char *pattern, bool inside, bool *matched)
{
    /* `*` takes in unnamed objects, but not the root, which is no object of the user's. */
    inside = inside || (node->parent && pattern[0] && lm_name_matches(pattern, node->name));
    bool any = inside;
    if (inside)
        matched[node->id] = true;
    for (size_t i = 0; i < node->children.count; i++)
        any = match_tree(node->children.items[i], pattern, inside, matched) || any;
    return any;
}

bool lm_scene_match_nodes(const lm_scene *scene, const char *pattern, bool *matched, lm_error *err)
{
    return match_tree(scene->root, pattern, false, matched) || lm_scene_fail_unknown_node(scene, pattern, err);
}
