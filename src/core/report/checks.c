#include "core/report/checks.h"

static void write_line(lm_page *page, const lm_check *check)
{
    static const struct {
        const char *word;
        lm_style style;
    } marks[] = {[LM_PASSED] = {"  ok    ", LM_GREEN},
                 [LM_FAILED] = {"  FAIL  ", LM_RED},
                 [LM_LEFT_OUT] = {"  skip  ", LM_YELLOW}};
    lm_page_add(page, marks[check->outcome].style, marks[check->outcome].word);
    lm_page_add(page, LM_PLAIN, check->name);
    const char *aside = check->outcome == LM_LEFT_OUT ? check->lines.items[0] : check->figures;
    if (aside)
        lm_page_add(page, LM_DIM, lm_format(page->text.arena, "  (%s)", aside));
    lm_text_add(&page->text, "\n");
}

static void write_indented(lm_page *page, lm_strings lines)
{
    for (size_t i = 0; i < lines.count; i++) {
        lm_text_add(&page->text, "  ");
        lm_page_add_line(page, LM_PLAIN, lines.items[i]);
    }
}

static void write_failure(lm_page *page, const lm_check *check)
{
    lm_text_add(&page->text, "\n");
    lm_page_add(page, LM_RED, "FAIL ");
    lm_page_add(page, LM_PLAIN, check->suite);
    lm_text_add(&page->text, ": ");
    lm_page_add_line(page, LM_BOLD, check->name);
    write_indented(page, check->lines);
    const lm_strings commands = lm_check_commands(page->text.arena, check);
    for (size_t i = 0; i < commands.count; i++)
        lm_page_add_line(page, LM_DIM, lm_format(page->text.arena, "  $ %s", commands.items[i]));
}

void lm_checks_write(lm_page *page, const lm_verdict *verdict)
{
    lm_arena *arena = page->text.arena;
    lm_check *const *checks = verdict->checks.items;
    for (size_t i = 0; i < verdict->checks.count; i++) {
        if (i == 0 || !lm_text_equal(checks[i]->suite, checks[i - 1]->suite))
            lm_page_add_line(page, LM_BOLD, checks[i]->suite);
        if (!checks[i]->told_elsewhere)
            write_line(page, checks[i]);
    }
    for (size_t i = 0; i < verdict->updates.count; i++) {
        const lm_update *update = verdict->updates.items[i];
        lm_text_add(&page->text, page->text.length ? "\n" : "");
        lm_page_add_line(page, update->blocked ? LM_RED : LM_BOLD, lm_update_heading(arena, update));
        write_indented(page, update->lines);
    }
    for (size_t i = 0; i < verdict->checks.count; i++)
        if (lm_check_is_finding(checks[i]))
            write_failure(page, checks[i]);
    if (!verdict->checks.count)
        return;
    lm_text_add(&page->text, "\n");
    const char *advice = lm_verdict_advice(arena, verdict);
    if (advice)
        lm_page_add_line(page, LM_YELLOW, advice);
    if (lm_verdict_has_drift(verdict))
        lm_page_add_line(page, LM_DIM, "If the change is meant, run again with --update, and commit the goldens.");
    lm_page_add_line(page, lm_verdict_count(verdict, LM_FAILED) ? LM_RED : LM_GREEN,
                     lm_verdict_summary(arena, verdict));
}
