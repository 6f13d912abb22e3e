/* patch.h: which part of a picture must be drawn, given what the renderer has kept of earlier ones. The bytes are
 * always those of a whole picture. */
#ifndef LM_SOURCE_SCENE_DRAW_PATCH_H
#define LM_SOURCE_SCENE_DRAW_PATCH_H

#include "source/scene/draw/patch_plan.h"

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
