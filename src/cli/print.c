#include "cli/print.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "core/report/csv.h"
#include "core/report/summary.h"
#include "platform/signals.h"

bool lm_is_terminal(FILE *stream)
{
    return isatty(fileno(stream)) && !lm_text_equal(getenv("TERM"), "dumb");
}

lm_page lm_page_for(lm_arena *arena, FILE *stream)
{
    const char *no_color = getenv("NO_COLOR");
    return (lm_page){.text = {.arena = arena}, .color = lm_is_terminal(stream) && !(no_color && no_color[0])};
}

bool lm_print(const lm_text *text, lm_error *err)
{
    if (fwrite(lm_text_get(text), 1, text->length, stdout) == text->length && fflush(stdout) == 0)
        return true;
    const int cause = errno;
    return lm_fail_machine(err, "standard output",
                           cause == EPIPE ? "the program reading it stopped early" : "send it somewhere else",
                           "cannot write: %s", strerror(cause));
}

bool lm_prints_page(const lm_arguments *arguments)
{
    return !lm_arguments_have(arguments, "--json") && !lm_arguments_have(arguments, "--csv");
}

bool lm_print_result(const lm_arguments *arguments, const lm_result *result, const lm_page *page, lm_error *err)
{
    lm_arena scratch = {0};
    lm_text data = {.arena = &scratch};
    lm_timeout_stop();
    if (lm_arguments_have(arguments, "--json"))
        lm_result_write_json(&data, result);
    if (lm_arguments_have(arguments, "--csv"))
        lm_csv_write(&data, result);
    lm_page note = lm_page_for(&scratch, stdout);
    if (result->reused.count && lm_prints_page(arguments))
        lm_page_add_line(&note, LM_DIM,
                         lm_format(&scratch, "Reused %zu of %zu shots from an earlier run; --no-reuse draws them again",
                                   result->reused.count, result->shots.count));
    const bool printed = lm_print(lm_prints_page(arguments) ? &page->text : &data, err) && lm_print(&note.text, err);

    lm_page warnings = lm_page_for(&scratch, stderr);
    lm_summary_write_warnings(&warnings, result);
    fputs(lm_text_get(&warnings.text), stderr);
    lm_arena_release(&scratch);
    return printed;
}

static void write_error(lm_page *page, const lm_error *err)
{
    lm_page_add(page, LM_RED, "lookmeter: ");
    if (err->place[0]) {
        lm_page_add(page, LM_BOLD, err->place);
        lm_text_add(&page->text, ": ");
    }
    lm_page_add_line(page, LM_PLAIN, err->message);
    if (err->hint[0]) {
        lm_page_add(page, LM_GREEN, "  hint: ");
        lm_page_add_line(page, LM_PLAIN, err->hint);
    }
}

static void write_error_json(lm_text *out, const lm_error *err)
{
    lm_arena *arena = out->arena;
    cJSON *root = lm_json_object(arena), *error = lm_json_add(arena, root, "error", lm_json_object(arena));
    lm_json_add_number(arena, error, "code", err->status);
    lm_json_add_string(arena, error, "place", err->place[0] ? err->place : NULL);
    lm_json_add_string(arena, error, "message", err->message);
    lm_json_add_string(arena, error, "hint", err->hint[0] ? err->hint : NULL);
    lm_json_write(out, root);
}

void lm_print_error(const lm_error *err)
{
    lm_arena scratch = {0};
    lm_page page = lm_page_for(&scratch, stderr);
    if (lm_text_equal(getenv("LOOKMETER_ERRORS"), "json"))
        write_error_json(&page.text, err);
    else
        write_error(&page, err);
    fputs(lm_text_get(&page.text), stderr);
    lm_arena_release(&scratch);
}
