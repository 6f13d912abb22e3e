#include "shot/times.h"

#include <math.h>
#include <stdlib.h>

#include "base/arena.h"
#include "base/number.h"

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

double lm_time_nested(lm_span span, size_t index, size_t count)
{
    const double middle = (double)index + 0.5, all = (double)count;
    return time_at(span, middle / all, fmod(middle * nested_generator, all) / all);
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

/* Second differences along the beat, which leave nothing of a smooth pulse. Two values fewer remain. */
static void difference_twice(double *values, size_t count)
{
    for (size_t i = 0; i + 2 < count; i++)
        values[i] += values[i + 2] - 2 * values[i + 1];
}

static double dot(const double *a, const double *b, size_t count)
{
    double sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += a[i] * b[i];
    return sum;
}

/* `direction` has a length of 1, or of 0. */
static void remove_direction(double *values, const double *direction, size_t count)
{
    const double along = dot(values, direction, count);
    for (size_t i = 0; i < count; i++)
        values[i] -= along * direction[i];
}

double lm_samples_error(lm_span span, const lm_sample *samples, size_t count)
{
    /* The lattice averages the cycle's slow waves almost exactly, so they are fitted and taken out. */
    const size_t waves = count < 96 ? 8 : 24, kept = count - 2;
    lm_arena scratch = {0};
    double *rest = LM_NEW(&scratch, double, count), *fitted = LM_NEW(&scratch, double, waves *count);
    for (size_t i = 0; i < count; i++)
        rest[i] = samples[i].luma;
    difference_twice(rest, count);
    for (size_t w = 0; w < waves; w++) {
        double *wave = fitted + w * count;
        const size_t turns = w / 2 + 1;
        for (size_t i = 0; i < count; i++)
            wave[i] = (w % 2 ? sin : cos)(2 * M_PI * (double)turns * (samples[i].time - span.start) / span.length);
        difference_twice(wave, count);
        for (size_t earlier = 0; earlier < w; earlier++)
            remove_direction(wave, fitted + earlier * count, kept);
        const double length = sqrt(dot(wave, wave, kept));
        for (size_t i = 0; i < kept; i++)
            wave[i] = length > 1e-6 ? wave[i] / length : 0;
        remove_direction(rest, wave, kept);
    }
    /* A second difference of noise has 1 + 4 + 1 times its variance. */
    const double variance = dot(rest, rest, kept) / (6 * (double)(kept - waves));
    lm_arena_release(&scratch);
    return 2 * sqrt(variance / (double)count);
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
