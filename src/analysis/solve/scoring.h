/* scoring.h: what a search asks of a candidate, and how one candidate does. Only what the expressions read is drawn. */
#ifndef LM_ANALYSIS_SOLVE_SCORING_H
#define LM_ANALYSIS_SOLVE_SCORING_H

#include "analysis/shoot.h"
#include "analysis/solve/match.h"
#include "analysis/solve/space.h"

typedef enum { LM_MAXIMIZE, LM_MINIMIZE, LM_TARGET, LM_MATCH } lm_goal;

typedef struct {
    const char *flag, *text;
    const lm_expr *expr;
    bool reads_measures;
} lm_criterion;

typedef struct {
    const lm_planned_shot *planned;
    const lm_space *space;
    lm_goal goal;
    double target;
    lm_match match;
    lm_criterion objective; /* with no expression for LM_MATCH */
    LM_LIST(lm_criterion) constraints;

    /* What those read. */
    lm_measure_options measures;
    lm_probes probes;
    bool needs_picture;
    double least_ring; /* the smallest radius, or infinity */
} lm_scoring;

/* Fill in the shot, space, goal and the criteria's flags and texts first. */
bool lm_scoring_compile(lm_arena *arena, const lm_measure_options *measures, lm_scoring *scoring, lm_error *err);

/* From the best to the worst. */
typedef enum {
    LM_FEASIBLE,
    LM_INFEASIBLE, /* by its measures */
    LM_NO_VALUE,   /* an expression needed a measure that is null */
    LM_RULED_OUT,  /* by a constraint that needs no picture, so at any size */
    LM_BROKEN,     /* the scene cannot take these values */
} lm_feasibility;

typedef struct {
    lm_feasibility outcome;
    uint32_t unmet;   /* a bit for each constraint */
    double score;     /* NaN if it has none */
    double violation; /* how far the unmet constraints are out, each from 0 to 1 */
} lm_marking;

/* `cause` says why for LM_NO_VALUE and LM_BROKEN. A failure is a mistake in an expression, or the machine's. */
bool lm_scoring_mark(const lm_scoring *scoring, const lm_candidate *candidate, double pixel_ratio, lm_marking *marking,
                     lm_error *cause, lm_error *err);

#endif
