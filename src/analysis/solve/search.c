#include "analysis/solve/search.h"

#include <math.h>

enum {
    STARTS = 3,           /* hills that are climbed */
    FINALISTS = 12,       /* confirmed at a time */
    MOST_CONFIRMED = 240, /* when none of them proves feasible */
    MOST_ROUNDS = 60,     /* of one climb, or of closing in on one root */
    MOST_WIDENINGS = 3,   /* of a range that was not typed */
    MOST_PAIRED = 64,     /* on each side of a target, in the search for a bracket */
};
/* Shares of a range. */
static const double finest_small_step = 1.0 / 512, first_full_step = 1.0 / 128, finest_full_step = 1.0 / 2048;

static bool is_feasible(const lm_trial *trial)
{
    return trial && trial->marking.outcome == LM_FEASIBLE;
}

static const lm_trial *best_of(const lm_tier *tier)
{
    const lm_trial *best = NULL;
    for (size_t i = 0; i < tier->all.count; i++)
        if (!best || lm_trial_beats(tier->all.items[i], best))
            best = tier->all.items[i];
    return best;
}

/* No candidate can do better than one that draws the very picture. */
static bool is_exact_match(const lm_trials *trials, const lm_trial *trial)
{
    return trials->scoring->goal == LM_MATCH && is_feasible(trial) && trial->cost == 0;
}

/* NULL on failure. */
static const lm_trial *try_one(const lm_trials *trials, lm_tier *tier, lm_candidate candidate, lm_error *err)
{
    return lm_trials_run(trials, tier, (lm_candidates){&candidate, 1, 1}, err) ? lm_tier_find(tier, &candidate) : NULL;
}

bool lm_search_scan(const lm_trials *trials, const lm_shard *shard, lm_error *err)
{
    const lm_space *space = trials->scoring->space;
    lm_arena scratch = {0};
    lm_candidates grid = {0};
    for (size_t i = 0; i < space->grid_size; i++)
        if (lm_shard_has(shard, i))
            *LM_PUSH(&scratch, grid) = lm_space_grid_point(space, i);
    lm_trials_run(trials, trials->small, grid, err);
    lm_arena_release(&scratch);
    return !lm_failed(err);
}

lm_trial_list lm_search_distinct(lm_arena *arena, const lm_space *space, lm_trial_list ranked, size_t most)
{
    lm_trial_list kept = {0};
    for (size_t i = 0; i < ranked.count && kept.count < most; i++) {
        size_t k = 0;
        while (k < kept.count && lm_space_distance(space, &kept.items[k]->candidate, &ranked.items[i]->candidate) >
                                     0.9 * lm_space_spacing(space))
            k++;
        if (k == kept.count)
            *LM_PUSH(arena, kept) = ranked.items[i];
    }
    return kept;
}

static lm_candidate moved(const lm_space *space, lm_candidate from, size_t range, double share)
{
    from.at[range] += share * (space->ranges[range].high - space->ranges[range].low);
    return from;
}

/* A step each way along each free range, and along each pair of them. The pairs go at a slant that turns from round to
 * round, since a ridge or the edge of a constraint may run in any direction. */
static lm_candidates neighbours(lm_arena *arena, const lm_space *space, lm_candidate from, double step, size_t round)
{
    const double golden = 0.6180339887, slant = M_PI_2 * fmod(0.5 + golden * (double)round, 1);
    lm_candidates around = {0};
    for (size_t i = 0; i < space->count; i++) {
        for (int sign = -1; sign <= 1 && space->ranges[i].step == 0; sign += 2) {
            *LM_PUSH(arena, around) = lm_space_snap(space, moved(space, from, i, sign * step));
            for (size_t k = i + 1; k < space->count; k++)
                for (int other = -1; other <= 1 && space->ranges[k].step == 0; other += 2)
                    *LM_PUSH(arena, around) =
                        lm_space_snap(space, moved(space, moved(space, from, i, sign * step * cos(slant)), k,
                                                   other * step * sin(slant)));
        }
    }
    return around;
}

/* A pattern search: the step grows while it finds better, and shrinks when it does not. */
static bool climb(const lm_trials *trials, lm_tier *tier, lm_candidate start, double step, double finest, lm_error *err)
{
    const lm_space *space = trials->scoring->space;
    /* With more directions to miss, one round without gain says less. */
    const double shrink = space->free_count > 1 && tier == trials->small ? M_SQRT1_2 : 0.5;
    const lm_trial *here = try_one(trials, tier, start, err);
    for (size_t round = 0;
         here && step >= finest && round < MOST_ROUNDS && !lm_failed(err) && !is_exact_match(trials, here); round++) {
        lm_arena scratch = {0};
        const lm_candidates around = neighbours(&scratch, space, here->candidate, step, round);
        const lm_trial *before = here;
        if (lm_trials_run(trials, tier, around, err))
            for (size_t i = 0; i < around.count; i++)
                if (lm_trial_beats(lm_tier_find(tier, &around.items[i]), here))
                    here = lm_tier_find(tier, &around.items[i]);
        step = here == before ? step * shrink : fmin(step / shrink, lm_space_spacing(space));
        lm_arena_release(&scratch);
    }
    return !lm_failed(err);
}

/* People type round numbers, so the values behind a picture are likely to be such. */
static bool try_rounder(const lm_trials *trials, lm_error *err)
{
    const lm_trial *best = best_of(trials->full);
    if (trials->scoring->goal != LM_MATCH || !is_feasible(best))
        return true;
    lm_candidate rounder[5];
    for (size_t i = 0; i < LM_COUNT(rounder); i++)
        rounder[i] = lm_space_round(trials->scoring->space, best->candidate, (int)i + 1);
    lm_trials_run(trials, trials->full, (lm_candidates){rounder, LM_COUNT(rounder), LM_COUNT(rounder)}, err);
    for (size_t i = 0; i < LM_COUNT(rounder); i++)
        lm_tier_note_roundness(trials->full, &rounder[i], (int)i + 1);
    return !lm_failed(err);
}

static bool climb_best_hills(const lm_trials *trials, lm_error *err)
{
    const lm_space *space = trials->scoring->space;
    lm_arena scratch = {0};
    const lm_trial_list starts = lm_search_distinct(&scratch, space, lm_tier_ranked(&scratch, trials->small), STARTS);
    const double finest = trials->small == trials->full ? finest_full_step : finest_small_step;
    for (size_t i = 0; i < starts.count && !lm_failed(err) && !is_exact_match(trials, best_of(trials->small)); i++)
        if (climb(trials, trials->small, starts.items[i]->candidate, lm_space_spacing(space) / 2, finest, err))
            try_rounder(trials, err);
    lm_arena_release(&scratch);
    return !lm_failed(err);
}

/* Two feasible trials on either side of the target, with nothing but free values between them. */
typedef struct {
    const lm_trial *under, *over;
} bracket;

static bracket find_bracket(const lm_trials *trials, const lm_tier *tier)
{
    lm_arena scratch = {0};
    const lm_trial_list ranked = lm_tier_ranked(&scratch, tier);
    lm_trial_list sides[2] = {0};
    for (size_t i = 0; i < ranked.count && is_feasible(ranked.items[i]); i++) {
        const bool over = ranked.items[i]->marking.score > trials->scoring->target;
        if (sides[over].count < MOST_PAIRED)
            *LM_PUSH(&scratch, sides[over]) = ranked.items[i];
    }
    bracket nearest = {0};
    double least = INFINITY;
    for (size_t i = 0; i < sides[0].count; i++) {
        for (size_t k = 0; k < sides[1].count; k++) {
            const bracket pair = {sides[0].items[i], sides[1].items[k]};
            const double distance =
                lm_space_distance(trials->scoring->space, &pair.under->candidate, &pair.over->candidate);
            if (distance < least) {
                least = distance;
                nearest = pair;
            }
        }
    }
    lm_arena_release(&scratch);
    return nearest;
}

/* False position at full size, with every other step a bisection: measures are staircases, on which it can stall. */
static bool close_in(const lm_trials *trials, bracket ends, double near_enough, lm_error *err)
{
    const lm_space *space = trials->scoring->space;
    for (size_t round = 0; round < MOST_ROUNDS && fmin(ends.under->cost, ends.over->cost) > near_enough; round++) {
        const double share = round % 2 ? 0.5 : ends.under->cost / (ends.under->cost + ends.over->cost);
        lm_candidate between = ends.under->candidate;
        for (size_t i = 0; i < space->count; i++)
            between.at[i] += share * (ends.over->candidate.at[i] - between.at[i]);
        const lm_trial *trial = try_one(trials, trials->full, lm_space_snap(space, between), err);
        if (!is_feasible(trial))
            break;
        *(trial->marking.score > trials->scoring->target ? &ends.over : &ends.under) = trial;
    }
    return !lm_failed(err);
}

/* The lowest and the highest score that share a trial's stepped values: the likeliest to bracket at full size too. */
static bracket widen(const lm_trials *trials, bracket ends)
{
    const lm_trial_list all = trials->small->all;
    for (size_t i = 0; i < all.count; i++) {
        const lm_trial *trial = all.items[i];
        if (!is_feasible(trial) ||
            isinf(lm_space_distance(trials->scoring->space, &trial->candidate, &ends.under->candidate)))
            continue;
        if (trial->marking.score < ends.under->marking.score)
            ends.under = trial;
        if (trial->marking.score > ends.over->marking.score)
            ends.over = trial;
    }
    return ends;
}

static bool confirm_ends(const lm_trials *trials, bracket ends, lm_error *err)
{
    lm_candidate both[] = {ends.under->candidate, ends.over->candidate};
    return lm_trials_run(trials, trials->full, (lm_candidates){both, 2, 2}, err);
}

/* Returns whether the target is reached. */
static bool seek_root(const lm_trials *trials, double tolerance, lm_error *err)
{
    const bracket small = find_bracket(trials, trials->small);
    if (small.under && confirm_ends(trials, small, err) && !find_bracket(trials, trials->full).under)
        confirm_ends(trials, widen(trials, small), err);
    const bracket full = find_bracket(trials, trials->full);
    if (full.under && !lm_failed(err))
        close_in(trials, full, tolerance / 20, err);
    const lm_trial *best = best_of(trials->full);
    return is_feasible(best) && best->cost <= tolerance;
}

/* The best few; and if none of them holds at full size, more and more thinly down the list. */
static bool confirm_best(const lm_trials *trials, lm_arena *scratch, lm_trial_list ranked, lm_error *err)
{
    size_t next = 0;
    for (size_t stride = 1, tried = 0; next < ranked.count && tried < MOST_CONFIRMED; tried += FINALISTS) {
        lm_candidates finalists = {0};
        for (; next < ranked.count && finalists.count < FINALISTS; next += stride)
            if (ranked.items[next]->marking.outcome < LM_RULED_OUT)
                *LM_PUSH(scratch, finalists) = ranked.items[next]->candidate;
        if (!lm_trials_run(trials, trials->full, finalists, err) || is_feasible(best_of(trials->full)))
            break;
        if (tried >= FINALISTS && next < ranked.count && !is_feasible(ranked.items[next]))
            break;
        stride += tried >= FINALISTS ? (stride + 1) / 2 : 0;
    }
    return !lm_failed(err);
}

/* Those that would beat the best so far and were passed over, or that a small picture only just ruled out. */
static bool confirm_rivals(const lm_trials *trials, lm_arena *scratch, lm_trial_list ranked, lm_error *err)
{
    const double only_just = 0.2;
    for (size_t tried = 0; tried < MOST_CONFIRMED; tried += FINALISTS) {
        const lm_trial *best = best_of(trials->full);
        if (!is_feasible(best))
            break;
        /* Small pictures may be biased, so like is compared with like. */
        const lm_trial *twin = lm_tier_find(trials->small, &best->candidate);
        const double bar = twin && !isnan(twin->cost) ? twin->cost : best->cost;
        lm_candidates rivals = {0};
        for (size_t i = 0; i < ranked.count && rivals.count < FINALISTS; i++) {
            const lm_trial *trial = ranked.items[i];
            if (trial->cost < bar && trial->marking.violation < only_just &&
                !lm_tier_find(trials->full, &trial->candidate))
                *LM_PUSH(scratch, rivals) = trial->candidate;
        }
        if (!lm_trials_run(trials, trials->full, rivals, err) || best_of(trials->full) == best)
            break;
    }
    return !lm_failed(err);
}

/* Small pictures can be far out, as they are for lines a pixel wide. So the best walks along the stepped ranges at
 * full size, in strides that grow while they gain, until no neighbour is better. */
static bool walk_grid(const lm_trials *trials, lm_arena *scratch, lm_error *err)
{
    const lm_space *space = trials->scoring->space;
    const lm_trial *here = best_of(trials->full);
    for (size_t round = 0, stride = 1; here && stride && round < MOST_ROUNDS; round++) {
        lm_candidates around = {0};
        for (size_t i = 0; i < space->count; i++)
            for (int sign = -1; sign <= 1 && space->ranges[i].step > 0; sign += 2)
                *LM_PUSH(scratch, around) = lm_space_step(space, here->candidate, i, sign * (double)stride);
        if (!lm_trials_run(trials, trials->full, around, err))
            return false;
        stride = best_of(trials->full) == here ? stride / 2 : stride * 2;
        here = best_of(trials->full);
    }
    return true;
}

static bool confirm(const lm_trials *trials, lm_error *err)
{
    const lm_space *space = trials->scoring->space;
    lm_arena scratch = {0};
    lm_trial_list ranked = lm_tier_ranked(&scratch, trials->small);
    if (space->free_count)
        ranked = lm_search_distinct(&scratch, space, ranked, MOST_CONFIRMED);
    if (confirm_best(trials, &scratch, ranked, err) && confirm_rivals(trials, &scratch, ranked, err))
        walk_grid(trials, &scratch, err);
    lm_arena_release(&scratch);
    return !lm_failed(err);
}

/* From the best on small pictures, which may lie just outside a constraint, and from the best at full size. */
static bool polish(const lm_trials *trials, lm_error *err)
{
    const lm_trial *confirmed = best_of(trials->full), *favourite = best_of(trials->small);
    if (favourite->marking.outcome >= LM_RULED_OUT)
        return true;
    return climb(trials, trials->full, favourite->candidate, first_full_step, finest_full_step, err) &&
           (best_of(trials->full) != confirmed || confirmed == lm_tier_find(trials->full, &favourite->candidate) ||
            climb(trials, trials->full, confirmed->candidate, first_full_step, finest_full_step, err));
}

/* Only a score beyond the target at full size shows that a grid can reach it. The farthest is the likeliest. */
static bool confirm_beyond_target(const lm_trials *trials, lm_error *err)
{
    const lm_trial *best = best_of(trials->full), *farthest = best;
    if (!is_feasible(best) || lm_search_has_passed_target(trials))
        return true;
    const double way = trials->scoring->target - best->marking.score;
    for (size_t i = 0; i < trials->small->all.count; i++) {
        const lm_trial *trial = trials->small->all.items[i];
        if (is_feasible(trial) && way * (trial->marking.score - farthest->marking.score) > 0)
            farthest = trial;
    }
    return try_one(trials, trials->full, farthest->candidate, err) != NULL;
}

bool lm_search_has_passed_target(const lm_trials *trials)
{
    bool under = false, over = false;
    for (size_t i = 0; i < trials->full->all.count; i++) {
        const lm_trial *trial = trials->full->all.items[i];
        under |= is_feasible(trial) && trial->marking.score < trials->scoring->target;
        over |= is_feasible(trial) && trial->marking.score > trials->scoring->target;
    }
    return under && over;
}

/* A picture says which values it had, more finely than a peak does. */
static bool finish_match(const lm_trials *trials, lm_error *err)
{
    const double finest = finest_full_step / 16;
    const lm_trial *best = try_rounder(trials, err) ? best_of(trials->full) : NULL;
    return is_feasible(best) && climb(trials, trials->full, best->candidate, finest_full_step, finest, err) &&
           try_rounder(trials, err);
}

bool lm_search_widen(const lm_trials *trials, lm_space *space, lm_error *err)
{
    const lm_scoring *scoring = trials->scoring;
    for (size_t round = 0; round < MOST_WIDENINGS && (scoring->goal == LM_TARGET || scoring->goal == LM_MATCH);
         round++) {
        const lm_trial *best = best_of(trials->small);
        if (!is_feasible(best) || best->cost == 0 ||
            (scoring->goal == LM_TARGET && find_bracket(trials, trials->small).under) ||
            !lm_space_widen(space, &best->candidate) || !lm_search_scan(trials, &(lm_shard){0}, err))
            break;
    }
    return !lm_failed(err);
}

bool lm_search_finish(const lm_trials *trials, double tolerance, lm_error *err)
{
    const bool refines = trials->scoring->space->free_count > 0, two_sizes = trials->small != trials->full;
    const bool seeks_root = refines && trials->scoring->goal == LM_TARGET;
    if (seeks_root && (seek_root(trials, tolerance, err) || lm_failed(err)))
        return !lm_failed(err);
    if ((refines && !climb_best_hills(trials, err)) || (two_sizes && !confirm(trials, err)) ||
        (refines && two_sizes && !polish(trials, err)))
        return false;
    if (seeks_root)
        seek_root(trials, tolerance, err);
    else if (trials->scoring->goal == LM_TARGET)
        confirm_beyond_target(trials, err);
    else if (refines && trials->scoring->goal == LM_MATCH)
        finish_match(trials, err);
    return !lm_failed(err);
}
