/* trials.h: every candidate that a search has tried, small and at full size. None is tried twice at one size. */
#ifndef LM_ANALYSIS_SOLVE_TRIALS_H
#define LM_ANALYSIS_SOLVE_TRIALS_H

#include "analysis/solve/scoring.h"
#include "platform/workers.h"

typedef struct {
    lm_candidate candidate;
    lm_marking marking;
    double cost;   /* the score, turned so that less is better */
    int roundness; /* the decimals that were rounded off to make it; the most win a tie */
    size_t serial; /* among those of its size; it breaks other ties */
} lm_trial;
typedef LM_LIST(const lm_trial *) lm_trial_list;
typedef LM_LIST(lm_candidate) lm_candidates;

/* The trials at one pixel ratio. */
typedef struct {
    double pixel_ratio;
    lm_trial_list all;
    lm_map by_candidate;
} lm_tier;

typedef struct {
    lm_arena *arena;
    const lm_scoring *scoring;
    lm_tier *small, *full; /* one and the same where small pictures would save nothing */
    lm_workers *workers;
    /* May be NULL. Called after each trial, with the number that are known to come. */
    void (*on_trial)(void *listener, size_t left);
    void *listener;
} lm_trials;

/* A `trial_ratio` of 0 chooses one. Then give it workers that run its service. */
bool lm_trials_start(lm_trials *trials, double trial_ratio, lm_error *err);

lm_service lm_trials_service(const lm_trials *trials);

/* Tries those that the tier lacks. */
bool lm_trials_run(const lm_trials *trials, lm_tier *tier, lm_candidates candidates, lm_error *err);
/* Records one that was tried elsewhere. */
void lm_trials_add(const lm_trials *trials, lm_tier *tier, const lm_candidate *candidate, lm_marking marking);
/* Tries one again, to learn why it has no score. */
bool lm_trials_ask_why(const lm_trials *trials, const lm_tier *tier, const lm_trial *trial, lm_error *cause,
                       lm_error *err);

/* NULL if it has not been tried. */
const lm_trial *lm_tier_find(const lm_tier *tier, const lm_candidate *candidate);
void lm_tier_note_roundness(const lm_tier *tier, const lm_candidate *candidate, int roundness);
/* Feasible before infeasible; then by cost, or by how nearly feasible. Ties are not better. */
bool lm_trial_beats(const lm_trial *a, const lm_trial *b);
/* The best first. */
lm_trial_list lm_tier_ranked(lm_arena *arena, const lm_tier *tier);

#endif
