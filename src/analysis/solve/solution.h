/* solution.h: what a search found, as a report. */
#ifndef LM_ANALYSIS_SOLVE_SOLUTION_H
#define LM_ANALYSIS_SOLVE_SOLUTION_H

#include "analysis/solve/search.h"

/* The best and the runners-up. */
enum { LM_SOLUTIONS_SHOWN = 6 };

/* How near a target a score must come, unless the user says. */
double lm_solution_default_tolerance(const lm_trials *trials);

/* Fills in the result's own keys and warnings. `shown` gets the feasible finalists, or else the nearest miss. A
 * `tolerance` of NaN stands for the default. It is a failure if the scene could take no candidate at all. */
bool lm_solution_record(const lm_trials *trials, double tolerance, lm_result *result, lm_trial_list *shown,
                        lm_error *err);

/* Where a picture is matched: compares the best candidate's `measurement` with it, as `diff` would. */
cJSON *lm_solution_compare(lm_arena *arena, const lm_scoring *scoring, const lm_measurement *measurement);
/* Then says in the result, whose first shot has that as its `match`, whether it is near enough. */
void lm_solution_judge_match(lm_result *result, double tolerance);

/* A shard's part of the first grid, to and from its report. */
void lm_solution_store_scan(const lm_trials *trials, const lm_shard *shard, cJSON *json);
bool lm_solution_join_scans(const lm_trials *trials, const lm_shards *shards, lm_error *err);

#endif
