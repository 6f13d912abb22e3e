/* probes.h: a source's named measures, taken of one shot. */
#ifndef LM_ANALYSIS_PROBES_PROBES_H
#define LM_ANALYSIS_PROBES_PROBES_H

#include "analysis/measurement.h"
#include "source/source.h"

/* Adds each probe to the measurement's measures. One that has nothing to measure is null, and says why. */
bool lm_probes_measure(lm_arena *arena, lm_probes probes, const lm_measure_options *options,
                       lm_measurement *measurement, lm_error *err);
/* After that, for a rendered measurement: the warnings that the numbers do not need. A ring's object may be hidden, and
 * any text may be faint. */
bool lm_probes_inspect(lm_arena *arena, lm_probes probes, lm_measurement *measurement, lm_error *err);

#endif
