#include "analysis/causes/trial.h"

#include <stdlib.h>

#include "analysis/overlays/overlays.h"
#include "core/frame/edit.h"

int lm_pixel_distance(lm_image a, lm_image b, size_t x, size_t y)
{
    const uint8_t *first = lm_image_at(a, x, y), *second = lm_image_at(b, x, y);
    return abs(first[0] - second[0]) + abs(first[1] - second[1]) + abs(first[2] - second[2]);
}

static bool undo_difference(lm_frame_editor *editor, const lm_difference_of_value *each)
{
    const bool is_arrival = lm_text_equal(each->property, "present") || lm_text_equal(each->property, "drawn");
    if (each->after == LM_NONE || lm_difference_is_loss(each))
        return false;
    /* Taking a recorded pass out would leave the next one with nothing to read. */
    const lm_draw_entries draws = editor->parts.draws[each->after];
    if (is_arrival && editor->frame.is_recorded && draws.count && editor->frame.draws.items[draws.items->draw].is_pass)
        return false;
    return lm_frame_set(editor, each->after, is_arrival ? "visible" : each->property, each->from);
}

static bool undo(lm_frame_editor *editor, const lm_suspect *suspect)
{
    bool is_undone = true;
    for (size_t i = 0; i < suspect->differences.count; i++) {
        const lm_difference_of_value *each = &suspect->differences.items[i];
        /* One frame has a lens where the other has a field of view; setting either will do. */
        const bool is_spare = suspect->differences.count > 1 && cJSON_IsNull(each->from) &&
                              lm_text_starts_with(each->property, "camera.");
        is_undone &= is_spare || undo_difference(editor, each);
    }
    return is_undone;
}

const lm_frame *lm_frame_undone(const lm_cause_search *search, lm_arena *arena, lm_suspects suspects)
{
    lm_frame_editor editor = lm_frame_editor_new(arena, search->shot.frame);
    for (size_t i = 0; i < suspects.count; i++)
        undo(&editor, suspects.items[i]);
    return lm_frame_edited(&editor);
}

/* By halves, since a recording refuses a frame as a whole. `tries` bounds the work where it refuses hundreds. */
static void keep_drawable(const lm_cause_search *search, lm_suspects suspects, size_t *tries)
{
    lm_arena scratch = {0};
    const bool has_tries = *tries > 0;
    *tries -= has_tries;
    const bool can = has_tries && lm_source_can_draw(search->shot.source, lm_frame_undone(search, &scratch, suspects),
                                                     &(lm_error){0});
    lm_arena_release(&scratch);
    const size_t half = suspects.count / 2;
    for (size_t i = 0; i < suspects.count && !can && (!has_tries || !half); i++)
        suspects.items[i]->can_undo = false;
    if (can || !has_tries || !half)
        return;
    keep_drawable(search, (lm_suspects){suspects.items, half, 0}, tries);
    keep_drawable(search, (lm_suspects){suspects.items + half, suspects.count - half, 0}, tries);
}

void lm_find_undoable(const lm_cause_search *search, lm_suspects suspects)
{
    lm_arena scratch = {0};
    lm_frame_editor editor = lm_frame_editor_new(&scratch, search->shot.frame);
    lm_suspects settable = {0};
    for (size_t i = 0; i < suspects.count; i++) {
        suspects.items[i]->can_undo = undo(&editor, suspects.items[i]);
        if (suspects.items[i]->can_undo)
            *LM_PUSH(&scratch, settable) = suspects.items[i];
    }
    keep_drawable(search, settable, &(size_t){512});
    lm_arena_release(&scratch);
}

lm_image lm_trial_draw(lm_cause_search *search, lm_arena *arena, const lm_frame *frame)
{
    lm_evaluated_shot changed = search->shot;
    lm_warnings ignored = {.arena = arena};
    lm_image image;
    changed.frame = frame;
    search->frames++;
    if (lm_failed(search->err) || !lm_source_draw(&changed, arena, &image, &ignored, search->err))
        return search->after;
    lm_grade_pixels(&frame->grade, image.pixels, image.width * image.height);
    return lm_overlays_paint(arena, frame, image, &(lm_painting){0}, &ignored, search->err) ? image : search->after;
}

lm_pixel_owners lm_trial_owners(lm_cause_search *search, lm_arena *arena, const lm_frame *frame, const bool *sought)
{
    const size_t count = frame->width * frame->height;
    size_t *objects = LM_NEW(arena, size_t, count);
    bool *marked = LM_NEW(arena, bool, frame->draws.count);
    for (size_t i = 0; i < frame->draws.count; i++)
        marked[i] = sought[frame->draws.items[i].object->id];
    lm_id_image ids;
    search->frames++;
    if (lm_failed(search->err) || !lm_source_identify(search->shot.source, frame, marked, arena, &ids, search->err))
        return (lm_pixel_owners){objects, LM_NEW(arena, float, count)};
    for (size_t i = 0; i < count; i++)
        objects[i] = ids.ids[i].draw ? frame->draws.items[ids.ids[i].draw - 1].object->id : 0;
    return (lm_pixel_owners){objects, ids.depths};
}

lm_suspect **lm_suspects_by_object(const lm_cause_search *search, lm_arena *arena, lm_suspects suspects)
{
    const lm_objects objects = search->shot.frame->objects;
    lm_suspect **own = LM_NEW(arena, lm_suspect *, objects.count),
               **inherited = LM_NEW(arena, lm_suspect *, objects.count);
    for (size_t i = 0; i < suspects.count; i++)
        for (size_t k = 0; k < suspects.items[i]->differences.count; k++) {
            const lm_difference_of_value *each = &suspects.items[i]->differences.items[k];
            const bool reaches_children = lm_is_transform_property(each->property) ||
                                          lm_text_equal(each->property, "present") ||
                                          lm_text_equal(each->property, "visible");
            if (each->after != LM_NONE && each->after != 0)
                (reaches_children ? inherited : own)[each->after] = suspects.items[i];
        }
    for (size_t id = 1; id < objects.count; id++) {
        inherited[id] = inherited[id] ? inherited[id] : inherited[objects.items[id].parent->id];
        own[id] = own[id] ? own[id] : inherited[id];
    }
    return own;
}
