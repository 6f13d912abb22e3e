/* sequence.h: how a look moves its light round the zones of a room, in time with the music. */
#ifndef LM_CORE_LOOK_SEQUENCE_H
#define LM_CORE_LOOK_SEQUENCE_H

#include "core/base/names.h"

typedef enum { LM_SEQUENCE_UNIFIED, LM_SEQUENCE_SWEEP, LM_SEQUENCE_TRADE, LM_SEQUENCE_BREATH } lm_sequence_type;
extern const lm_choices lm_sequence_types;

typedef struct {
    lm_sequence_type type;
    double bars;  /* in one cycle */
    double depth; /* how much of its light a zone loses at its darkest, from 0 to 1 */
} lm_sequence;

/* The length of one cycle; 0 for a sequence that does not move. */
double lm_sequence_seconds(const lm_sequence *sequence, double bpm, double beats_per_bar);

/* The share of its light that a zone has after `bars_passed`. `at` runs from 0 to 1, and `side` is 0 or 1. */
double lm_sequence_gain(const lm_sequence *sequence, double bars_passed, double at, int side);

#endif
