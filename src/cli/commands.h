/* commands.h: the one table of commands. Each is a file of its own that parses, calls and prints. */
#ifndef LM_CLI_COMMANDS_H
#define LM_CLI_COMMANDS_H

#include "cli/options.h"
#include "core/base/error.h"

typedef struct lm_arguments lm_arguments;

typedef struct {
    const char *name;
    const char *operands; /* for help: "IMAGE..." */
    lm_names verbs;       /* what VERB stands for there */
    size_t min_operands, max_operands;
    const char *summary;     /* one line */
    const char *description; /* whole lines */
    const char *examples;    /* whole lines, each a command */
    unsigned groups;         /* of lm_option_group */
    /* `arena` lives until the program ends. A failure in `err` decides the exit status; otherwise the result does. */
    lm_status (*run)(lm_arena *arena, const lm_arguments *arguments, lm_error *err);
    /* Finishes a sharded run from `arguments->split.merged`. NULL for a command that has no shards. */
    lm_status (*merge)(lm_arena *arena, const lm_arguments *arguments, lm_error *err);
} lm_command;

extern const lm_command *const lm_commands[];
extern const size_t lm_command_count;

/* NULL, with a failure that offers the commands there are, for an unknown name. */
const lm_command *lm_command_find(const char *name, lm_error *err);
bool lm_command_takes(const lm_command *command, const lm_option *option);

#endif
