/* judge.h: from a suite, its goldens and the results of its shots to a verdict. It reads and writes no file. */
#ifndef LM_GATE_JUDGE_H
#define LM_GATE_JUDGE_H

#include "gate/goldens.h"
#include "gate/roster.h"
#include "result/verdict.h"

typedef struct {
    const lm_roster *roster;
    const lm_goldens *goldens;
    const char *mesa; /* that drew the shots, or NULL */
    bool updating;    /* drift is then no failure; all else still is */
    lm_verdict *verdict;
    lm_warnings *warnings; /* gains those about the goldens */
} lm_judging;

/* Adds the suite's checks. False for a mistake in the suite that only the results could show. */
bool lm_judge(const lm_judging *judging, lm_error *err);

#endif
