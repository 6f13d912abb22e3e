#include "gate/judge.h"

#include <math.h>
#include <string.h>

#include "gate/command.h"
#include "gate/expect.h"
#include "gate/tolerance.h"
#include "measure/difference.h"
#include "study/compare.h"

/* Goldens are decimal fractions, so a drift of exactly the tolerance must not fail by a rounding error. */
static const double rounding = 1e-9;

/* `shot` may be NULL. */
static lm_check *add_check(const lm_judging *judging, lm_check_kind kind, const char *name, const lm_shot_result *shot)
{
    static const char *const claims[] = {[LM_CHECK_GOLDEN] = "matches its golden numbers",
                                         [LM_CHECK_PICTURE] = "matches its picture",
                                         [LM_CHECK_WARNINGS] = "has no forbidden warning"};
    lm_arena *arena = judging->verdict->arena;
    lm_check *check = lm_verdict_add(judging->verdict, judging->roster->suite->path, kind,
                                     lm_format(arena, "%s %s", name, claims[kind]));
    if (shot)
        *LM_PUSH(arena, check->shots) = shot;
    return check;
}

LM_PRINTF(4, 5)
static void say(const lm_judging *judging, lm_check *check, lm_outcome outcome, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    *LM_PUSH(judging->verdict->arena, check->lines) = lm_vformat(judging->verdict->arena, format, arguments);
    va_end(arguments);
    if (outcome == LM_FAILED)
        check->outcome = LM_FAILED;
}

static const char *how_to_update(const lm_judging *judging)
{
    lm_arena *arena = judging->verdict->arena;
    return lm_format(arena, "`lookmeter check %s --update`", lm_shell_quote(arena, judging->roster->suite->path));
}

static void judge_warnings(const lm_judging *judging, const lm_suite_shot *shot, const lm_warnings *of_ranking)
{
    const lm_suite *suite = judging->roster->suite;
    const lm_warnings *lists[] = {&shot->result->warnings, of_ranking};
    lm_check *check = NULL;
    for (size_t k = 0; k < LM_COUNT(lists); k++) {
        for (size_t i = 0; i < lists[k]->count; i++) {
            const lm_warning *warning = &lists[k]->items[i];
            if (!lm_suite_fails_on(suite, shot->entry, warning->code))
                continue;
            check = check ? check : add_check(judging, LM_CHECK_WARNINGS, shot->name, shot->result);
            say(judging, check, LM_FAILED, "%s: %s", warning->code, warning->message);
        }
    }
    if (check)
        say(judging, check, LM_FAILED, "If this is meant, list the code under \"allow\"");
    else if (suite->rules.fail_on.count || shot->entry->rules.fail_on.count)
        say(judging, add_check(judging, LM_CHECK_WARNINGS, shot->name, shot->result), LM_PASSED, "none was raised");
}

/* The warnings that only the averaged looks of one entry, taken together, can raise. */
static lm_warnings rank_looks(const lm_judging *judging, size_t first)
{
    lm_arena *arena = judging->verdict->arena;
    lm_result *together = lm_result_new(arena);
    lm_suite_shot *const *shots = judging->roster->shots.items + first;
    const size_t count = lm_roster_siblings(judging->roster, first);
    bool looks_vary = false;
    for (size_t i = 0; i < count; i++) {
        if (!shots[i]->result || !shots[i]->entry->average)
            return together->warnings;
        lm_shot_result *twin = lm_result_add_shot(together, "");
        *twin = *shots[i]->result;
        twin->extras = lm_json_object(arena);
        looks_vary |= !lm_text_equal(twin->source->look, shots[0]->result->source->look);
    }
    if (looks_vary)
        lm_compare_rank(together, (lm_against){.axis = LM_AXIS_LOOK, .by_camera = true});
    return together->warnings;
}

/* "ring10" or "ring10.luma". */
static bool is_of_ring(const char *path)
{
    if (!lm_text_starts_with(path, "ring"))
        return false;
    const char *radius = path + strlen("ring"), *end = radius + strspn(radius, "0123456789");
    return end > radius && (*end == '\0' || *end == '.');
}

/* A scene's probe serves all of its phases, and may rightly find nothing in one. What the suite asks of this very shot
 * must be there, or its golden would guard nothing. */
static bool is_missing(const lm_suite_shot *shot, const cJSON *measure)
{
    const char *name = measure->string;
    return cJSON_IsNull(measure) && (is_of_ring(name) || lm_cursor_key(shot->entry->probes, name).node);
}

static lm_check *judge_nulls(const lm_judging *judging, const lm_suite_shot *shot, lm_check *check)
{
    for (const cJSON *measure = shot->result->measures->child; measure; measure = measure->next) {
        if (!is_missing(shot, measure))
            continue;
        check = check ? check : add_check(judging, LM_CHECK_GOLDEN, shot->name, shot->result);
        const char *why = lm_json_get_string(shot->result->unmeasured, measure->string);
        say(judging, check, LM_FAILED, "%s is null: %s", measure->string, why ? why : "it found nothing to measure");
    }
    return check;
}

static void mark_drift(const lm_judging *judging, const lm_suite_shot *shot, lm_check *check)
{
    check->drifted = true;
    const lm_golden *golden = lm_map_get_text(&judging->goldens->by_name, shot->name);
    if (!shot->result->source || !golden || !golden->mesa || lm_text_equal(golden->mesa, judging->mesa))
        return;
    say(judging, check, LM_FAILED, "The goldens were drawn by Mesa %s and this run by Mesa %s, which may be the cause",
        golden->mesa, judging->mesa);
    lm_warn(judging->warnings, "other-mesa", NULL,
            "%s was drawn by Mesa %s, and this machine has Mesa %s. If the scene has not changed, that is why the "
            "numbers drifted: update the goldens where the gate runs, or widen \"tolerance\"",
            judging->roster->suite->golden_path, golden->mesa, judging->mesa);
}

static bool judge_change(const lm_judging *judging, const lm_suite_shot *shot, lm_golden_change change, lm_check *check)
{
    const char *described = lm_golden_change_describe(judging->verdict->arena, change);
    if (!cJSON_IsNumber(change.before) || !cJSON_IsNumber(change.after)) {
        say(judging, check, LM_FAILED, "%s", described);
        return false;
    }
    const double before = change.before->valuedouble, drift = fabs(change.after->valuedouble - before);
    const double allowed =
        lm_tolerance_for(judging->roster->suite, shot->entry, change.path, lm_measure_find(change.path), before);
    if (drift <= allowed + rounding)
        return true;
    say(judging, check, LM_FAILED, "%s, where ±%.4g is allowed", described, allowed);
    return false;
}

static void judge_numbers(const lm_judging *judging, const lm_suite_shot *shot)
{
    const lm_shot_result *result = shot->result;
    const char *path = judging->roster->suite->golden_path;
    const lm_golden *golden = lm_map_get_text(&judging->goldens->by_name, shot->name);
    lm_check *check = judge_nulls(judging, shot, add_check(judging, LM_CHECK_GOLDEN, shot->name, result));
    if (!golden) {
        say(judging, check, LM_FAILED, "the golden is missing: %s %s", path,
            judging->goldens->exists ? "does not have this shot" : "is not there");
        say(judging, check, LM_FAILED, "Run %s, and commit the file", how_to_update(judging));
        return;
    }
    if (golden->width != result->width || golden->height != result->height) {
        say(judging, check, LM_FAILED, "the size is %zux%zu, but the golden's is %zux%zu", result->width,
            result->height, golden->width, golden->height);
        return;
    }
    lm_arena *arena = judging->verdict->arena;
    const lm_golden_changes changes = lm_golden_compare(arena, golden, lm_golden_of_shot(arena, result, judging->mesa));
    size_t drifted = 0, of_rings = 0;
    for (size_t i = 0; i < changes.count; i++) {
        const bool held = judge_change(judging, shot, changes.items[i], check);
        drifted += !held;
        of_rings += !held && is_of_ring(changes.items[i].path);
    }
    if (drifted && drifted == of_rings && !shot->entry->request.measures.has_at)
        say(judging, check, LM_FAILED,
            "Only rings drifted. They follow the brightest pixel: if that can move, fix their centre with \"at\"");
    if (drifted)
        mark_drift(judging, shot, check);
    if (check->outcome == LM_PASSED && changes.count)
        say(judging, check, LM_PASSED, "%zu moved, within the tolerances", changes.count);
    else if (check->outcome == LM_PASSED)
        say(judging, check, LM_PASSED, "none moved");
}

static void judge_difference(const lm_judging *judging, const lm_suite_shot *shot, const cJSON *picture,
                             lm_check *check)
{
    const char *file = lm_json_get_string(picture, "file");
    for (size_t i = 0; i < lm_difference_measures.count; i++) {
        const lm_measure *measure = &lm_difference_measures.items[i];
        const char *path = lm_format(judging->verdict->arena, "picture.%s", measure->name);
        const double value = lm_json_get_number(picture, measure->name);
        const double allowed = lm_tolerance_for(judging->roster->suite, shot->entry, path, measure, 0);
        if (!(value <= allowed + rounding))
            say(judging, check, LM_FAILED, "%s is %.4g against %s, where %.4g is allowed", measure->name, value, file,
                allowed);
    }
    if (check->outcome == LM_PASSED)
        say(judging, check, LM_PASSED, "deltaEMean is %.3g against %s", lm_json_get_number(picture, "deltaEMean"),
            file);
    else if (!shot->entry->reference)
        mark_drift(judging, shot, check);
}

static void judge_picture(const lm_judging *judging, const lm_suite_shot *shot)
{
    const lm_shot_result *result = shot->result;
    const cJSON *picture = lm_json_get(result->extras, "picture"), *size = lm_json_get(picture, "size");
    const char *file = lm_json_get_string(picture, "file");
    lm_check *check = add_check(judging, LM_CHECK_PICTURE, shot->name, result);
    if (!cJSON_IsArray(size)) {
        say(judging, check, LM_FAILED, "the golden picture is missing: %s is not there", file);
        say(judging, check, LM_FAILED, "Run %s, and commit the file", how_to_update(judging));
        return;
    }
    const double width = size->child->valuedouble, height = size->child->next->valuedouble;
    if (width != (double)result->width || height != (double)result->height)
        say(judging, check, LM_FAILED, "the size is %zux%zu, but %s is %gx%g", result->width, result->height, file,
            width, height);
    else
        judge_difference(judging, shot, picture, check);
}

static void judge_shot(const lm_judging *judging, const lm_suite_shot *shot, const lm_warnings *of_ranking)
{
    const lm_entry *entry = shot->entry;
    judge_warnings(judging, shot, of_ranking);
    if (entry->rules.golden && judging->updating)
        judge_nulls(judging, shot, NULL);
    else if (entry->rules.golden)
        judge_numbers(judging, shot);
    if (entry->reference || (entry->rules.pictures && !judging->updating))
        judge_picture(judging, shot);
}

/* A shot that was taken out of the suite is only untidy. One that fell out of a glob or a list may be a capture that
 * failed, and nobody decided that. */
static void judge_unused(const lm_judging *judging, const lm_golden *golden, const lm_map *wanted_lists)
{
    const lm_suite *suite = judging->roster->suite;
    const lm_suite_shot *shot = lm_map_get_text(&judging->roster->by_name, golden->name);
    if (shot && shot->entry->rules.golden)
        return;
    const lm_entry *list = NULL;
    for (const char *slash = strchr(golden->name, '/'); slash && !list && !shot; slash = strchr(slash + 1, '/'))
        list = lm_map_get(wanted_lists, golden->name, (size_t)(slash - golden->name));
    if (list || lm_suite_fails_on(suite, &(lm_entry){0}, "golden-unused")) {
        lm_check *check = add_check(judging, LM_CHECK_GOLDEN, golden->name, NULL);
        say(judging, check, LM_FAILED, "the shot has a golden, but the suite no longer gives it");
        say(judging, check, LM_FAILED, "If it is gone for good, run %s", how_to_update(judging));
    } else {
        lm_warn(judging->warnings, "golden-unused", golden->name, "%s holds \"%s\", which is not checked. %s drops it",
                suite->golden_path, golden->name, how_to_update(judging));
    }
}

static void judge_unused_goldens(const lm_judging *judging)
{
    lm_map wanted_lists = {.arena = judging->verdict->arena};
    const lm_roster *roster = judging->roster;
    for (size_t i = 0; i < roster->shots.count; i++) {
        const lm_entry *entry = roster->shots.items[i]->entry;
        if (entry->rules.golden && roster->shots.items[i]->result)
            lm_map_put(&wanted_lists, entry->name, strlen(entry->name), entry);
    }
    for (size_t i = 0; i < judging->goldens->shots.count && wanted_lists.count; i++)
        judge_unused(judging, judging->goldens->shots.items[i], &wanted_lists);
}

bool lm_judge(const lm_judging *judging, lm_error *err)
{
    const lm_roster *roster = judging->roster;
    if (!lm_tolerances_check(roster, err) || !lm_expect_judge(roster, judging->verdict, err))
        return false;
    for (size_t i = 0; i < roster->shots.count; i++) {
        const lm_suite_shot *shot = roster->shots.items[i];
        const bool leads = i == 0 || roster->shots.items[i - 1]->entry != shot->entry;
        const lm_warnings of_ranking = leads ? rank_looks(judging, i) : (lm_warnings){0};
        lm_warnings_add_all(judging->warnings, &of_ranking);
        if (shot->result)
            judge_shot(judging, shot, &of_ranking);
        else
            *LM_PUSH(judging->verdict->arena, judging->verdict->shots_left_out) = shot->name;
    }
    if (!judging->updating)
        judge_unused_goldens(judging);
    return true;
}
