#include "render/trace.h"

#include <string.h>

#include "render/shadows.h"

enum { BRANCHES = 32, MOST_FULL_FLOAT_SAMPLES = 1 << 24 };

/* Some instances of a draw, and some primitives of each. */
typedef struct {
    size_t draw;
    lm_instance_run instances, primitives; /* a count of 0 for all */
    GLuint samples;                        /* that it passed, when last counted */
} part;
typedef LM_LIST(part) parts;

typedef struct {
    lm_pass pass;
    size_t x, y; /* from the bottom left */
    GLuint samples;
    parts found;
} tracer;

static const lm_draw *draw_of(const tracer *work, const part *which)
{
    return &work->pass.frame->draws.items[which->draw];
}

static bool is_strip(const lm_draw *draw)
{
    return draw->node->type == LM_NODE_LINE && draw->state.line_mode != LM_LINE_SEGMENTS;
}

/* The vertices from one primitive to the next. */
static size_t stride_of(const lm_draw *draw)
{
    return draw->node->type == LM_NODE_POINTS || is_strip(draw) ? 1 : draw->node->type == LM_NODE_LINE ? 2 : 3;
}

/* A loop's last line cannot be drawn apart from the rest. */
static size_t count_primitives(const lm_draw *draw)
{
    if (!is_strip(draw))
        return draw->count / stride_of(draw);
    return draw->state.line_mode == LM_LINE_LOOP ? 1 : draw->count - 1;
}

/* GL adds the first instance after dividing, so instances that share a value must be sent together. */
static size_t count_separable_instances(const lm_draw *draw)
{
    for (size_t i = 0; i < draw->geometry->attributes.count; i++)
        if (draw->geometry->attributes.items[i].divisor > 1)
            return 0;
    return lm_instance_count(draw);
}

static bool may_discard(const lm_draw *draw)
{
    const char *own = draw->material->source->shader.fragment.text;
    return draw->material->state.alpha_test > 0 || (own && strstr(own, "discard"));
}

static bool draw_part(tracer *work, const part *which, const lm_raster_state *state, lm_error *err)
{
    lm_draw draw = *draw_of(work, which);
    if (which->primitives.count) {
        draw.start += which->primitives.first * stride_of(&draw);
        draw.count = which->primitives.count * stride_of(&draw) + is_strip(&draw);
    }
    work->pass.instances = which->instances.count ? &which->instances : NULL;
    return lm_pass_draw(&work->pass, &draw, state, 0, err);
}

/* Counts the samples that each part covers, whatever lies in front. No answer is awaited until all are asked for. */
static bool count_covered(tracer *work, part *each, size_t count, bool no_discard, lm_error *err)
{
    GLuint *queries = LM_NEW(work->pass.scratch, GLuint, count);
    lm_gl.GenQueries((GLsizei)count, queries);
    size_t asked = 0;
    for (; asked < count && !lm_failed(err); asked++) {
        const lm_draw *draw = draw_of(work, &each[asked]);
        lm_raster_state state = lm_raster_state_of(draw, LM_PASS_COLOR);
        state.depth_test = state.depth_write = state.color_write = false;
        state.alpha_to_coverage &= !no_discard;
        work->pass.no_discard = no_discard && may_discard(draw);
        lm_gl.BeginQuery(GL_SAMPLES_PASSED, queries[asked]);
        draw_part(work, &each[asked], &state, err);
        lm_gl.EndQuery(GL_SAMPLES_PASSED);
    }
    work->pass.no_discard = false;
    for (size_t i = 0; i < asked; i++)
        lm_gl.GetQueryObjectuiv(queries[i], GL_QUERY_RESULT, &each[i].samples);
    lm_gl.DeleteQueries((GLsizei)count, queries);
    return !lm_failed(err);
}

/* The range of `which` to be divided next, filled in if it stood for all; NULL when it is fine enough. */
static lm_instance_run *range_to_divide(const tracer *work, part *which)
{
    const lm_draw *draw = draw_of(work, which);
    if (work->found.count >= LM_MAX_TRACED_PARTS)
        return NULL;
    if (!which->instances.count)
        which->instances.count = count_separable_instances(draw);
    if (which->instances.count != 1)
        return which->instances.count ? &which->instances : NULL;
    if (!draw->blend.enabled || which->samples <= work->samples || count_primitives(draw) < 2)
        return NULL;
    if (!which->primitives.count)
        which->primitives.count = count_primitives(draw);
    return which->primitives.count > 1 ? &which->primitives : NULL;
}

static bool find_among(tracer *work, part *each, size_t count, lm_error *err);

static bool narrow(tracer *work, part which, lm_error *err)
{
    lm_instance_run *range = range_to_divide(work, &which);
    if (!range) {
        *LM_PUSH(work->pass.scratch, work->found) = which;
        return true;
    }
    const lm_instance_run whole = *range;
    const size_t count = whole.count < BRANCHES ? whole.count : BRANCHES;
    part branches[BRANCHES];
    for (size_t i = 0; i < count; i++) {
        const size_t from = whole.count * i / count, to = whole.count * (i + 1) / count;
        *range = (lm_instance_run){whole.first + from, to - from};
        branches[i] = which;
    }
    return find_among(work, branches, count, err);
}

static bool find_among(tracer *work, part *each, size_t count, lm_error *err)
{
    if (!count_covered(work, each, count, true, err))
        return false;
    for (size_t i = 0; i < count; i++)
        if (each[i].samples && !narrow(work, each[i], err))
            return false;
    return true;
}

/* A layer is named by its primitive, so one that was found among several that miss the pixel is sought further. */
static bool pin_primitive(tracer *work, part *which, lm_error *err)
{
    lm_instance_run *range = &which->primitives;
    while (range->count > 1) {
        part halves[] = {*which, *which};
        halves[0].primitives.count = range->count / 2;
        halves[1].primitives = (lm_instance_run){range->first + range->count / 2, range->count - range->count / 2};
        if (!count_covered(work, halves, 2, true, err) || (halves[0].samples && halves[1].samples))
            break;
        *which = halves[halves[0].samples ? 0 : 1];
    }
    return !lm_failed(err);
}

static bool find_parts(tracer *work, lm_error *err)
{
    const size_t count = work->pass.frame->draws.count;
    part *all = LM_NEW(work->pass.scratch, part, count);
    for (size_t i = 0; i < count; i++)
        all[i].draw = i;
    if (!find_among(work, all, count, err))
        return false;
    for (size_t i = 0; i < work->found.count && i < LM_MAX_TRACED_PARTS; i++)
        if (!pin_primitive(work, &work->found.items[i], err))
            return false;
    return true;
}

static void clip_to_pixel(const tracer *work)
{
    lm_gl.Enable(GL_SCISSOR_TEST);
    lm_gl.Scissor((GLint)work->x, (GLint)work->y, 1, 1);
}

/* Reading binds other textures, so what the pass had set must be set again. */
static bool resume(tracer *work, lm_target *target, lm_error *err)
{
    work->pass.number = ++work->pass.renderer->pass_count;
    work->pass.program = NULL;
    return lm_target_bind(target, target->shape, err);
}

/* The mean of the pixel's samples in a target of floats. */
static bool read_floats(tracer *work, lm_target *target, double rgba[4], lm_error *err)
{
    static const double unmoved[9] = {1, 0, 0, 0, 1, 0, 0, 0, 1};
    if (work->samples > 1) {
        const lm_target_shape shape = {work->x + 1, work->y + 1, GL_RGBA32F, .samples = 1};
        lm_variant screen;
        lm_variant_of_screen(&screen, LM_SCREEN_SAMPLES, LM_TONE_NONE, true);
        if (!lm_target_bind(&work->pass.renderer->targets.traced_mean, shape, err))
            return false;
        lm_textures_bind_handle(0, GL_TEXTURE_2D_MULTISAMPLE, target->color);
        if (!lm_pass_cover(&work->pass, &screen, unmoved, err))
            return false;
    }
    float floats[4] = {0};
    lm_target_read(work->x, work->y, 1, 1, GL_RGBA, GL_FLOAT, floats);
    for (size_t i = 0; i < 4; i++)
        rgba[i] = floats[i];
    return resume(work, target, err);
}

/* A target of floats that reaches just as far as the pixel. llvmpipe's scissor lets some samples of the neighbours
 * through, which a query would count, so a stencil marks the pixel too. */
static bool begin_unblended(tracer *work, lm_error *err)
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
    lm_gl.Enable(GL_STENCIL_TEST);
    lm_gl.StencilFunc(GL_EQUAL, 1, 1);
    lm_pass_begin(&work->pass, (lm_rgb){0});
    return true;
}

/* Replays the parts for their depth, each with no blending over a pixel that is wiped to `blank`. */
static bool replay_unblended(tracer *work, float blank, double (*means)[4], lm_error *err)
{
    if (!begin_unblended(work, err))
        return false;
    GLuint query = 0;
    lm_gl.GenQueries(1, &query);
    for (size_t i = 0; i < work->found.count && !lm_failed(err); i++) {
        part *which = &work->found.items[i];
        lm_raster_state state = lm_raster_state_of(draw_of(work, which), LM_PASS_COLOR);
        state.blend.enabled = false;
        state.color_write = true;
        lm_raster_state_apply(&state);
        lm_gl.ClearColor(blank, blank, blank, blank);
        lm_gl.Clear(GL_COLOR_BUFFER_BIT);
        lm_gl.BeginQuery(GL_SAMPLES_PASSED, query);
        draw_part(work, which, &state, err);
        lm_gl.EndQuery(GL_SAMPLES_PASSED);
        lm_gl.GetQueryObjectuiv(query, GL_QUERY_RESULT, &which->samples);
        if (which->samples)
            read_floats(work, &work->pass.renderer->targets.traced, means[i], err);
    }
    lm_gl.DeleteQueries(1, &query);
    return !lm_failed(err);
}

/* What shows of the blank is what the part left uncovered. The smallest channel tells it best. */
static double coverage_between(const tracer *work, const double *on_black, const double *on_white)
{
    double least = INFINITY, uncovered = 0;
    for (size_t i = 0; i < 4; i++)
        if (fabs(on_black[i]) < least) {
            least = fabs(on_black[i]);
            uncovered = on_white[i] - on_black[i];
        }
    return round((1 - uncovered) * work->samples) / work->samples;
}

static bool read_sources(tracer *work, lm_trace_step *steps, lm_error *err)
{
    const size_t count = work->found.count;
    double(*on_black)[4] = lm_alloc(work->pass.scratch, count, sizeof *on_black);
    double(*on_white)[4] = lm_alloc(work->pass.scratch, count, sizeof *on_white);
    part *unhidden = lm_duplicate(work->pass.scratch, work->found.items, count, sizeof(part));
    if (!count_covered(work, unhidden, count, false, err) || !replay_unblended(work, 0, on_black, err) ||
        !replay_unblended(work, 1, on_white, err))
        return false;
    for (size_t i = 0; i < count; i++) {
        const part *which = &work->found.items[i];
        const lm_draw *draw = draw_of(work, which);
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

static bool read_pixel(tracer *work, lm_traced_pixel *pixel, lm_error *err)
{
    lm_canvas *canvas = &work->pass.renderer->targets.picture;
    lm_target *target = &canvas->scene;
    double light[4] = {0};
    if (work->pass.frame->state.renderer.pipeline == LM_PIPELINE_COMPOSER && !read_floats(work, target, light, err))
        return false;
    pixel->light = (lm_rgba){{light[0], light[1], light[2]}, light[3]};
    return lm_pass_read_picture(&work->pass, canvas, work->x, work->y, (lm_image){pixel->shown, 1, 1}, err) &&
           resume(work, target, err);
}

static bool replay(tracer *work, lm_trace *trace, lm_error *err)
{
    /* Mesa clears a part of a target in another way than the whole, which may round differently. */
    lm_gl.Disable(GL_SCISSOR_TEST);
    lm_pass *pass = &work->pass;
    if (!lm_pass_begin_picture(pass, &pass->renderer->targets.picture, pass->width, pass->height, err))
        return false;
    clip_to_pixel(work);
    if (!read_pixel(work, &trace->background, err))
        return false;
    for (size_t i = 0; i < work->found.count; i++) {
        const part *which = &work->found.items[i];
        const lm_raster_state state = lm_raster_state_of(draw_of(work, which), LM_PASS_COLOR);
        if (which->samples &&
            !(draw_part(work, which, &state, err) && read_pixel(work, &trace->steps.items[i].after, err)))
            return false;
    }
    return true;
}

bool lm_render_trace(lm_renderer *renderer, const lm_frame *frame, size_t x, size_t y, lm_arena *arena, lm_trace *trace,
                     lm_error *err)
{
    lm_arena scratch = {0};
    lm_light_set lights;
    tracer work = {.pass = lm_pass_of_camera(renderer, &scratch, frame, LM_PASS_COLOR),
                   .x = x,
                   .y = frame->height - 1 - y,
                   .samples = (GLuint)frame->state.renderer.samples};
    work.pass.lights = &lights;
    *trace = (lm_trace){0};
    if (lm_light_set_make(&scratch, frame, &renderer->light_kinds, &lights, err) &&
        lm_shadows_draw(renderer, &scratch, frame, &lights, err) && begin_unblended(&work, err) &&
        find_parts(&work, err)) {
        trace->steps.items = LM_NEW(arena, lm_trace_step, work.found.count);
        trace->steps.count = trace->steps.capacity = work.found.count;
        if (read_sources(&work, trace->steps.items, err))
            replay(&work, trace, err);
    }
    lm_gl.Disable(GL_SCISSOR_TEST);
    lm_gl.Disable(GL_STENCIL_TEST);
    lm_arena_release(&scratch);
    return lm_gl_check(err);
}
