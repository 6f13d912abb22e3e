/* values.c: finding a frame's value by the name that a user typed, and whether its source can change it. */
#include <string.h>

#include "core/frame/edit.h"
#include "core/frame/transform.h"
#include "source/source.h"

enum { MOST_OFFERED = 12 };

/* Any value of the same form but its own. */
static const cJSON *another_whole(lm_arena *arena, const lm_named_value *value)
{
    const lm_names words = lm_named_value_words(value);
    if (cJSON_IsBool(value->whole))
        return lm_json_bool(arena, cJSON_IsFalse(value->whole));
    if (words.count)
        return lm_json_string(arena, lm_names_at(words, lm_names_find(words, value->whole->valuestring) == 0));
    double *numbers = NULL;
    const size_t count = lm_value_numbers(arena, value->whole, &numbers);
    for (size_t i = 0; i < count; i++)
        numbers[i] += 0.125 * (1 + fabs(numbers[i]));
    return lm_numbers_to_json(arena, numbers, count);
}

static bool is_within(const lm_object *object, size_t id)
{
    while (object && object->id != id)
        object = object->parent;
    return object != NULL;
}

/* Only draws and lights follow an object that is moved in a finished frame. */
static bool check_move(const lm_frame *frame, const lm_named_value *value, lm_error *err)
{
    if (!value->id || lm_names_find(LM_STRING_NAMES(lm_transform_names, LM_TRANSFORM_PARTS), value->key) == LM_NONE)
        return true;
    const char *label = frame->objects.items[value->id].label;
    if (is_within(frame->camera, value->id))
        return lm_fail(err, NULL, "set camera.position", "\"%s\" carries the camera, which would not follow it", label);
    for (size_t i = 0; i < frame->draws.count + frame->lights.count; i++)
        if (is_within(i < frame->draws.count ? frame->draws.items[i].object
                                             : frame->lights.items[i - frame->draws.count].object,
                      value->id))
            return true;
    return lm_fail_no_value(err, "a bone, or what a light aims at, must be moved in the scene or the app",
                            "\"%s\" holds nothing that is drawn in this shot", label);
}

bool lm_source_can_change(const lm_source *source, const lm_frame *frame, lm_named_values values, lm_error *err)
{
    lm_arena scratch = {0};
    lm_frame_editor editor = lm_frame_editor_new(&scratch, frame);
    for (size_t i = 0; i < values.count && !lm_failed(err); i++) {
        const lm_named_value *value = &values.items[i];
        if (frame->is_recorded && !value->id && lm_text_starts_with(value->key, "camera."))
            lm_fail(err, NULL, "move it in the app and capture that, or use the export",
                    "a recording's camera cannot change, since the app left out what it did not see");
        if (check_move(frame, value, err) &&
            !lm_frame_set(&editor, value->id, value->key, another_whole(&scratch, value)))
            lm_fail(err, NULL, "change it in the scene or the app", "%s cannot be changed%s", value->name,
                    !lm_text_equal(value->key, "visible") ? ""
                    : frame->visible[value->id]           ? ": that pass finishes the picture"
                                                          : ": a setting can hide, but not show");
    }
    if (!lm_failed(err) && frame->is_recorded)
        lm_source_can_draw(source, lm_frame_edited(&editor), err);
    lm_arena_release(&scratch);
    return !lm_failed(err);
}

static bool can_change_one(const lm_source *source, const lm_frame *frame, lm_named_value value)
{
    return lm_source_can_change(source, frame, (lm_named_values){&value, 1, 1}, &(lm_error){0});
}

/* The names of an object's values that can change, numbers and colours only. */
static const char *offer(const lm_source *source, lm_value_reader *reader, size_t id)
{
    const lm_named_values all = lm_named_values_of(reader, id);
    lm_text names = {.arena = reader->arena};
    for (size_t i = 0, count = 0; i < all.count && count < MOST_OFFERED; i++) {
        double *numbers = NULL;
        if (lm_value_numbers(reader->arena, all.items[i].whole, &numbers) &&
            !lm_text_starts_with(all.items[i].key, "grade.") && can_change_one(source, reader->frame, all.items[i]))
            lm_text_format(&names, "%s%.60s", count++ ? ", " : "", all.items[i].name);
    }
    return lm_format(reader->arena, "%s%s%s`lookmeter values` lists them all", names.length ? "choose from: " : "",
                     lm_text_get(&names), names.length ? "; " : "");
}

/* The name that was most likely meant, in its full form or its short one; or NULL. */
static const char *nearest_name(const lm_source *source, lm_value_reader *reader, const char *typed)
{
    lm_arena *arena = reader->arena;
    lm_strings names = {0};
    for (size_t i = 0; i < source->params.count; i++)
        *LM_PUSH(arena, names) = source->params.items[i].name;
    for (size_t id = 0; id < reader->frame->objects.count; id++) {
        const lm_named_values own = lm_named_values_of(reader, id);
        for (size_t i = 0; i < own.count; i++) {
            const char *key = own.items[i].key;
            *LM_PUSH(arena, names) = own.items[i].name;
            if (id && lm_text_starts_with(key, "material."))
                *LM_PUSH(arena, names) =
                    lm_format(arena, "%s%s", reader->frame->objects.items[id].label, strchr(key, '.'));
        }
    }
    return lm_names_nearest(LM_STRING_NAMES(names.items, names.count), typed);
}

static bool fail_unknown(const lm_source *source, lm_value_reader *reader, const char *typed, lm_error *err)
{
    const lm_frame *frame = reader->frame;
    const lm_object *owner = lm_named_value_owner(frame->objects, typed);
    if (owner && (owner->is_drawable || owner->type == LM_NODE_LIGHT) && !reader->parts.draws[owner->id].count &&
        reader->parts.lights[owner->id] == LM_NONE)
        return lm_fail_no_value(err, "choose a phase or a time in which it is",
                                "\"%s\" is not %s in this shot, so it has no %.200s", owner->label,
                                owner->is_drawable ? "drawn" : "lit", typed + strlen(owner->label) + 1);
    const char *nearest = nearest_name(source, reader, typed), *others = offer(source, reader, owner ? owner->id : 0);
    return lm_fail(err, NULL,
                   nearest ? lm_format(reader->arena, "did you mean \"%s\"? Or %s", nearest, others) : others,
                   "unknown parameter or value \"%.200s\"", typed);
}

bool lm_source_find_values(const lm_source *source, lm_arena *arena, const lm_shot *shot, const char *name,
                           lm_named_values *found, lm_error *err)
{
    lm_shot *full = lm_duplicate(arena, shot, 1, sizeof *shot);
    full->in_full = true;
    lm_evaluated_shot evaluated;
    if (!lm_source_evaluate(source, arena, full, &evaluated, err))
        return false;
    lm_value_reader reader = lm_value_reader_new(arena, evaluated.frame, true);
    *found = lm_named_values_find(&reader, name);
    if (!found->count)
        return fail_unknown(source, &reader, name, err);
    /* Of objects that share a name, some may be hidden or empty. */
    lm_error refusal = {0};
    for (size_t i = 0; i < found->count; i++) {
        refusal = (lm_error){0};
        if (lm_source_can_change(source, evaluated.frame, (lm_named_values){&found->items[i], 1, 1}, &refusal))
            return true;
    }
    lm_fail(err, NULL, lm_format(arena, "%s. Or %s", refusal.hint, offer(source, &reader, found->items[0].id)), "%s",
            refusal.message);
    err->no_value = refusal.no_value;
    return false;
}
