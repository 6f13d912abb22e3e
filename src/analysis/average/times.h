/* times.h: when to take the frames of an average, and how far to trust it. Arithmetic only.
 *
 * A scene moves with the beat and with its cycle, so the times are a lattice in both: N frames fall at the middles of
 * N equal parts of the beat, each in a beat chosen so that they also spread evenly over the cycle. A strobe can lock
 * onto any lattice, so frames can also be jittered within their parts, and a few at random times check the rest. */
#ifndef LM_ANALYSIS_AVERAGE_TIMES_H
#define LM_ANALYSIS_AVERAGE_TIMES_H

#include <stdbool.h>
#include <stddef.h>

/* What an average spans. In seconds. */
typedef struct {
    double start, length;
    double beat;
} lm_span;

/* A multiple of 4, so that no frame falls on the very edge of an eighth or a sixteenth. */
enum { LM_FIRST_FRAME_COUNT = 32 };

enum { LM_MOST_CHECKS = 64 };

/* Frame `index` of `count`, which is LM_FIRST_FRAME_COUNT times a power of 3: frame i is also frame 3i + 1 of three
 * times as many, so refining wastes none. */
double lm_time_nested(lm_span span, bool jittered, size_t index, size_t count);
/* The frames that check `count` nested ones. */
size_t lm_check_count(size_t count);
double lm_time_of_check(lm_span span, size_t index, size_t count);
/* The lattice for any count, without the nesting. */
double lm_time_spread(lm_span span, size_t index, size_t count);
/* Just after the span's first beat, where a flash too short for the lattice is most likely to be. */
double lm_time_of_downbeat(lm_span span);

typedef struct {
    double time, luma;
} lm_sample;

/* How far the mean of nested samples may be out. */
typedef struct {
    double spread; /* about two standard errors, from what neither the beat nor the cycle explains */
    double miss;   /* by how much the checks show that the samples have locked onto something; usually 0 */
} lm_sampling_error;
lm_sampling_error lm_samples_error(lm_span span, bool jittered, const lm_sample *samples, size_t count,
                                   const lm_sample *checks);
/* The longest stretch of a repeating period that no sample falls in, as a share of it. */
double lm_samples_gap(const lm_sample *samples, size_t count, double period);

#endif
