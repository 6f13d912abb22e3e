#include <signal.h>
#include <stdlib.h>

#include "cli/help.h"
#include "cli/print.h"
#include "core/base/limits.h"
#include "platform/signals.h"
#include "platform/system.h"

static lm_status print_version(lm_arena *arena, lm_error *err)
{
    lm_text text = {.arena = arena};
    lm_text_add(&text, "lookmeter " LM_VERSION "\n");
    lm_print(&text, err);
    return err->status;
}

static lm_status show_usage(lm_arena *arena)
{
    lm_page page = lm_page_for(arena, stderr);
    lm_help_write(&page, NULL);
    fputs(lm_text_get(&page.text), stderr);
    return LM_BAD_INPUT;
}

static bool start_clock(lm_arena *arena, const lm_arguments *arguments, lm_error *err)
{
    const lm_input timeout = lm_arguments_input(arguments, "--timeout");
    const double seconds = timeout.text ? lm_input_number_in(arena, timeout, 0, LM_MAX_TIMEOUT_SECONDS, err) : 0;
    if (seconds > 0 && !lm_failed(err))
        lm_timeout_start(seconds);
    return !lm_failed(err);
}

/* `words` follow the program's name. */
static lm_status dispatch(lm_arena *arena, int count, char **words, lm_error *err)
{
    static char help[] = "help";
    if (count < 1)
        return show_usage(arena);
    if (lm_text_equal(words[0], "--version"))
        return print_version(arena, err);
    if (lm_text_equal(words[0], "--help") || lm_text_equal(words[0], "-h"))
        words[0] = help;
    if (words[0][0] == '-') {
        lm_fail(err, words[0], "options follow the command; `lookmeter --help` lists the commands",
                "a command must come first");
        return err->status;
    }
    lm_arguments arguments;
    if (!lm_arguments_parse(arena, count, words, &arguments, err))
        return err->status;
    if (!lm_arguments_have(&arguments, "--help"))
        return start_clock(arena, &arguments, err) ? arguments.command->run(arena, &arguments, err) : err->status;
    lm_help_print(arena, arguments.command, err);
    return err->status;
}

static void exit_out_of_memory(void)
{
    fputs("lookmeter: out of memory\n  hint: try a smaller picture or scene, or raise the memory limit\n", stderr);
    exit(LM_MACHINE);
}

int main(int count, char **words)
{
    lm_on_out_of_memory = exit_out_of_memory;
    /* A closed pipe or a file size limit fails the write instead. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    lm_signals_watch();
    lm_keep_freed_memory();
    lm_arena arena = {0};
    lm_error err = {0};
    const lm_status status = dispatch(&arena, count - 1, words + 1, &err);
    lm_timeout_stop();
    if (lm_failed(&err))
        lm_print_error(&err);
    lm_arena_release(&arena);
    return (int)(lm_failed(&err) ? err.status : status);
}
