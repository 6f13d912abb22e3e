/* How much of the change each undoing takes back. A few suspects are each undone alone. Many are undone together: the
 * local ones are told apart by whose pixels change, and the others by halving. The largest are then undone alone. */
#include <stdlib.h>

#include "analysis/causes/trial.h"

enum { MOST_LAYERS = 3, FEWEST_ALONE = 8 };

static double gain_at(const lm_cause_search *search, lm_image trial, size_t x, size_t y)
{
    return lm_pixel_distance(search->after, search->before, x, y) - lm_pixel_distance(trial, search->before, x, y);
}

/* What a trial took back and changed, as if it were one suspect's. */
static lm_suspect weigh(const lm_cause_search *search, lm_image trial)
{
    lm_suspect all = {0};
    LM_EACH_PIXEL(x, y, search->box)
    if (lm_pixel_distance(trial, search->after, x, y)) {
        all.amount += gain_at(search, trial, x, y);
        lm_region_add(search->arena, &all.region, trial, x, y);
    }
    return all;
}

static void share_out(lm_suspects suspects, lm_suspect found)
{
    for (size_t i = 0; i < suspects.count; i++) {
        suspects.items[i]->amount = found.amount / (double)suspects.count;
        suspects.items[i]->region = found.region;
        suspects.items[i]->is_measured = suspects.count == 1 || !found.region.cells;
    }
}

static void try_together(lm_cause_search *search, lm_suspects suspects)
{
    lm_arena scratch = {0};
    share_out(suspects, weigh(search, lm_trial_draw(search, &scratch, lm_frame_undone(search, &scratch, suspects))));
    lm_arena_release(&scratch);
}

/* Splits the group that took back most, until each is one suspect or `until` frames have been drawn. */
static void try_by_halves(lm_cause_search *search, lm_suspects suspects, size_t until)
{
    LM_LIST(lm_suspects) groups = {0};
    if (!suspects.count)
        return;
    try_together(search, suspects);
    *LM_PUSH(search->arena, groups) = suspects;
    while (search->frames + 2 <= until) {
        lm_suspects *largest = NULL;
        for (lm_suspects *group = groups.items; group < groups.items + groups.count; group++)
            if (!group->items[0]->is_measured &&
                (!largest || fabs(group->items[0]->amount) * (double)group->count >
                                 fabs(largest->items[0]->amount) * (double)largest->count))
                largest = group;
        if (!largest)
            return;
        const lm_suspect each = *largest->items[0];
        const lm_suspects rest = {largest->items + largest->count / 2, largest->count - largest->count / 2, 0};
        const double whole = each.amount * (double)largest->count;
        largest->count /= 2;
        try_together(search, *largest);
        /* If that half changed nothing, the other did it all. */
        if (largest->items[0]->region.cells)
            try_together(search, rest);
        else
            share_out(rest, (lm_suspect){.amount = whole, .region = each.region});
        *LM_PUSH(search->arena, groups) = rest;
    }
}

/* Takes from `left` those that share no object with an earlier one, or all of them. */
static lm_suspects take_layer(const lm_cause_search *search, lm_suspects *left, bool takes_all)
{
    bool *taken = LM_NEW(search->arena, bool, search->shot.frame->objects.count);
    lm_suspects layer = {0}, rest = {0};
    for (size_t i = 0; i < left->count; i++) {
        const lm_value_differences own = left->items[i]->differences;
        bool clashes = false;
        for (size_t k = 0; k < own.count && !takes_all; k++)
            clashes |= taken[own.items[k].after];
        for (size_t k = 0; k < own.count && !clashes; k++)
            taken[own.items[k].after] = true;
        lm_suspects *to = clashes ? &rest : &layer;
        *LM_PUSH(search->arena, *to) = left->items[i];
    }
    *left = rest;
    return layer;
}

/* A pixel goes to the object that has it now, or that had it. Returns whether some changed that are nobody's. */
static bool try_layer(lm_cause_search *search, lm_suspects layer, const lm_pixel_owners owners[2])
{
    lm_arena scratch = {0};
    lm_suspect **by_object = lm_suspects_by_object(search, &scratch, layer);
    const lm_image trial = lm_trial_draw(search, &scratch, lm_frame_undone(search, &scratch, layer));
    double owned = 0, stray = 0;
    LM_EACH_PIXEL(x, y, search->box)
    {
        const size_t at = y * trial.width + x;
        lm_suspect *now = by_object[owners[0].objects[at]], *then = by_object[owners[1].objects[at]];
        lm_suspect *owner = now && (!then || owners[0].depths[at] <= owners[1].depths[at]) ? now : then;
        const int change = lm_pixel_distance(trial, search->after, x, y);
        *(owner ? &owned : &stray) += change;
        if (owner && change) {
            owner->amount += gain_at(search, trial, x, y);
            lm_region_add(search->arena, &owner->region, trial, x, y);
        }
    }
    lm_arena_release(&scratch);
    /* Smoothed edges spill a little. */
    return stray > 0.1 * owned;
}

/* Those that changed none of their own pixels while others did, as by a shadow, are added to `unseen`. */
static void try_by_owners(lm_cause_search *search, lm_suspects local, lm_suspects *unseen)
{
    lm_arena scratch = {0};
    const lm_frame *frame = search->shot.frame;
    lm_suspect **by_object = lm_suspects_by_object(search, &scratch, local);
    bool *sought = LM_NEW(&scratch, bool, frame->objects.count);
    for (size_t id = 0; id < frame->objects.count; id++)
        sought[id] = by_object[id];
    const lm_pixel_owners now = lm_trial_owners(search, &scratch, frame, sought);
    const lm_pixel_owners owners[] = {
        now, lm_trial_owners(search, &scratch, lm_frame_undone(search, &scratch, local), sought)};
    for (size_t round = 1; local.count; round++) {
        const lm_suspects layer = take_layer(search, &local, round == MOST_LAYERS);
        const bool has_strays = try_layer(search, layer, owners);
        for (size_t i = 0; i < layer.count; i++)
            if (!layer.items[i]->region.cells && (has_strays || round == MOST_LAYERS))
                *LM_PUSH(search->arena, *unseen) = layer.items[i];
    }
    lm_arena_release(&scratch);
}

static void try_largest_alone(lm_cause_search *search, lm_suspects suspects, size_t until)
{
    while (search->frames < until) {
        lm_suspect **largest = NULL;
        for (lm_suspect **each = suspects.items; each < suspects.items + suspects.count; each++)
            if (!(*each)->is_measured && (*each)->region.cells && (!largest || (*each)->amount > (*largest)->amount))
                largest = each;
        if (!largest)
            return;
        try_together(search, (lm_suspects){largest, 1, 0});
    }
}

void lm_weigh_undoable(lm_cause_search *search, lm_suspects suspects, lm_image undone, size_t reserved)
{
    const size_t until = LM_MOST_CAUSE_FRAMES - reserved;
    if (suspects.count == 1) {
        share_out(suspects, weigh(search, undone));
        return;
    }
    if (search->frames + suspects.count <= until) {
        for (size_t i = 0; i < suspects.count; i++)
            try_together(search, (lm_suspects){suspects.items + i, 1, 0});
        return;
    }
    lm_suspects local = {0}, wide = {0}, unseen = {0};
    for (size_t i = 0; i < suspects.count; i++) {
        lm_suspects *to = suspects.items[i]->is_local ? &local : &wide;
        *LM_PUSH(search->arena, *to) = suspects.items[i];
    }
    if (local.count)
        try_by_owners(search, local, &unseen);
    for (size_t i = 0; i < wide.count && wide.count <= FEWEST_ALONE; i++)
        try_together(search, (lm_suspects){wide.items + i, 1, 0});
    if (wide.count > FEWEST_ALONE)
        try_by_halves(search, wide, until - (local.count ? FEWEST_ALONE : 0));
    try_by_halves(search, unseen, until - FEWEST_ALONE);
    /* What could not be told from the rest of its group may change nothing, so it is no proved cause. */
    for (size_t i = 0; i < unseen.count; i++)
        if (!unseen.items[i]->is_measured)
            unseen.items[i]->region = (lm_region){0};
    try_largest_alone(search, suspects, until);
}
