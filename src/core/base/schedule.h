/* schedule.h: the least work that gives the result of a list of steps, when a list much like it was run before.
 * Steps read and write numbered parts, such as textures. What a part holds is known by a fingerprint of all that led to
 * it, so a step is left out if its result is still there, or if nothing that is wanted depends on it. */
#ifndef LM_CORE_BASE_SCHEDULE_H
#define LM_CORE_BASE_SCHEDULE_H

#include "core/base/arena.h"
#include "core/base/fingerprint.h"

typedef enum {
    LM_READS,
    LM_CHANGES,  /* writes it, but some of what it held may show through */
    LM_REPLACES, /* writes all of it */
} lm_access_kind;

typedef struct {
    uint32_t part;
    lm_access_kind kind;
} lm_access;
typedef LM_LIST(lm_access) lm_accesses;

typedef struct {
    lm_fingerprint own; /* of all that decides its result, besides the parts */
    lm_accesses accesses;
} lm_step;

/* What earlier runs left. Every part starts blank. */
typedef struct {
    lm_arena *arena;
    size_t count;
    lm_fingerprint *held;         /* by part; zero for a blank one */
    lm_fingerprint *saved;        /* what its one spare copy holds; NULL if parts cannot be copied */
    LM_LIST(lm_fingerprint) last; /* the result of each step of the last run */
} lm_parts;

lm_parts lm_parts_new(lm_arena *arena, size_t count, bool can_copy);
/* Call when something else has written a part. */
void lm_parts_spoil(lm_parts *parts, size_t part);
/* The same for every part and copy, so that the next run does all that its result needs. */
void lm_parts_spoil_all(lm_parts *parts);

typedef struct {
    enum { LM_WIPE_PART, LM_SAVE_PART, LM_LOAD_PART, LM_RUN_STEP } kind;
    size_t index; /* of the part or the step */
} lm_action;
typedef LM_LIST(lm_action) lm_actions;

/* What to do, in order, for each wanted part to be as running every step on blank parts would leave it. `parts` is
 * updated as if that were done. A part is saved where the steps begin to differ from the last run's. */
lm_actions lm_schedule(lm_arena *arena, lm_parts *parts, const lm_step *steps, size_t count, const bool *wanted);

#endif
