#include "core/gate/judge.h"

#include <string.h>

#include "core/gate/drift.h"
#include "core/gate/expect.h"
#include "core/gate/tolerance.h"
#include "core/result/rank.h"

static void judge_warnings(const lm_judging *judging, const lm_suite_shot *shot, const lm_warnings *of_ranking)
{
    const lm_suite *suite = judging->shot_list->suite;
    const lm_warnings *lists[] = {&shot->result->warnings, of_ranking};
    lm_check *check = NULL;
    for (size_t k = 0; k < LM_COUNT(lists); k++) {
        for (size_t i = 0; i < lists[k]->count; i++) {
            const lm_warning *warning = &lists[k]->items[i];
            if (!lm_suite_fails_on(suite, shot->entry, warning->code))
                continue;
            check = check ? check : lm_judging_add(judging, LM_CHECK_WARNINGS, shot->name, shot->result);
            lm_judging_say(judging, check, LM_FAILED, "%s: %s", lm_warning_table[warning->code].name, warning->message);
        }
    }
    if (check)
        lm_judging_say(judging, check, LM_FAILED, "If this is meant, list the code under \"allow\"");
    else if (suite->rules.fail_on.count || shot->entry->rules.fail_on.count)
        lm_judging_say(judging, lm_judging_add(judging, LM_CHECK_WARNINGS, shot->name, shot->result), LM_PASSED,
                       "none was raised");
}

/* The warnings that only the averaged looks of one entry, taken together, can raise. */
static lm_warnings rank_looks(const lm_judging *judging, size_t first)
{
    lm_arena *arena = judging->verdict->arena;
    lm_result *together = lm_result_new(arena);
    lm_suite_shot *const *shots = judging->shot_list->shots.items + first;
    const size_t count = lm_shot_list_siblings(judging->shot_list, first);
    bool looks_vary = false;
    for (size_t i = 0; i < count; i++) {
        if (!shots[i]->result || !shots[i]->entry->average)
            return together->warnings;
        lm_shot_result *twin = lm_result_add_shot(together, "");
        *twin = *shots[i]->result;
        twin->extras = lm_json_object(arena);
        looks_vary |= !lm_text_equal(twin->origin->look, shots[0]->result->origin->look);
    }
    if (looks_vary)
        lm_compare_rank(together, (lm_against){.axis = LM_AXIS_LOOK, .by_camera = true});
    return together->warnings;
}

/* A shot that was taken out of the suite is only untidy. One that fell out of a glob or a list may be a capture that
 * failed, and nobody decided that. */
static void judge_unused(const lm_judging *judging, const lm_golden *golden, const lm_map *wanted_lists)
{
    const lm_suite *suite = judging->shot_list->suite;
    const lm_suite_shot *shot = lm_map_get_text(&judging->shot_list->by_name, golden->name);
    if (shot && shot->entry->rules.golden)
        return;
    const lm_entry *list = NULL;
    for (const char *slash = strchr(golden->name, '/'); slash && !list && !shot; slash = strchr(slash + 1, '/'))
        list = lm_map_get(wanted_lists, golden->name, (size_t)(slash - golden->name));
    if (list || lm_suite_fails_on(suite, &(lm_entry){0}, LM_WARNING_GOLDEN_UNUSED)) {
        lm_check *check = lm_judging_add(judging, LM_CHECK_GOLDEN, golden->name, NULL);
        lm_judging_say(judging, check, LM_FAILED, "the shot has a golden, but the suite no longer gives it");
        lm_judging_say(judging, check, LM_FAILED, "If it is gone for good, run %s", lm_how_to_update(judging));
    } else {
        LM_WARN(judging->warnings, LM_WARNING_GOLDEN_UNUSED, golden->name,
                LM_FACT_TEXT("goldenFile", suite->golden_path), LM_FACT_TEXT("suiteFile", suite->path));
    }
}

static void judge_unused_goldens(const lm_judging *judging)
{
    lm_map wanted_lists = {.arena = judging->verdict->arena};
    const lm_shot_list *shot_list = judging->shot_list;
    for (size_t i = 0; i < shot_list->shots.count; i++) {
        const lm_entry *entry = shot_list->shots.items[i]->entry;
        if (entry->rules.golden && shot_list->shots.items[i]->result)
            lm_map_put(&wanted_lists, entry->name, strlen(entry->name), entry);
    }
    for (size_t i = 0; i < judging->goldens->shots.count && wanted_lists.count; i++)
        judge_unused(judging, judging->goldens->shots.items[i], &wanted_lists);
}

bool lm_judge(const lm_judging *judging, lm_error *err)
{
    const lm_shot_list *shot_list = judging->shot_list;
    if (!lm_tolerances_check(shot_list, err) || !lm_expect_judge(shot_list, judging->verdict, err))
        return false;
    for (size_t i = 0; i < shot_list->shots.count; i++) {
        const lm_suite_shot *shot = shot_list->shots.items[i];
        const bool leads = i == 0 || shot_list->shots.items[i - 1]->entry != shot->entry;
        const lm_warnings of_ranking = leads ? rank_looks(judging, i) : (lm_warnings){0};
        lm_warnings_add_all(judging->warnings, &of_ranking);
        if (shot->result) {
            judge_warnings(judging, shot, &of_ranking);
            lm_judge_drift(judging, shot);
        } else {
            *LM_PUSH(judging->verdict->arena, judging->verdict->shots_left_out) = shot->name;
        }
    }
    if (!judging->updating)
        judge_unused_goldens(judging);
    return true;
}
