#include "core/look/sequence.h"

#include <math.h>

static const lm_choice types[] = {
    {"unified", LM_SEQUENCE_UNIFIED, "off"},
    {"sweep", LM_SEQUENCE_SWEEP, NULL},
    {"trade", LM_SEQUENCE_TRADE, NULL},
    {"breath", LM_SEQUENCE_BREATH, NULL},
};
const lm_choices lm_sequence_types = LM_CHOICES("sequence", types);

double lm_sequence_seconds(const lm_sequence *sequence, double bpm, double beats_per_bar)
{
    return sequence->type == LM_SEQUENCE_UNIFIED ? 0 : sequence->bars * beats_per_bar * 60 / bpm;
}

/* 1 at `peak`, falling to 0 at `half_width` on either side. It wraps at each whole cycle. */
static double raised_cosine(double cycles, double peak, double half_width)
{
    const double distance = fabs(remainder(cycles - peak, 1));
    return distance < half_width ? (1 + cos(M_PI * distance / half_width)) / 2 : 0;
}

double lm_sequence_gain(const lm_sequence *sequence, double bars_passed, double at, int side)
{
    const double cycles = bars_passed / sequence->bars;
    double wave = 1;
    if (sequence->type == LM_SEQUENCE_SWEEP)
        wave = raised_cosine(cycles, at, 0.25);
    else if (sequence->type != LM_SEQUENCE_UNIFIED)
        wave = raised_cosine(cycles, sequence->type == LM_SEQUENCE_TRADE ? 0.5 * side : 0, 0.5);
    return 1 - sequence->depth * (1 - wave);
}
