/* space.h: the values that a search may try, from its --vary options. */
#ifndef LM_ANALYSIS_SOLVE_SPACE_H
#define LM_ANALYSIS_SOLVE_SPACE_H

#include "analysis/plan.h"
#include "core/base/limits.h"
#include "core/shot/input.h"

typedef struct {
    lm_setting setting; /* with no value */
    double low, high;
    double step;           /* 0 where the search refines */
    size_t points;         /* in the first grid */
    const char *full_name; /* the same for every spelling of its name */
    bool may_widen;        /* its upper end is a guess */
} lm_range;

typedef struct {
    lm_range ranges[LM_MAX_VARIED];
    size_t count, free_count; /* of all the ranges, and of those with no step */
    size_t grid_size;
} lm_space;

/* One number for each range, and 0 after them. */
typedef struct {
    double at[LM_MAX_VARIED];
} lm_candidate;

/* Each text is NAME[=LOW..HIGH[:STEP]]. A vector or a colour gives a range for each component. A grid too large for so
 * many shards (1 for a whole run) is refused. */
bool lm_space_read(lm_arena *arena, const lm_planned_shot *planned, lm_strings typed, size_t shards, lm_space *space,
                   lm_error *err);

/* Raises each upper end that was a guess, and on which this candidate lies. False if there is none. */
bool lm_space_widen(lm_space *space, const lm_candidate *candidate);

/* The last range changes fastest. */
lm_candidate lm_space_grid_point(const lm_space *space, size_t index);
/* Moves a whole number of steps along the range `index`, which has a step, and stops at its ends. */
lm_candidate lm_space_step(const lm_space *space, lm_candidate from, size_t index, double steps);
/* Brings the free values into their ranges and to a few decimals, so that what is printed is what was tried. */
lm_candidate lm_space_snap(const lm_space *space, lm_candidate candidate);
/* The same with so many decimals fewer. */
lm_candidate lm_space_round(const lm_space *space, lm_candidate candidate, int fewer);
/* The greatest difference in a free value, as a share of its range; infinite if a stepped value differs. */
double lm_space_distance(const lm_space *space, const lm_candidate *a, const lm_candidate *b);
/* The share of a free range between two points of the first grid. */
double lm_space_spacing(const lm_space *space);

/* The planned shot with the candidate's values set. */
lm_planned_shot lm_space_shot(lm_arena *arena, const lm_space *space, const lm_planned_shot *planned,
                              const lm_candidate *candidate);
cJSON *lm_space_values(lm_arena *arena, const lm_space *space, const lm_candidate *candidate);
/* "--set a=1 --set b=2" */
const char *lm_space_flags(lm_arena *arena, const lm_space *space, const lm_candidate *candidate);

#endif
