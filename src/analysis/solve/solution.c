#include "analysis/solve/solution.h"

#include <math.h>

#include "core/measure/comparison.h"

static const double share_of_target = 0.005;

typedef struct {
    size_t feasible;
    double low, high; /* of the feasible scores */
} score_range;

static score_range range_of(const lm_tier *tier)
{
    score_range range = {0, INFINITY, -INFINITY};
    for (size_t i = 0; i < tier->all.count; i++) {
        const lm_marking *marking = &tier->all.items[i]->marking;
        if (marking->outcome == LM_FEASIBLE)
            range =
                (score_range){range.feasible + 1, fmin(range.low, marking->score), fmax(range.high, marking->score)};
    }
    return range;
}

double lm_solution_default_tolerance(const lm_trials *trials)
{
    /* Measures move in steps, such as whole levels, so one that passes the target may never land on it. */
    const double target = trials->scoring->target, of_range = 0.01;
    const score_range seen = range_of(trials->small);
    const double passing = seen.low < target && target < seen.high ? of_range * (seen.high - seen.low) : 0;
    return fmax(share_of_target * fabs(target), fmin(passing, 1));
}

static cJSON *describe_trial(lm_arena *arena, const lm_scoring *scoring, const lm_trial *trial)
{
    cJSON *json = lm_json_object(arena);
    lm_json_add(arena, json, "values", lm_space_values(arena, scoring->space, &trial->candidate));
    lm_json_add_number(arena, json, "score", trial->marking.score);
    lm_json_add_string(arena, json, "flags", lm_space_flags(arena, scoring->space, &trial->candidate));
    if (!trial->marking.unmet)
        return json;
    cJSON *unmet = lm_json_add(arena, json, "unmet", lm_json_array(arena));
    for (size_t i = 0; i < scoring->constraints.count; i++)
        if (trial->marking.unmet >> i & 1)
            lm_json_append(unmet, lm_json_string(arena, scoring->constraints.items[i].text));
    return json;
}

static void describe_question(lm_arena *arena, const lm_trials *trials, cJSON *report)
{
    const lm_scoring *scoring = trials->scoring;
    cJSON *objective = lm_json_add(arena, report, "objective", lm_json_object(arena));
    lm_json_add_string(arena, objective, "goal", scoring->objective.flag + 2);
    if (scoring->goal == LM_MATCH)
        lm_json_add_string(arena, objective, "picture", scoring->match.path);
    else
        lm_json_add_string(arena, objective, "expression", scoring->objective.text);
    if (scoring->goal == LM_TARGET)
        lm_json_add_number(arena, objective, "value", scoring->target);
    cJSON *ranges = lm_json_add(arena, report, "vary", lm_json_array(arena));
    for (const lm_range *range = scoring->space->ranges; range < scoring->space->ranges + scoring->space->count;
         range++) {
        cJSON *json = lm_json_append(ranges, lm_json_object(arena));
        lm_json_add_string(arena, json, "name", range->setting.name);
        lm_json_add_number(arena, json, "low", range->low);
        lm_json_add_number(arena, json, "high", range->high);
        lm_json_add_number(arena, json, "step", range->step > 0 ? range->step : NAN);
    }
    cJSON *constraints = lm_json_add(arena, report, "where", lm_json_array(arena));
    for (size_t i = 0; i < scoring->constraints.count; i++) {
        size_t failures = 0;
        for (size_t k = 0; k < trials->small->all.count; k++)
            failures += trials->small->all.items[k]->marking.unmet >> i & 1;
        cJSON *json = lm_json_append(constraints, lm_json_object(arena));
        lm_json_add_string(arena, json, "expression", scoring->constraints.items[i].text);
        lm_json_add_number(arena, json, "unmetBy", (double)failures);
    }
}

static void describe_effort(lm_arena *arena, const lm_trials *trials, cJSON *report)
{
    size_t evaluated = trials->small->all.count;
    for (size_t i = 0; i < trials->full->all.count; i++)
        evaluated += !lm_tier_find(trials->small, &trials->full->all.items[i]->candidate);
    lm_json_add_number(arena, report, "evaluated", (double)evaluated);
    lm_json_add_number(arena, report, "confirmed", (double)trials->full->all.count);
    lm_json_add_number(arena, report, "trialPixelRatio", trials->small->pixel_ratio);
    const score_range seen = range_of(trials->small);
    lm_json_add(arena, report, "scoreRange",
                seen.feasible ? lm_json_numbers(arena, (double[]){seen.low, seen.high}, 2) : lm_json_null(arena));
}

static bool warn_of_unscored(const lm_trials *trials, lm_result *result, lm_error *err)
{
    const lm_trial_list all = trials->small->all;
    const lm_trial *first = NULL;
    size_t unscored = 0, broken = 0;
    for (size_t i = 0; i < all.count; i++) {
        const lm_feasibility outcome = all.items[i]->marking.outcome;
        broken += outcome == LM_BROKEN;
        if ((outcome == LM_BROKEN || outcome == LM_NO_VALUE) && unscored++ == 0)
            first = all.items[i];
    }
    lm_error cause = {0};
    if (!first || !lm_trials_ask_why(trials, trials->small, first, &cause, err))
        return !lm_failed(err);
    const char *flags = lm_space_flags(result->arena, trials->scoring->space, &first->candidate);
    if (broken == all.count)
        return lm_fail(err, cause.place[0] ? cause.place : "--vary", cause.hint,
                       "%s (with %s, and no candidate does better)", cause.message, flags);
    LM_WARN(&result->warnings, LM_WARNING_CANDIDATES_SKIPPED, NULL, LM_FACT_NUMBER("skipped", unscored),
            LM_FACT_NUMBER("candidates", all.count), LM_FACT_TEXT("firstFlags", flags),
            LM_FACT_TEXT("firstError", cause.message));
    return true;
}

static void warn_if_flat(const lm_trials *trials, lm_result *result)
{
    const score_range seen = range_of(trials->small), confirmed = range_of(trials->full);
    if (seen.feasible > 1 && seen.low == seen.high && confirmed.low == confirmed.high)
        LM_WARN(&result->warnings, LM_WARNING_FLAT_SCORE, NULL, LM_FACT_NUMBER("candidates", seen.feasible));
}

/* A bias that all share does not change their order, so only how it varies counts. */
static void warn_if_rough(const lm_trials *trials, lm_result *result)
{
    double least = INFINITY, most = -INFINITY;
    for (size_t i = 0; i < trials->full->all.count; i++) {
        const lm_trial *full = trials->full->all.items[i], *small = lm_tier_find(trials->small, &full->candidate);
        const double error = small ? small->marking.score - full->marking.score : NAN;
        least = fmin(least, error);
        most = fmax(most, error);
    }
    const score_range seen = range_of(trials->small);
    if (seen.feasible && most - least > 0.5 * (seen.high - seen.low))
        LM_WARN(&result->warnings, LM_WARNING_ROUGH_TRIALS, NULL,
                LM_FACT_NUMBER("pixelRatio", trials->small->pixel_ratio), LM_FACT_NUMBER("minError", least),
                LM_FACT_NUMBER("maxError", most));
}

static bool is_reached(const lm_trials *trials, const lm_trial *best, double tolerance)
{
    if (!isnan(tolerance))
        return best->cost <= tolerance;
    if (!lm_search_has_passed_target(trials))
        return best->cost <= share_of_target * fabs(trials->scoring->target);
    /* Steps ask for the nearest of their points, which will do since others lie beyond the target. */
    return !trials->scoring->space->free_count || best->cost <= lm_solution_default_tolerance(trials);
}

bool lm_solution_record(const lm_trials *trials, double tolerance, lm_result *result, lm_trial_list *shown,
                        lm_error *err)
{
    lm_arena *arena = result->arena;
    const lm_scoring *scoring = trials->scoring;
    const lm_tier *tier = trials->full->all.count ? trials->full : trials->small;
    *shown = lm_search_distinct(arena, scoring->space, lm_tier_ranked(arena, tier), LM_SOLUTIONS_SHOWN);
    while (shown->count > 1 && shown->items[shown->count - 1]->marking.outcome != LM_FEASIBLE)
        shown->count--;
    const lm_trial *best = shown->items[0];
    const bool feasible = best->marking.outcome == LM_FEASIBLE;

    cJSON *report = result->extras;
    describe_question(arena, trials, report);
    lm_json_add(arena, report, "solved",
                lm_json_bool(arena, feasible && (scoring->goal != LM_TARGET || is_reached(trials, best, tolerance))));
    if (scoring->goal == LM_TARGET)
        lm_json_add(arena, report, "bracketed", lm_json_bool(arena, lm_search_has_passed_target(trials)));
    lm_json_add(arena, report, "best", feasible ? describe_trial(arena, scoring, best) : lm_json_null(arena));
    if (!feasible)
        lm_json_add(arena, report, "nearest", describe_trial(arena, scoring, best));
    cJSON *others = lm_json_add(arena, report, "runnersUp", lm_json_array(arena));
    for (size_t i = 1; i < shown->count; i++)
        lm_json_append(others, describe_trial(arena, scoring, shown->items[i]));
    describe_effort(arena, trials, report);
    warn_if_flat(trials, result);
    warn_if_rough(trials, result);
    return warn_of_unscored(trials, result, err);
}

cJSON *lm_solution_compare(lm_arena *arena, const lm_scoring *scoring, const lm_measurement *measurement)
{
    lm_measure_options options = scoring->measures;
    options.pixel_ratio = measurement->pixel_ratio;
    return lm_compare_pictures(arena, scoring->match.image, measurement->image, &options).json;
}

void lm_solution_judge_match(lm_result *result, double tolerance)
{
    const cJSON *shot = result->shots.items[0]->extras, *match = lm_json_get(shot, "match");
    const bool is_near = !isnan(tolerance) ? lm_json_get_number(shot, "score") <= tolerance
                                           : lm_json_get_number(match, "deltaEMean") <= LM_DELTA_E_MEAN_LIMIT &&
                                                 lm_json_get_number(match, "deltaEP99") <= LM_DELTA_E_P99_LIMIT &&
                                                 lm_json_get_number(match, "visibleCoverage") == 0;
    if (!is_near)
        lm_json_get(result->extras, "solved")->type = cJSON_False;
}

void lm_solution_store_scan(const lm_trials *trials, const lm_shard *shard, cJSON *json)
{
    lm_arena *arena = trials->arena;
    const lm_space *space = trials->scoring->space;
    cJSON *scan = lm_json_add(arena, json, "scan", lm_json_array(arena));
    for (size_t i = shard->index - 1; i < space->grid_size; i += shard->count) {
        const lm_candidate candidate = lm_space_grid_point(space, i);
        const lm_marking marking = lm_tier_find(trials->small, &candidate)->marking;
        lm_json_append(
            scan, lm_json_numbers(arena, (double[]){marking.outcome, marking.unmet, marking.violation, marking.score},
                                  isnan(marking.score) ? 3 : 4));
    }
}

static lm_marking read_marking(lm_cursor row, lm_error *err)
{
    double numbers[4] = {0, 0, 0, NAN};
    lm_cursor_numbers(row, numbers, lm_cursor_count(row) == 3 ? 3 : 4, err);
    if (lm_failed(err))
        return (lm_marking){0};
    const lm_cursor first = lm_cursor_first(row);
    const lm_feasibility outcome =
        (lm_feasibility)lm_cursor_whole(first, isnan(numbers[3]) ? LM_INFEASIBLE : 0, LM_BROKEN, err);
    return (lm_marking){outcome, (uint32_t)lm_cursor_whole(lm_cursor_next(first), 0, UINT32_MAX, err), numbers[3],
                        numbers[2]};
}

bool lm_solution_join_scans(const lm_trials *trials, const lm_shards *shards, lm_error *err)
{
    const lm_space *space = trials->scoring->space;
    lm_cursor *rows = LM_NEW(trials->arena, lm_cursor, space->grid_size);
    for (size_t i = 0; i < shards->count; i++) {
        const lm_cursor scan = lm_cursor_key(lm_cursor_key(shards->reports[i], "shard"), "scan");
        const size_t share = lm_shard_share(&(lm_shard){.index = i + 1, .count = shards->count}, space->grid_size);
        if (!lm_cursor_is_array(scan, err) || !lm_shards_place(shards, i, scan, rows, space->grid_size))
            return lm_fail_at(err, scan, "run that shard again", "the shard does not hold its %zu candidates", share);
    }
    for (size_t i = 0; i < space->grid_size && !lm_failed(err); i++) {
        const lm_candidate candidate = lm_space_grid_point(space, i);
        lm_trials_add(trials, trials->small, &candidate, read_marking(rows[i], err));
    }
    return !lm_failed(err);
}
