#include "cli/help.h"

#include "cli/generate/generate.h"
#include "cli/print.h"
#include "core/report/table.h"

const char lm_help_purpose[] = "Renders scenes offscreen with three.js's pixels, and turns pictures into numbers.";

const char *const lm_help_statuses[] = {
    "Done",
    "A gate failed, or a target is out of reach",
    "Bad input or usage",
    "The machine: no GL, a full disk, a closed pipe",
};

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
    lm_text_format(&page->text, "Usage: lookmeter COMMAND [ARGUMENTS] [OPTIONS]\n\n%s\n", lm_help_purpose);
    lm_table list = start_list(page, "Commands:");
    for (size_t i = 0; i < lm_command_count; i++) {
        const lm_command *command = lm_commands[i];
        add_entry(&list, lm_format(list.arena, "%s %s", command->name, command->operands), command->summary);
    }
    lm_table_write(page, &list);

    list = start_list(page, "Exit status:");
    for (size_t i = 0; i < LM_COUNT(lm_help_statuses); i++)
        add_entry(&list, lm_format(list.arena, "%zu", i), lm_help_statuses[i]);
    lm_table_write(page, &list);
    lm_text_add(&page->text, "\n`lookmeter help COMMAND` lists a command's options, and `lookmeter --version` gives "
                             "the version.\n");
}

const char *lm_help_option_term(lm_arena *arena, const lm_option *option)
{
    lm_text term = {.arena = arena};
    if (option->letter)
        lm_text_format(&term, "-%c, ", option->letter);
    lm_text_add(&term, option->name);
    if (option->value)
        lm_text_format(&term, " %s", option->value);
    return lm_text_get(&term);
}

const char *lm_help_heading(const lm_command *command, const lm_option *option)
{
    const unsigned group = option->group & command->groups;
    return group == LM_OPTIONS_SHOTS ? "Shots:" : group == LM_OPTIONS_MEASURES ? "Measures:" : "Options:";
}

static void write_options(lm_page *page, const lm_command *command, const char *heading)
{
    lm_table list = {0};
    for (const lm_option *option = lm_options; option < lm_options + lm_option_count; option++) {
        if (!lm_command_takes(command, option) || !lm_text_equal(lm_help_heading(command, option), heading))
            continue;
        if (!list.arena)
            list = start_list(page, heading);
        add_entry(&list, lm_help_option_term(list.arena, option), option->help);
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

static bool generate(lm_arena *arena, const char *kind, lm_error *err)
{
    static const struct {
        const char *name;
        void (*write)(lm_text *out);
    } kinds[] = {
        {"man", lm_generate_man}, {"bash", lm_generate_bash}, {"zsh", lm_generate_zsh}, {"fish", lm_generate_fish}};
    const size_t index = lm_names_find(LM_NAMES(kinds, LM_COUNT(kinds)), kind);
    if (index == LM_NONE)
        return lm_fail_unknown(err, "--generate", "kind", kind, LM_NAMES(kinds, LM_COUNT(kinds)));
    lm_text text = {.arena = arena};
    kinds[index].write(&text);
    return lm_print(&text, err);
}

static lm_status run(lm_arena *arena, const lm_arguments *arguments, lm_error *err)
{
    const char *kind = lm_arguments_value(arguments, "--generate");
    if (kind) {
        if (arguments->operands.count)
            lm_fail(err, "--generate", "leave out the command", "covers every command");
        else
            generate(arena, kind, err);
        return err->status;
    }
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
    .description = "With --generate, prints the man page or a shell's completions, as `make install` installs them.\n",
    .examples = "lookmeter help render\n"
                "lookmeter help --generate bash\n",
    .run = run,
};
