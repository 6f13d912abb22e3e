#include "analysis/diff.h"

#include <string.h>

static void add_changes(lm_arena *arena, lm_diff *diff, const char *prefix, lm_measure_list measures, const cJSON *from,
                        const cJSON *to)
{
    for (const lm_measure *measure = measures.items; measure < measures.items + measures.count; measure++) {
        const double before = lm_json_get_number(from, measure->name);
        const char *name = lm_format(arena, "%s%s", prefix, measure->name);
        *LM_PUSH(arena, diff->changes) =
            (lm_measure_change){.name = name,
                                .judged = lm_comparison_without_noise(diff->comparison.json, name),
                                .from = before,
                                .to = lm_json_get_number(to, measure->name),
                                .tolerance = lm_measure_tolerance(measure, before)};
    }
}

/* One level of noise can move the brightest pixel across the picture, so both rings lie round the first's. */
static void add_rings(lm_arena *arena, lm_diff *diff, const lm_measurement *first, const lm_measurement *second,
                      const lm_measure_options *pinned)
{
    lm_point own;
    diff->center_moved = diff->same_size && pinned->has_at && lm_ring_center(second->measures, &own) &&
                         (own.x != pinned->at.x || own.y != pinned->at.y);
    const cJSON *others = diff->center_moved ? lm_measure_rings(arena, second->image, pinned) : second->measures;
    const cJSON *ring = NULL;
    cJSON_ArrayForEach (ring, first->measures)
        if (lm_is_ring_path(ring->string))
            add_changes(arena, diff, lm_format(arena, "%s.", ring->string), lm_swatch_measures, ring,
                        lm_json_get(others, ring->string));
}

lm_diff lm_diff_measurements(lm_arena *arena, const lm_measurement *first, const lm_measurement *second,
                             const lm_measure_options *options)
{
    lm_diff diff = {.same_size =
                        first->image.width == second->image.width && first->image.height == second->image.height};
    lm_measure_options pinned = *options;
    pinned.pixel_ratio = first->pixel_ratio;
    pinned.has_at |= lm_ring_center(first->measures, &pinned.at);
    if (diff.same_size)
        diff.comparison = lm_compare_pictures(arena, first->image, second->image, &pinned);
    add_changes(arena, &diff, "", lm_area_measures, first->measures, second->measures);
    add_rings(arena, &diff, first, second, &pinned);
    const cJSON *errors = diff.comparison.json;
    for (size_t i = 0; i < lm_difference_measures.count; i++) {
        const lm_measure *measure = &lm_difference_measures.items[i];
        *LM_PUSH(arena, diff.changes) =
            (lm_measure_change){.name = measure->name,
                                .from = errors ? 0 : NAN,
                                .to = lm_json_get_number(errors, measure->name),
                                .tolerance = measure->tolerance,
                                .perceptual = true,
                                .judged = lm_comparison_without_noise(errors, measure->name)};
    }
    return diff;
}

static lm_measure_change *change_named(const lm_diff *diff, const char *name)
{
    return &diff->changes.items[lm_names_find(LM_LIST_NAMES(diff->changes), name)];
}

bool lm_diff_allow(lm_diff *diff, const char *name, double tolerance, lm_error *err)
{
    bool found = false;
    for (size_t i = 0; i < diff->changes.count; i++) {
        lm_measure_change *change = &diff->changes.items[i];
        const char *dot = strchr(change->name, '.');
        if (lm_name_matches(name, change->name) || (dot && lm_text_equal(dot + 1, name))) {
            change->tolerance = tolerance;
            change->tolerance_given = found = true;
        }
    }
    change_named(diff, "visibleCoverage")->judged = lm_comparison_unaccepted(
        diff->comparison.json, change_named(diff, "deltaEMean")->tolerance, change_named(diff, "deltaEP99")->tolerance);
    return found || lm_fail_unknown(err, NULL, "measure", name, LM_LIST_NAMES(diff->changes));
}

bool lm_measure_change_passes(const lm_measure_change *change)
{
    /* A change of just the tolerance must not fail by the rounding of the subtraction. */
    const double rounding = 1e-9;
    return (isnan(change->from) && isnan(change->to)) ||
           fabs(change->to - change->from) <= change->tolerance + rounding ||
           (!change->tolerance_given && fabs(change->judged - change->from) <= change->tolerance + rounding);
}

size_t lm_diff_count_failures(const lm_diff *diff)
{
    size_t failures = 0;
    for (size_t i = 0; i < diff->changes.count; i++)
        failures += !lm_measure_change_passes(&diff->changes.items[i]);
    return failures;
}

bool lm_diff_passes(const lm_diff *diff)
{
    return diff->same_size && lm_diff_count_failures(diff) == 0;
}

void lm_diff_record(const lm_diff *diff, lm_result *result)
{
    lm_arena *arena = result->arena;
    lm_json_add(arena, result->extras, "passed", lm_json_bool(arena, lm_diff_passes(diff)));
    lm_json_add(arena, result->extras, "difference",
                diff->same_size ? lm_difference_to_json(arena, &diff->comparison.difference) : lm_json_null(arena));
    const cJSON *boxes = lm_json_get(diff->comparison.json, "boxes");
    lm_json_add_string(arena, result->extras, "summary", lm_json_get_string(diff->comparison.json, "summary"));
    lm_json_add(arena, result->extras, "boxes", boxes ? lm_json_copy(arena, boxes) : lm_json_array(arena));
    cJSON *changes = lm_json_add(arena, result->extras, "changes", lm_json_object(arena));
    for (size_t i = 0; i < diff->changes.count; i++) {
        const lm_measure_change *change = &diff->changes.items[i];
        cJSON *json = lm_json_add(arena, changes, change->name, lm_json_object(arena));
        lm_json_add_number(arena, json, "from", change->from);
        lm_json_add_number(arena, json, "to", change->to);
        lm_json_add_number(arena, json, "change", change->to - change->from);
        lm_json_add_number(arena, json, "tolerance", change->tolerance);
        lm_json_add(arena, json, "passed", lm_json_bool(arena, lm_measure_change_passes(change)));
    }
}
