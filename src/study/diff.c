#include "study/diff.h"

#include <string.h>

static void add_changes(lm_arena *arena, lm_diff *diff, const char *prefix, lm_measure_list measures, const cJSON *from,
                        const cJSON *to)
{
    for (const lm_measure *measure = measures.items; measure < measures.items + measures.count; measure++) {
        const double before = lm_json_get_number(from, measure->name);
        *LM_PUSH(arena, diff->changes) = (lm_change){.name = lm_format(arena, "%s%s", prefix, measure->name),
                                                     .from = before,
                                                     .to = lm_json_get_number(to, measure->name),
                                                     .tolerance = lm_measure_tolerance(measure, before)};
    }
}

/* One level of noise can move the brightest pixel across the picture, so both rings lie round the first's. */
static void add_rings(lm_arena *arena, lm_diff *diff, const lm_take *first, const lm_take *second)
{
    const double ratio = first->pixel_ratio;
    const cJSON *ring = NULL;
    cJSON_ArrayForEach (ring, first->measures) {
        if (cJSON_IsNumber(ring))
            continue;
        const cJSON *other = lm_json_get(second->measures, ring->string), *center = lm_json_get(ring, "center");
        if (diff->same_size && center && !cJSON_Compare(center, lm_json_get(other, "center"), true)) {
            const lm_point at = {lm_css_to_pixels(center->child->valuedouble, ratio),
                                 lm_css_to_pixels(center->child->next->valuedouble, ratio)};
            other = lm_measure_ring_json(arena, second->image, at, lm_json_get_number(ring, "radius"), ratio);
            diff->center_moved = true;
        }
        add_changes(arena, diff, lm_format(arena, "%s.", ring->string), lm_swatch_measures, ring, other);
    }
}

lm_diff lm_diff_takes(lm_arena *arena, const lm_take *first, const lm_take *second, const lm_measure_options *options)
{
    lm_diff diff = {.same_size =
                        first->image.width == second->image.width && first->image.height == second->image.height};
    add_changes(arena, &diff, "", lm_area_measures, first->measures, second->measures);
    add_rings(arena, &diff, first, second);
    const cJSON *errors = NULL;
    if (diff.same_size) {
        lm_box box = lm_box_whole(first->image);
        if (options->has_region)
            lm_box_from_rect(first->image, options->region, first->pixel_ratio, &box);
        diff.difference = lm_measure_difference(arena, first->image, second->image, box);
        errors = lm_difference_to_json(arena, &diff.difference);
    }
    for (size_t i = 0; i < lm_difference_measures.count; i++) {
        const lm_measure *measure = &lm_difference_measures.items[i];
        *LM_PUSH(arena, diff.changes) = (lm_change){
            measure->name, errors ? 0 : NAN, lm_json_get_number(errors, measure->name), measure->tolerance, true};
    }
    return diff;
}

bool lm_diff_allow(lm_diff *diff, const char *name, double tolerance, lm_error *err)
{
    bool found = false;
    for (size_t i = 0; i < diff->changes.count; i++) {
        lm_change *change = &diff->changes.items[i];
        const char *dot = strchr(change->name, '.');
        if (lm_name_matches(name, change->name) || (dot && lm_text_equal(dot + 1, name))) {
            change->tolerance = tolerance;
            found = true;
        }
    }
    return found || lm_fail_unknown(err, NULL, "measure", name, LM_LIST_NAMES(diff->changes));
}

bool lm_change_passes(const lm_change *change)
{
    /* A change of just the tolerance must not fail by the rounding of the subtraction. */
    const double rounding = 1e-9;
    return (isnan(change->from) && isnan(change->to)) ||
           fabs(change->to - change->from) <= change->tolerance + rounding;
}

size_t lm_diff_count_failures(const lm_diff *diff)
{
    size_t failures = 0;
    for (size_t i = 0; i < diff->changes.count; i++)
        failures += !lm_change_passes(&diff->changes.items[i]);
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
                diff->same_size ? lm_difference_to_json(arena, &diff->difference) : lm_json_null(arena));
    cJSON *changes = lm_json_add(arena, result->extras, "changes", lm_json_object(arena));
    for (size_t i = 0; i < diff->changes.count; i++) {
        const lm_change *change = &diff->changes.items[i];
        cJSON *json = lm_json_add(arena, changes, change->name, lm_json_object(arena));
        lm_json_add_number(arena, json, "from", change->from);
        lm_json_add_number(arena, json, "to", change->to);
        lm_json_add_number(arena, json, "change", change->to - change->from);
        lm_json_add_number(arena, json, "tolerance", change->tolerance);
        lm_json_add(arena, json, "passed", lm_json_bool(arena, lm_change_passes(change)));
    }
}
