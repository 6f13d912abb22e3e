#include "cli/project/asking.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#include "cli/print.h"
#include "platform/stage.h"

void lm_addition_show(lm_page *page, const char *verb, const lm_addition *addition)
{
    lm_arena *arena = page->text.arena;
    lm_text_add(&page->text, "\n");
    lm_page_add_line(page, LM_BOLD, lm_format(arena, "%s %s: %s", verb, addition->path, addition->what));
    for (size_t i = 0; i < addition->shown.count; i++)
        lm_page_add_line(page, LM_PLAIN, lm_format(arena, "  %s", addition->shown.items[i]));
}

void lm_additions_show_notes(lm_page *page, const lm_additions *additions)
{
    lm_text_add(&page->text, additions->notes.count ? "\n" : "");
    for (size_t i = 0; i < additions->notes.count; i++)
        lm_page_add_line(page, LM_YELLOW, additions->notes.items[i]);
}

/* Enter alone is no: it may have been pressed while the goldens were drawn. */
static bool agrees(lm_arena *arena, const lm_addition *addition, lm_error *err)
{
    lm_page page = lm_page_for(arena, stdout);
    lm_addition_show(&page, "For", addition);
    lm_text_add(&page.text, "Add it? [y/N] ");
    if (!lm_print(&page.text, err))
        return false;
    lm_text answer = {.arena = arena};
    for (char c; read(STDIN_FILENO, &c, 1) == 1 && c != '\n';)
        if (!strchr(" \t\r", c))
            lm_text_add_span(&answer, &c, 1);
    return strcasecmp(lm_text_get(&answer), "y") == 0 || strcasecmp(lm_text_get(&answer), "yes") == 0;
}

/* The file may have been edited while the question waited, so the addition is planned again. */
static bool add(lm_arena *arena, lm_strings operands, const char *path, lm_error *err)
{
    lm_additions now;
    lm_stage *stage = lm_stage_open(arena);
    lm_additions_plan(arena, operands, &now, err);
    for (size_t i = 0; i < now.files.count; i++)
        if (lm_text_equal(now.files.items[i].path, path))
            lm_stage_write(stage, path, now.files.items[i].text, strlen(now.files.items[i].text), err);
    return !lm_failed(err) && lm_stage_commit(stage, err);
}

bool lm_additions_offer(lm_arena *arena, lm_strings operands, const lm_additions *additions, lm_error *err)
{
    const bool asks = isatty(STDIN_FILENO) && isatty(STDOUT_FILENO) && !getenv("CI");
    lm_page page = lm_page_for(arena, stdout);
    size_t left = 0;
    for (size_t i = 0; i < additions->files.count && !lm_failed(err); i++) {
        const lm_addition *addition = &additions->files.items[i];
        if (!asks)
            lm_addition_show(&page, "For", addition);
        if (!asks || !agrees(arena, addition, err) || !add(arena, operands, addition->path, err))
            left++;
    }
    if (left) {
        lm_text_add(&page.text, "\n");
        lm_page_add_line(&page, LM_PLAIN,
                         asks ? "To add the rest later, run the same command with --yes."
                              : "Nothing of this was added. To add it, run the same command with --yes.");
    }
    lm_additions_show_notes(&page, additions);
    return !lm_failed(err) && lm_print(&page.text, err);
}
