#include "analysis/solve/space.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "analysis/solve/default_range.h"

/* Rids a sum of its binary noise: 0.1 + 0.2 is 0.3. `scale` is the size of the numbers that it was made from. */
static double tidy(double value, double scale)
{
    char text[40];
    snprintf(text, sizeof text, "%.14g", fabs(value) < scale * 1e-14 ? 0 : value);
    return strtod(text, NULL);
}

/* Both ends are in, as in --time. */
static double count_steps(const lm_range *range)
{
    return ceil((range->high - range->low) / range->step - 1e-9) + 1;
}

static bool read_bounds(lm_arena *arena, const char *typed, const char *bounds, lm_range *range, lm_error *err)
{
    const double most = 1e12;
    const char *dots = strstr(bounds, ".."), *colon = dots ? strchr(dots, ':') : NULL;
    const char *high = !dots ? "" : colon ? lm_copy_span(arena, dots + 2, (size_t)(colon - dots - 2)) : dots + 2;
    if (!dots || dots[2] == '.' ||
        !lm_text_to_number(lm_copy_span(arena, bounds, (size_t)(dots - bounds)), &range->low) ||
        !lm_text_to_number(high, &range->high) || (colon && !lm_text_to_number(colon + 1, &range->step)))
        return lm_fail(err, "--vary", "write it like grade.gamma=0.5..2 or height=8..40:4",
                       "\"%.200s\" is not NAME=LOW..HIGH or NAME=LOW..HIGH:STEP", typed);
    if (fabs(range->low) > most || fabs(range->high) > most)
        return lm_fail(err, "--vary", "keep both ends within 1e12 of 0", "the range in \"%.200s\" is too wide", typed);
    if (range->low > range->high || (range->high - range->low < 1 / most && !colon))
        return lm_fail(err, "--vary", "put the lower end first, and give a single value with --set",
                       "the range in \"%.200s\" is empty", typed);
    return !colon || range->step > 0 ||
           lm_fail(err, "--vary", "give a step above 0, or none", "the step in \"%.200s\" does not go forward", typed);
}

static bool find_setting(const lm_planned_shot *planned, const char *name, lm_setting *setting, lm_error *err)
{
    return lm_source_find_setting(planned->source, planned->looks ? &planned->looks->baseline : NULL, name, setting,
                                  err);
}

/* The first of the frame's values that have this name. */
static bool find_value(lm_arena *arena, const lm_planned_shot *planned, const char *name, lm_named_value *value,
                       lm_error *err)
{
    lm_named_values found = {0};
    if (!lm_source_find_values(planned->source, arena, &planned->shot, name, &found, err))
        return false;
    *value = found.items[0];
    return true;
}

static bool is_repeated(lm_arena *arena, const lm_planned_shot *planned, const lm_space *space, const lm_range *range)
{
    bool repeated = lm_json_get(planned->set, range->setting.name);
    for (size_t i = 0; i < space->count; i++)
        repeated |= lm_text_equal(space->ranges[i].full_name, range->full_name);
    for (size_t i = 0; i < planned->shot.settings.count && range->setting.kind == LM_SET_VALUE; i++) {
        const lm_setting *setting = &planned->shot.settings.items[i];
        lm_named_value value;
        repeated |= setting->kind == LM_SET_VALUE &&
                    find_value(arena, planned, setting->name, &value, &(lm_error){0}) &&
                    lm_text_equal(value.name, range->full_name);
    }
    return repeated;
}

/* `range` has its full name, and its ends if they were typed. */
static bool add_range(lm_arena *arena, const lm_planned_shot *planned, const char *name, lm_range range, bool has_ends,
                      lm_space *space, lm_error *err)
{
    if (space->count == LM_MAX_VARIED)
        return lm_fail(err, NULL, "fix some with --set, and search for them afterwards",
                       "with their components, the names are more than the limit of %d", LM_MAX_VARIED);
    lm_default_range chosen = {0};
    if (!find_setting(planned, name, &range.setting, err) ||
        (!has_ends && !lm_range_choose(planned, &range.setting, &chosen, err)))
        return false;
    if (is_repeated(arena, planned, space, &range))
        return lm_fail(err, NULL, "give it once, to --vary or to --set", "\"%.200s\" is given twice", name);
    if (!has_ends) {
        range.low = tidy(chosen.low, chosen.high - chosen.low);
        range.high = tidy(chosen.high, chosen.high - chosen.low);
        range.may_widen = chosen.may_widen;
    }
    space->ranges[space->count++] = range;
    space->free_count += range.step == 0;
    return true;
}

static bool read_range(lm_arena *arena, const lm_planned_shot *planned, const char *typed, lm_space *space,
                       lm_error *err)
{
    const size_t length = strcspn(typed, "=");
    const bool has_ends = typed[length];
    const char *name = lm_text_split(arena, lm_copy_span(arena, typed, length), '=').items[0];
    lm_range range = {0};
    if ((has_ends && !read_bounds(arena, typed, typed + length + 1, &range, err)) ||
        !find_setting(planned, name, &range.setting, err))
        return false;
    const lm_setting_kind kind = range.setting.kind;
    const bool is_point =
        (kind == LM_SET_CAMERA_POSITION || kind == LM_SET_CAMERA_TARGET) && range.setting.index == LM_NONE;
    if (is_point && has_ends)
        return lm_fail(err, NULL, lm_format(arena, "vary %s.x, .y or .z", name), "%s is not one number", name);
    lm_named_value value = {.name = name, .key = name};
    if (kind == LM_SET_VALUE && !find_value(arena, planned, name, &value, err))
        return false;
    double *numbers = NULL;
    const size_t count = is_point               ? 3
                         : kind == LM_SET_VALUE ? lm_value_numbers(arena, lm_named_value_get(arena, &value), &numbers)
                                                : 1;
    if (!count)
        return lm_fail(err, NULL, "try each of its values with --set, or with explain --against",
                       "%s is not a number, a vector or a colour", value.name);
    for (size_t i = 0; i < count && !lm_failed(err); i++) {
        const char *suffix = count > 1 ? lm_component_suffix(arena, &value, i) : "";
        range.full_name = lm_format(arena, "%s%s", value.name, suffix);
        add_range(arena, planned, lm_format(arena, "%s%s", name, suffix), range, has_ends, space, err);
    }
    return !lm_failed(err);
}

/* Enough to find the right hill, few enough that their product stays small. */
static size_t points_on_free_range(size_t free_count)
{
    static const size_t points[] = {3, 33, 13, 7, 5};
    return points[free_count < LM_COUNT(points) ? free_count : 0];
}

static bool size_grid(lm_arena *arena, lm_space *space, size_t shards, lm_error *err)
{
    double size = 1;
    lm_text factors = {.arena = arena};
    for (lm_range *range = space->ranges; range < space->ranges + space->count; range++) {
        const double points = range->step > 0 ? count_steps(range) : (double)points_on_free_range(space->free_count);
        size *= points;
        range->points = (size_t)fmin(points, LM_MAX_SHARDED_CANDIDATES);
        lm_text_format(&factors, "%s%.15g", factors.length ? " x " : "", points);
    }
    const double most = fmin((double)LM_MAX_CANDIDATES * (double)shards, LM_MAX_SHARDED_CANDIDATES);
    space->grid_size = (size_t)fmin(size, most);
    return size <= most ||
           lm_fail(err, "--vary",
                   size <= LM_MAX_SHARDED_CANDIDATES && !space->free_count
                       ? lm_format(arena,
                                   "take longer steps, leave them out so that the search refines, or split it "
                                   "into %.0f shards with --shard",
                                   ceil(size / LM_MAX_CANDIDATES))
                       : "vary fewer names or take longer steps; with no step, a range is refined from a few points",
                   "the search has %.15g candidates (%s), over the limit of %.0f", size, factors.chars, most);
}

bool lm_space_read(lm_arena *arena, const lm_planned_shot *planned, lm_strings typed, size_t shards, lm_space *space,
                   lm_error *err)
{
    *space = (lm_space){0};
    if (!typed.count)
        return lm_fail(err, NULL, "add one, such as --vary camera.fov=30..70", "solve needs --vary");
    if (typed.count > LM_MAX_VARIED)
        return lm_fail(err, "--vary", "fix some with --set, and search for them afterwards",
                       "%zu names are more than the limit of %d", typed.count, LM_MAX_VARIED);
    for (size_t i = 0; i < typed.count; i++)
        if (!read_range(arena, planned, typed.items[i], space, err))
            return lm_error_locate(err, "--vary");
    return size_grid(arena, space, shards, err);
}

bool lm_space_widen(lm_space *space, const lm_candidate *candidate)
{
    bool is_wider = false;
    for (size_t i = 0; i < space->count; i++) {
        lm_range *range = &space->ranges[i];
        if (range->may_widen && candidate->at[i] == range->high) {
            range->high *= 4;
            is_wider = true;
        }
    }
    return is_wider;
}

lm_candidate lm_space_snap(const lm_space *space, lm_candidate candidate)
{
    return lm_space_round(space, candidate, 0);
}

lm_candidate lm_space_round(const lm_space *space, lm_candidate candidate, int fewer)
{
    for (size_t i = 0; i < space->count; i++) {
        const lm_range *range = &space->ranges[i];
        if (range->step > 0)
            continue;
        const double grain = pow(10, floor(log10(range->high - range->low)) - 5 + fewer), value = candidate.at[i];
        candidate.at[i] = value <= range->low ? range->low
                          : value >= range->high
                              ? range->high
                              : fmin(fmax(tidy(round(value / grain) * grain, grain), range->low), range->high);
    }
    return candidate;
}

static double point_on(const lm_range *range, size_t place)
{
    const double step = range->step > 0 ? range->step : (range->high - range->low) / (double)(range->points - 1);
    return place + 1 == range->points ? range->high : tidy(range->low + (double)place * step, fabs(range->low));
}

lm_candidate lm_space_step(const lm_space *space, lm_candidate from, size_t index, double steps)
{
    const lm_range *range = &space->ranges[index];
    const double last = (double)(range->points - 1);
    const double place = from.at[index] == range->high ? last : round((from.at[index] - range->low) / range->step);
    from.at[index] = point_on(range, (size_t)fmin(fmax(place + steps, 0), last));
    return from;
}

lm_candidate lm_space_grid_point(const lm_space *space, size_t index)
{
    lm_candidate point = {0};
    for (size_t i = space->count; i-- > 0; index /= space->ranges[i].points)
        point.at[i] = point_on(&space->ranges[i], index % space->ranges[i].points);
    return lm_space_snap(space, point);
}

double lm_space_distance(const lm_space *space, const lm_candidate *a, const lm_candidate *b)
{
    double distance = 0;
    for (size_t i = 0; i < space->count; i++) {
        const lm_range *range = &space->ranges[i];
        if (a->at[i] != b->at[i])
            distance =
                fmax(distance, range->step > 0 ? INFINITY : fabs(a->at[i] - b->at[i]) / (range->high - range->low));
    }
    return distance;
}

double lm_space_spacing(const lm_space *space)
{
    return 1 / (double)(points_on_free_range(space->free_count) - 1);
}

lm_planned_shot lm_space_shot(lm_arena *arena, const lm_space *space, const lm_planned_shot *planned,
                              const lm_candidate *candidate)
{
    lm_planned_shot varied = *planned;
    cJSON *set = lm_json_copy(arena, planned->set);
    varied.set = set;
    varied.shot.settings = (lm_settings){0};
    for (size_t i = 0; i < planned->shot.settings.count; i++)
        *LM_PUSH(arena, varied.shot.settings) = planned->shot.settings.items[i];
    for (size_t i = 0; i < space->count; i++) {
        lm_setting setting = space->ranges[i].setting;
        setting.value = lm_expr_constant(arena, lm_value_number(candidate->at[i]));
        *LM_PUSH(arena, varied.shot.settings) = setting;
        lm_json_add_number(arena, set, setting.name, candidate->at[i]);
    }
    return varied;
}

cJSON *lm_space_values(lm_arena *arena, const lm_space *space, const lm_candidate *candidate)
{
    cJSON *values = lm_json_object(arena);
    for (size_t i = 0; i < space->count; i++)
        lm_json_add_number(arena, values, space->ranges[i].setting.name, candidate->at[i]);
    return values;
}

const char *lm_space_flags(lm_arena *arena, const lm_space *space, const lm_candidate *candidate)
{
    lm_text flags = {.arena = arena};
    for (size_t i = 0; i < space->count; i++) {
        const char *word =
            lm_format(arena, "%s=%s", space->ranges[i].setting.name, lm_number_to_text(candidate->at[i]).chars);
        lm_text_format(&flags, "%s--set %s", i ? " " : "", lm_shell_quote(arena, word));
    }
    return lm_text_get(&flags);
}
