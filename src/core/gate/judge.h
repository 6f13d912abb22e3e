/* judge.h: from a suite, its goldens and the results of its shots to a verdict. It reads and writes no file. */
#ifndef LM_CORE_GATE_JUDGE_H
#define LM_CORE_GATE_JUDGE_H

#include "core/gate/judging.h"

/* Adds the suite's checks. False for a mistake in the suite that only the results could show. */
bool lm_judge(const lm_judging *judging, lm_error *err);

#endif
