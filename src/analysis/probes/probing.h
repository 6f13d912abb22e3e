/* probing.h: what the kinds of probe share. Each gives its report's object, or NULL: after a failure, or after saying
 * with lm_probe_nothing why it has nothing to measure. */
#ifndef LM_ANALYSIS_PROBES_PROBING_H
#define LM_ANALYSIS_PROBES_PROBING_H

#include "analysis/measurement.h"
#include "analysis/probes/visibility.h"

typedef struct {
    lm_arena *arena;  /* the measurement's */
    lm_arena scratch; /* released after each probe */
    lm_measurement *measurement;
    int warm_threshold;
    const lm_probe *probe;
    lm_probe_state state; /* the probe's, with its expressions evaluated */
} lm_probing;

/* Records the reason, and returns NULL. */
cJSON *lm_probe_nothing(lm_probing *run, const char *why);
/* The same for a slip on the user's part, which is also warned of. `place` is evidence of where it looked. */
cJSON *lm_probe_astray(lm_probing *run, const char *why, lm_fact place);
/* The pixels of the probe's rectangle, or of the picture if it has none. False, having said so, if there is none. */
bool lm_probe_box(lm_probing *run, lm_box *box);

cJSON *lm_probe_visibility(lm_probing *run, lm_error *err);
/* Raises `subject-hidden` if none of the probe's objects is seen and the scene does not mean it so. Returns why none
 * is seen, or NULL if one is. */
const char *lm_probe_judge_sight(lm_probing *run, const lm_visibility *visibility);

cJSON *lm_probe_contrast(lm_probing *run, lm_error *err);
/* Raises `low-contrast` for the measurement's text overlays, whether or not a probe names them. */
void lm_warn_of_faint_text(lm_measurement *measurement);

#endif
