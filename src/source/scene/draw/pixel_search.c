#include "source/scene/draw/pixel_search.h"

#include <string.h>

#include "core/base/limits.h"

enum { BRANCHES = 32 };

static bool is_strip(const lm_draw *draw)
{
    return draw->object->type == LM_NODE_LINE && draw->state.line_mode != LM_LINE_SEGMENTS;
}

/* The vertices from one primitive to the next. */
static size_t stride_of(const lm_draw *draw)
{
    return draw->object->type == LM_NODE_POINTS || is_strip(draw) ? 1 : draw->object->type == LM_NODE_LINE ? 2 : 3;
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
    const char *own = draw->material->shader->fragment.text;
    return draw->material->state.alpha_test > 0 || (own && strstr(own, "discard"));
}

bool lm_draw_part(lm_pixel_search *work, const lm_traced_part *which, const lm_raster_state *state, lm_error *err)
{
    lm_draw draw = *lm_draw_of_part(work, which);
    if (which->primitives.count) {
        draw.start += which->primitives.first * stride_of(&draw);
        draw.count = which->primitives.count * stride_of(&draw) + is_strip(&draw);
    }
    work->pass.instances = which->instances.count ? &which->instances : NULL;
    return lm_pass_draw(&work->pass, &draw, state, 0, err);
}

/* No answer is awaited until all are asked for. */
bool lm_count_covered(lm_pixel_search *work, lm_traced_part *each, size_t count, bool no_discard, lm_error *err)
{
    GLuint *queries = LM_NEW(work->pass.scratch, GLuint, count);
    lm_gl.GenQueries((GLsizei)count, queries);
    size_t asked = 0;
    for (; asked < count && !lm_failed(err); asked++) {
        const lm_draw *draw = lm_draw_of_part(work, &each[asked]);
        lm_raster_state state = lm_raster_state_of(draw, LM_PASS_COLOR);
        state.stencil = NULL;
        state.depth_test = state.depth_write = state.color_write = false;
        state.alpha_to_coverage &= !no_discard;
        work->pass.no_discard = no_discard && may_discard(draw);
        lm_gl.BeginQuery(GL_SAMPLES_PASSED, queries[asked]);
        lm_draw_part(work, &each[asked], &state, err);
        lm_gl.EndQuery(GL_SAMPLES_PASSED);
    }
    work->pass.no_discard = false;
    for (size_t i = 0; i < asked; i++)
        lm_gl.GetQueryObjectuiv(queries[i], GL_QUERY_RESULT, &each[i].samples);
    lm_gl.DeleteQueries((GLsizei)count, queries);
    return !lm_failed(err);
}

/* The range of `which` to be divided next, filled in if it stood for all; NULL when it is fine enough. */
static lm_instance_run *range_to_divide(const lm_pixel_search *work, lm_traced_part *which)
{
    const lm_draw *draw = lm_draw_of_part(work, which);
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

static bool find_among(lm_pixel_search *work, lm_traced_part *each, size_t count, lm_error *err);

static bool narrow(lm_pixel_search *work, lm_traced_part which, lm_error *err)
{
    lm_instance_run *range = range_to_divide(work, &which);
    if (!range) {
        *LM_PUSH(work->pass.scratch, work->found) = which;
        return true;
    }
    const lm_instance_run whole = *range;
    const size_t count = whole.count < BRANCHES ? whole.count : BRANCHES;
    lm_traced_part branches[BRANCHES];
    for (size_t i = 0; i < count; i++) {
        const size_t from = whole.count * i / count, to = whole.count * (i + 1) / count;
        *range = (lm_instance_run){whole.first + from, to - from};
        branches[i] = which;
    }
    return find_among(work, branches, count, err);
}

static bool find_among(lm_pixel_search *work, lm_traced_part *each, size_t count, lm_error *err)
{
    if (!lm_count_covered(work, each, count, true, err))
        return false;
    for (size_t i = 0; i < count; i++)
        if (each[i].samples && !narrow(work, each[i], err))
            return false;
    return true;
}

/* A layer is named by its primitive, so one that was found among several that miss the pixel is sought further. */
static bool pin_primitive(lm_pixel_search *work, lm_traced_part *which, lm_error *err)
{
    lm_instance_run *range = &which->primitives;
    while (range->count > 1) {
        lm_traced_part halves[] = {*which, *which};
        halves[0].primitives.count = range->count / 2;
        halves[1].primitives = (lm_instance_run){range->first + range->count / 2, range->count - range->count / 2};
        if (!lm_count_covered(work, halves, 2, true, err) || (halves[0].samples && halves[1].samples))
            break;
        *which = halves[halves[0].samples ? 0 : 1];
    }
    return !lm_failed(err);
}

bool lm_search_pixel(lm_pixel_search *work, lm_error *err)
{
    const size_t count = work->pass.frame->draws.count;
    lm_traced_part *all = LM_NEW(work->pass.scratch, lm_traced_part, count);
    for (size_t i = 0; i < count; i++)
        all[i].draw = i;
    if (!find_among(work, all, count, err))
        return false;
    for (size_t i = 0; i < work->found.count && i < LM_MAX_TRACED_PARTS; i++)
        if (!pin_primitive(work, &work->found.items[i], err))
            return false;
    return true;
}
