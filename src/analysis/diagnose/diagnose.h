/* diagnose.h: the warnings that say why a rendered frame looks wrong. docs/warnings.md has each rule. */
#ifndef LM_ANALYSIS_DIAGNOSE_DIAGNOSE_H
#define LM_ANALYSIS_DIAGNOSE_DIAGNOSE_H

#include "analysis/measurement.h"
#include "source/source.h"

/* Call straight after the measurement's image is drawn, before its grade. */
bool lm_diagnose_frame(lm_measurement *measurement, lm_error *err);
/* Call once its overlays are painted. */
void lm_diagnose_overlays(lm_measurement *measurement);

#endif
