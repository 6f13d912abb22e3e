#include "core/shot/value_settings.h"

#include <string.h>

#include "core/frame/edit.h"
#include "core/frame/value_names.h"

lm_shot lm_shot_without_values(lm_arena *arena, const lm_shot *shot)
{
    lm_shot plain = *shot;
    plain.settings = (lm_settings){0};
    for (size_t i = 0; i < shot->settings.count; i++)
        if (shot->settings.items[i].kind != LM_SET_VALUE)
            *LM_PUSH(arena, plain.settings) = shot->settings.items[i];
    return plain;
}

static bool read_numbers(lm_value given, double *numbers, size_t count, lm_error *err)
{
    lm_rgb color;
    if (count == 1)
        return lm_value_to_number(given, numbers, err);
    if (count == 3 && given.type == LM_STRING) {
        if (!lm_value_to_color(given, &color, NULL, err))
            return false;
        memcpy(numbers, &color, sizeof color);
        return true;
    }
    if (count <= 4)
        return lm_value_to_vector(given, count, numbers, err);
    if (given.type != LM_ARRAY || given.items.count != count)
        return lm_fail(err, NULL, "give them all, or set one with [N] after the name", "it takes %zu numbers", count);
    for (size_t i = 0; i < count; i++)
        lm_value_to_number(given.items.values[i], &numbers[i], err);
    return !lm_failed(err);
}

/* The whole value once `given` is in it. NULL on failure. */
static const cJSON *new_whole(lm_arena *arena, const lm_named_value *value, lm_value given, lm_error *err)
{
    const lm_names words = lm_named_value_words(value);
    const char *word = NULL;
    bool flag = false;
    if (cJSON_IsBool(value->whole))
        return lm_value_to_bool(given, &flag, err) ? lm_json_bool(arena, flag) : NULL;
    if (words.count) {
        if (lm_value_to_string(given, &word, err) && lm_names_find(words, word) == LM_NONE)
            lm_fail_unknown(err, NULL, "value", word, words);
        return lm_failed(err) ? NULL : lm_json_string(arena, word);
    }
    double *numbers = NULL;
    const size_t count = lm_value_numbers(arena, value->whole, &numbers);
    if (!count)
        lm_fail(err, NULL, "mend it in the app", "it holds NaN or infinity, so it cannot be set");
    else if (value->component == LM_NONE)
        read_numbers(given, numbers, count, err);
    else
        lm_value_to_number(given, &numbers[value->component], err);
    return lm_failed(err) ? NULL
           : count == 1   ? lm_json_number(arena, *numbers)
                          : lm_json_numbers(arena, numbers, count);
}

typedef struct {
    lm_named_value value; /* with its new whole */
    const char *typed;
} change;

/* Each whole value is set once, however many settings name it or its components. */
typedef struct {
    lm_value_reader reader;
    LM_LIST(change *) list;
    lm_map by_key;
} changes;

static bool add_changes(changes *work, const char *typed, lm_value given, lm_error *err)
{
    lm_arena *arena = work->reader.arena;
    const lm_named_values found = lm_named_values_find(&work->reader, typed);
    for (size_t i = 0; i < found.count && !lm_failed(err); i++) {
        const char *key = lm_format(arena, "%zu %s", found.items[i].id, found.items[i].key);
        change *known = lm_map_get_text(&work->by_key, key);
        if (!known) {
            known = *LM_PUSH(arena, work->list) =
                lm_duplicate(arena, &(change){found.items[i], typed}, 1, sizeof *known);
            lm_map_put_text(&work->by_key, key, known);
        }
        known->value.component = found.items[i].component;
        known->value.whole = new_whole(arena, &known->value, given, err);
    }
    return !lm_failed(err);
}

/* What the editor takes, but would not draw as it was asked. */
static bool check_outcome(const lm_frame *was, const lm_frame *is, const lm_named_value *value, lm_error *err)
{
    const lm_view *view = &is->view;
    const bool sets_depths = lm_text_equal(value->key, "camera.near") || lm_text_equal(value->key, "camera.far");
    if (sets_depths && !(view->near < view->far && (view->orthographic || view->near > 0)))
        return lm_fail(err, NULL, "keep near below far, and above 0 in perspective",
                       "the camera cannot see from %g to %g", view->near, view->far);
    if (lm_text_equal(value->key, "scene.fog") && is->state.fog.type && is->state.fog.type != was->state.fog.type)
        return lm_fail(err, NULL, "write the fog in a scene file", "fog can be set to \"none\", but not to a new kind");
    const bool sets_shadow = lm_text_equal(value->key, "shadow.mapSize") ||
                             (lm_text_equal(value->key, "castShadow") && cJSON_IsTrue(value->whole));
    for (size_t i = 0; sets_shadow && i < is->lights.count; i++)
        if (is->lights.items[i].object->id == value->id && is->lights.items[i].cast_shadow &&
            !is->lights.items[i].shadow && is->state.renderer.shadows)
            return lm_fail(err, NULL, "use fewer shadows, each with a map of 1 to a few thousand texels a side",
                           "the shadow maps would be empty, or past their limits");
    return true;
}

const lm_frame *lm_shot_set_values(lm_arena *arena, const lm_shot *shot, const lm_frame *frame,
                                   const lm_environment *environment, lm_error *err)
{
    changes work = {lm_value_reader_new(arena, frame, true), .by_key = {.arena = arena}};
    for (size_t i = 0; i < shot->settings.count && !lm_failed(err); i++) {
        const lm_setting *setting = &shot->settings.items[i];
        lm_value given;
        if (setting->kind == LM_SET_VALUE && !(lm_expr_evaluate(setting->value, environment, &given, err) &&
                                               add_changes(&work, setting->name, given, err)))
            lm_error_locate(err, setting->name);
    }
    lm_frame_editor editor = lm_frame_editor_new(arena, frame);
    for (size_t i = 0; i < work.list.count && !lm_failed(err); i++) {
        const lm_named_value *value = &work.list.items[i]->value;
        if (lm_frame_set(&editor, value->id, value->key, value->whole))
            continue;
        if (lm_text_equal(value->key, "visible"))
            lm_fail(err, work.list.items[i]->typed, "show it in the scene or the app",
                    "it is hidden, and a setting can only hide");
        lm_fail(err, work.list.items[i]->typed, "change it in the scene or the app", "it cannot take this value");
    }
    const lm_frame *edited = lm_failed(err) ? NULL : lm_frame_edited(&editor);
    for (size_t i = 0; edited && i < work.list.count; i++)
        if (!check_outcome(frame, edited, &work.list.items[i]->value, err))
            lm_error_locate(err, work.list.items[i]->typed);
    return lm_failed(err) ? NULL : edited;
}
