#include "shot/subjects.h"

#include "frame/view.h"

lm_sphere lm_draw_sphere(const lm_draw *draw)
{
    lm_sphere sphere = draw->instances ? draw->instances->sphere : draw->geometry->sphere;
    if (draw->node->type == LM_NODE_SPRITE)
        sphere.radius += hypot(draw->state.center[0] - 0.5, draw->state.center[1] - 0.5);
    return lm_sphere_transform(sphere, &draw->world);
}

bool lm_draw_is_bounded(const lm_draw *draw)
{
    const lm_material *material = draw->material->source;
    if (material->shader.vertex.text || material->maps[LM_MAP_DISPLACEMENT])
        return false;
    return draw->node->type == LM_NODE_MESH ||
           (draw->node->type == LM_NODE_SPRITE && draw->material->state.size_attenuation);
}

/* The nearest copy at or above the node whose name fits, or else the nearest object whose name does. */
static const lm_node *owner_of(const lm_node *node, const char *pattern)
{
    const lm_node *nearest = NULL;
    for (; node->parent; node = node->parent) {
        if (!lm_name_matches(pattern, node->name))
            continue;
        if (node->is_copy_root)
            return node;
        nearest = nearest ? nearest : node;
    }
    return nearest;
}

static void add_instances(lm_arena *arena, const lm_draw *draw, lm_subjects *subjects)
{
    const lm_frame_instances *instances = draw->instances;
    for (size_t i = 0; i < instances->count; i++) {
        const lm_mat4 local = lm_mat4_from_floats(instances->matrices + 16 * i);
        const lm_mat4 world = lm_mat4_multiply(&draw->world, &local);
        *LM_PUSH(arena, subjects->list) =
            (lm_subject){draw->node, instances->indices ? instances->indices[i] : i, lm_mat4_column(&world, 3),
                         lm_sphere_transform(draw->geometry->sphere, &world), true};
    }
}

/* `firsts` has, by node, its first subject plus 1. */
static void add_draw(lm_arena *arena, const lm_frame *frame, size_t index, const lm_node *owner, size_t *firsts,
                     lm_subjects *subjects)
{
    const lm_draw *draw = &frame->draws.items[index];
    const bool split = owner == draw->node && draw->instances;
    /* The instances of a mesh are subjects apart from whatever else it holds. */
    size_t *first = &firsts[2 * owner->id + split];
    if (!*first) {
        *first = subjects->list.count + 1;
        if (split)
            add_instances(arena, draw, subjects);
        else
            *LM_PUSH(arena, subjects->list) =
                (lm_subject){owner, owner->is_copy_root ? owner->copy->index : LM_NONE,
                             lm_mat4_column(&frame->worlds[owner->id], 3), lm_draw_sphere(draw), true};
    }
    subjects->marked[index] = true;
    subjects->split[index] = split;
    subjects->first[index] = *first - 1;
    for (size_t i = 0; i < (split ? draw->instances->count : 1); i++) {
        lm_subject *subject = &subjects->list.items[*first - 1 + i];
        subject->faded &= !draw->opaque && draw->material->state.opacity <= 0;
        if (!split)
            subject->sphere = lm_sphere_join(subject->sphere, lm_draw_sphere(draw));
    }
}

bool lm_subjects_find(lm_arena *arena, const lm_frame *frame, const char *pattern, lm_subjects *subjects, lm_error *err)
{
    const lm_scene *scene = frame->scene;
    bool *matched = LM_NEW(arena, bool, scene->nodes.count);
    if (!lm_scene_match_nodes(scene, pattern, matched, err))
        return false;
    const size_t draws = frame->draws.count;
    *subjects = (lm_subjects){.marked = LM_NEW(arena, bool, draws),
                              .first = LM_NEW(arena, size_t, draws),
                              .split = LM_NEW(arena, bool, draws)};
    for (size_t id = 0; id < scene->nodes.count; id++)
        subjects->any_visible |= matched[id] && frame->visible[id] && scene->nodes.items[id]->materials.count > 0;

    size_t *firsts = LM_NEW(arena, size_t, 2 * scene->nodes.count);
    for (size_t i = 0; i < draws; i++) {
        const lm_node *node = frame->draws.items[i].node;
        if (matched[node->id])
            add_draw(arena, frame, i, owner_of(node, pattern), firsts, subjects);
    }
    for (size_t i = 0; i < subjects->list.count; i++) {
        lm_subject *subject = &subjects->list.items[i];
        if (lm_vec3_distance(subject->position, subject->sphere.center) > 2 * subject->sphere.radius)
            subject->position = subject->sphere.center;
    }
    return true;
}
