#include "analysis/solve/trials.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    lm_candidate candidate;
    double pixel_ratio;
} request;

/* A reply is a marking and, if it has no score, the cause. */
static bool serve(void *context, const void *asked, lm_text *reply, lm_error *err)
{
    const request *wanted = asked;
    lm_marking marking;
    lm_error cause = {0};
    if (!lm_scoring_mark(context, &wanted->candidate, wanted->pixel_ratio, &marking, &cause, err))
        return false;
    lm_text_add_span(reply, &marking, sizeof marking);
    if (lm_failed(&cause))
        lm_text_add_span(reply, &cause, sizeof cause);
    return true;
}

static double choose_trial_ratio(const lm_scoring *scoring)
{
    /* Fewer pixels than these cost little less, and a ring needs a few to stand clear of its core. */
    const double least_pixels = 40000, least_side = 32, least_ring = 4;
    const size_t worth_shrinking = 24;
    const lm_viewport *viewport = &scoring->planned->shot.viewport;
    double ratio = viewport->pixel_ratio;
    /* A source that has moments is a recording, which has one size. */
    if (scoring->planned->source->moments.count || scoring->space->grid_size <= worth_shrinking ||
        scoring->planned->source->has_post || (!scoring->needs_picture && !scoring->probes.count))
        return ratio;
    const lm_measure_options *measures = &scoring->measures;
    const double width = measures->has_region ? measures->region.width : viewport->width;
    const double height = measures->has_region ? measures->region.height : viewport->height;
    while (viewport->width * viewport->height * ratio * ratio / 4 >= least_pixels &&
           fmin(width, height) * ratio / 2 >= least_side && scoring->least_ring * ratio / 2 >= least_ring)
        ratio /= 2;
    return ratio;
}

static lm_tier *new_tier(lm_arena *arena, double pixel_ratio)
{
    return lm_duplicate(arena, &(lm_tier){pixel_ratio, .by_candidate = {.arena = arena}}, 1, sizeof(lm_tier));
}

bool lm_trials_start(lm_trials *trials, double trial_ratio, lm_error *err)
{
    const lm_scoring *scoring = trials->scoring;
    lm_viewport viewport = scoring->planned->shot.viewport;
    trials->full = new_tier(trials->arena, viewport.pixel_ratio);
    viewport.pixel_ratio = trial_ratio > 0 ? trial_ratio : choose_trial_ratio(scoring);
    size_t width = 0, height = 0;
    if (viewport.pixel_ratio > trials->full->pixel_ratio)
        lm_fail(err, NULL, "give a lower one", "%g is above the shot's own pixel ratio, %g", trial_ratio,
                trials->full->pixel_ratio);
    if (lm_failed(err) || !lm_viewport_pixels(&viewport, &width, &height, err))
        return lm_error_locate(err, "--trial-ratio");
    trials->small =
        viewport.pixel_ratio < trials->full->pixel_ratio ? new_tier(trials->arena, viewport.pixel_ratio) : trials->full;
    return true;
}

lm_service lm_trials_service(const lm_trials *trials)
{
    return (lm_service){.context = (void *)trials->scoring, .request_size = sizeof(request), .serve = serve};
}

const lm_trial *lm_tier_find(const lm_tier *tier, const lm_candidate *candidate)
{
    return lm_map_get(&tier->by_candidate, candidate, sizeof *candidate);
}

void lm_tier_note_roundness(const lm_tier *tier, const lm_candidate *candidate, int roundness)
{
    lm_trial *trial = lm_map_get(&tier->by_candidate, candidate, sizeof *candidate);
    if (trial && trial->roundness < roundness)
        trial->roundness = roundness;
}

void lm_trials_add(const lm_trials *trials, lm_tier *tier, const lm_candidate *candidate, lm_marking marking)
{
    if (lm_tier_find(tier, candidate))
        return;
    const lm_scoring *scoring = trials->scoring;
    lm_trial *trial = LM_NEW(trials->arena, lm_trial, 1);
    *trial = (lm_trial){*candidate, marking, .serial = tier->all.count,
                        .cost = scoring->goal == LM_TARGET     ? fabs(marking.score - scoring->target)
                                : scoring->goal == LM_MAXIMIZE ? -marking.score
                                                               : marking.score};
    *LM_PUSH(trials->arena, tier->all) = trial;
    lm_map_put(&tier->by_candidate, candidate, sizeof *candidate, trial);
}

typedef struct {
    const lm_trials *trials;
    lm_tier *tier;
    LM_LIST(request) requests;
} round_of_trials;

static bool collect_marking(void *context, size_t index, lm_bytes reply, lm_error *err)
{
    (void)err;
    const round_of_trials *run = context;
    lm_marking marking;
    memcpy(&marking, reply.data, sizeof marking);
    lm_trials_add(run->trials, run->tier, &run->requests.items[index].candidate, marking);
    if (run->trials->on_trial)
        run->trials->on_trial(run->trials->listener, run->requests.count - index - 1);
    return true;
}

bool lm_trials_run(const lm_trials *trials, lm_tier *tier, lm_candidates candidates, lm_error *err)
{
    lm_arena scratch = {0};
    round_of_trials run = {.trials = trials, .tier = tier};
    lm_map asked = {.arena = &scratch};
    for (size_t i = 0; i < candidates.count; i++) {
        const lm_candidate *each = &candidates.items[i];
        if (lm_tier_find(tier, each) || lm_map_get(&asked, each, sizeof *each))
            continue;
        lm_map_put(&asked, each, sizeof *each, each);
        *LM_PUSH(&scratch, run.requests) = (request){*each, tier->pixel_ratio};
    }
    lm_workers_run(trials->workers, &(lm_tasks){run.requests.items, run.requests.count, &run, collect_marking, NULL},
                   err);
    lm_arena_release(&scratch);
    return !lm_failed(err);
}

static bool collect_cause(void *cause, size_t index, lm_bytes reply, lm_error *err)
{
    (void)index, (void)err;
    if (reply.size > sizeof(lm_marking))
        memcpy(cause, reply.data + sizeof(lm_marking), sizeof(lm_error));
    return true;
}

bool lm_trials_ask_why(const lm_trials *trials, const lm_tier *tier, const lm_trial *trial, lm_error *cause,
                       lm_error *err)
{
    const request again = {trial->candidate, tier->pixel_ratio};
    return lm_workers_run(trials->workers, &(lm_tasks){&again, 1, cause, collect_cause, NULL}, err);
}

bool lm_trial_beats(const lm_trial *a, const lm_trial *b)
{
    if (a->marking.outcome != b->marking.outcome)
        return a->marking.outcome < b->marking.outcome;
    return a->marking.outcome == LM_FEASIBLE ? a->cost < b->cost : a->marking.violation < b->marking.violation;
}

static int best_first(const void *left, const void *right)
{
    const lm_trial *a = *(const lm_trial *const *)left, *b = *(const lm_trial *const *)right;
    if (lm_trial_beats(a, b) || lm_trial_beats(b, a))
        return lm_trial_beats(a, b) ? -1 : 1;
    return a->roundness != b->roundness ? b->roundness - a->roundness
                                        : (a->serial > b->serial) - (a->serial < b->serial);
}

lm_trial_list lm_tier_ranked(lm_arena *arena, const lm_tier *tier)
{
    const size_t count = tier->all.count, size = sizeof(const lm_trial *);
    const lm_trial_list ranked = {lm_duplicate(arena, tier->all.items, count, size), count, count};
    qsort(ranked.items, count, size, best_first);
    return ranked;
}
