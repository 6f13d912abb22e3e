/* arguments.h: a command line, checked against the tables of commands and options. */
#ifndef LM_CLI_ARGUMENTS_H
#define LM_CLI_ARGUMENTS_H

#include "cli/commands.h"
#include "core/shot/request.h"
#include "run/batch.h"

typedef struct {
    const lm_option *option;
    const char *value; /* NULL for a switch */
} lm_flag;

struct lm_arguments {
    const lm_command *command;
    lm_strings operands;
    LM_LIST(lm_flag) flags; /* in the order typed */
    lm_request request;     /* filled from the flags that have a key */
    lm_work_split split;
};

/* `words` starts with the command's name. With --help, nothing but the names of the flags is checked. */
bool lm_arguments_parse(lm_arena *arena, int count, char **words, lm_arguments *arguments, lm_error *err);

/* `name` has its dashes. */
bool lm_arguments_have(const lm_arguments *arguments, const char *name);
/* The last value given, or NULL. */
const char *lm_arguments_value(const lm_arguments *arguments, const char *name);
/* The same with its flag, for the readers of input.h. Its text is NULL if the flag was not given. */
lm_input lm_arguments_input(const lm_arguments *arguments, const char *name);
/* Every value of a flag that may be repeated, in the order typed. */
lm_strings lm_arguments_values(lm_arena *arena, const lm_arguments *arguments, const char *name);

/* The flags and the operands as words again, each value joined to its flag, with `--` before the operands. */
lm_strings lm_arguments_words(lm_arena *arena, const lm_arguments *arguments);

/* A loader on the GL that --gl chooses. NULL on failure. */
lm_loader *lm_arguments_loader(lm_arena *arena, const lm_arguments *arguments, lm_error *err);

#endif
