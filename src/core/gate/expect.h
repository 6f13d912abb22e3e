/* expect.h: a suite's expectations, which state intent across its shots. */
#ifndef LM_CORE_GATE_EXPECT_H
#define LM_CORE_GATE_EXPECT_H

#include "core/gate/shot_list.h"
#include "core/result/verdict.h"

/* Finds the mistakes that show before anything is measured: bad syntax, and the name of no shot. */
bool lm_expect_prepare(const lm_shot_list *shot_list, lm_error *err);

/* Adds a check for each expectation. One that meets null or NaN fails; one that needs a shot with no result is left
 * out; one that names something unknown, or is not true or false, is a failure in `err`. */
bool lm_expect_judge(const lm_shot_list *shot_list, lm_verdict *verdict, lm_error *err);

#endif
