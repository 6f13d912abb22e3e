#include "shot/diagnose/diagnose.h"

#include "shot/diagnose/inquiry.h"

bool lm_diagnose_scene(lm_renderer *renderer, lm_take *take, lm_error *err)
{
    static void (*const diagnoses[])(lm_inquiry *) = {lm_diagnose_blocked_camera, lm_diagnose_far_plane,
                                                      lm_diagnose_additive, lm_diagnose_mixed_pipelines,
                                                      lm_diagnose_cut_loops};
    lm_arena scratch = {0};
    lm_inquiry inquiry = {&scratch, renderer, take->frame, take->image, &take->warnings, err};
    for (size_t i = 0; i < LM_COUNT(diagnoses) && !lm_failed(err); i++) {
        diagnoses[i](&inquiry);
        lm_arena_release(&scratch);
    }
    return !lm_failed(err);
}

void lm_diagnose_overlays(lm_take *take)
{
    for (size_t i = 0; i < take->overlays.count; i++) {
        if (take->overlays.items[i].source->type == LM_OVERLAY_TEXT)
            continue;
        lm_diagnose_frame_dim(take, i);
        lm_diagnose_plate_edge(take, i);
    }
}
