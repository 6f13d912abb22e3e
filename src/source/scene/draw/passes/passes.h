/* passes.h: the passes that make a picture, in order. To add one, add a row, and a file in this folder that defines
 * its function. A pass that a frame has no use for returns true at once. */
#ifndef LM_SOURCE_SCENE_DRAW_PASSES_PASSES_H
#define LM_SOURCE_SCENE_DRAW_PASSES_PASSES_H

#include "source/scene/draw/patch_plan.h"

/* A caller runs a range of stages: a redraw keeps the shadow maps, and a pixel's trace makes its own draws. */
typedef enum {
    LM_STAGE_OFFSCREEN, /* into targets that the draws will read, and that do not depend on the camera */
    LM_STAGE_PREPARE,   /* into others that they will read */
    LM_STAGE_BEGIN,     /* binds the canvas and clears it */
    LM_STAGE_DRAW,
    LM_STAGE_FINISH, /* from the canvas to the image */
} lm_render_stage;

/* clang-format off */
#define LM_PASSES(X) \
    X(lm_shadow_pass,       LM_STAGE_OFFSCREEN) \
    X(lm_environment_pass,  LM_STAGE_PREPARE) \
    X(lm_transmission_pass, LM_STAGE_PREPARE) \
    X(lm_background_pass,   LM_STAGE_BEGIN) \
    X(lm_main_pass,         LM_STAGE_DRAW) \
    X(lm_post_pass,         LM_STAGE_FINISH) \
    X(lm_output_pass,       LM_STAGE_FINISH) \
    X(lm_page_pass,         LM_STAGE_FINISH)
/* clang-format on */

/* A picture that is being made. */
typedef struct {
    lm_pass *camera; /* has the renderer, the frame and its lights */
    lm_canvas *canvas;
    size_t width, height;       /* of the canvas, which may hold only a part of the frame */
    lm_image image;             /* gets the part of the canvas that has its size, */
    size_t x, y;                /* and its bottom left here */
    bool with_post;             /* the frame has post-processing, and it is to be drawn */
    const lm_patch_plan *patch; /* NULL to draw all, and keep nothing */
} lm_rendering;

/* Whether the last picture's scene will do as it is. */
static inline bool lm_rendering_keeps_scene(const lm_rendering *rendering)
{
    return rendering->patch && !lm_extent_area(rendering->patch->extent);
}

#define LM_DECLARE_PASS(function, stage) bool function(const lm_rendering *rendering, lm_error *err);
LM_PASSES(LM_DECLARE_PASS)

/* Clears the bound target, and draws the background's texture if there is one. */
bool lm_draw_background(lm_pass *pass, lm_error *err);

/* Runs the passes of the stages from `first` to `last`. */
bool lm_passes_run(const lm_rendering *rendering, lm_render_stage first, lm_render_stage last, lm_error *err);

#endif
