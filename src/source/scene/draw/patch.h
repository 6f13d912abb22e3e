/* patch.h: which part of a picture must be drawn, given what the renderer has kept of earlier ones. The bytes are
 * always those of a whole picture. */
#ifndef LM_SOURCE_SCENE_DRAW_PATCH_H
#define LM_SOURCE_SCENE_DRAW_PATCH_H

#include "core/frame/fingerprints.h"
#include "source/scene/draw/pass.h"

typedef struct {
    lm_frame_fingerprints fingerprints;
    lm_fingerprint transmitted; /* of what glass shows; zero with no glass */
    lm_fingerprint scene;       /* of the picture before its post-processing */
    lm_extent extent;           /* that may differ from the last picture, in GL's rows; empty if none does */
    bool is_whole;
    bool *is_drawn;  /* by draw */
    bool resumes;    /* from the checkpoint, in place of the background */
    size_t saves_at; /* the draw before which a checkpoint is made, or LM_NONE */
    lm_fingerprint before_save;
} lm_patch_plan;

/* Also notes the frame as the last picture, so call lm_patch_forget_picture if it is not drawn after all. */
lm_patch_plan lm_patch_plan_of(const lm_pass *camera);
/* Call when the canvas has been used for something else. */
void lm_patch_forget_picture(lm_renderer *renderer);
void lm_patch_forget_all(lm_renderer *renderer);

/* The scissor for the draws. llvmpipe's lets some samples through and stops others, so it lies well outside. */
lm_extent lm_patch_with_border(const lm_frame *frame, lm_extent extent);
/* These leave the canvas bound. */
bool lm_patch_save(const lm_patch_plan *plan, lm_pass *camera, lm_target *canvas, lm_error *err);
void lm_patch_resume(const lm_patch_plan *plan, lm_pass *camera, const lm_target *canvas);

#endif
