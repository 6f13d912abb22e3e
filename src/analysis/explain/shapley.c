#include "analysis/explain/shapley.h"

#include <math.h>

#include "core/expr/noise.h"

static double choose(size_t n, size_t k)
{
    double ways = 1;
    for (size_t i = 1; i <= k; i++)
        ways = ways * (double)(n - k + i) / (double)i;
    return ways;
}

static size_t count_bits(size_t mask)
{
    return (size_t)__builtin_popcountll(mask);
}

/* The chance that just one given set of `before` factors, out of `count`, comes before another given factor. */
static double chance_of_set(size_t count, size_t before)
{
    return 1 / ((double)count * choose(count - 1, before));
}

bool lm_shapley_exact(const lm_game *game, size_t moment, double *effects, lm_error *err)
{
    lm_arena scratch = {0};
    const size_t count = game->dear + game->cheap, cheap_mixes = (size_t)1 << game->cheap;
    bool *on = LM_NEW(&scratch, bool, game->dear);
    double values[1 << LM_MOST_CHEAP_FACTORS];
    /* By mix, with the dear factors in the low bits. */
    double *all = LM_NEW(&scratch, double, (size_t)1 << count);
    for (size_t mix = 0; mix < (size_t)1 << game->dear; mix++) {
        for (size_t i = 0; i < game->dear; i++)
            on[i] = mix >> i & 1;
        if (!game->measure(game->host, moment, on, values, err))
            break;
        for (size_t cheap = 0; cheap < cheap_mixes; cheap++)
            all[mix | cheap << game->dear] = values[cheap];
    }
    for (size_t i = 0; i < count; i++)
        for (size_t mix = 0, bit = (size_t)1 << i; mix < (size_t)1 << count; mix++)
            if (!(mix & bit))
                effects[i] += chance_of_set(count, count_bits(mix)) * (all[mix | bit] - all[mix]);
    lm_arena_release(&scratch);
    return !lm_failed(err);
}

/* With the dear factors in a fixed order, the chance that one factor has `dear` of them before it, `dear_after` after
 * it, and of the cheap ones just a given set of `cheap`, with `cheap_after` left. */
static double chance_of_place(const lm_game *game, size_t dear, size_t dear_after, size_t cheap, size_t cheap_after)
{
    double chance = 1;
    for (size_t i = 1; i <= cheap; i++)
        chance *= (double)(dear + i);
    for (size_t i = 1; i <= cheap_after; i++)
        chance *= (double)(dear_after + i);
    for (size_t i = 1; i <= game->cheap; i++)
        chance /= (double)(game->dear + i);
    return chance;
}

static void share_among_cheap(const lm_game *game, size_t switched, const double *values, double *effects)
{
    for (size_t i = 0; i < game->cheap; i++)
        for (size_t mix = 0, bit = (size_t)1 << i; mix < (size_t)1 << game->cheap; mix++)
            if (!(mix & bit))
                effects[game->dear + i] += (values[mix | bit] - values[mix]) *
                                           chance_of_place(game, switched, game->dear - switched, count_bits(mix),
                                                           game->cheap - 1 - count_bits(mix));
}

bool lm_shapley_along(const lm_game *game, size_t moment, const size_t *order, double *effects, lm_error *err)
{
    lm_arena scratch = {0};
    bool *on = LM_NEW(&scratch, bool, game->dear);
    double values[2][1 << LM_MOST_CHEAP_FACTORS] = {0};
    for (size_t switched = 0; switched <= game->dear; switched++) {
        double *now = values[switched % 2];
        const double *before = values[1 - switched % 2];
        if (switched)
            on[order[switched - 1]] = true;
        if (!game->measure(game->host, moment, on, now, err))
            break;
        share_among_cheap(game, switched, now, effects);
        for (size_t mix = 0; switched && mix < (size_t)1 << game->cheap; mix++)
            effects[order[switched - 1]] +=
                (now[mix] - before[mix]) * chance_of_place(game, switched - 1, game->dear - switched, count_bits(mix),
                                                           game->cheap - count_bits(mix));
    }
    lm_arena_release(&scratch);
    return !lm_failed(err);
}

void lm_shapley_order(size_t index, size_t *order, size_t count)
{
    const uint64_t seed = lm_seed_add_number(lm_seed_add_text(0, "order"), floor((double)index / 2));
    for (size_t i = 0; i < count; i++) {
        const size_t other = (size_t)(lm_seed_fraction(lm_seed_add_number(seed, (double)i)) * (double)(i + 1));
        order[i] = other == i ? i : order[other];
        order[other] = i;
    }
    for (size_t i = 0; index % 2 && i < count / 2; i++) {
        const size_t kept = order[i];
        order[i] = order[count - 1 - i];
        order[count - 1 - i] = kept;
    }
}
