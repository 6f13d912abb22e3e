/* Blending, depth, stencil and culling. */
#include "source/scene/draw/pass.h"

static const GLenum factors[] = {
    [LM_FACTOR_ZERO] = GL_ZERO,
    [LM_FACTOR_ONE] = GL_ONE,
    [LM_FACTOR_SRC_COLOR] = GL_SRC_COLOR,
    [LM_FACTOR_ONE_MINUS_SRC_COLOR] = GL_ONE_MINUS_SRC_COLOR,
    [LM_FACTOR_SRC_ALPHA] = GL_SRC_ALPHA,
    [LM_FACTOR_ONE_MINUS_SRC_ALPHA] = GL_ONE_MINUS_SRC_ALPHA,
    [LM_FACTOR_DST_ALPHA] = GL_DST_ALPHA,
    [LM_FACTOR_ONE_MINUS_DST_ALPHA] = GL_ONE_MINUS_DST_ALPHA,
    [LM_FACTOR_DST_COLOR] = GL_DST_COLOR,
    [LM_FACTOR_ONE_MINUS_DST_COLOR] = GL_ONE_MINUS_DST_COLOR,
    [LM_FACTOR_SRC_ALPHA_SATURATE] = GL_SRC_ALPHA_SATURATE,
    [LM_FACTOR_CONSTANT_COLOR] = GL_CONSTANT_COLOR,
    [LM_FACTOR_ONE_MINUS_CONSTANT_COLOR] = GL_ONE_MINUS_CONSTANT_COLOR,
    [LM_FACTOR_CONSTANT_ALPHA] = GL_CONSTANT_ALPHA,
    [LM_FACTOR_ONE_MINUS_CONSTANT_ALPHA] = GL_ONE_MINUS_CONSTANT_ALPHA,
};
static const GLenum equations[] = {
    [LM_EQUATION_ADD] = GL_FUNC_ADD,
    [LM_EQUATION_SUBTRACT] = GL_FUNC_SUBTRACT,
    [LM_EQUATION_REVERSE_SUBTRACT] = GL_FUNC_REVERSE_SUBTRACT,
    [LM_EQUATION_MIN] = GL_MIN,
    [LM_EQUATION_MAX] = GL_MAX,
};
static const GLenum depth_funcs[] = {
    [LM_DEPTH_NEVER] = GL_NEVER,       [LM_DEPTH_ALWAYS] = GL_ALWAYS,      [LM_DEPTH_LESS] = GL_LESS,
    [LM_DEPTH_LESS_EQUAL] = GL_LEQUAL, [LM_DEPTH_EQUAL] = GL_EQUAL,        [LM_DEPTH_GREATER_EQUAL] = GL_GEQUAL,
    [LM_DEPTH_GREATER] = GL_GREATER,   [LM_DEPTH_NOT_EQUAL] = GL_NOTEQUAL,
};

lm_raster_state lm_raster_state_of(const lm_draw *draw, lm_pass_kind kind)
{
    const lm_material_state *material = &draw->material->state;
    const bool mirrored = draw->object->type == LM_NODE_MESH && lm_mat4_determinant(&draw->world) < 0;
    lm_raster_state state = {
        .depth_func = LM_DEPTH_LESS_EQUAL,
        .depth_test = true,
        .depth_write = true,
        .cull = draw->side != LM_SIDE_DOUBLE,
        .clockwise = (draw->side == LM_SIDE_BACK) != mirrored,
    };
    if (kind == LM_PASS_DEPTH)
        return state;
    state.stencil = material->stencil.is_on ? &material->stencil : NULL;
    state.depth_func = material->depth_func;
    state.depth_test = material->depth_test;
    state.depth_write = material->depth_write;
    state.color_write = material->color_write;
    if (material->polygon_offset) {
        state.offset_factor = (float)material->polygon_offset_factor;
        state.offset_units = (float)material->polygon_offset_units;
    }
    if (kind == LM_PASS_COLOR) {
        state.blend = draw->blend;
        state.alpha_to_coverage = material->alpha_to_coverage;
    }
    return state;
}

/* Mesa drops a call that changes nothing, so there is no need to remember the last state here. */
void lm_raster_state_apply(const lm_raster_state *state)
{
    const lm_blend *blend = &state->blend;
    lm_gl_switch(GL_BLEND, blend->enabled);
    if (blend->enabled) {
        lm_gl.BlendEquationSeparate(equations[blend->color.equation], equations[blend->alpha.equation]);
        lm_gl.BlendFuncSeparate(factors[blend->color.source], factors[blend->color.destination],
                                factors[blend->alpha.source], factors[blend->alpha.destination]);
        lm_gl.BlendColor((float)blend->constant.r, (float)blend->constant.g, (float)blend->constant.b,
                         (float)blend->constant_alpha);
    }
    lm_gl_switch(GL_DEPTH_TEST, state->depth_test);
    lm_gl.DepthFunc(depth_funcs[state->depth_func]);
    lm_gl.DepthMask(state->depth_write);
    lm_gl.ColorMask(state->color_write, state->color_write, state->color_write, state->color_write);
    lm_gl_switch(GL_CULL_FACE, state->cull);
    lm_gl.FrontFace(state->clockwise ? GL_CW : GL_CCW);
    lm_gl_switch(GL_SAMPLE_ALPHA_TO_COVERAGE, state->alpha_to_coverage);
    lm_gl_switch(GL_POLYGON_OFFSET_FILL, state->offset_factor != 0 || state->offset_units != 0);
    lm_gl.PolygonOffset(state->offset_factor, state->offset_units);
}

void lm_scissor_apply(lm_extent extent)
{
    lm_gl_switch(GL_SCISSOR_TEST, lm_extent_area(extent) > 0);
    lm_gl.Scissor((GLint)extent.left, (GLint)extent.top, (GLsizei)lm_extent_width(extent),
                  (GLsizei)(extent.bottom - extent.top));
}

void lm_stencil_apply(const lm_stencil *stencil)
{
    static const GLenum ops[] = {[LM_STENCIL_KEEP] = GL_KEEP,
                                 [LM_STENCIL_ZERO] = GL_ZERO,
                                 [LM_STENCIL_REPLACE] = GL_REPLACE,
                                 [LM_STENCIL_INCREMENT] = GL_INCR,
                                 [LM_STENCIL_DECREMENT] = GL_DECR,
                                 [LM_STENCIL_INCREMENT_WRAP] = GL_INCR_WRAP,
                                 [LM_STENCIL_DECREMENT_WRAP] = GL_DECR_WRAP,
                                 [LM_STENCIL_INVERT] = GL_INVERT};
    lm_gl_switch(GL_STENCIL_TEST, stencil->is_on);
    lm_gl.StencilFunc(depth_funcs[stencil->func], (GLint)lm_clamp(stencil->reference, 0, UINT8_MAX),
                      (GLuint)(int64_t)lm_clamp(stencil->func_mask, INT32_MIN, UINT32_MAX));
    lm_gl.StencilMaskSeparate(GL_FRONT_AND_BACK, (GLuint)(int64_t)lm_clamp(stencil->write_mask, INT32_MIN, UINT32_MAX));
    lm_gl.StencilOpSeparate(GL_FRONT_AND_BACK, ops[stencil->fail], ops[stencil->depth_fail], ops[stencil->pass]);
}
