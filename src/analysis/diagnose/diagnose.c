#include "analysis/diagnose/diagnose.h"

#include "analysis/diagnose/diagnosis.h"

bool lm_diagnose_frame(lm_measurement *measurement, lm_error *err)
{
    static void (*const diagnoses[])(lm_diagnosis *) = {lm_diagnose_blocked_camera, lm_diagnose_far_plane,
                                                        lm_diagnose_additive, lm_diagnose_mixed_pipelines,
                                                        lm_diagnose_cut_loops};
    lm_arena scratch = {0};
    lm_diagnosis diagnosis = {&scratch,
                              measurement->of.source,
                              measurement->of.shot,
                              measurement->of.frame,
                              measurement->image,
                              &measurement->warnings,
                              err};
    for (size_t i = 0; i < LM_COUNT(diagnoses) && lm_source_has_draws(diagnosis.source) &&
                       !diagnosis.frame->is_recorded && !lm_failed(err);
         i++) {
        diagnoses[i](&diagnosis);
        lm_arena_release(&scratch);
    }
    return !lm_failed(err);
}

void lm_diagnose_overlays(lm_measurement *measurement)
{
    for (size_t i = 0; i < measurement->overlays.count; i++) {
        if (measurement->overlays.items[i].source->type == LM_OVERLAY_TEXT)
            continue;
        lm_diagnose_frame_dim(measurement, i);
        lm_diagnose_plate_edge(measurement, i);
    }
}
