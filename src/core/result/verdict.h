/* verdict.h: what a gate decided, as data. Every report of `check` reads this and the result, and nothing else. */
#ifndef LM_CORE_RESULT_VERDICT_H
#define LM_CORE_RESULT_VERDICT_H

#include "core/base/map.h"
#include "core/result/result.h"

typedef enum { LM_CHECK_EXPECT, LM_CHECK_GOLDEN, LM_CHECK_PICTURE, LM_CHECK_WARNINGS } lm_check_kind;
typedef enum { LM_PASSED, LM_FAILED, LM_LEFT_OUT } lm_outcome;

typedef struct {
    const char *suite; /* its path */
    const char *name;
    lm_check_kind kind;
    lm_outcome outcome;
    bool drifted;
    bool told_elsewhere; /* it failed, and so did the next check, which says it all: people are shown only that one */
    bool lacks_picture;  /* its golden was stored without the picture that --update would add */
    const char *figures; /* those that an expectation compared, in brief; may be NULL */
    lm_strings lines;    /* what was found, the gist first; at least one */
    LM_LIST(const lm_shot_result *) shots; /* those that it is about */
} lm_check;

/* A golden file that --update was asked to write. */
typedef struct {
    const char *path;
    bool blocked, changed;
    lm_strings lines; /* what moved, or what blocked it */
} lm_update;

/* All that it points to lives as long as `arena`. */
typedef struct {
    lm_arena *arena;
    LM_LIST(lm_check *) checks; /* those of one suite stand together */
    lm_strings shots_left_out;
    LM_LIST(lm_update *) updates;
} lm_verdict;

/* It has passed until it is marked otherwise. */
lm_check *lm_verdict_add(lm_verdict *verdict, const char *suite, lm_check_kind kind, const char *name);
size_t lm_verdict_count(const lm_verdict *verdict, lm_outcome outcome);
/* Whether it is a failure that people are shown. */
bool lm_check_is_finding(const lm_check *check);
size_t lm_verdict_count_findings(const lm_verdict *verdict);
/* What to do about goldens that have no picture, or NULL if there are none. */
const char *lm_verdict_advice(lm_arena *arena, const lm_verdict *verdict);
/* "2 checks failed, 9 passed". It counts findings. */
const char *lm_verdict_summary(lm_arena *arena, const lm_verdict *verdict);
/* Whether a number or a picture is out of its tolerance, which --update would mend. */
bool lm_verdict_has_drift(const lm_verdict *verdict);
/* From each shot that a failed check is about, by its pointer, to the first such check. */
lm_map lm_verdict_failed_shots(lm_arena *arena, const lm_verdict *verdict);
/* "Updated golden/a.golden.json". */
const char *lm_update_heading(lm_arena *arena, const lm_update *update);
/* Adds `passed`, `checks`, `leftOut` and `updates` to the report. */
void lm_verdict_record(const lm_verdict *verdict, lm_result *result);

/* The path of a checked shot's suite. */
const char *lm_shot_suite(const lm_shot_result *shot);
/* The shell command that makes a checked shot again. */
const char *lm_shot_command(const lm_shot_result *shot);
/* Those of a check's shots, each once: one command makes all the averages of an entry. */
lm_strings lm_check_commands(lm_arena *arena, const lm_check *check);
/* Its lines and, for a failure, the commands of its shots. Users' line ends are spelt out, so each stays one line. */
const char *lm_check_message(lm_arena *arena, const lm_check *check);

#endif
