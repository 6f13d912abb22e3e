#include "cli/commands.h"

#include "core/base/names.h"
#include "core/base/text.h"

extern const lm_command lm_capture_command;
extern const lm_command lm_render_command;
extern const lm_command lm_measure_command;
extern const lm_command lm_compare_command;
extern const lm_command lm_check_command;
extern const lm_command lm_diff_command;
extern const lm_command lm_color_command;
extern const lm_command lm_explain_command;
extern const lm_command lm_solve_command;
extern const lm_command lm_values_command;
extern const lm_command lm_look_command;
extern const lm_command lm_init_command;
extern const lm_command lm_merge_command;
extern const lm_command lm_help_command;

/* In the order of the help. */
const lm_command *const lm_commands[] = {
    &lm_capture_command, &lm_render_command, &lm_measure_command, &lm_compare_command, &lm_check_command,
    &lm_diff_command,    &lm_color_command,  &lm_explain_command, &lm_solve_command,   &lm_values_command,
    &lm_look_command,    &lm_init_command,   &lm_merge_command,   &lm_help_command,
};

const size_t lm_command_count = LM_COUNT(lm_commands);

const lm_command *lm_command_find(const char *name, lm_error *err)
{
    const char *names[LM_COUNT(lm_commands)];
    for (size_t i = 0; i < lm_command_count; i++) {
        names[i] = lm_commands[i]->name;
        if (lm_text_equal(names[i], name))
            return lm_commands[i];
    }
    lm_fail_unknown(err, NULL, "command", name, LM_STRING_NAMES(names, lm_command_count));
    return NULL;
}

bool lm_command_takes(const lm_command *command, const lm_option *option)
{
    if ((command->groups & option->group) || lm_text_equal(option->commands, "*"))
        return true;
    lm_arena scratch = {0};
    const lm_strings takers = lm_text_split(&scratch, option->commands ? option->commands : "", ',');
    const bool named = lm_names_find(LM_STRING_NAMES(takers.items, takers.count), command->name) != LM_NONE;
    lm_arena_release(&scratch);
    return named;
}
