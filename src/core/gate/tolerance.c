#include "core/gate/tolerance.h"

#include <math.h>
#include <string.h>

#include "core/measure/difference.h"

static const lm_tolerance *find_in(const lm_rules *rules, const char *path, bool by_name_only)
{
    lm_arena scratch = {0};
    const char *last_dot = strrchr(path, '.');
    const char *keys[] = {path, last_dot ? last_dot + 1 : path, lm_copy_span(&scratch, path, strcspn(path, "."))};
    const lm_tolerance *found = NULL;
    for (size_t i = 0; i < (by_name_only ? 2 : LM_COUNT(keys)) && !found; i++)
        found = lm_map_get_text(&rules->tolerances_by_key, keys[i]);
    for (size_t i = 0; i < rules->tolerances.count && !found && !by_name_only; i++)
        if (lm_name_matches(rules->tolerances.items[i].at.key, path))
            found = &rules->tolerances.items[i];
    lm_arena_release(&scratch);
    return found;
}

double lm_tolerance_given(const lm_suite *suite, const lm_entry *entry, const char *path, const lm_measure *measure)
{
    /* A pattern that is meant to loosen must not put a limit where there was none. */
    const bool unlimited = measure && isinf(measure->tolerance);
    const lm_tolerance *given = find_in(&entry->rules, path, unlimited);
    given = given ? given : find_in(&suite->rules, path, unlimited);
    return given ? given->value : NAN;
}

/* The keys that a tolerance could have, each once. */
typedef struct {
    lm_map seen;
    lm_strings list;
} vocabulary;

static void add_word(vocabulary *words, const char *word)
{
    if (lm_map_get_text(&words->seen, word))
        return;
    lm_map_put_text(&words->seen, word, word);
    *LM_PUSH(words->seen.arena, words->list) = word;
}

static void add_list(vocabulary *words, const char *path, lm_measure_list list)
{
    for (size_t i = 0; i < list.count; i++)
        add_word(words, path ? lm_format(words->seen.arena, "%s.%s", path, list.items[i].name) : list.items[i].name);
}

static void add_tables(vocabulary *words, const char *path)
{
    add_list(words, path, lm_area_measures);
    add_list(words, path, lm_swatch_measures);
    add_list(words, path, lm_probe_measures);
}

static void add_paths(vocabulary *words, const char *path, const cJSON *container)
{
    lm_arena *arena = words->seen.arena;
    size_t index = 0;
    for (const cJSON *item = container->child; item; item = item->next) {
        const char *key = cJSON_IsArray(container) ? lm_format(arena, "%zu", index++) : item->string;
        const char *inner = path ? lm_format(arena, "%s.%s", path, key) : key;
        if (!path || !item->child)
            add_word(words, inner);
        if (cJSON_IsNull(item)) /* Losing sight of a probe's object is for the gate to report, and no slip here. */
            add_tables(words, inner);
        add_paths(words, inner, item);
    }
}

static void check_key(const vocabulary *words, lm_cursor at, lm_error *err)
{
    for (size_t i = 0; i < words->list.count; i++)
        if (lm_name_matches(at.key, words->list.items[i]))
            return;
    lm_fail_unknown_at(err, at, "measure", at.key, LM_STRING_NAMES(words->list.items, words->list.count));
}

/* The rules are those of `count` shots from `shots`. */
static void check_rules(const lm_rules *rules, lm_suite_shot *const *shots, size_t count, lm_error *err)
{
    if (!rules->tolerances.count)
        return;
    lm_arena scratch = {0};
    vocabulary words = {.seen = {.arena = &scratch}};
    add_tables(&words, NULL);
    add_list(&words, NULL, lm_difference_measures);
    add_list(&words, "picture", lm_difference_measures);
    add_word(&words, "picture");
    size_t measured = 0;
    for (; measured < count && shots[measured]->result; measured++)
        add_paths(&words, NULL, shots[measured]->result->measures);
    for (size_t i = 0; i < rules->tolerances.count && measured == count; i++)
        check_key(&words, rules->tolerances.items[i].at, err);
    lm_arena_release(&scratch);
}

bool lm_tolerances_check(const lm_shot_list *shot_list, lm_error *err)
{
    lm_suite_shot *const *shots = shot_list->shots.items;
    check_rules(&shot_list->suite->rules, shots, shot_list->shots.count, err);
    for (size_t first = 0; first < shot_list->shots.count; first += lm_shot_list_siblings(shot_list, first))
        check_rules(&shots[first]->entry->rules, shots + first, lm_shot_list_siblings(shot_list, first), err);
    return !lm_failed(err);
}
