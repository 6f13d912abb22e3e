#include "source/scene/draw/pass.h"

enum { LARGEST_POINT = 256, LARGEST_VIEWPORT = 16384 };

/* Desktop GL drops a point whose centre is off screen, where WebGL draws the part that shows. So points go through a
 * wider viewport, and their shader shrinks their positions to match. Powers of two keep that exact. */
static float guard_scale_for(size_t width, size_t height)
{
    const size_t shorter = width < height ? width : height, longer = width + height - shorter;
    size_t widening = 1;
    while ((widening - 1) * shorter < LARGEST_POINT && 2 * widening * longer <= LARGEST_VIEWPORT)
        widening *= 2;
    return 1.0F / (float)widening;
}

static void set_viewport(const lm_pass *pass, float scale)
{
    const float width = (float)pass->width, height = (float)pass->height;
    lm_gl.ViewportIndexedf(0, (width - width / scale) / 2 - (float)pass->left + (float)pass->tile_x,
                           (height - height / scale) / 2 - (float)pass->bottom + (float)pass->tile_y, width / scale,
                           height / scale);
}

bool lm_pass_of_camera(lm_pass *pass, lm_renderer *renderer, lm_arena *scratch, const lm_frame *frame,
                       lm_pass_kind kind, lm_error *err)
{
    lm_light_set *lights = LM_NEW(scratch, lm_light_set, 1);
    *pass = (lm_pass){.renderer = renderer,
                      .scratch = scratch,
                      .frame = frame,
                      .kind = kind,
                      .view = &frame->view,
                      .width = frame->width,
                      .height = frame->height,
                      .lights = lights};
    pass->has_stencil = !frame->state.renderer.lacks_stencil && lm_frame_uses_stencil(frame);
    return lm_light_set_make(scratch, frame, &renderer->light_kinds, lights, err);
}

void lm_pass_resume(lm_pass *pass)
{
    pass->number = ++pass->renderer->pass_count;
    pass->program = NULL;
    pass->guard_scale = guard_scale_for(pass->width, pass->height);
    set_viewport(pass, 1);
}

void lm_pass_begin(lm_pass *pass, lm_rgb clear_color, double clear_alpha)
{
    lm_pass_resume(pass);
    lm_raster_state_apply(&(lm_raster_state){.depth_write = true, .color_write = true});
    lm_gl.ClearColor((float)clear_color.r, (float)clear_color.g, (float)clear_color.b, (float)clear_alpha);
    if (pass->has_stencil) {
        lm_gl.StencilMaskSeparate(GL_FRONT_AND_BACK, UINT8_MAX);
        lm_gl.ClearStencil(0);
    }
    const GLbitfield others = GL_DEPTH_BUFFER_BIT | (pass->has_stencil ? GL_STENCIL_BUFFER_BIT : 0);
    lm_gl.Clear(GL_COLOR_BUFFER_BIT | (pass->keeps_depth ? 0 : others));
    /* Mesa clears a part of a target in another way than the whole, which may round differently. */
    if (lm_extent_area(pass->scissor))
        lm_scissor_apply(pass->scissor);
}

static void use_program(lm_pass *pass, lm_program *program, const lm_variant *variant)
{
    if (pass->program == program)
        return;
    lm_gl.UseProgram(program->gl.handle);
    pass->program = program;
    pass->material = NULL;
    if (program->pass_number != pass->number)
        lm_uniforms_set_pass(pass, variant);
    program->pass_number = pass->number;
}

void lm_pass_warn_of_include(const lm_pass *pass, const lm_program *program, const lm_draw *draw)
{
    if (pass->warnings)
        lm_warn_unsupported(pass->warnings,
                            lm_format(pass->scratch, "a shader with #include <%s>", program->missing_include),
                            draw->object->label);
}

bool lm_pass_draw(lm_pass *pass, const lm_draw *draw, const lm_raster_state *state, uint32_t id, lm_error *err)
{
    if (draw->is_pass)
        return true;
    lm_instance_run chosen = pass->instances ? *pass->instances : (lm_instance_run){0};
    const lm_instance_runs runs =
        pass->instances ? (lm_instance_runs){&chosen, 1, 1} : lm_instances_in_view(pass->scratch, draw, pass->view);
    if (runs.count == 0)
        return true;
    lm_variant variant;
    lm_variant_of_draw(&variant, pass->frame, draw, pass->casts_with_shader ? LM_PASS_COLOR : pass->kind, pass->lights);
    variant.has.LM_WRITES_DEPTH = pass->writes_depth;
    variant.has.LM_WRITES_DISTANCE = pass->writes_distance;
    variant.has.LM_NO_DISCARD = pass->no_discard;
    variant.has.LM_ONLY_CUT_LOOPS = pass->only_cut_loops;
    lm_program *program = lm_programs_get(&pass->renderer->programs, &variant, err);
    if (!program)
        return false;
    if (program->missing_include) {
        lm_pass_warn_of_include(pass, program, draw);
        return true;
    }

    use_program(pass, program, &variant);
    if ((pass->material != draw->material || pass->side != draw->side) &&
        !lm_uniforms_set_material(pass, draw, &variant, err))
        return false;
    pass->material = draw->material;
    pass->side = draw->side;
    lm_uniforms_set_draw(pass, draw, id);
    lm_raster_state_apply(state);

    const char *missing = NULL;
    if (draw->object->type == LM_NODE_POINTS)
        set_viewport(pass, pass->guard_scale);
    if (pass->has_stencil && state->stencil)
        lm_stencil_apply(state->stencil);
    lm_buffers_draw(&pass->renderer->buffers, program, draw, runs, &missing);
    if (pass->has_stencil && state->stencil)
        lm_stencil_apply(&(lm_stencil){.write_mask = UINT8_MAX});
    if (pass->has_stencil && draw->state.clears_stencil)
        lm_gl.Clear(GL_STENCIL_BUFFER_BIT);
    if (draw->object->type == LM_NODE_POINTS)
        set_viewport(pass, 1);
    if (missing && pass->warnings)
        LM_WARN(pass->warnings, LM_WARNING_UNSET_SHADER_INPUT, draw->object->label, LM_FACT_TEXT("attribute", missing));
    return true;
}

bool lm_pass_use(lm_pass *pass, const lm_variant *screen, lm_error *err)
{
    lm_program *program = lm_programs_get(&pass->renderer->programs, screen, err);
    if (program)
        use_program(pass, program, screen);
    return program != NULL;
}

GLint lm_pass_uniform(const lm_pass *pass, const char *name)
{
    return lm_gl.GetUniformLocation(pass->program->gl.handle, name);
}

lm_pass lm_pass_over(const lm_pass *pass, size_t x, size_t y, size_t width, size_t height)
{
    return (lm_pass){.renderer = pass->renderer,
                     .scratch = pass->scratch,
                     .frame = pass->frame,
                     .view = pass->view,
                     .width = width,
                     .height = height,
                     .tile_x = x,
                     .tile_y = y,
                     .lights = pass->lights,
                     .warnings = pass->warnings,
                     .number = ++pass->renderer->pass_count};
}

bool lm_pass_cover(lm_pass *pass, const lm_variant *screen, const double *transform, lm_error *err)
{
    if (!lm_pass_use(pass, screen, err))
        return false;
    float numbers[9] = {1, 0, 0, 0, 1, 0, 0, 0, 1};
    for (size_t i = 0; transform && i < LM_COUNT(numbers); i++)
        numbers[i] = (float)transform[i];
    lm_gl.UniformMatrix3fv(pass->program->at.lmUvTransforms, 1, GL_FALSE, numbers);
    set_viewport(pass, 1);
    lm_raster_state_apply(&(lm_raster_state){.color_write = true});
    lm_buffers_draw_triangle(&pass->renderer->buffers);
    return true;
}
