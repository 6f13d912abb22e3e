/* times.h: when to take the frames of an average, and how far to trust it. Arithmetic only.
 *
 * A scene moves with the beat and with its cycle, so the times are a lattice in both: N frames fall at the middles of
 * N equal parts of the beat, each in a beat chosen so that they also spread evenly over the cycle. */
#ifndef LM_SHOT_TIMES_H
#define LM_SHOT_TIMES_H

#include <stdbool.h>
#include <stddef.h>

/* What an average spans. In seconds. */
typedef struct {
    double start, length;
    double beat;
} lm_span;

/* A multiple of 4, so that no frame falls on the very edge of an eighth or a sixteenth. */
enum { LM_FIRST_FRAME_COUNT = 32 };

/* Frame `index` of `count`, in order of their places in the beat. `count` is LM_FIRST_FRAME_COUNT times a power of 3:
 * frame i is also frame 3i + 1 of three times as many, so refining wastes none. */
double lm_time_nested(lm_span span, size_t index, size_t count);
/* The same for any count, without the nesting. */
double lm_time_spread(lm_span span, size_t index, size_t count);
/* Just after the span's first beat, where a flash too short for the lattice is most likely to be. */
double lm_time_of_downbeat(lm_span span);

typedef struct {
    double time, luma;
} lm_sample;

/* About two standard errors of the mean of nested samples, from what neither the beat nor the cycle explains. */
double lm_samples_error(lm_span span, const lm_sample *samples, size_t count);
/* The longest stretch of a repeating period that no sample falls in, as a share of it. */
double lm_samples_gap(const lm_sample *samples, size_t count, double period);

#endif
