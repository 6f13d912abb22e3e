#include "core/frame/digest.h"

static void find_bounds(const lm_draw *draw, lm_digest_object *object)
{
    const double unknown = 1e29;
    const lm_sphere sphere = draw->instances ? draw->instances->sphere : draw->geometry->sphere;
    const lm_vec3 reach = {sphere.radius, sphere.radius, sphere.radius};
    /* A sprite turns to face the camera, so any box must hold it at any angle. */
    object->bounds = draw->instances || draw->object->type == LM_NODE_SPRITE
                         ? (lm_bounds){lm_vec3_sub(sphere.center, reach), lm_vec3_add(sphere.center, reach)}
                         : draw->geometry->box;
    object->has_bounds =
        !draw->is_unplaced && sphere.radius >= 0 && sphere.radius < unknown && draw->object->type != LM_NODE_POINTS;
}

static const cJSON *values_of(lm_value_reader *reader, lm_map *known, const lm_draw *draw)
{
    const struct {
        const lm_frame_material *material;
        lm_rgb color;
    } key = {draw->material, draw->color};
    const cJSON *values = lm_map_get(known, &key, sizeof key);
    if (!values)
        lm_map_put(known, &key, sizeof key, values = lm_values_of_material(reader, draw));
    return values;
}

lm_digest lm_digest_of(lm_arena *arena, const lm_frame *frame)
{
    lm_value_reader reader = lm_value_reader_new(arena, frame, false);
    lm_map materials = {.arena = arena};
    lm_digest digest = {.frame = lm_values_of_frame(&reader)};
    *LM_PUSH(arena, digest.objects) = (lm_digest_object){.label = "", .values = lm_json_object(arena)};
    for (size_t id = 1; id < frame->objects.count; id++) {
        const lm_object *own = &frame->objects.items[id];
        lm_digest_object object = {lm_text_as_utf8(arena, own->label), own->parent->id,
                                   .values = lm_values_of_object(&reader, id)};
        const lm_draws parts = lm_parts_of_object(&reader, id);
        for (const lm_draw *part = parts.items; part < parts.items + parts.count; part++)
            *LM_PUSH(arena, object.materials) =
                (lm_digest_material){part->material->name, values_of(&reader, &materials, part)};
        if (parts.count)
            find_bounds(parts.items, &object);
        *LM_PUSH(arena, digest.objects) = object;
    }
    return digest;
}
