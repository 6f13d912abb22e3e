/* The schedule against a machine that runs every step, on random lists that change a little from run to run. */
#include "core/base/schedule.h"
#include "support.h"

enum { PARTS = 5, STEPS = 24, RUNS = 40 };

typedef struct {
    uint64_t held[PARTS], saved[PARTS];
    size_t steps_run;
} machine;

static size_t below(uint64_t *seed, size_t end)
{
    return (size_t)random_between(seed, 0, (double)end);
}

/* Each written part gets a number that depends on all that the step can see. */
static void run_step(machine *on, const lm_step *step)
{
    uint64_t seen = step->own.low;
    for (size_t i = 0; i < step->accesses.count; i++)
        if (step->accesses.items[i].kind != LM_REPLACES)
            seen = (seen ^ on->held[step->accesses.items[i].part]) * 0x9e3779b97f4a7c15U + 1;
    for (size_t i = 0; i < step->accesses.count; i++)
        if (step->accesses.items[i].kind != LM_READS)
            on->held[step->accesses.items[i].part] = seen * 31 + step->accesses.items[i].part;
    on->steps_run++;
}

static void follow(machine *on, lm_actions actions, const lm_step *steps)
{
    on->steps_run = 0;
    for (size_t i = 0; i < actions.count; i++) {
        const lm_action action = actions.items[i];
        if (action.kind == LM_RUN_STEP)
            run_step(on, &steps[action.index]);
        else if (action.kind == LM_SAVE_PART)
            on->saved[action.index] = on->held[action.index];
        else
            on->held[action.index] = action.kind == LM_LOAD_PART ? on->saved[action.index] : 0;
    }
}

static void try_runs(lm_arena *arena, uint64_t seed)
{
    lm_step steps[STEPS] = {0};
    for (size_t i = 0; i < STEPS; i++) {
        steps[i].own.low = 4 * i + 1;
        for (size_t left = 1 + below(&seed, 3); left > 0; left--)
            *LM_PUSH(arena, steps[i].accesses) =
                (lm_access){(uint32_t)below(&seed, PARTS), (lm_access_kind)below(&seed, 3)};
    }
    lm_parts parts = lm_parts_new(arena, PARTS, below(&seed, 4) > 0);
    machine quick = {0};
    for (size_t run = 0; run < RUNS; run++) {
        const size_t changed = below(&seed, STEPS), count = below(&seed, 3) ? STEPS : below(&seed, STEPS);
        steps[changed].own.low = 4 * changed + 1 + below(&seed, 3);
        if (!below(&seed, 8)) {
            quick.held[changed % PARTS] = 12345;
            lm_parts_spoil(&parts, changed % PARTS);
        }
        bool wanted[PARTS];
        for (size_t part = 0; part < PARTS; part++)
            wanted[part] = below(&seed, 2);
        machine full = {0};
        for (size_t i = 0; i < count; i++)
            run_step(&full, &steps[i]);
        follow(&quick, lm_schedule(arena, &parts, steps, count, wanted), steps);
        for (size_t part = 0; part < PARTS; part++)
            assert_true(!wanted[part] || quick.held[part] == full.held[part]);
    }
}

static void wanted_parts_end_as_if_every_step_had_run(void **state)
{
    for (uint64_t seed = 1; seed <= 300; seed++)
        try_runs(*state, seed);
}

static void only_what_follows_a_change_runs_again(void **state)
{
    /* A clear and three draws into part 0, which the last step shows in part 1. The first step is of no use. */
    lm_access accesses[][2] = {{{0, LM_CHANGES}}, {{0, LM_REPLACES}}, {{0, LM_CHANGES}},
                               {{0, LM_CHANGES}}, {{0, LM_CHANGES}},  {{0, LM_READS}, {1, LM_REPLACES}}};
    lm_step steps[LM_COUNT(accesses)];
    for (size_t i = 0; i < LM_COUNT(steps); i++)
        steps[i] = (lm_step){{i + 1, 0}, {accesses[i], i + 1 == LM_COUNT(steps) ? 2 : 1, 2}};
    lm_parts parts = lm_parts_new(*state, 2, true);
    machine on = {0};
    /* The first change must draw what it starts from, and saves that. */
    const struct {
        uint64_t last_draw;
        size_t steps_run;
    } runs[] = {{100, 5}, {100, 0}, {101, 5}, {102, 2}, {103, 2}};
    for (size_t i = 0; i < LM_COUNT(runs); i++) {
        steps[4].own.low = runs[i].last_draw;
        follow(&on, lm_schedule(*state, &parts, steps, LM_COUNT(steps), (bool[]){false, true}), steps);
        assert_int_equal(on.steps_run, runs[i].steps_run);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {arena_test(wanted_parts_end_as_if_every_step_had_run),
                                       arena_test(only_what_follows_a_change_runs_again)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
