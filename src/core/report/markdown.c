/* markdown.c: users' words stand in <code> or <pre>, where neither GitHub nor GitLab makes a link or a mention. */
#include <string.h>

#include "core/report/checks.h"
#include "core/report/warning_groups.h"

/* A comment on GitHub holds 65,536 characters. Each part stops growing once the text has reached its mark. */
enum { FAILURES_END = 24000, UPDATES_END = 32000, SHOTS_END = 50000, CHECKS_END = 60000 };
enum { LONGEST_NAME = 300, LONGEST_BLOCK = 4000 };

/* `specials` are those that need a backslash. */
static void add_escaped(lm_text *out, const char *words, const char *specials, size_t most)
{
    const size_t end = out->length + most;
    for (const char *c = words; *c; c++) {
        if (out->length >= end && (*c & 0xc0) != 0x80) {
            lm_text_add(out, "…");
            return;
        }
        if (*c == '<' || *c == '&')
            lm_text_add(out, *c == '<' ? "&lt;" : "&amp;");
        else
            lm_text_format(out, "%s%c", strchr(specials, *c) ? "\\" : "", *c);
    }
}

static void add_code(lm_text *out, const char *words)
{
    lm_text shown = {.arena = out->arena};
    lm_text_add_printable(&shown, words);
    lm_text_add(out, "<code>");
    add_escaped(out, lm_text_get(&shown), "\\`*_[]|~$", LONGEST_NAME);
    lm_text_add(out, "</code>");
}

/* `words` are printable but for their line ends. Markdown is not read inside <pre>. */
static void add_block(lm_text *out, const char *words)
{
    lm_text_add(out, "\n<pre>\n");
    add_escaped(out, words, "", LONGEST_BLOCK);
    lm_text_add(out, "\n</pre>\n");
}

static void add_rest(lm_text *out, size_t count, const char *things)
{
    if (count)
        lm_text_format(out, "\nThe other %zu %s are left out here.\n", count, things);
}

static void add_failures(lm_text *out, const lm_verdict *verdict)
{
    size_t left = lm_verdict_count_findings(verdict);
    for (size_t i = 0; i < verdict->checks.count && out->length < FAILURES_END; i++) {
        const lm_check *check = verdict->checks.items[i];
        if (!lm_check_is_finding(check))
            continue;
        lm_text_add(out, "\n**Failed:** ");
        add_code(out, check->name);
        lm_text_add(out, " in ");
        add_code(out, check->suite);
        lm_text_add(out, "\n");
        add_block(out, lm_check_message(out->arena, check));
        left--;
    }
    add_rest(out, left, "failures");
}

static void add_updates(lm_text *out, const lm_verdict *verdict)
{
    size_t shown = 0;
    for (; shown < verdict->updates.count && out->length < UPDATES_END; shown++) {
        const lm_update *update = verdict->updates.items[shown];
        lm_text text = {.arena = out->arena};
        lm_text_add_printable(&text, lm_update_heading(out->arena, update));
        for (size_t i = 0; i < update->lines.count; i++) {
            lm_text_add(&text, "\n  ");
            lm_text_add_printable(&text, update->lines.items[i]);
        }
        add_block(out, lm_text_get(&text));
    }
    add_rest(out, verdict->updates.count - shown, "updates");
}

static void add_warnings(lm_text *out, const lm_result *result)
{
    lm_text list = {.arena = out->arena};
    const lm_warning_groups groups = lm_group_warnings(out->arena, result);
    for (size_t i = 0; i < groups.count; i++) {
        const lm_strings shots = groups.items[i]->shots;
        lm_text_format(&list, "%s[%s] ", i ? "\n" : "", groups.items[i]->code);
        if (shots.count)
            lm_text_add_printable(&list, shots.items[0]);
        if (shots.count > 1)
            lm_text_format(&list, " and %zu more", shots.count - 1);
        lm_text_add(&list, shots.count ? ": " : "");
        lm_text_add_printable(&list, groups.items[i]->message);
    }
    if (!list.length)
        return;
    lm_text_add(out, "\n**Warnings**\n");
    add_block(out, list.chars);
}

static void add_shots(lm_text *out, const lm_result *result, const lm_verdict *verdict)
{
    const lm_map failures = lm_verdict_failed_shots(out->arena, verdict);
    lm_text_add(out, "\n| | Shot | Suite | Mean luma | Warm | Clipped |\n| --- | --- | --- | --: | --: | --: |\n");
    size_t shown = 0;
    for (; shown < result->shots.count && out->length < SHOTS_END; shown++) {
        const lm_shot_result *shot = result->shots.items[shown];
        lm_text_add(out, lm_map_get_pointer(&failures, shot) ? "| ❌ | " : "| ✅ | ");
        add_code(out, shot->name);
        lm_text_add(out, " | ");
        add_code(out, lm_shot_suite(shot));
        lm_text_format(out, " | %.2f | %.2f%% | %.2f%% |\n", lm_json_get_number(shot->measures, "meanLuma"),
                       lm_json_get_number(shot->measures, "warmCoverage"),
                       lm_json_get_number(shot->measures, "clippedCoverage"));
    }
    add_rest(out, result->shots.count - shown, "shots");
}

static void add_other_checks(lm_text *out, const lm_verdict *verdict)
{
    size_t left = verdict->checks.count - lm_verdict_count(verdict, LM_FAILED);
    if (!left)
        return;
    lm_text_add(out, "\n<details><summary>The checks that did not fail</summary>\n\n");
    for (size_t i = 0; i < verdict->checks.count && out->length < CHECKS_END; i++) {
        const lm_check *check = verdict->checks.items[i];
        if (check->outcome == LM_FAILED)
            continue;
        lm_text_add(out, check->outcome == LM_PASSED ? "- passed: " : "- left out: ");
        add_code(out, check->name);
        lm_text_add(out, "\n");
        left--;
    }
    add_rest(out, left, "checks");
    lm_text_add(out, "\n</details>\n");
}

void lm_checks_write_markdown(lm_text *out, const lm_result *result, const lm_verdict *verdict)
{
    lm_text_format(out, "### %s lookmeter: %s\n", lm_verdict_count(verdict, LM_FAILED) ? "❌" : "✅",
                   lm_verdict_summary(out->arena, verdict));
    add_failures(out, verdict);
    const char *advice = lm_verdict_advice(out->arena, verdict);
    if (advice)
        lm_text_format(out, "\n%s\n", advice);
    add_updates(out, verdict);
    add_warnings(out, result);
    add_shots(out, result, verdict);
    add_other_checks(out, verdict);
}
