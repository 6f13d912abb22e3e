#include "cli/help.h"

#include "cli/print.h"
#include "report/table.h"

static lm_table start_list(lm_page *page, const char *heading)
{
    lm_text_add(&page->text, "\n");
    lm_page_add_line(page, LM_BOLD, heading);
    lm_table list = {.arena = page->text.arena};
    for (int column = 0; column < 3; column++)
        lm_table_add_column(&list, NULL, LM_ALIGN_LEFT);
    return list;
}

static void add_entry(lm_table *list, const char *term, const char *meaning)
{
    lm_table_add_cell(list, LM_PLAIN, "");
    lm_table_add_cell(list, LM_PLAIN, term);
    lm_table_add_cell(list, LM_PLAIN, meaning);
}

static void write_overview(lm_page *page)
{
    lm_text_add(&page->text, "Usage: lookmeter COMMAND [ARGUMENTS] [OPTIONS]\n\n"
                             "Renders scenes offscreen with three.js's pixels, and turns pictures into numbers.\n");
    lm_table list = start_list(page, "Commands:");
    for (size_t i = 0; i < lm_command_count; i++) {
        const lm_command *command = lm_commands[i];
        add_entry(&list, lm_format(list.arena, "%s %s", command->name, command->operands), command->summary);
    }
    lm_table_write(page, &list);

    list = start_list(page, "Exit status:");
    add_entry(&list, "0", "Done");
    add_entry(&list, "1", "A gate failed, or a target is out of reach");
    add_entry(&list, "2", "Bad input or usage");
    add_entry(&list, "3", "The machine: no GL, a full disk, a closed pipe");
    lm_table_write(page, &list);
    lm_text_add(&page->text, "\n`lookmeter help COMMAND` lists a command's options, and `lookmeter --version` gives "
                             "the version.\n");
}

static const char *option_term(lm_arena *arena, const lm_option *option)
{
    lm_text term = {.arena = arena};
    if (option->letter)
        lm_text_format(&term, "-%c, ", option->letter);
    lm_text_add(&term, option->name);
    if (option->value)
        lm_text_format(&term, " %s", option->value);
    return lm_text_get(&term);
}

static const char *heading_of(const lm_command *command, const lm_option *option)
{
    const unsigned group = option->group & command->groups;
    return group == LM_OPTIONS_SHOTS ? "Shots:" : group == LM_OPTIONS_MEASURES ? "Measures:" : "Options:";
}

static void write_options(lm_page *page, const lm_command *command, const char *heading)
{
    lm_table list = {0};
    for (const lm_option *option = lm_options; option < lm_options + lm_option_count; option++) {
        if (!lm_command_takes(command, option) || !lm_text_equal(heading_of(command, option), heading))
            continue;
        if (!list.arena)
            list = start_list(page, heading);
        add_entry(&list, option_term(list.arena, option), option->help);
    }
    lm_table_write(page, &list);
}

static void write_command(lm_page *page, const lm_command *command)
{
    lm_text_format(&page->text, "Usage: lookmeter %s %s [OPTIONS]\n\n%s", command->name, command->operands,
                   command->description);
    write_options(page, command, "Options:");
    write_options(page, command, "Shots:");
    write_options(page, command, "Measures:");
    lm_table list = start_list(page, "Examples:");
    const lm_strings examples = lm_text_split(list.arena, command->examples, '\n');
    for (size_t i = 0; i < examples.count; i++)
        if (examples.items[i][0])
            add_entry(&list, examples.items[i], "");
    lm_table_write(page, &list);
}

void lm_help_write(lm_page *page, const lm_command *command)
{
    if (command)
        write_command(page, command);
    else
        write_overview(page);
}

bool lm_help_print(lm_arena *arena, const lm_command *command, lm_error *err)
{
    lm_page page = lm_page_for(arena, stdout);
    lm_help_write(&page, command);
    return lm_print(&page.text, err);
}

static lm_status run(lm_arena *arena, const lm_arguments *arguments, lm_error *err)
{
    const lm_command *command = arguments->operands.count ? lm_command_find(arguments->operands.items[0], err) : NULL;
    if (!lm_failed(err))
        lm_help_print(arena, command, err);
    return err->status;
}

const lm_command lm_help_command = {
    .name = "help",
    .operands = "[COMMAND]",
    .max_operands = 1,
    .summary = "Show the commands, or the options of one",
    .description = "Shows the commands, or the options of one.\n",
    .examples = "lookmeter help render\n",
    .run = run,
};
