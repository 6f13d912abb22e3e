#include "analysis/diagnose/diagnose.h"

#include "analysis/diagnose/diagnosis.h"

/* Post-processing passes stay as they are in any experiment, so no diagnosis need know of them. */
static lm_frame without_passes(lm_arena *arena, const lm_frame *frame)
{
    lm_frame scene = *frame;
    if (!frame->is_recorded && !frame->post_buffers)
        return scene;
    scene.draws = (lm_draws){0};
    for (size_t i = 0; i < frame->draws.count; i++)
        if (!frame->draws.items[i].is_pass)
            *LM_PUSH(arena, scene.draws) = frame->draws.items[i];
    return scene;
}

static void (*const diagnoses[])(lm_diagnosis *) = {lm_diagnose_blocked_camera,
                                                    lm_diagnose_far_plane,
                                                    lm_diagnose_additive,
                                                    lm_diagnose_mixed_pipelines,
                                                    lm_diagnose_cut_loops,
                                                    lm_diagnose_no_lights,
                                                    lm_diagnose_unlit_metal,
                                                    lm_diagnose_weak_light,
                                                    lm_diagnose_color_space,
                                                    lm_diagnose_z_fighting,
                                                    lm_diagnose_transparent_occludes,
                                                    lm_diagnose_shadow_acne,
                                                    lm_diagnose_shadow_clipped,
                                                    lm_diagnose_wrongly_culled,
                                                    lm_diagnose_alpha_fringe,
                                                    lm_diagnose_nan_pixels};

bool lm_diagnose_frame(lm_measurement *measurement, lm_error *err)
{
    lm_arena kept = {0}, scratch = {0};
    const lm_frame frame = without_passes(&kept, measurement->of.frame);
    lm_diagnosis diagnosis = {&scratch, measurement->of.source, measurement->of.shot,
                              &frame,   measurement->image,     &measurement->warnings,
                              err,      &measurement->of,       measurement->in_browser};
    for (size_t i = 0; i < LM_COUNT(diagnoses) && lm_source_has_draws(diagnosis.source) && !lm_failed(err); i++) {
        diagnoses[i](&diagnosis);
        lm_arena_release(&scratch);
        /* An experiment that the source refuses proves nothing, and the picture itself is sound. */
        if (err->status == LM_BAD_INPUT)
            *err = (lm_error){0};
    }
    lm_arena_release(&kept);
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
