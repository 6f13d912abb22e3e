#include "core/gate/expect.h"

#include <math.h>
#include <stdio.h>

enum { ONE_SHOT, ALL_SHOTS };

/* The shots as expressions see them: a record each. One that was left out has no members. */
typedef struct {
    const lm_shot_list *shot_list;
    lm_value all;
    lm_map by_keys; /* from a record's `keys` to its shot */
    lm_map values;  /* from a shot to its record */
} shot_values;

static bool fail_if_expanded(const lm_shot_list *shot_list, const char *name, lm_error *err)
{
    for (size_t i = 0; i < shot_list->shots.count; i++) {
        const lm_suite_shot *shot = shot_list->shots.items[i];
        if (!lm_text_equal(shot->entry->name, name))
            continue;
        char hint[sizeof err->hint];
        snprintf(hint, sizeof hint, "name one of them, such as shots['%.500s']", shot->name);
        return lm_fail(err, NULL, hint, "\"%.200s\" stands for a list of shots", name);
    }
    return false;
}

static bool resolve(const void *host, const char *name, bool called, lm_symbol *symbol, lm_error *err)
{
    if (called)
        return false;
    const lm_shot_list *shot_list = host;
    const lm_suite_shot *shot = lm_map_get_text(&shot_list->by_name, name);
    *symbol = (lm_symbol){.kind = shot ? ONE_SHOT : ALL_SHOTS, .data = shot};
    return shot || lm_text_equal(name, "shots") || fail_if_expanded(shot_list, name, err);
}

static void list_names(const void *host, bool called, lm_arena *arena, lm_strings *names)
{
    const lm_shot_list *shot_list = host;
    if (called)
        return;
    *LM_PUSH(arena, *names) = "shots";
    for (size_t i = 0; i < shot_list->shots.count; i++) {
        const char *name = shot_list->shots.items[i]->name;
        *LM_PUSH(arena, *names) = lm_expr_is_name(name) ? name : lm_format(arena, "shots['%s']", name);
    }
}

static const lm_expr *compile(lm_arena *arena, const lm_shot_list *shot_list, const lm_expectation *expectation,
                              lm_error *err)
{
    const lm_scope scope = {shot_list, resolve, list_names};
    return lm_expr_compile(arena, expectation->text, &scope, err);
}

static void add_unless_taken(lm_arena *arena, cJSON *record, const char *key, const cJSON *value)
{
    if (value && !lm_json_get(record, key))
        lm_json_add(arena, record, key, lm_json_copy(arena, value));
}

static lm_value value_of_shot(lm_arena *arena, const lm_shot_result *shot)
{
    static const char *const extras[] = {"lumaRange", "frames", "picture"};
    if (!shot)
        return lm_value_record(0, LM_NEW(arena, const char *, 1), NULL);
    cJSON *record = lm_json_copy(arena, shot->measures);
    add_unless_taken(arena, record, "size",
                     lm_json_numbers(arena, (double[]){(double)shot->width, (double)shot->height}, 2));
    if (shot->origin) {
        cJSON *counts = lm_json_object(arena);
        lm_json_add_number(arena, counts, "draws", (double)shot->origin->draws);
        lm_json_add_number(arena, counts, "triangles", (double)shot->origin->triangles);
        add_unless_taken(arena, record, "counts", counts);
    }
    for (size_t i = 0; i < LM_COUNT(extras); i++)
        add_unless_taken(arena, record, extras[i], lm_json_get(shot->extras, extras[i]));
    return lm_value_from_json(arena, record);
}

static shot_values gather(lm_arena *arena, const lm_shot_list *shot_list)
{
    const size_t count = shot_list->shots.count;
    const char **names = LM_NEW(arena, const char *, count);
    lm_value *records = LM_NEW(arena, lm_value, count);
    shot_values shots = {shot_list, lm_value_record(count, names, records), {.arena = arena}, {.arena = arena}};
    for (size_t i = 0; i < count; i++) {
        const lm_suite_shot *shot = shot_list->shots.items[i];
        names[i] = shot->name;
        records[i] = value_of_shot(arena, shot->result);
        lm_map_put_pointer(&shots.by_keys, records[i].items.keys, shot);
        lm_map_put_pointer(&shots.values, shot, &records[i]);
    }
    return shots;
}

static bool read_symbol(void *host, const lm_symbol *symbol, lm_value *result, lm_error *err)
{
    (void)err;
    const shot_values *shots = host;
    *result = symbol->kind == ALL_SHOTS ? shots->all : *(lm_value *)lm_map_get_pointer(&shots->values, symbol->data);
    return true;
}

/* What an expectation reads, in every branch, whether or not that branch is taken. */
typedef struct {
    const shot_values *shots;
    lm_verdict *verdict;
    lm_check *check;
    lm_map seen;
    const lm_suite_shot *absent;
    lm_error mistake;
} survey;

static void note_read(void *context, const lm_value *owner, const lm_error *failure)
{
    survey *found = context;
    const lm_suite_shot *shot =
        owner->type == LM_RECORD ? lm_map_get_pointer(&found->shots->by_keys, owner->items.keys) : NULL;
    if (shot && !shot->result) {
        found->absent = shot;
        return;
    }
    if (shot && !lm_map_get_pointer(&found->seen, shot)) {
        lm_map_put_pointer(&found->seen, shot, shot);
        *LM_PUSH(found->verdict->arena, found->check->shots) = shot->result;
    }
    if (lm_failed(failure) && !failure->no_value && !lm_failed(&found->mistake))
        found->mistake = *failure;
}

static const char *describe_gap(lm_arena *arena, const lm_expr_comparison *comparison, bool passed)
{
    const lm_value left = comparison->left.value, right = comparison->right.value;
    const char *values = lm_format(arena, "%s %s %s", lm_value_describe(arena, left), comparison->relation,
                                   lm_value_describe(arena, right));
    if (passed || left.type != LM_NUMBER || right.type != LM_NUMBER || !isfinite(left.number - right.number))
        return values;
    const double gap = left.number - right.number;
    if (gap == 0)
        return lm_format(arena, "%s: the two sides are equal", values);
    const char *share = right.number > 0 ? lm_format(arena, " (%.3g%%)", 100 * fabs(gap) / right.number) : "";
    return lm_format(arena, "%s: %s is %.4g%s %s %s", values, comparison->left.text, fabs(gap), share,
                     gap < 0 ? "below" : "above", comparison->right.text);
}

static void explain(lm_verdict *verdict, lm_check *check, const lm_expr *expr, const lm_environment *environment)
{
    lm_arena *arena = verdict->arena, *scratch = environment->arena;
    const lm_expr_explanation why = lm_expr_explain(expr, environment);
    for (size_t i = 0; i < why.values.count; i++) {
        const lm_expr_term *term = &why.values.items[i];
        if (term->value.type != LM_RECORD)
            *LM_PUSH(arena, check->lines) =
                lm_format(arena, "  %s = %.300s", term->text, lm_value_describe(scratch, term->value));
    }
    lm_text figures = {.arena = arena};
    for (size_t i = 0; i < why.comparisons.count; i++) {
        const lm_expr_comparison *comparison = &why.comparisons.items[i];
        *LM_PUSH(arena, check->lines) =
            lm_format(arena, "  %s", describe_gap(scratch, comparison, check->outcome == LM_PASSED));
        lm_text_format(&figures, "%s%s", i ? ", " : "", describe_gap(scratch, comparison, true));
    }
    check->figures = check->outcome == LM_PASSED ? figures.chars : NULL;
}

static bool decide(lm_verdict *verdict, lm_check *check, const lm_expectation *expectation, const lm_expr *expr,
                   const lm_environment *environment, lm_error *cause)
{
    lm_value value = {0};
    if (expr && lm_expr_evaluate(expr, environment, &value, cause) && value.type != LM_BOOL)
        lm_fail(cause, NULL, "compare it with something, as in \"end.meanLuma > 40\"",
                "\"%.500s\" is %s, not true or false", expectation->text, lm_type_name(value.type));
    if (lm_failed(cause) && !cause->no_value)
        return false;
    check->outcome = !lm_failed(cause) && value.boolean ? LM_PASSED : LM_FAILED;
    lm_arena *arena = verdict->arena;
    *LM_PUSH(arena, check->lines) =
        lm_failed(cause) ? lm_format(arena, "a value is missing: %s", cause->message)
                         : lm_format(arena, "%s is %s", expectation->text, value.boolean ? "true" : "false");
    if (expr)
        explain(verdict, check, expr, environment);
    return true;
}

static void judge(shot_values *shots, const lm_expectation *expectation, lm_verdict *verdict, lm_error *err)
{
    lm_arena scratch = {0};
    lm_check *check = lm_verdict_add(verdict, shots->shot_list->suite->path, LM_CHECK_EXPECT, expectation->name);
    const lm_environment environment = {.host = shots, .arena = &scratch, .value = read_symbol};
    survey found = {.shots = shots, .verdict = verdict, .check = check, .seen = {.arena = &scratch}};
    lm_error cause = {0};
    const lm_expr *expr = compile(&scratch, shots->shot_list, expectation, &cause);
    if (expr)
        lm_expr_each_read(expr, &environment, note_read, &found);
    if (lm_failed(&found.mistake)) {
        *err = found.mistake;
    } else if (found.absent) {
        check->outcome = LM_LEFT_OUT;
        *LM_PUSH(verdict->arena, check->lines) = lm_format(verdict->arena, "it needs the shot %s", found.absent->name);
    } else if (!decide(verdict, check, expectation, expr, &environment, &cause)) {
        *err = cause;
    }
    if (lm_failed(err))
        lm_error_locate_at(err, expectation->at);
    lm_arena_release(&scratch);
}

bool lm_expect_judge(const lm_shot_list *shot_list, lm_verdict *verdict, lm_error *err)
{
    const lm_suite *suite = shot_list->suite;
    if (!suite->expectations.count)
        return true;
    lm_arena scratch = {0};
    shot_values shots = gather(&scratch, shot_list);
    for (size_t i = 0; i < suite->expectations.count && !lm_failed(err); i++)
        judge(&shots, &suite->expectations.items[i], verdict, err);
    lm_arena_release(&scratch);
    return !lm_failed(err);
}

bool lm_expect_prepare(const lm_shot_list *shot_list, lm_error *err)
{
    lm_arena scratch = {0};
    lm_verdict unused = {.arena = &scratch};
    lm_expect_judge(shot_list, &unused, err);
    lm_arena_release(&scratch);
    return !lm_failed(err);
}
