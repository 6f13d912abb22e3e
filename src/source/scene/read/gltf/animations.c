/* Animations. All are kept, since each shot may choose another. */
#include "source/scene/read/gltf/reader.h"

static const lm_choice path_names[] = {{"translation", LM_TRACK_POSITION, NULL},
                                       {"rotation", LM_TRACK_ROTATION, NULL},
                                       {"scale", LM_TRACK_SCALE, NULL},
                                       {"weights", LM_TRACK_WEIGHTS, NULL}};
static const lm_choices paths = LM_CHOICES("animation path", path_names);

static const lm_choice interpolation_names[] = {{"LINEAR", LM_INTERPOLATE_LINEAR, NULL},
                                                {"STEP", LM_INTERPOLATE_STEP, NULL},
                                                {"CUBICSPLINE", LM_INTERPOLATE_CUBIC, NULL}};
static const lm_choices interpolations = LM_CHOICES("interpolation", interpolation_names);

/* Channels often share an accessor, which is checked for the first of them. */
static const lm_attribute *read_keys(lm_gltf *gltf, lm_cursor reference, size_t size, bool are_times)
{
    const lm_attribute *keys = lm_gltf_read_floats(gltf, reference, size, size);
    const uintptr_t use[] = {(uintptr_t)keys, are_times};
    if (!keys || lm_map_get(&gltf->checked_keys, use, sizeof use))
        return keys;
    lm_map_put(&gltf->checked_keys, use, sizeof use, keys);
    if (keys->count == 0)
        lm_fail_at(gltf->err, reference, LM_GLTF_DAMAGED, "the accessor has no keys");
    for (size_t i = 0; i < keys->count * size && !lm_failed(gltf->err); i++)
        if (!isfinite(keys->values[i]))
            lm_fail_at(gltf->err, reference, LM_GLTF_DAMAGED, "key %zu is not a finite number", i / size);
        else if (are_times && i > 0 && keys->values[i] < keys->values[i - 1])
            lm_fail_at(gltf->err, reference, LM_GLTF_DAMAGED, "key %zu, at %g s, is earlier than the one before it", i,
                       keys->values[i]);
    return lm_failed(gltf->err) ? NULL : keys;
}

static bool read_values(lm_gltf *gltf, lm_cursor sampler, lm_track *track)
{
    const lm_cursor output = lm_cursor_key(sampler, "output"), how = lm_cursor_key(sampler, "interpolation");
    track->interpolation =
        lm_cursor_given(how) ? lm_cursor_choice(how, &interpolations, gltf->err) : LM_INTERPOLATE_LINEAR;
    const bool weighs = track->path == LM_TRACK_WEIGHTS;
    const lm_attribute *values = read_keys(gltf, output, weighs ? 1 : track->path == LM_TRACK_ROTATION ? 4 : 3, false);
    if (!values)
        return false;
    const size_t needed = track->key_count * (track->interpolation == LM_INTERPOLATE_CUBIC ? 3 : 1);
    if (weighs ? values->count % needed != 0 : values->count != needed)
        return lm_fail_at(gltf->err, output, LM_GLTF_DAMAGED, "%zu values do not fit the sampler's %zu keys",
                          values->count, track->key_count);
    track->size = values->size * values->count / needed;
    track->values = values->values;
    return true;
}

static void add_tracks(lm_gltf *gltf, lm_track track, const lm_gltf_object *object, lm_animation *animation)
{
    if (track.path != LM_TRACK_WEIGHTS) {
        track.node = object->node;
        *LM_PUSH(gltf->scene->arena, animation->tracks) = track;
        return;
    }
    for (size_t i = 0; i < object->drawn.count; i++) {
        track.node = object->drawn.items[i];
        if (track.node->morph)
            *LM_PUSH(gltf->scene->arena, animation->tracks) = track;
    }
}

static bool read_channel(lm_gltf *gltf, lm_cursor channel, lm_gltf_list samplers, lm_animation *animation)
{
    const lm_cursor target = lm_cursor_key(channel, "target"), node_at = lm_cursor_key(target, "node");
    if (!lm_cursor_is_object(target, gltf->err))
        return false;
    lm_gltf_warn_of_extensions(gltf, target, animation->name);
    if (!lm_cursor_given(node_at))
        return true;
    const lm_gltf_item *node = lm_gltf_follow(gltf, LM_GLTF_NODES, node_at);
    const lm_gltf_item *sampler = lm_gltf_list_item(gltf, samplers, "samplers", lm_cursor_key(channel, "sampler"));
    const lm_attribute *times = sampler ? read_keys(gltf, lm_cursor_key(sampler->at, "input"), 1, true) : NULL;
    if (!node || !times)
        return false;
    /* A node outside the scene still lengthens the loop. */
    animation->duration = fmax(animation->duration, times->values[times->count - 1]);
    if (!node->made)
        return true;
    lm_track track = {.path = lm_cursor_choice(lm_cursor_key(target, "path"), &paths, gltf->err),
                      .times = times->values,
                      .key_count = times->count};
    if (!read_values(gltf, sampler->at, &track))
        return false;
    add_tracks(gltf, track, node->made, animation);
    return true;
}

static bool read_animation(lm_gltf *gltf, const lm_gltf_item *item, const lm_node *model)
{
    lm_arena *arena = gltf->scene->arena;
    const char *name = lm_gltf_name(gltf, item->at);
    lm_animation *animation = LM_PUSH(arena, gltf->scene->animations);
    *animation = (lm_animation){.index = item->index, .model = model};
    animation->name = name ? lm_copy_text(arena, name) : lm_format(arena, "animation_%zu", item->index);
    lm_gltf_list samplers;
    if (!lm_gltf_list_read(gltf, lm_cursor_key(item->at, "samplers"), &samplers) ||
        !lm_gltf_optional_array(gltf, lm_cursor_key(item->at, "channels")))
        return false;
    LM_EACH (channel, lm_cursor_key(item->at, "channels"))
        if (!read_channel(gltf, channel, samplers, animation))
            return false;
    return true;
}

bool lm_gltf_read_animations(lm_gltf *gltf, const lm_node *model)
{
    lm_gltf_list list;
    if (!lm_gltf_list_read(gltf, lm_cursor_key(gltf->root, "animations"), &list))
        return false;
    for (size_t i = 0; i < list.count; i++)
        if (!read_animation(gltf, &list.items[i], model))
            return false;
    return true;
}
