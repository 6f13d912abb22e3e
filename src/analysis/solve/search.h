/* search.h: which candidates to try. docs/solve.md has the method. It goes by counts and never by the clock, so every
 * run, on any number of cores, tries the same ones. */
#ifndef LM_ANALYSIS_SOLVE_SEARCH_H
#define LM_ANALYSIS_SOLVE_SEARCH_H

#include "analysis/solve/trials.h"
#include "core/result/shard.h"

/* Tries the first grid, or a shard's part of it, on small pictures. */
bool lm_search_scan(const lm_trials *trials, const lm_shard *shard, lm_error *err);
/* While a target or a picture seems to lie beyond a range that was not typed, widens that and tries its grid. `space`
 * is the trials' own. */
bool lm_search_widen(const lm_trials *trials, lm_space *space, lm_error *err);
/* After the whole grid: refines the ranges that have no step, and confirms the best at full size. A score within
 * `tolerance` of a target is near enough. */
bool lm_search_finish(const lm_trials *trials, double tolerance, lm_error *err);

/* Up to `most` of the ranked trials, none of which is a mere refinement of a better one. */
lm_trial_list lm_search_distinct(lm_arena *arena, const lm_space *space, lm_trial_list ranked, size_t most);
/* Whether feasible scores at full size lie on both sides of the target. */
bool lm_search_has_passed_target(const lm_trials *trials);

#endif
