/* judging.h: what the rules of a gate are given, and how they write their checks. */
#ifndef LM_CORE_GATE_JUDGING_H
#define LM_CORE_GATE_JUDGING_H

#include "core/gate/shot_list.h"
#include "core/result/verdict.h"

typedef struct {
    const lm_shot_list *shot_list;
    const lm_goldens *goldens;
    const char *mesa; /* that drew the shots, or NULL */
    bool updating;    /* drift is then no failure; all else still is */
    lm_verdict *verdict;
    lm_warnings *warnings; /* gains those about the goldens */
} lm_judging;

/* A check of the shot or golden with this name. `shot` may be NULL. */
lm_check *lm_judging_add(const lm_judging *judging, lm_check_kind kind, const char *name, const lm_shot_result *shot);
/* Adds a line to a check. LM_FAILED fails it. */
void lm_judging_say(const lm_judging *judging, lm_check *check, lm_outcome outcome, const char *format, ...)
    LM_PRINTF(4, 5);
/* The command, in backticks. */
const char *lm_how_to_update(const lm_judging *judging);

#endif
