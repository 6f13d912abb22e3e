/* What each draw and each pass did to one pixel. The main draws are drawn alone to find those that cover it and what
 * their shaders give. Then the frame is played as recorded, and the pixel is read after each of those. */
#include "core/frame/page.h"
#include "source/replay/evaluate/uniforms.h"
#include "source/replay/inspect/main_draws.h"

typedef struct {
    lm_inspection of;
    lm_arena *arena;
    size_t x, y; /* from the bottom left */
    lm_trace *trace;
    lm_error *err;
} tracer;

static const lm_recorded_command *command_of(const tracer *work, size_t draw)
{
    return &work->of.player->objects.recording->commands.items[work->of.frame->draws.items[draw].command];
}

/* Whether a target shows the whole picture, so that the pixel has a place in it. */
static bool has_the_pixel(const tracer *work, const lm_recorded_target *target)
{
    const lm_recorded_texture *texture = target->color_count ? target->color[0].texture : NULL;
    const double aspect = (double)work->of.frame->width / (double)work->of.frame->height;
    return texture && texture->format->kind == LM_TEXEL_FLOAT &&
           fabs(texture->width - aspect * texture->height) <= 1 + aspect;
}

static GLuint count_samples(lm_main_draws *draws, lm_error *err)
{
    GLuint query = 0, samples = 0;
    lm_gl.GenQueries(1, &query);
    lm_gl.BeginQuery(GL_SAMPLES_PASSED, query);
    lm_main_draws_draw(draws, NULL, err);
    lm_gl.EndQuery(GL_SAMPLES_PASSED);
    lm_gl.GetQueryObjectuiv(query, GL_QUERY_RESULT, &samples);
    lm_gl.DeleteQueries(1, &query);
    return samples;
}

/* Whether the draw that was reached lies over the pixel, hidden or not. */
static bool covers(lm_main_draws draws, lm_error *err)
{
    draws.state.depth = draws.state.stencil[0].function = draws.state.stencil[1].function = 0;
    return count_samples(&draws, err) > 0;
}

/* Draws each that covers the pixel with no blending, over `blank`. The first time it lists them. */
static void draw_unblended(const tracer *work, int samples, double blank)
{
    lm_main_draws draws = {work->of, .window = {true, {(GLint)work->x, (GLint)work->y, 1, 1}}};
    lm_main_draws_begin(&draws, &work->of.player->own.preview, GL_RGBA16F, samples, false, work->err);
    const bool lists = blank == 0;
    for (size_t i = 0, next = 0; i < work->of.frame->draws.count && !lm_failed(work->err); i++) {
        if (!lm_main_draws_reach(&draws, i) || !has_the_pixel(work, draws.last->target))
            continue;
        if (lists && covers(draws, work->err))
            *LM_PUSH(work->arena, work->trace->steps) =
                (lm_trace_step){i, LM_NONE, LM_NONE, .outcome = LM_TRACE_HIDDEN};
        if (next == work->trace->steps.count || work->trace->steps.items[next].draw != i)
            continue;
        lm_trace_step *step = &work->trace->steps.items[next++];
        draws.state.blend[0] = 0;
        for (size_t k = 0; k < 4; k++)
            draws.state.color_mask[k] = true;
        lm_main_draws_fill(&draws, (lm_rgba){{blank, blank, blank}, blank});
        const GLuint passed = count_samples(&draws, work->err);
        const lm_rgba mean = lm_main_read_mean(work->of.player, (GLint)work->x, (GLint)work->y, GL_RGBA16F, work->err);
        /* What shows of the blank is what the draw left uncovered. */
        const double share = round((1 - (mean.alpha - step->source.alpha)) * samples) / samples;
        if (lists)
            step->source = mean;
        else if (passed && share > 0)
            *step = (lm_trace_step){i,
                                    LM_NONE,
                                    LM_NONE,
                                    LM_TRACE_DRAWN,
                                    {lm_rgb_scale(step->source.rgb, 1 / share), step->source.alpha / share},
                                    share,
                                    .layers = fmax(1, floor(passed / (share * samples)))};
    }
}

/* A pass, with its many draws, is one step: that of its last. Draws keep their order among them. */
static void add_passes(const tracer *work)
{
    const lm_draws draws = work->of.frame->draws;
    const lm_trace found = *work->trace;
    *work->trace = (lm_trace){0};
    for (size_t i = 0, next = 0; i < draws.count; i++) {
        const bool ends_pass =
            draws.items[i].is_pass && (i + 1 == draws.count || draws.items[i + 1].object != draws.items[i].object);
        if (next < found.steps.count && found.steps.items[next].draw == i)
            *LM_PUSH(work->arena, work->trace->steps) = found.steps.items[next++];
        else if (ends_pass && has_the_pixel(work, command_of(work, i)->target))
            *LM_PUSH(work->arena, work->trace->steps) =
                (lm_trace_step){i, LM_NONE, LM_NONE, LM_TRACE_DRAWN, .coverage = 1, .layers = 1};
    }
}

static lm_traced_pixel read_target(const tracer *work, const lm_recorded_target *target, bool holds_light)
{
    const lm_frame *frame = work->of.frame;
    const lm_recorded_image image = target->color[0];
    const double width = lm_level_side(image.texture->width, image.level),
                 height = lm_level_side(image.texture->height, image.level);
    lm_replay_read_from(&work->of.player->objects, image);
    lm_traced_pixel pixel = {
        .light = lm_main_read_mean(work->of.player, (GLint)(((double)work->x + 0.5) * width / (double)frame->width),
                                   (GLint)(((double)work->y + 0.5) * height / (double)frame->height),
                                   image.texture->format->own, work->err)};
    if (lm_format_is_srgb(image.texture->format))
        pixel.light.rgb = lm_rgb_decode(pixel.light.rgb);
    lm_main_color_shown(frame, holds_light && image.texture != work->of.player->moment->canvas, pixel.light,
                        pixel.shown);
    lm_frame_lay_over_page(frame, work->x, frame->height - 1 - work->y, (lm_image){pixel.shown, 1, 1, false});
    return pixel;
}

static void play_steps(const tracer *work)
{
    lm_player *player = work->of.player;
    const lm_recorded_moment *moment = player->moment;
    const lm_recorded_command *commands = player->objects.recording->commands.items;
    const lm_recorded_target canvas = {.color = {{.texture = moment->canvas}}, .color_count = 1};
    bool holds_light = work->of.frame->state.renderer.pipeline == LM_PIPELINE_COMPOSER;
    /* The background is what lies under the first step, or else under the first main draw. */
    const lm_trace_step *steps = work->trace->steps.items;
    const bool starts_with_draw = work->trace->steps.count && !work->of.frame->draws.items[steps->draw].is_pass;
    const lm_recorded_command *first =
        work->of.frame->draws.count ? command_of(work, starts_with_draw ? steps->draw : 0) : NULL;
    first = first && has_the_pixel(work, first->target) ? first : NULL;
    size_t reached = first ? (size_t)(first - commands) : work->trace->steps.count ? moment->start : moment->end;
    if (!lm_player_play(player, moment, reached, work->of.edits, work->err))
        return;
    work->trace->background = read_target(work, first ? first->target : &canvas, holds_light);
    for (lm_trace_step *step = work->trace->steps.items; step < steps + work->trace->steps.count; step++) {
        const lm_recorded_command *command = command_of(work, step->draw);
        const size_t end = (size_t)(command - commands) + 1;
        if (!lm_player_run(player, reached, end, work->of.edits, work->err))
            return;
        reached = end;
        holds_light &= !lm_text_equal(command->draw.pass, "output") &&
                       !(work->of.frame->draws.items[step->draw].is_pass &&
                         lm_recorded_numbers(&command->draw, "toneMappingExposure", 1));
        step->after = read_target(work, command->target, holds_light);
    }
    lm_player_run(player, reached, moment->end, work->of.edits, work->err);
}

bool lm_replay_trace(lm_inspection of, size_t x, size_t y, lm_arena *arena, lm_trace *trace, lm_error *err)
{
    const tracer work = {of, arena, x, of.frame->height - 1 - y, trace, err};
    const lm_recorded_texture *first =
        of.frame->draws.count ? lm_target_image(command_of(&work, 0)->target).texture : NULL;
    const int samples = first && first->samples ? 4 : 1;
    *trace = (lm_trace){0};
    draw_unblended(&work, samples, 0);
    draw_unblended(&work, samples, 1);
    add_passes(&work);
    if (!lm_failed(err))
        play_steps(&work);
    return !lm_failed(err) && lm_gl_check(err);
}
