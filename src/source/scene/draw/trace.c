/* What each draw did to one pixel. The frame's vertices are sent once to find the few draws that cover it, and only
 * those are drawn again, through their own shaders and clipped to the pixel. */
#include "core/frame/page.h"
#include "source/scene/draw/patch.h"
#include "source/scene/draw/pixel_search.h"
#include "source/scene/draw/post.h"
#include "source/scene/draw/render.h"

enum { MOST_FULL_FLOAT_SAMPLES = 1 << 24 };

static void clip_to_pixel(const lm_pixel_search *work)
{
    lm_gl.Enable(GL_SCISSOR_TEST);
    lm_gl.Scissor((GLint)work->x, (GLint)work->y, 1, 1);
}

/* Reading binds other textures, so what the pass had set must be set again. */
static bool resume(lm_pixel_search *work, lm_target *target, lm_error *err)
{
    lm_pass_resume(&work->pass);
    return lm_target_bind(target, target->shape, err);
}

/* The mean of the pixel's samples in a target of floats. */
static bool read_floats(lm_pixel_search *work, lm_target *target, double rgba[4], lm_error *err)
{
    if (work->samples > 1) {
        const lm_target_shape shape = {work->x + 1, work->y + 1, GL_RGBA32F, .samples = 1};
        lm_variant screen;
        lm_variant_of_screen(&screen, LM_SCREEN_SAMPLES, LM_TONE_NONE, true);
        if (!lm_target_bind(&work->pass.renderer->targets.traced_mean, shape, err))
            return false;
        lm_textures_bind_handle(0, GL_TEXTURE_2D_MULTISAMPLE, target->color);
        if (!lm_pass_cover(&work->pass, &screen, NULL, err))
            return false;
    }
    float floats[4] = {0};
    lm_target_read(work->x, work->y, 1, 1, GL_RGBA, GL_FLOAT, floats);
    for (size_t i = 0; i < 4; i++)
        rgba[i] = floats[i];
    return resume(work, target, err);
}

/* A target of floats that reaches just as far as the pixel. llvmpipe's scissor lets some samples of the neighbours
 * through, which a query would count, so a stencil marks the pixel too, unless the materials need it. */
static bool begin_unblended(lm_pixel_search *work, lm_error *err)
{
    const size_t width = work->x + 1, height = work->y + 1;
    const GLenum format = width * height * work->samples <= MOST_FULL_FLOAT_SAMPLES ? GL_RGBA32F : GL_RGBA16F;
    const lm_target_shape shape = {width, height, format, (int)work->samples, .has_depth = true, .has_stencil = true};
    if (!lm_target_bind(&work->pass.renderer->targets.traced, shape, err))
        return false;
    lm_gl.Disable(GL_SCISSOR_TEST);
    lm_gl.ClearStencil(0);
    lm_gl.Clear(GL_STENCIL_BUFFER_BIT);
    clip_to_pixel(work);
    lm_gl.ClearStencil(1);
    lm_gl.Clear(GL_STENCIL_BUFFER_BIT);
    lm_stencil_apply(&(lm_stencil){!work->pass.has_stencil, LM_DEPTH_EQUAL, 1, 1, .write_mask = UINT8_MAX});
    lm_pass_begin(&work->pass, (lm_rgb){0}, 1);
    return true;
}

/* Draws the parts for their depth, each with no blending over a pixel that is wiped to `blank`. */
static bool draw_unblended(lm_pixel_search *work, float blank, double (*means)[4], lm_error *err)
{
    if (!begin_unblended(work, err))
        return false;
    GLuint query = 0;
    lm_gl.GenQueries(1, &query);
    for (size_t i = 0; i < work->found.count && !lm_failed(err); i++) {
        lm_traced_part *which = &work->found.items[i];
        lm_raster_state state = lm_raster_state_of(lm_draw_of_part(work, which), LM_PASS_COLOR);
        state.blend.enabled = false;
        state.color_write = true;
        lm_raster_state_apply(&state);
        lm_gl.ClearColor(blank, blank, blank, blank);
        lm_gl.Clear(GL_COLOR_BUFFER_BIT);
        lm_gl.BeginQuery(GL_SAMPLES_PASSED, query);
        lm_draw_part(work, which, &state, err);
        lm_gl.EndQuery(GL_SAMPLES_PASSED);
        lm_gl.GetQueryObjectuiv(query, GL_QUERY_RESULT, &which->samples);
        if (which->samples)
            read_floats(work, &work->pass.renderer->targets.traced, means[i], err);
    }
    lm_gl.DeleteQueries(1, &query);
    return !lm_failed(err);
}

/* What shows of the blank is what the part left uncovered. The smallest channel tells it best. */
static double coverage_between(const lm_pixel_search *work, const double *on_black, const double *on_white)
{
    double least = INFINITY, uncovered = 0;
    for (size_t i = 0; i < 4; i++)
        if (fabs(on_black[i]) < least) {
            least = fabs(on_black[i]);
            uncovered = on_white[i] - on_black[i];
        }
    return round((1 - uncovered) * work->samples) / work->samples;
}

static bool read_sources(lm_pixel_search *work, lm_trace_step *steps, lm_error *err)
{
    const size_t count = work->found.count;
    double(*on_black)[4] = lm_alloc(work->pass.scratch, count, sizeof *on_black);
    double(*on_white)[4] = lm_alloc(work->pass.scratch, count, sizeof *on_white);
    lm_traced_part *unhidden = lm_duplicate(work->pass.scratch, work->found.items, count, sizeof(lm_traced_part));
    if (!lm_count_covered(work, unhidden, count, false, err) || !draw_unblended(work, 0, on_black, err) ||
        !draw_unblended(work, 1, on_white, err))
        return false;
    for (size_t i = 0; i < count; i++) {
        const lm_traced_part *which = &work->found.items[i];
        const lm_draw *draw = lm_draw_of_part(work, which);
        const bool is_instance = which->instances.count == 1 && (draw->instances || lm_instance_count(draw) > 1);
        const double *sum = on_black[i], share = which->samples ? coverage_between(work, sum, on_white[i]) : 0;
        steps[i] = (lm_trace_step){.draw = which->draw,
                                   .instance = is_instance ? which->instances.first : LM_NONE,
                                   .primitive = which->primitives.count == 1 ? which->primitives.first : LM_NONE};
        if (share <= 0) {
            steps[i].outcome = unhidden[i].samples && !which->samples ? LM_TRACE_HIDDEN : LM_TRACE_DISCARDED;
            continue;
        }
        steps[i].source = (lm_rgba){{sum[0] / share, sum[1] / share, sum[2] / share}, sum[3] / share};
        steps[i].coverage = share;
        steps[i].layers = which->samples / (share * work->samples);
    }
    return true;
}

/* The last stage reads the pixel into `image`. */
static bool run_stage(lm_pixel_search *work, lm_render_stage stage, lm_image image, lm_error *err)
{
    lm_pass *pass = &work->pass;
    const lm_rendering rendering = {
        pass, &pass->renderer->targets.picture, pass->width, pass->height, image, work->x, work->y, false, NULL};
    return lm_passes_run(&rendering, stage, stage, err);
}

static bool read_pixel(lm_pixel_search *work, lm_traced_pixel *pixel, lm_error *err)
{
    lm_target *target = &work->pass.renderer->targets.picture.scene;
    double light[4] = {0};
    if (work->pass.frame->state.renderer.pipeline == LM_PIPELINE_COMPOSER && !read_floats(work, target, light, err))
        return false;
    pixel->light = (lm_rgba){{light[0], light[1], light[2]}, light[3]};
    if (target->shape.color_format == GL_SRGB8_ALPHA8 && work->samples == 1)
        pixel->light.rgb = lm_rgb_decode(pixel->light.rgb);
    return run_stage(work, LM_STAGE_FINISH, (lm_image){pixel->shown, 1, 1, false}, err) && resume(work, target, err);
}

static bool draw_blended(lm_pixel_search *work, lm_trace *trace, lm_error *err)
{
    /* Mesa clears a part of a target in another way than the whole, which may round differently. */
    lm_gl.Disable(GL_SCISSOR_TEST);
    if (!run_stage(work, LM_STAGE_BEGIN, (lm_image){0}, err))
        return false;
    clip_to_pixel(work);
    if (!read_pixel(work, &trace->background, err))
        return false;
    for (size_t i = 0; i < work->found.count; i++) {
        const lm_traced_part *which = &work->found.items[i];
        const lm_raster_state state = lm_raster_state_of(lm_draw_of_part(work, which), LM_PASS_COLOR);
        if ((which->samples || state.stencil) &&
            !(lm_draw_part(work, which, &state, err) && read_pixel(work, &trace->steps.items[i].after, err)))
            return false;
    }
    return true;
}

/* A pass reads the pixel's neighbours, so the whole frame is drawn for it. It is one step: that of its last draw. */
static bool trace_passes(lm_pixel_search *work, lm_arena *arena, lm_trace *trace, lm_error *err)
{
    const lm_frame *frame = work->pass.frame;
    lm_pass camera;
    lm_gl.Disable(GL_SCISSOR_TEST);
    if (!lm_pass_of_camera(&camera, work->pass.renderer, work->pass.scratch, frame, LM_PASS_COLOR, err))
        return false;
    const lm_rendering rendering = {&camera, &camera.renderer->targets.picture, frame->width, .height = frame->height};
    lm_post_run run;
    if (!lm_passes_run(&rendering, LM_STAGE_BEGIN, LM_STAGE_DRAW, err) || !lm_post_begin(&run, &rendering, err))
        return false;
    while (run.next < frame->draws.count) {
        if (!lm_post_draw_pass(&run, err) || !lm_post_show(&run, err))
            return false;
        lm_trace_step *step = LM_PUSH(arena, trace->steps);
        *step = (lm_trace_step){run.next - 1, LM_NONE, LM_NONE, LM_TRACE_DRAWN, .coverage = 1, .layers = 1};
        lm_target_read(work->x, work->y, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, step->after.shown);
        lm_frame_lay_over_page(frame, work->x, frame->height - 1 - work->y, (lm_image){step->after.shown, 1, 1, false});
    }
    return true;
}

bool lm_render_trace(lm_renderer *renderer, const lm_frame *frame, size_t x, size_t y, lm_arena *arena, lm_trace *trace,
                     lm_error *err)
{
    lm_arena scratch = {0};
    lm_pixel_search work = {.x = x, .y = frame->height - 1 - y, .samples = (GLuint)frame->state.renderer.samples};
    *trace = (lm_trace){0};
    lm_patch_forget_picture(renderer);
    if (lm_pass_of_camera(&work.pass, renderer, &scratch, frame, LM_PASS_COLOR, err) &&
        run_stage(&work, LM_STAGE_OFFSCREEN, (lm_image){0}, err) &&
        run_stage(&work, LM_STAGE_PREPARE, (lm_image){0}, err) && begin_unblended(&work, err) &&
        lm_search_pixel(&work, err)) {
        trace->steps.items = LM_NEW(arena, lm_trace_step, work.found.count);
        trace->steps.count = trace->steps.capacity = work.found.count;
        if (read_sources(&work, trace->steps.items, err) && draw_blended(&work, trace, err)) {
            lm_gl.Disable(GL_STENCIL_TEST);
            if (lm_frame_has_post(frame) && lm_frame_keeps(frame, frame->draws.count - 1))
                trace_passes(&work, arena, trace, err);
        }
    }
    lm_gl.Disable(GL_SCISSOR_TEST);
    lm_gl.Disable(GL_STENCIL_TEST);
    lm_arena_release(&scratch);
    return lm_gl_check(err);
}
