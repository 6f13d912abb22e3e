#include "analysis/probes/subjects.h"

#include "core/frame/view.h"

lm_sphere lm_draw_sphere(const lm_draw *draw)
{
    lm_sphere sphere = draw->instances ? draw->instances->sphere : draw->geometry->sphere;
    if (draw->object->type == LM_NODE_SPRITE)
        sphere.radius += hypot(draw->state.center[0] - 0.5, draw->state.center[1] - 0.5);
    return lm_sphere_transform(sphere, &draw->world);
}

bool lm_draw_is_bounded(const lm_draw *draw)
{
    const lm_frame_material *material = draw->material;
    if (material->shader->vertex.text || material->maps[LM_MAP_DISPLACEMENT])
        return false;
    return draw->object->type == LM_NODE_MESH ||
           (draw->object->type == LM_NODE_SPRITE && draw->material->state.size_attenuation);
}

/* The nearest copy at or above the object whose name fits, or else the nearest object whose name does. */
static const lm_object *owner_of(const lm_object *object, const char *pattern)
{
    const lm_object *nearest = NULL;
    for (; object->parent; object = object->parent) {
        if (!lm_name_matches(pattern, object->name))
            continue;
        if (object->is_copy_root)
            return object;
        nearest = nearest ? nearest : object;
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
            (lm_subject){draw->object, instances->indices ? instances->indices[i] : i, lm_mat4_column(&world, 3),
                         lm_sphere_transform(draw->geometry->sphere, &world), true};
    }
}

/* `firsts` has, by object, its first subject plus 1. */
static void add_draw(lm_arena *arena, const lm_frame *frame, size_t index, const lm_object *owner, size_t *firsts,
                     lm_subjects *subjects)
{
    const lm_draw *draw = &frame->draws.items[index];
    const bool split = owner == draw->object && draw->instances;
    /* The instances of a mesh are subjects apart from whatever else it holds. */
    size_t *first = &firsts[2 * owner->id + split];
    if (!*first) {
        *first = subjects->list.count + 1;
        if (split)
            add_instances(arena, draw, subjects);
        else
            *LM_PUSH(arena, subjects->list) =
                (lm_subject){owner, owner->is_copy_root ? owner->copy_index : LM_NONE,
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
    const bool *matched = lm_objects_match(arena, frame->objects, pattern, err);
    if (!matched)
        return false;
    const size_t draws = frame->draws.count;
    *subjects = (lm_subjects){.marked = LM_NEW(arena, bool, draws),
                              .first = LM_NEW(arena, size_t, draws),
                              .split = LM_NEW(arena, bool, draws)};
    for (size_t id = 0; id < frame->objects.count; id++)
        subjects->any_visible |= matched[id] && frame->visible[id] && frame->objects.items[id].is_drawable;

    size_t *firsts = LM_NEW(arena, size_t, 2 * frame->objects.count);
    for (size_t i = 0; i < draws; i++) {
        const lm_object *object = frame->draws.items[i].object;
        if (matched[object->id])
            add_draw(arena, frame, i, owner_of(object, pattern), firsts, subjects);
    }
    for (size_t i = 0; i < subjects->list.count; i++) {
        lm_subject *subject = &subjects->list.items[i];
        if (lm_vec3_distance(subject->position, subject->sphere.center) > 2 * subject->sphere.radius)
            subject->position = subject->sphere.center;
    }
    return true;
}
