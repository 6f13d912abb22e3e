/* inquiry.h: what the diagnoses share. Each goes from cheap evidence to dear: the draw list and the finished pixels,
 * then small sketches of the suspects, and only then a sketch of the scene. */
#ifndef LM_SHOT_DIAGNOSE_INQUIRY_H
#define LM_SHOT_DIAGNOSE_INQUIRY_H

#include "render/render.h"
#include "shot/take.h"

typedef struct {
    lm_arena *arena; /* released after each diagnosis */
    lm_renderer *renderer;
    const lm_frame *frame;
    lm_image picture; /* before the grade and the overlays */
    lm_warnings *warnings;
    lm_error *err;
} lm_inquiry;

void lm_diagnose_far_plane(lm_inquiry *inquiry);
void lm_diagnose_additive(lm_inquiry *inquiry);
void lm_diagnose_mixed_pipelines(lm_inquiry *inquiry);
void lm_diagnose_blocked_camera(lm_inquiry *inquiry);
void lm_diagnose_cut_loops(lm_inquiry *inquiry);
void lm_diagnose_frame_dim(lm_take *take, size_t overlay);
void lm_diagnose_plate_edge(lm_take *take, size_t overlay);

bool lm_inquiry_ignores(const lm_inquiry *inquiry, lm_warning_code code, const lm_draw *draw);
/* As lm_warn_of_objects, unless a draw has failed. */
void lm_inquiry_warn(lm_inquiry *inquiry, lm_warning_code code, lm_strings objects, const cJSON *evidence);

/* The frame at a lower resolution, or a part of that. A caller may change the copy's view and background. */
typedef struct {
    lm_frame frame;
    lm_extent window; /* in the copy's pixels */
} lm_miniature;

/* Of this part of the picture, with a sample every `step` pixels. */
lm_miniature lm_miniature_of(const lm_inquiry *inquiry, lm_extent part, double step);
/* Of the whole picture, in about this many samples. */
lm_miniature lm_miniature_of_all(const lm_inquiry *inquiry, double samples);
void lm_miniature_set_background(lm_inquiry *inquiry, lm_miniature *miniature, lm_rgb color);
void lm_miniature_set_depths(lm_miniature *miniature, double near, double far);
/* `only` is by draw, or NULL for all. After a failure the image is black. */
lm_image lm_miniature_draw(lm_inquiry *inquiry, const lm_miniature *miniature, const bool *only, bool keeps_depth);
/* The finished picture's pixel under each sample. */
lm_image lm_miniature_finished(lm_inquiry *inquiry, const lm_miniature *miniature);

static inline double lm_pixel_luma(const uint8_t *rgb)
{
    return lm_rgb_luma((lm_rgb){rgb[0], rgb[1], rgb[2]});
}
/* In the channel that differs most. */
int lm_pixel_difference(const uint8_t *a, const uint8_t *b);

#endif
