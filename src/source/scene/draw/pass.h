/* pass.h: what a pass draws with: one run of draws, through one view, into the bound target. */
#ifndef LM_SOURCE_SCENE_DRAW_PASS_H
#define LM_SOURCE_SCENE_DRAW_PASS_H

#include "source/scene/draw/lights.h"
#include "source/scene/draw/renderer.h"

/* The fixed-function state that a draw asks for. */
typedef struct {
    lm_blend blend;
    lm_depth_func depth_func;
    bool depth_test, depth_write, color_write, cull, clockwise, alpha_to_coverage;
    float offset_factor, offset_units;
    const lm_stencil *stencil; /* NULL for no test */
} lm_raster_state;

typedef struct {
    lm_renderer *renderer;
    lm_arena *scratch;
    const lm_frame *frame;
    lm_pass_kind kind;
    const lm_view *view;
    size_t width, height;
    size_t left, bottom;                /* how much of the view lies outside the target on these sides */
    size_t tile_x, tile_y;              /* where the view starts, in a target that holds several */
    bool writes_depth, writes_distance; /* as a colour, for an older release's shadow map */
    bool casts_with_shader;             /* the draw's own, in place of the plain shape */
    lm_extent scissor;                  /* that lm_pass_begin turns on, once it has cleared; empty for none */
    bool keeps_depth;
    bool has_stencil; /* the target has a stencil buffer, which is the materials' to use */
    const lm_light_set *lights;
    lm_warnings *warnings;            /* may be NULL */
    const lm_instance_run *instances; /* NULL for all those in view */
    bool no_discard;                  /* keeps the fragments that a shader would discard */
    bool only_cut_loops;              /* keeps only those whose loops llvmpipe cut short */
    /* Set while drawing. */
    uint64_t number;
    const lm_program *program;
    const lm_frame_material *material; /* with `side`, what the program's uniforms and textures were last set for */
    lm_side side;
    float guard_scale;
} lm_pass;

/* A pass through the frame's camera. Too many lights is a failure. */
bool lm_pass_of_camera(lm_pass *pass, lm_renderer *renderer, lm_arena *scratch, const lm_frame *frame,
                       lm_pass_kind kind, lm_error *err);

/* Call with the target bound. */
void lm_pass_begin(lm_pass *pass, lm_rgb clear_color, double clear_alpha);
/* Call when other draws have come between this pass's. */
void lm_pass_resume(lm_pass *pass);
/* The state in which three.js would draw it in a pass of this kind. */
lm_raster_state lm_raster_state_of(const lm_draw *draw, lm_pass_kind kind);
/* `id` is the number that an id pass writes for it. A step of post-processing is passed over. */
bool lm_pass_draw(lm_pass *pass, const lm_draw *draw, const lm_raster_state *state, uint32_t id, lm_error *err);
/* Says that a draw is left out, since its program has a `missing_include`. */
void lm_pass_warn_of_include(const lm_pass *pass, const lm_program *program, const lm_draw *draw);
/* Makes a screen variant's program the pass's, so that its uniforms can be set before the cover. */
bool lm_pass_use(lm_pass *pass, const lm_variant *screen, lm_error *err);
/* The location of a uniform of the pass's program. */
GLint lm_pass_uniform(const lm_pass *pass, const char *name);
/* A copy that covers this part of the bound target, and has nothing set yet. */
lm_pass lm_pass_over(const lm_pass *pass, size_t x, size_t y, size_t width, size_t height);
/* Stretches the texture bound to unit 0 over the target. `transform` is 3×3 by columns, or NULL for none. */
bool lm_pass_cover(lm_pass *pass, const lm_variant *screen, const double *transform, lm_error *err);

/* In GL's rows. An empty one turns it off. */
void lm_scissor_apply(lm_extent extent);
void lm_raster_state_apply(const lm_raster_state *state);
void lm_stencil_apply(const lm_stencil *stencil);

/* These set the uniforms of `pass->program`: once a pass, once for each run of one material, and for each draw. */
void lm_uniforms_set_pass(const lm_pass *pass, const lm_variant *variant);
bool lm_uniforms_set_material(const lm_pass *pass, const lm_draw *draw, const lm_variant *variant, lm_error *err);
void lm_uniforms_set_draw(const lm_pass *pass, const lm_draw *draw, uint32_t id);
/* The uniforms that a shader material declares for itself. */
bool lm_uniforms_set_user(const lm_pass *pass, const lm_draw *draw, lm_error *err);

#endif
