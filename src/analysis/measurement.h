/* measurement.h: one shot's picture, with its numbers and warnings. */
#ifndef LM_ANALYSIS_MEASUREMENT_H
#define LM_ANALYSIS_MEASUREMENT_H

#include "analysis/memo.h"
#include "analysis/overlays/overlays.h"
#include "analysis/plan.h"
#include "core/measure/measure.h"
#include "core/result/mark.h"
#include "core/result/result.h"

/* Lives in the arena that it was made in: use one for each measurement, so that memory stays flat over a run. */
typedef struct {
    lm_evaluated_shot of;
    lm_image image;
    lm_memo memo;         /* of the picture */
    lm_painting overlays; /* with the picture before them */
    double pixel_ratio;
    cJSON *method, *measures;
    cJSON *unmeasured;   /* why each null probe is null; NULL if none is */
    cJSON *browser;      /* how well an export matches the browser's picture; NULL if it has none */
    lm_bytes in_browser; /* the browser's own PNG of this very shot, if ours differs from it */
    lm_marks marks;      /* where they were taken */
    lm_warnings warnings;
} lm_measurement;

/* With no picture yet. It has the warnings of the frame. */
lm_measurement lm_measurement_of(lm_arena *arena, const lm_evaluated_shot *evaluated);

/* Gives a measurement that has its image the measures and the warnings that need only pixels. A failure has no place.
 */
bool lm_measurement_measure(lm_arena *arena, const lm_measure_options *options, lm_measurement *measurement,
                            lm_error *err);

/* These note where a measure was taken, copying the text. A ring is the report's object, and may be null. */
void lm_measurement_mark(lm_arena *arena, lm_measurement *measurement, lm_mark_shape shape, lm_patch patch,
                         const char *label);
void lm_measurement_mark_ring(lm_arena *arena, lm_measurement *measurement, const char *name, const cJSON *ring);
void lm_measurement_mark_area(lm_arena *arena, lm_measurement *measurement, const char *name, lm_box box,
                              double mean_luma);

/* These copy what the report keeps of a measurement into a new shot of the result. */
lm_shot_result *lm_measurement_record(lm_result *result, const char *name, const lm_measurement *measurement);
lm_shot_result *lm_measurement_record_rendered(lm_result *result, const lm_planned_shot *planned,
                                               const lm_measurement *measurement);

#endif
