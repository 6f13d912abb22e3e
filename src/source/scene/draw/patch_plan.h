/* patch_plan.h: what patch.h decides for one picture, which the passes follow. */
#ifndef LM_SOURCE_SCENE_DRAW_PATCH_PLAN_H
#define LM_SOURCE_SCENE_DRAW_PATCH_PLAN_H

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

#endif
