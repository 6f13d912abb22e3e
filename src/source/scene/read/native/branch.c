#include "source/scene/read/native/branch.h"

lm_copy *lm_copy_new(lm_scene *scene, const lm_instances *instances, size_t index, const lm_copy *outer)
{
    lm_copy *copy = LM_NEW(scene->arena, lm_copy, 1);
    *copy = (lm_copy){.instances = instances, .index = index, .outer = outer, .id = scene->copy_count++};
    return copy;
}

lm_branch lm_branch_start(const lm_scene *scene, const lm_node *parent, const lm_copy *copy)
{
    return (lm_branch){
        .parent = parent, .copy = copy, .first_node = scene->nodes.count, .first_animation = scene->animations.count};
}

void lm_branch_end(lm_branch *branch, const lm_scene *scene, lm_arena *arena)
{
    branch->node_count = scene->nodes.count - branch->first_node;
    lm_node *nodes = LM_NEW(arena, lm_node, branch->node_count);
    for (size_t i = 0; i < branch->node_count; i++)
        nodes[i] = *scene->nodes.items[branch->first_node + i];
    branch->nodes = nodes;
    branch->animation_count = scene->animations.count - branch->first_animation;
    if (branch->animation_count > 0)
        branch->animations = lm_duplicate(arena, scene->animations.items + branch->first_animation,
                                          branch->animation_count, sizeof(lm_animation));
}

typedef struct {
    const lm_branch *branch;
    lm_scene *scene;
    lm_node *parent;
    const lm_copy *copy;
    size_t first_node;
    lm_map copies; /* the repeat of each copy inside the branch */
} repeat;

static bool is_inside(const lm_branch *branch, const lm_node *node)
{
    return node && node->id >= branch->first_node && node->id - branch->first_node < branch->node_count;
}

static lm_node *repeated_node(const repeat *r, const lm_node *node)
{
    if (is_inside(r->branch, node))
        return r->scene->nodes.items[r->first_node + node->id - r->branch->first_node];
    return node == r->branch->parent ? r->parent : (lm_node *)node;
}

static const lm_copy *repeated_copy(repeat *r, const lm_copy *copy)
{
    if (!copy || copy == r->branch->copy)
        return r->copy;
    const lm_copy *made = lm_map_get_pointer(&r->copies, copy);
    if (!made) {
        made = lm_copy_new(r->scene, copy->instances, copy->index, repeated_copy(r, copy->outer));
        lm_map_put_pointer(&r->copies, copy, made);
    }
    return made;
}

static bool add_node(repeat *r, const lm_node *source, lm_error *err)
{
    if (source->instances && !lm_scene_count_instances(r->scene, (double)source->instances->count, err))
        return false;
    lm_node *node = lm_scene_add_node(r->scene, repeated_node(r, source->parent), source->type, source->name, err);
    if (!node)
        return false;
    const lm_node placed = *node;
    *node = *source;
    node->id = placed.id;
    node->order += r->first_node - r->branch->first_node;
    node->parent = placed.parent;
    node->children = placed.children;
    node->copy = repeated_copy(r, source->copy);
    return true;
}

static void repoint_node(const repeat *r, lm_node *node)
{
    lm_arena *arena = r->scene->arena;
    if (node->light && is_inside(r->branch, node->light->target)) {
        node->light = lm_duplicate(arena, node->light, 1, sizeof *node->light);
        node->light->target = repeated_node(r, node->light->target);
    }
    if (node->skin) {
        lm_skin *skin = lm_duplicate(arena, node->skin, 1, sizeof *skin);
        skin->joints = LM_NEW(arena, const lm_node *, skin->joint_count);
        for (size_t i = 0; i < skin->joint_count; i++)
            skin->joints[i] = repeated_node(r, node->skin->joints[i]);
        node->skin = skin;
    }
}

static void add_animation(const repeat *r, const lm_animation *source)
{
    lm_arena *arena = r->scene->arena;
    lm_animation *animation = LM_PUSH(arena, r->scene->animations);
    *animation = *source;
    animation->model = repeated_node(r, source->model);
    animation->tracks = (__typeof__(animation->tracks)){0};
    for (size_t i = 0; i < source->tracks.count; i++) {
        lm_track *track = LM_PUSH(arena, animation->tracks);
        *track = source->tracks.items[i];
        track->node = repeated_node(r, track->node);
    }
}

bool lm_branch_repeat(const lm_branch *branch, lm_scene *scene, lm_node *parent, const lm_copy *copy, lm_error *err)
{
    lm_arena scratch = {0};
    repeat r = {branch, scene, parent, copy, scene->nodes.count, {.arena = &scratch}};
    size_t added = 0;
    while (added < branch->node_count && add_node(&r, &branch->nodes[added], err))
        added++;
    lm_arena_release(&scratch);
    if (added < branch->node_count)
        return false;
    for (size_t i = r.first_node; i < scene->nodes.count; i++)
        repoint_node(&r, scene->nodes.items[i]);
    for (size_t i = 0; i < branch->animation_count; i++)
        add_animation(&r, &branch->animations[i]);
    return true;
}

void lm_branch_remove(const lm_branch *branch, lm_scene *scene, lm_node *parent)
{
    for (size_t i = 0; i < branch->node_count; i++)
        if (is_inside(branch, lm_map_get_text(&scene->nodes_by_name, branch->nodes[i].name)))
            lm_map_put_text(&scene->nodes_by_name, branch->nodes[i].name, NULL);
    scene->nodes.count = branch->first_node;
    scene->animations.count = branch->first_animation;
    parent->children.count = 0;
}
