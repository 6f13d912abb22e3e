/* drift.h: the checks of one shot against its golden numbers, and its golden picture or reference. */
#ifndef LM_CORE_GATE_DRIFT_H
#define LM_CORE_GATE_DRIFT_H

#include "core/gate/judging.h"

/* The shot has its result. When both checks fail, the picture's tells the whole finding. */
void lm_judge_drift(const lm_judging *judging, const lm_suite_shot *shot);

#endif
