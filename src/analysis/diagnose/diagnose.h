/* diagnose.h: the warnings that say why a rendered frame looks wrong. docs/warnings.md has each rule. */
#ifndef LM_ANALYSIS_DIAGNOSE_DIAGNOSE_H
#define LM_ANALYSIS_DIAGNOSE_DIAGNOSE_H

#include "analysis/measurement.h"
#include "source/source.h"

/* Call straight after the measurement's image is drawn, before its grade. */
/* What it finds is cached, so whatever it reads besides the Frame must be in the key that analysis/shoot.c makes. */
bool lm_diagnose_frame(lm_measurement *measurement, lm_error *err);
/* Call once its overlays are painted. */
void lm_diagnose_overlays(lm_measurement *measurement);

#endif
