#include "analysis/causes/causes.h"

#include <stdlib.h>

#include "analysis/causes/trial.h"

enum { MOST_OUTLINED = 12 };

static bool evaluate_in_full(lm_arena *arena, const lm_source *source, const lm_shot *shot,
                             lm_evaluated_shot *evaluated, lm_error *err)
{
    lm_shot *full = lm_duplicate(arena, shot, 1, sizeof *full);
    full->in_full = true;
    return lm_source_evaluate(source, arena, full, evaluated, err);
}

bool lm_shot_digest(lm_arena *arena, const lm_source *source, const lm_shot *shot, lm_digest *digest, lm_error *err)
{
    lm_evaluated_shot evaluated;
    if (!evaluate_in_full(arena, source, shot, &evaluated, err))
        return false;
    *digest = lm_digest_of(arena, evaluated.frame);
    return true;
}

/* Returns the amount that is not explained. */
static double weigh(lm_cause_search *search, lm_suspects suspects)
{
    lm_suspects undoable = {0}, rest = {0};
    lm_find_undoable(search, suspects);
    for (size_t i = 0; i < suspects.count; i++) {
        lm_suspects *to = suspects.items[i]->can_undo ? &undoable : &rest;
        *LM_PUSH(search->arena, *to) = suspects.items[i];
    }
    const lm_frame *frame = lm_frame_undone(search, search->arena, undoable);
    const lm_image undone = undoable.count ? lm_trial_draw(search, search->arena, frame) : search->after;
    lm_weigh_undoable(search, undoable, undone, rest.count > 0);
    return lm_weigh_the_rest(search, rest, frame, undone);
}

typedef struct {
    const lm_suspect *suspect;
    size_t position;
} ranked;

static int largest_first(const void *first, const void *second)
{
    const ranked *a = first, *b = second;
    const int order = lm_compare_doubles(&b->suspect->amount, &a->suspect->amount);
    return order ? order : (a->position > b->position) - (a->position < b->position);
}

static double share_of(double amount, double total)
{
    return total > 0 ? round(1e4 * lm_clamp(amount / total, 0, 1)) / 1e4 : 0;
}

static cJSON *describe(lm_arena *arena, const lm_cause_search *search, const lm_suspect *suspect, double total)
{
    cJSON *json = lm_suspect_describe(arena, search->match, suspect);
    const lm_extent box = suspect->region.extent;
    const double ratio = search->shot.frame->viewport.pixel_ratio;
    const double rect[] = {(double)box.left / ratio, (double)box.top / ratio, (double)(box.right - box.left) / ratio,
                           (double)(box.bottom - box.top) / ratio};
    lm_json_add_number(arena, json, "share", suspect->can_undo ? share_of(suspect->amount, total) : NAN);
    if (suspect->can_undo && !suspect->is_measured)
        lm_json_add(arena, json, "estimated", lm_json_bool(arena, true));
    if (!suspect->can_undo)
        lm_json_add_number(arena, json, "shareThere", share_of(suspect->amount, total));
    lm_json_add(arena, json, "rect", lm_json_numbers(arena, rect, LM_COUNT(rect)));
    return json;
}

static cJSON *list_causes(lm_arena *arena, const lm_cause_search *search, lm_suspects suspects, double total,
                          bool outlines)
{
    LM_LIST(ranked) causes = {LM_NEW(search->arena, ranked, suspects.count), 0, suspects.count};
    for (size_t i = 0; i < suspects.count; i++)
        if (suspects.items[i]->region.cells)
            causes.items[causes.count++] = (ranked){suspects.items[i], i};
    qsort(causes.items, causes.count, sizeof *causes.items, largest_first);
    cJSON *list = lm_json_array(arena);
    for (size_t i = 0; i < causes.count; i++) {
        const lm_suspect *cause = causes.items[i].suspect;
        cJSON *json = lm_json_append(list, describe(arena, search, cause, total));
        if (outlines && i < MOST_OUTLINED)
            lm_json_add_string(arena, json, "outline", lm_region_outline(search->arena, &cause->region, search->after));
    }
    return list;
}

bool lm_find_causes(lm_arena *arena, const lm_cause_query *query, cJSON *json, lm_error *err)
{
    lm_arena scratch = {0};
    lm_cause_search search = {&scratch, .before = query->before, .after = query->after, .box = query->box, .err = err};
    if (evaluate_in_full(&scratch, query->source, query->shot, &search.shot, err)) {
        const lm_digest digest = lm_digest_of(&scratch, search.shot.frame);
        const lm_match match = lm_match_digests(&scratch, query->digest, &digest);
        const lm_suspects suspects = lm_gather_suspects(&scratch, &match, lm_find_differences(&scratch, &match));
        search.match = &match;
        double total = 0;
        LM_EACH_PIXEL(x, y, search.box)
        total += lm_pixel_distance(search.before, search.after, x, y);
        const double unexplained = total > 0 ? weigh(&search, suspects) : 0;
        if (!lm_failed(err)) {
            lm_json_add(arena, json, "causes", list_causes(arena, &search, suspects, total, query->wants_outlines));
            lm_json_add_number(arena, json, "unexplained", share_of(unexplained, total));
            lm_json_add_number(arena, json, "causeFrames", (double)search.frames);
        }
    }
    lm_arena_release(&scratch);
    return !lm_failed(err);
}
