#include "analysis/average/times.h"

#include <math.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "core/base/arena.h"
#include "core/base/number.h"
#include "core/base/vector.h"

/* Found by search: of the generators coprime to 6, the one whose lattices of 32 to 7776 points are most even. */
static const double nested_generator = 3287;

/* How much of the time from beat 0 to `beats` is spent before `phase` in the beat. */
static double time_before_phase(double beats, double phase)
{
    return floor(beats) * phase + fmin(lm_fract(beats), phase);
}

/* The place in the beat before which `share` of the span is spent. It is `share` itself over whole beats. */
static double phase_at_share(double first, double length, double share)
{
    double low = 0, high = 1;
    for (int i = 0; i < 52; i++) {
        const double middle = (low + high) / 2;
        if (time_before_phase(first + length, middle) - time_before_phase(first, middle) < share * length)
            low = middle;
        else
            high = middle;
    }
    return high;
}

/* Maps the unit square onto the span, so that equal areas give equal times. */
static double time_at(lm_span span, double in_beat, double in_cycle)
{
    const double first = lm_fract(span.start / span.beat), length = span.length / span.beat;
    const double phase = phase_at_share(first, length, in_beat);
    const double earliest = ceil(first - phase), choices = ceil(first + length - phase) - earliest;
    const double beats = earliest + floor(in_cycle * choices) + phase - first;
    return span.start + fmin(fmax(beats, 0), length) * span.beat;
}

/* From 0 to 1, the same on every run: SplitMix64's mixing of the three numbers. */
static double random_share(size_t index, size_t count, unsigned use)
{
    uint64_t bits = (((uint64_t)count << 32 | index) << 2 | use) * 0x9e3779b97f4a7c15U;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111ebU;
    return ((double)((bits ^ bits >> 31) >> 40) + 0.5) / (1 << 24);
}

/* A frame's place in the beat, counted in `count` parts. When a part is cut in three, its frame stays where it is, and
 * the two new ones go to the thirds that are empty. */
static double jittered_place(size_t index, size_t count)
{
    if (count == LM_FIRST_FRAME_COUNT)
        return (double)index + random_share(index, count, 0);
    const double kept = 3 * jittered_place(index / 3, count / 3);
    if (index % 3 == 1)
        return kept;
    const size_t taken = (size_t)kept % 3, third = index % 3 == 0 ? taken == 0 : 2 - (taken == 2);
    return (double)((size_t)kept - taken + third) + random_share(index, count, 0);
}

static double place_of(bool jittered, size_t index, size_t count)
{
    return jittered ? jittered_place(index, count) : (double)index + 0.5;
}

double lm_time_nested(lm_span span, bool jittered, size_t index, size_t count)
{
    const double middle = (double)index + 0.5, all = (double)count;
    return time_at(span, place_of(jittered, index, count) / all, fmod(middle * nested_generator, all) / all);
}

size_t lm_check_count(size_t count)
{
    return (size_t)lm_clamp((double)count / 8, 16, LM_MOST_CHECKS);
}

/* Between the middles of the first and the last of the `count` parts, so that it has a frame on either side. */
static double place_of_check(size_t index, size_t count)
{
    return 0.5 + ((double)index + random_share(index, count, 1)) / (double)lm_check_count(count) * (double)(count - 1);
}

double lm_time_of_check(lm_span span, size_t index, size_t count)
{
    return time_at(span, place_of_check(index, count) / (double)count, random_share(index, count, 2));
}

static size_t common_divisor(size_t a, size_t b)
{
    return b ? common_divisor(b, a % b) : a;
}

double lm_time_spread(lm_span span, size_t index, size_t count)
{
    const double all = (double)count, golden_section = 0.381966;
    size_t generator = (size_t)lround(all * golden_section);
    while (common_divisor(generator, count) != 1)
        generator++;
    return time_at(span, ((double)index + 0.5) / all, ((double)(index * generator % count) + 0.5) / all);
}

double lm_time_of_downbeat(lm_span span)
{
    const double just_after = 1e-6;
    const double time = (ceil(span.start / span.beat - just_after / 2) + just_after) * span.beat;
    return time < span.start + span.length ? time : span.start;
}

/* Takes values at the nested frames, in order of their places in the beat, and then at the checks. Leaves what a smooth
 * pulse does not explain: `count` − 2 second differences, and how far each check is from the frames beside it. */
static void remove_pulse(double *values, size_t count)
{
    const size_t checks = lm_check_count(count);
    double misses[LM_MOST_CHECKS];
    for (size_t i = 0; i < checks; i++) {
        const double place = place_of_check(i, count) - 0.5, *beside = values + (size_t)place;
        misses[i] = values[count + i] - (beside[0] + (beside[1] - beside[0]) * lm_fract(place));
    }
    for (size_t i = 0; i + 2 < count; i++)
        values[i] += values[i + 2] - 2 * values[i + 1];
    memcpy(values + count - 2, misses, checks * sizeof *misses);
}

static double dot(const double *a, const double *b, size_t count)
{
    double sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += a[i] * b[i];
    return sum;
}

/* Fits the first `fitted` values, over which `direction` has a length of 1 or of 0, and takes the fit from them all. */
static void remove_direction(double *values, const double *direction, size_t fitted, size_t count)
{
    const double along = dot(values, direction, fitted);
    for (size_t i = 0; i < count; i++)
        values[i] -= along * direction[i];
}

/* The checks had no say in the fit. If they miss it by far more than the frames' own noise, the frames have locked
 * onto something, and the mean may be out by as much as they miss. */
static double error_from_checks(const double *misses, size_t count, double variance)
{
    double mean = 0;
    for (size_t i = 0; i < count; i++)
        mean += misses[i] / (double)count;
    /* By chance, a miss has up to twice the variance of a frame. This allows three deviations, singly and on average.
     */
    const double allowed = 9 * 2 * variance, mean_square = dot(misses, misses, count) / (double)count;
    if (mean_square > allowed)
        return sqrt(mean_square);
    return mean * mean > allowed / (double)count ? fabs(mean) : 0;
}

lm_sampling_error lm_samples_error(lm_span span, bool jittered, const lm_sample *samples, size_t count,
                                   const lm_sample *checks)
{
    /* The lattice averages the cycle's slow waves almost exactly, so they are fitted and taken out. */
    const size_t waves = count < 96 ? 8 : 24, kept = count - 2, check_count = lm_check_count(count);
    const size_t all = count + check_count, left = kept + check_count;
    lm_arena scratch = {0};
    lm_sample *ordered = LM_NEW(&scratch, lm_sample, all);
    for (size_t i = 0; i < count; i++)
        ordered[(size_t)place_of(jittered, i, count)] = samples[i];
    memcpy(ordered + count, checks, check_count * sizeof *checks);
    double *rest = LM_NEW(&scratch, double, all), *fitted = LM_NEW(&scratch, double, waves *all);
    for (size_t i = 0; i < all; i++)
        rest[i] = ordered[i].luma;
    remove_pulse(rest, count);
    for (size_t w = 0; w < waves; w++) {
        double *wave = fitted + w * all;
        const size_t turns = w / 2 + 1;
        for (size_t i = 0; i < all; i++)
            wave[i] = (w % 2 ? sin : cos)(2 * M_PI * (double)turns * (ordered[i].time - span.start) / span.length);
        remove_pulse(wave, count);
        for (size_t earlier = 0; earlier < w; earlier++)
            remove_direction(wave, fitted + earlier * all, kept, left);
        const double length = sqrt(dot(wave, wave, kept));
        for (size_t i = 0; i < left; i++)
            wave[i] = length > 1e-6 ? wave[i] / length : 0;
        remove_direction(rest, wave, kept, left);
    }
    /* A second difference of noise has 1 + 4 + 1 times its variance. */
    const double variance = dot(rest, rest, kept) / (6 * (double)(kept - waves));
    const lm_sampling_error error = {2 * sqrt(variance / (double)count),
                                     error_from_checks(rest + kept, check_count, variance)};
    lm_arena_release(&scratch);
    return error;
}

double lm_samples_gap(const lm_sample *samples, size_t count, double period)
{
    lm_arena scratch = {0};
    double *places = LM_NEW(&scratch, double, count);
    for (size_t i = 0; i < count; i++)
        places[i] = lm_fract(samples[i].time / period);
    qsort(places, count, sizeof *places, lm_compare_doubles);
    double gap = 1 + places[0] - places[count - 1];
    for (size_t i = 1; i < count; i++)
        gap = fmax(gap, places[i] - places[i - 1]);
    lm_arena_release(&scratch);
    return gap;
}
