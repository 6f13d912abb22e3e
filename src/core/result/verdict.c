#include "core/result/verdict.h"

lm_check *lm_verdict_add(lm_verdict *verdict, const char *suite, lm_check_kind kind, const char *name)
{
    lm_check *check = LM_NEW(verdict->arena, lm_check, 1);
    *check = (lm_check){.suite = suite, .name = name, .kind = kind, .outcome = LM_PASSED};
    *LM_PUSH(verdict->arena, verdict->checks) = check;
    return check;
}

size_t lm_verdict_count(const lm_verdict *verdict, lm_outcome outcome)
{
    size_t count = 0;
    for (size_t i = 0; i < verdict->checks.count; i++)
        count += verdict->checks.items[i]->outcome == outcome;
    return count;
}

bool lm_check_is_finding(const lm_check *check)
{
    return check->outcome == LM_FAILED && !check->told_elsewhere;
}

size_t lm_verdict_count_findings(const lm_verdict *verdict)
{
    size_t count = 0;
    for (size_t i = 0; i < verdict->checks.count; i++)
        count += lm_check_is_finding(verdict->checks.items[i]);
    return count;
}

const char *lm_verdict_advice(lm_arena *arena, const lm_verdict *verdict)
{
    size_t count = 0;
    for (size_t i = 0; i < verdict->checks.count; i++)
        count += verdict->checks.items[i]->lacks_picture;
    if (!count)
        return NULL;
    return lm_format(arena, "%zu %s no picture, so a small change can pass unseen. Run with --update to add %s.", count,
                     count == 1 ? "golden has" : "goldens have", count == 1 ? "it" : "them");
}

const char *lm_verdict_summary(lm_arena *arena, const lm_verdict *verdict)
{
    const size_t failed = lm_verdict_count_findings(verdict), passed = lm_verdict_count(verdict, LM_PASSED);
    const size_t left_out = lm_verdict_count(verdict, LM_LEFT_OUT);
    lm_text text = {.arena = arena};
    if (failed)
        lm_text_format(&text, "%zu check%s failed, %zu passed", failed, failed == 1 ? "" : "s", passed);
    else
        lm_text_format(&text, "%zu check%s passed", passed, passed == 1 ? "" : "s");
    if (left_out)
        lm_text_format(&text, ", %zu left out", left_out);
    return lm_text_get(&text);
}

bool lm_verdict_has_drift(const lm_verdict *verdict)
{
    for (size_t i = 0; i < verdict->checks.count; i++)
        if (verdict->checks.items[i]->drifted)
            return true;
    return false;
}

lm_map lm_verdict_failed_shots(lm_arena *arena, const lm_verdict *verdict)
{
    lm_map failed = {.arena = arena};
    for (size_t i = verdict->checks.count; i-- > 0;) {
        const lm_check *check = verdict->checks.items[i];
        for (size_t k = 0; k < check->shots.count && check->outcome == LM_FAILED; k++)
            lm_map_put_pointer(&failed, check->shots.items[k], check);
    }
    return failed;
}

const char *lm_update_heading(lm_arena *arena, const lm_update *update)
{
    const char *verb = update->blocked ? "Refused to update" : update->changed ? "Updated" : "Nothing moved in";
    return lm_format(arena, "%s %s", verb, update->path);
}

const char *lm_shot_suite(const lm_shot_result *shot)
{
    return lm_json_get_string(shot->extras, "suite");
}

const char *lm_shot_command(const lm_shot_result *shot)
{
    return lm_json_get_string(shot->extras, "command");
}

lm_strings lm_check_commands(lm_arena *arena, const lm_check *check)
{
    lm_strings commands = {0};
    lm_map seen = {.arena = arena};
    for (size_t i = 0; i < check->shots.count; i++) {
        const char *command = lm_shot_command(check->shots.items[i]);
        if (!lm_map_get_text(&seen, command))
            *LM_PUSH(arena, commands) = command;
        lm_map_put_text(&seen, command, command);
    }
    return commands;
}

const char *lm_check_message(lm_arena *arena, const lm_check *check)
{
    lm_text text = {.arena = arena};
    for (size_t i = 0; i < check->lines.count; i++) {
        lm_text_add(&text, i ? "\n" : "");
        lm_text_add_printable(&text, check->lines.items[i]);
    }
    const lm_strings commands = check->outcome == LM_FAILED ? lm_check_commands(arena, check) : (lm_strings){0};
    for (size_t i = 0; i < commands.count; i++)
        lm_text_format(&text, "\n$ %s", commands.items[i]);
    return lm_text_get(&text);
}

static cJSON *check_to_json(lm_arena *arena, const lm_check *check)
{
    static const char *const kinds[] = {[LM_CHECK_EXPECT] = "expect",
                                        [LM_CHECK_GOLDEN] = "golden",
                                        [LM_CHECK_PICTURE] = "picture",
                                        [LM_CHECK_WARNINGS] = "warnings"};
    cJSON *json = lm_json_object(arena);
    lm_json_add_string(arena, json, "name", check->name);
    lm_json_add(arena, json, "passed", lm_json_bool(arena, check->outcome == LM_PASSED));
    lm_json_add_string(arena, json, "message", lm_check_message(arena, check));
    lm_json_add_string(arena, json, "suite", check->suite);
    lm_json_add_string(arena, json, "kind", kinds[check->kind]);
    cJSON *shots = lm_json_add(arena, json, "shots", lm_json_array(arena));
    for (size_t i = 0; i < check->shots.count; i++)
        lm_json_append(shots, lm_json_string(arena, check->shots.items[i]->name));
    return json;
}

static cJSON *update_to_json(lm_arena *arena, const lm_update *update)
{
    cJSON *json = lm_json_object(arena);
    lm_json_add_string(arena, json, "file", update->path);
    lm_json_add(arena, json, "blocked", lm_json_bool(arena, update->blocked));
    lm_json_add(arena, json, "changed", lm_json_bool(arena, update->changed));
    lm_json_add(arena, json, "notes", lm_json_strings(arena, update->lines));
    return json;
}

void lm_verdict_record(const lm_verdict *verdict, lm_result *result)
{
    lm_arena *arena = result->arena;
    lm_json_add(arena, result->extras, "passed", lm_json_bool(arena, lm_verdict_count(verdict, LM_FAILED) == 0));
    cJSON *checks = lm_json_add(arena, result->extras, "checks", lm_json_array(arena));
    cJSON *checks_left_out = lm_json_array(arena);
    for (size_t i = 0; i < verdict->checks.count; i++) {
        const lm_check *check = verdict->checks.items[i];
        if (check->outcome == LM_LEFT_OUT)
            lm_json_append(checks_left_out, lm_json_string(arena, check->name));
        else
            lm_json_append(checks, check_to_json(arena, check));
    }
    if (verdict->shots_left_out.count) {
        cJSON *left_out = lm_json_add(arena, result->extras, "leftOut", lm_json_object(arena));
        lm_json_add(arena, left_out, "shots", lm_json_strings(arena, verdict->shots_left_out));
        lm_json_add(arena, left_out, "checks", checks_left_out);
    }
    if (verdict->updates.count) {
        cJSON *updates = lm_json_add(arena, result->extras, "updates", lm_json_array(arena));
        for (size_t i = 0; i < verdict->updates.count; i++)
            lm_json_append(updates, update_to_json(arena, verdict->updates.items[i]));
    }
}
