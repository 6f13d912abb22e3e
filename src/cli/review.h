/* review.h: check's part in `check --review`. The page is served by src/js/review, which runs check in two ways:
 * - With LOOKMETER_REVIEW naming a folder, `check --review` also writes there the page, as review.html, and
 *   review.json, which lists the changed shots, each with a mark that stands for its picture and numbers.
 * - With LOOKMETER_ACCEPT set to MARK:NAME, `check --update` takes that shot alone, and fails if its mark differs. */
#ifndef LM_CLI_REVIEW_H
#define LM_CLI_REVIEW_H

#include "cli/arguments.h"
#include "run/suite/gate.h"

/* For any other run of check it is empty, and the functions below do nothing. */
typedef struct {
    lm_arena *arena;
    const lm_arguments *arguments;
    const char *folder;                        /* when showing */
    const char *accepted_mark, *accepted_name; /* when accepting */
    const char **marks;                        /* by job */
} lm_review;

/* A --review that the user typed is handed to the script, and then this returns only on failure. */
bool lm_review_open(lm_arena *arena, const lm_arguments *arguments, lm_review *review, lm_error *err);
/* When accepting, it leaves the gate only that shot's job. */
bool lm_review_begin(lm_review *review, lm_gate *gate, lm_error *err);
/* In a worker. The mark travels in the shot's result, whose arena this is, until it is taken out again. */
void lm_review_mark(const lm_review *review, lm_arena *arena, const lm_checked_shot *checked);
bool lm_review_take_mark(lm_review *review, size_t job, lm_shot_result *shot, lm_error *err);
bool lm_review_stage(const lm_review *review, const lm_gate *gate, const lm_verdict *verdict, const lm_text *page,
                     lm_stage *stage, lm_error *err);

#endif
