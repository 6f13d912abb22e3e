/* shares.h: from the effects that each round measured to each factor's share of a change, with its error. */
#ifndef LM_ANALYSIS_EXPLAIN_SHARES_H
#define LM_ANALYSIS_EXPLAIN_SHARES_H

#include "analysis/explain/factors.h"

typedef struct {
    const lm_factors *factors;
    const double *effects; /* by round, then by factor */
    size_t rounds;
    double from, to; /* the measure in the two shots; the shares add up to its change */
} lm_shares;

/* Adds `factors` and `groups` to the report. */
void lm_shares_record(lm_result *result, const lm_shares *work);

#endif
