/* diagnosis.h: what the diagnoses share. Each goes from cheap evidence to dear: the draw list and the finished pixels,
 * then small redraws of the suspects, and only then a redraw of the scene. */
#ifndef LM_ANALYSIS_DIAGNOSE_DIAGNOSIS_H
#define LM_ANALYSIS_DIAGNOSE_DIAGNOSIS_H

#include "analysis/measurement.h"
#include "source/source.h"

typedef struct {
    lm_arena *arena; /* released after each diagnosis */
    const lm_source *source;
    const lm_shot *shot;
    const lm_frame *frame;
    lm_image picture; /* before the grade and the overlays */
    lm_warnings *warnings;
    lm_error *err;
    const lm_evaluated_shot *evaluated; /* its frame has the post-processing passes too */
    lm_bytes in_browser;                /* as in lm_measurement */
} lm_diagnosis;

/* Whether the picture went through passes that the experiments leave out. */
static inline bool lm_diagnosis_has_passes(const lm_diagnosis *diagnosis)
{
    return diagnosis->evaluated->frame->draws.count > diagnosis->frame->draws.count;
}

void lm_diagnose_far_plane(lm_diagnosis *diagnosis);
void lm_diagnose_additive(lm_diagnosis *diagnosis);
void lm_diagnose_mixed_pipelines(lm_diagnosis *diagnosis);
void lm_diagnose_blocked_camera(lm_diagnosis *diagnosis);
void lm_diagnose_cut_loops(lm_diagnosis *diagnosis);
void lm_diagnose_no_lights(lm_diagnosis *diagnosis);
void lm_diagnose_unlit_metal(lm_diagnosis *diagnosis);
void lm_diagnose_weak_light(lm_diagnosis *diagnosis);
void lm_diagnose_color_space(lm_diagnosis *diagnosis);
void lm_diagnose_z_fighting(lm_diagnosis *diagnosis);
void lm_diagnose_transparent_occludes(lm_diagnosis *diagnosis);
void lm_diagnose_shadow_acne(lm_diagnosis *diagnosis);
void lm_diagnose_shadow_clipped(lm_diagnosis *diagnosis);
void lm_diagnose_wrongly_culled(lm_diagnosis *diagnosis);
void lm_diagnose_alpha_fringe(lm_diagnosis *diagnosis);
void lm_diagnose_nan_pixels(lm_diagnosis *diagnosis);
void lm_diagnose_frame_dim(lm_measurement *measurement, size_t overlay);
void lm_diagnose_plate_edge(lm_measurement *measurement, size_t overlay);

bool lm_diagnosis_ignores(const lm_diagnosis *diagnosis, lm_warning_code code, const lm_draw *draw);
/* As lm_warn_of_objects, unless a draw has failed. */
void lm_diagnosis_warn(lm_diagnosis *diagnosis, lm_warning_code code, lm_strings objects, const cJSON *evidence);

static inline double lm_pixel_luma(const uint8_t *rgb)
{
    return lm_rgb_luma((lm_rgb){rgb[0], rgb[1], rgb[2]});
}
/* In the channel that differs most. */
int lm_pixel_difference(const uint8_t *a, const uint8_t *b);

#endif
