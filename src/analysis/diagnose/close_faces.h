/* close_faces.h: the draws that the depth buffer may be unable to tell apart, from their boxes alone. */
#ifndef LM_ANALYSIS_DIAGNOSE_CLOSE_FACES_H
#define LM_ANALYSIS_DIAGNOSE_CLOSE_FACES_H

#include "analysis/diagnose/suspects.h"

/* Those whose boxes have overlapping faces in nearly one plane, and those so far off that a step of depth spans a
 * quarter of a pixel. `depth` gets the depth of the smallest. */
lm_suspects lm_find_close_faces(const lm_diagnosis *diagnosis, lm_warning_code code, double *depth);

#endif
