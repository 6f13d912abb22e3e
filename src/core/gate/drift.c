#include "core/gate/drift.h"

#include <math.h>

#include "core/gate/tolerance.h"
#include "core/measure/comparison.h"
#include "core/result/causes.h"

/* Goldens are decimal fractions, so a drift of exactly the tolerance must not fail by a rounding error. */
static const double rounding = 1e-9;

/* A scene's probe serves all of its phases, and may rightly find nothing in one. What the suite asks of this very shot
 * must be there, or its golden would guard nothing. */
static bool is_missing(const lm_suite_shot *shot, const cJSON *measure)
{
    const char *name = measure->string;
    return cJSON_IsNull(measure) && (lm_is_ring_path(name) || lm_cursor_key(shot->entry->probes, name).node);
}

static lm_check *judge_nulls(const lm_judging *judging, const lm_suite_shot *shot, lm_check *check)
{
    for (const cJSON *measure = shot->result->measures->child; measure; measure = measure->next) {
        if (!is_missing(shot, measure))
            continue;
        check = check ? check : lm_judging_add(judging, LM_CHECK_GOLDEN, shot->name, shot->result);
        const char *why = lm_json_get_string(shot->result->unmeasured, measure->string);
        lm_judging_say(judging, check, LM_FAILED, "%s is null: %s", measure->string,
                       why ? why : "it found nothing to measure");
    }
    return check;
}

static void mark_drift(const lm_judging *judging, const lm_suite_shot *shot, lm_check *check)
{
    check->drifted = true;
    const lm_golden *golden = shot->golden;
    if (!shot->result->origin || !golden || !golden->mesa || lm_text_equal(golden->mesa, judging->mesa))
        return;
    lm_judging_say(judging, check, LM_FAILED,
                   "The goldens were drawn by Mesa %s and this run by Mesa %s, which may be the cause", golden->mesa,
                   judging->mesa);
    LM_WARN(judging->warnings, LM_WARNING_OTHER_MESA, NULL,
            LM_FACT_TEXT("goldenFile", judging->shot_list->suite->golden_path),
            LM_FACT_TEXT("goldenMesa", golden->mesa), LM_FACT_TEXT("mesa", judging->mesa));
}

static const cJSON *picture_of(const lm_suite_shot *shot)
{
    return lm_json_get(shot->result->extras, "picture");
}

static void say_causes(const lm_judging *judging, const lm_suite_shot *shot, lm_check *check)
{
    const lm_strings lines = lm_cause_lines(judging->verdict->arena, shot->result->extras);
    for (size_t i = 0; i < lines.count; i++)
        lm_judging_say(judging, check, LM_FAILED, "%s", lines.items[i]);
}

/* Noise is excused only under a default tolerance, and only against the picture that the golden numbers came from. */
static bool is_noise(const lm_suite_shot *shot, const char *path, double before, double allowed)
{
    const double half_a_step = 5e-5; /* of the golden's four decimals */
    return !shot->entry->reference && !shot->entry->average &&
           fabs(lm_comparison_without_noise(picture_of(shot), path) - before) <= allowed + half_a_step;
}

/* What is wrong with a change, or NULL. */
static const char *judge_change(const lm_judging *judging, const lm_suite_shot *shot, lm_golden_change change)
{
    lm_arena *arena = judging->verdict->arena;
    if (!cJSON_IsNumber(change.before) || !cJSON_IsNumber(change.after))
        return lm_golden_change_describe(arena, change);
    const lm_measure *measure = lm_measure_find(change.path);
    const double before = change.before->valuedouble, drift = fabs(change.after->valuedouble - before);
    const double given = lm_tolerance_given(judging->shot_list->suite, shot->entry, change.path, measure);
    const double allowed = !isnan(given) ? given : measure ? lm_measure_tolerance(measure, before) : 0;
    if (drift <= allowed + rounding || (isnan(given) && is_noise(shot, change.path, before, allowed)))
        return NULL;
    return lm_format(arena, "%s, where ±%.4g is allowed", lm_golden_change_describe(arena, change), allowed);
}

static bool has_comparable_golden(const lm_judging *judging, const lm_suite_shot *shot, lm_check *check)
{
    const lm_golden *golden = shot->golden;
    const lm_shot_result *result = shot->result;
    if (!golden) {
        lm_judging_say(judging, check, LM_FAILED, "the golden is missing: %s %s",
                       judging->shot_list->suite->golden_path,
                       judging->goldens->exists ? "does not have this shot" : "is not there");
        lm_judging_say(judging, check, LM_FAILED, "Run %s, and commit what it writes", lm_how_to_update(judging));
        return false;
    }
    if (golden->width == result->width && golden->height == result->height)
        return true;
    lm_judging_say(judging, check, LM_FAILED, "the size is %zux%zu, but the golden's is %zux%zu", result->width,
                   result->height, golden->width, golden->height);
    return false;
}

/* Returns a line for each number that drifted. */
static lm_strings judge_numbers(const lm_judging *judging, const lm_suite_shot *shot, lm_check *check)
{
    lm_arena *arena = judging->verdict->arena;
    const lm_golden_changes changes =
        lm_golden_compare(arena, shot->golden, lm_golden_of_shot(arena, shot->result, judging->mesa));
    lm_strings drifts = {0};
    bool only_rings = true;
    for (size_t i = 0; i < changes.count; i++) {
        const char *drift = judge_change(judging, shot, changes.items[i]);
        if (drift)
            *LM_PUSH(arena, drifts) = drift;
        only_rings &= !drift || lm_is_ring_path(changes.items[i].path);
    }
    const char *summary = shot->entry->reference ? NULL : lm_json_get_string(picture_of(shot), "summary");
    if (drifts.count && summary)
        lm_judging_say(judging, check, LM_FAILED, "%s", summary);
    if (drifts.count)
        say_causes(judging, shot, check);
    for (size_t i = 0; i < drifts.count; i++)
        lm_judging_say(judging, check, LM_FAILED, "%s", drifts.items[i]);
    if (drifts.count && only_rings && !shot->entry->request.measures.has_at && !shot->golden->has_ring_center)
        lm_judging_say(
            judging, check, LM_FAILED,
            "Only rings drifted. They follow the brightest pixel: if that can move, fix their centre with \"at\"");
    if (drifts.count)
        mark_drift(judging, shot, check);
    if (check->outcome == LM_PASSED && changes.count)
        lm_judging_say(judging, check, LM_PASSED, "%zu moved, within the tolerances or by noise", changes.count);
    else if (check->outcome == LM_PASSED)
        lm_judging_say(judging, check, LM_PASSED, "none moved");
    return drifts;
}

static double given_for_picture(const lm_judging *judging, const lm_suite_shot *shot, const char *name)
{
    const lm_measure *measure =
        &lm_difference_measures.items[lm_names_find(LM_LIST_NAMES(lm_difference_measures), name)];
    return lm_tolerance_given(judging->shot_list->suite, shot->entry,
                              lm_format(judging->verdict->arena, "picture.%s", name), measure);
}

/* Whether the picture is past a tolerance. The figures that say more than the summary does are added to `figures`. */
static bool picture_differs(const lm_judging *judging, const lm_suite_shot *shot, lm_strings *figures)
{
    lm_arena *arena = judging->verdict->arena;
    const cJSON *picture = picture_of(shot);
    bool differs = false;
    for (size_t i = 0; i < lm_difference_measures.count; i++) {
        const lm_measure *measure = &lm_difference_measures.items[i];
        const bool is_summary = lm_text_equal(measure->name, "visibleCoverage");
        const double value = lm_json_get_number(picture, measure->name);
        const double given = given_for_picture(judging, shot, measure->name);
        const double allowed = isnan(given) ? measure->tolerance : given;
        const double excused = is_summary
                                   ? lm_comparison_unaccepted(picture, given_for_picture(judging, shot, "deltaEMean"),
                                                              given_for_picture(judging, shot, "deltaEP99"))
                                   : lm_comparison_without_noise(picture, measure->name);
        if (value <= allowed + rounding || (isnan(given) && excused <= allowed + rounding))
            continue;
        differs = true;
        if (!is_summary || !isnan(given))
            *LM_PUSH(arena, *figures) =
                lm_format(arena, "%s is %.4g, where %.4g is allowed", measure->name, value, allowed);
    }
    return differs;
}

static bool has_comparable_picture(const lm_judging *judging, const lm_suite_shot *shot, lm_check *check)
{
    const cJSON *size = lm_json_get(picture_of(shot), "size");
    const char *file = lm_json_get_string(picture_of(shot), "file");
    if (!cJSON_IsArray(size)) {
        lm_judging_say(judging, check, LM_FAILED, "the golden picture is missing: %s is not there", file);
        lm_judging_say(judging, check, LM_FAILED, "Run %s, and commit what it writes", lm_how_to_update(judging));
        return false;
    }
    const double width = size->child->valuedouble, height = size->child->next->valuedouble;
    if (width == (double)shot->result->width && height == (double)shot->result->height)
        return true;
    lm_judging_say(judging, check, LM_FAILED, "the size is %zux%zu, but %s is %gx%g", shot->result->width,
                   shot->result->height, file, width, height);
    return false;
}

/* Where and how it changed, and then the first of the figures: those of the numbers' check, and its own. */
static void judge_picture(const lm_judging *judging, const lm_suite_shot *shot, lm_strings figures, lm_check *check)
{
    enum { MOST_FIGURES = 3 };
    const cJSON *picture = picture_of(shot);
    const char *file = lm_json_get_string(picture, "file");
    if (!picture_differs(judging, shot, &figures)) {
        lm_judging_say(judging, check, LM_PASSED, "deltaEMean is %.3g against %s",
                       lm_json_get_number(picture, "deltaEMean"), file);
        return;
    }
    const lm_strings finding = lm_comparison_lines(judging->verdict->arena, picture);
    for (size_t i = 0; i < finding.count; i++) {
        lm_judging_say(judging, check, LM_FAILED, "%s", finding.items[i]);
        if (i == 0)
            say_causes(judging, shot, check);
    }
    for (size_t i = 0; i < figures.count && i < MOST_FIGURES; i++)
        lm_judging_say(judging, check, LM_FAILED, "%s", figures.items[i]);
    if (figures.count > MOST_FIGURES)
        lm_judging_say(judging, check, LM_FAILED, "and %zu more, which --json gives", figures.count - MOST_FIGURES);
    lm_judging_say(judging, check, LM_FAILED, "Compared with %s", file);
    if (!shot->entry->reference)
        mark_drift(judging, shot, check);
}

void lm_judge_drift(const lm_judging *judging, const lm_suite_shot *shot)
{
    const lm_entry *entry = shot->entry;
    lm_check *numbers = NULL;
    lm_strings drifts = {0};
    bool only_drifted = false;
    if (entry->rules.golden && judging->updating) {
        judge_nulls(judging, shot, NULL);
    } else if (entry->rules.golden) {
        numbers = judge_nulls(judging, shot, lm_judging_add(judging, LM_CHECK_GOLDEN, shot->name, shot->result));
        only_drifted = numbers->outcome == LM_PASSED && shot->golden;
        if (has_comparable_golden(judging, shot, numbers))
            drifts = judge_numbers(judging, shot, numbers);
    }
    if (judging->updating ? !entry->reference : !lm_shot_picture_to_match(shot, false)) {
        if (numbers && shot->golden && entry->rules.pictures) {
            numbers->lacks_picture = true;
            lm_judging_say(judging, numbers, LM_PASSED,
                           "The golden has no picture, so only its numbers are checked. %s would add it",
                           lm_how_to_update(judging));
        }
        return;
    }
    lm_check *picture = lm_judging_add(judging, LM_CHECK_PICTURE, shot->name, shot->result);
    const bool comparable = has_comparable_picture(judging, shot, picture);
    if (comparable)
        judge_picture(judging, shot, entry->reference ? (lm_strings){0} : drifts, picture);
    if (only_drifted && !entry->reference && numbers->outcome == LM_FAILED && picture->outcome == LM_FAILED)
        numbers->told_elsewhere = comparable || !drifts.count;
}
