/* additions.h: what init would add to the npm project in the current folder: a script, ignore lines and a workflow. */
#ifndef LM_CLI_PROJECT_ADDITIONS_H
#define LM_CLI_PROJECT_ADDITIONS_H

#include "core/base/error.h"
#include "core/base/text.h"

typedef struct {
    const char *path;
    const char *what; /* "the script" */
    lm_strings shown; /* the lines to show, which of a workflow are its commands */
    const char *text; /* the whole file, with the addition */
} lm_addition;

typedef struct {
    LM_LIST(lm_addition) files; /* none for what the project has already */
    lm_strings notes;           /* what could not be added, and what the user should see to */
} lm_additions;

bool lm_is_npm_project(void);

/* `operands` are init's. It reads the project's files and writes nothing. It fails only on a bad package.json. */
bool lm_additions_plan(lm_arena *arena, lm_strings operands, lm_additions *additions, lm_error *err);

#endif
