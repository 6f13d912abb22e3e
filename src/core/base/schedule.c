#include "core/base/schedule.h"

#include <string.h>

enum { MOST_TRIES = 8 };
static const lm_fingerprint blank = {0, 0}, unknown = {UINT64_MAX, UINT64_MAX};

typedef struct {
    bool is_needed;    /* as the steps so far leave it */
    bool is_relied_on; /* to hold still what the last run left */
    bool is_doubted;   /* that would be overwritten before its time */
} part_plan;

typedef struct {
    size_t step, part;
} load;

typedef struct {
    lm_arena *arena;
    lm_parts *parts;
    const lm_step *steps;
    size_t count;
    lm_fingerprint *results, *finals; /* by step, and by part */
    part_plan *plans;
    bool *runs;
    LM_LIST(load) loads; /* the last first */
    bool has_clash;
} planner;

#define EACH_ACCESS(access, step)                                                                                      \
    for (const lm_access *(access) = (step)->accesses.items, *end = (access) + (step)->accesses.count; (access) < end; \
         (access)++)

lm_parts lm_parts_new(lm_arena *arena, size_t count, bool can_copy)
{
    return (lm_parts){arena, count, LM_NEW(arena, lm_fingerprint, count),
                      .saved = can_copy ? LM_NEW(arena, lm_fingerprint, count) : NULL};
}

void lm_parts_spoil(lm_parts *parts, size_t part)
{
    parts->held[part] = unknown;
}

void lm_parts_spoil_all(lm_parts *parts)
{
    for (size_t part = 0; part < parts->count; part++)
        lm_parts_spoil(parts, part);
    if (parts->saved)
        memset(parts->saved, 0, parts->count * sizeof *parts->saved);
    parts->last.count = 0;
}

static void find_results(const planner *work)
{
    for (size_t i = 0; i < work->count; i++) {
        const lm_step *step = &work->steps[i];
        lm_hasher hasher;
        lm_hasher_start(&hasher);
        LM_HASH(&hasher, step->own);
        EACH_ACCESS(access, step)
        {
            LM_HASH(&hasher, *access);
            if (access->kind != LM_REPLACES)
                LM_HASH(&hasher, work->finals[access->part]);
        }
        work->results[i] = lm_hasher_result(&hasher);
        EACH_ACCESS(access, step)
        if (access->kind != LM_READS)
            work->finals[access->part] = work->results[i];
    }
}

static bool is_held(const planner *work, size_t part, lm_fingerprint version)
{
    return !work->plans[part].is_doubted && lm_fingerprints_equal(work->parts->held[part], version);
}

static bool is_saved(const lm_parts *parts, size_t part, lm_fingerprint version)
{
    return parts->saved && lm_fingerprints_equal(parts->saved[part], version);
}

static void overwrite(planner *work, size_t part)
{
    work->has_clash |= work->plans[part].is_relied_on;
    work->plans[part].is_doubted |= work->plans[part].is_relied_on;
}

static void plan_step(planner *work, size_t index)
{
    const lm_step *step = &work->steps[index];
    const lm_fingerprint result = work->results[index];
    bool runs = false;
    EACH_ACCESS(access, step)
    runs |= access->kind != LM_READS && work->plans[access->part].is_needed && !is_held(work, access->part, result) &&
            !is_saved(work->parts, access->part, result);
    work->runs[index] = runs;
    EACH_ACCESS(access, step)
    {
        part_plan *plan = &work->plans[access->part];
        if (access->kind == LM_READS || (!runs && !plan->is_needed))
            continue;
        plan->is_needed = false;
        if (!runs && is_held(work, access->part, result)) {
            plan->is_relied_on = true;
            continue;
        }
        overwrite(work, access->part);
        if (!runs)
            *LM_PUSH(work->arena, work->loads) = (load){index, access->part};
    }
    EACH_ACCESS(access, step)
    work->plans[access->part].is_needed |= runs && access->kind != LM_REPLACES;
}

/* From the last step to the first. Whatever is still needed then must be blank. */
static void plan_all(planner *work, const bool *wanted)
{
    work->has_clash = false;
    work->loads.count = 0;
    for (size_t part = 0; part < work->parts->count; part++)
        work->plans[part] = (part_plan){wanted[part], .is_doubted = work->plans[part].is_doubted};
    for (size_t i = work->count; i-- > 0;)
        plan_step(work, i);
    for (size_t part = 0; part < work->parts->count; part++)
        if (work->plans[part].is_needed && !lm_fingerprints_equal(work->parts->held[part], blank))
            overwrite(work, part);
}

/* What is known of a part while the actions are listed. */
typedef struct {
    bool is_as_before; /* its last step gave the same in the last run */
    bool has_new_copy;
    size_t loads_left;
} part_progress;

static bool is_as_before(const planner *work, size_t step)
{
    return step >= work->parts->last.count || lm_fingerprints_equal(work->parts->last.items[step], work->results[step]);
}

/* What a changed step takes from unchanged ones will likely be wanted again, so keep it if it is to be overwritten. */
static void save_inputs(const planner *work, const lm_step *step, part_progress *progress, lm_actions *actions)
{
    lm_parts *parts = work->parts;
    EACH_ACCESS(access, step)
    {
        part_progress *part = &progress[access->part];
        const lm_fingerprint held = parts->held[access->part];
        if (access->kind == LM_REPLACES || !part->is_as_before || part->has_new_copy || part->loads_left ||
            lm_fingerprints_equal(held, work->finals[access->part]))
            continue;
        if (!is_saved(parts, access->part, held))
            *LM_PUSH(work->arena, *actions) = (lm_action){LM_SAVE_PART, access->part};
        parts->saved[access->part] = held;
        part->has_new_copy = true;
    }
}

static lm_actions list_actions(planner *work)
{
    lm_parts *parts = work->parts;
    lm_actions actions = {0};
    part_progress *progress = LM_NEW(work->arena, part_progress, parts->count);
    for (size_t i = 0; i < work->loads.count; i++)
        progress[work->loads.items[i].part].loads_left++;
    for (size_t part = 0; part < parts->count; part++) {
        if (!work->plans[part].is_needed || lm_fingerprints_equal(parts->held[part], blank))
            continue;
        *LM_PUSH(work->arena, actions) = (lm_action){LM_WIPE_PART, part};
        parts->held[part] = blank;
    }
    for (size_t i = 0; i < work->count; i++) {
        for (; work->loads.count && work->loads.items[work->loads.count - 1].step == i; work->loads.count--) {
            const size_t part = work->loads.items[work->loads.count - 1].part;
            *LM_PUSH(work->arena, actions) = (lm_action){LM_LOAD_PART, part};
            parts->held[part] = work->results[i];
            progress[part].loads_left--;
        }
        if (work->runs[i] && parts->saved && !is_as_before(work, i))
            save_inputs(work, &work->steps[i], progress, &actions);
        if (work->runs[i])
            *LM_PUSH(work->arena, actions) = (lm_action){LM_RUN_STEP, i};
        EACH_ACCESS(access, &work->steps[i])
        {
            if (access->kind == LM_READS)
                continue;
            progress[access->part].is_as_before = is_as_before(work, i);
            if (work->runs[i])
                parts->held[access->part] = work->results[i];
        }
    }
    return actions;
}

lm_actions lm_schedule(lm_arena *arena, lm_parts *parts, const lm_step *steps, size_t count, const bool *wanted)
{
    planner work = {.arena = arena,
                    .parts = parts,
                    .steps = steps,
                    .count = count,
                    .results = LM_NEW(arena, lm_fingerprint, count),
                    .finals = LM_NEW(arena, lm_fingerprint, parts->count),
                    .plans = LM_NEW(arena, part_plan, parts->count),
                    .runs = LM_NEW(arena, bool, count)};
    find_results(&work);
    plan_all(&work, wanted);
    for (size_t tries = 1; work.has_clash; tries++) {
        for (size_t part = 0; part < parts->count && tries == MOST_TRIES; part++)
            work.plans[part].is_doubted = true;
        plan_all(&work, wanted);
    }
    const lm_actions actions = list_actions(&work);
    parts->last.count = 0;
    for (size_t i = 0; i < count; i++)
        *LM_PUSH(parts->arena, parts->last) = work.results[i];
    return actions;
}
