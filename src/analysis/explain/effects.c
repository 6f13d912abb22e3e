#include "analysis/explain/effects.h"

#include <stdio.h>
#include <string.h>

#include "analysis/explain/factors.h"
#include "analysis/explain/shapley.h"
#include "analysis/explain/shares.h"
#include "core/measure/path.h"

/* The work goes by counts and never by the clock, so that every run gives the same numbers. */
static const double most_full_size_pixels = 32.0 * 1280 * 720, least_pixels = 10000;
/* Small frames must show the change within the first share of it, and each shot's value within the second. */
static const double change_share = 0.02, value_share = 0.05;

typedef struct {
    lm_arena *arena;
    const lm_effects_query *query;
    lm_result *result;
    lm_shot_pair pair;
    lm_factors factors;
    lm_probes probes; /* those that the measure needs */
    lm_average_options averaging;
    bool averaged, exact;
    double ends[2], typical_times[2];
    size_t moments, rounds, frames, frames_left;
    double scale;    /* of the mixes' pixel ratio */
    double *effects; /* by round, then by factor */
} study;

/* Also gives the span. A sequence only shows over time, so one that differs calls for an average. */
static bool choose_averaging(study *work, lm_error *err)
{
    const lm_plan both = {.shots = work->pair.shots, .count = 2};
    const lm_source *source = both.shots->source;
    bool sequence_differs = false, timed = work->query->request->times.count > 0, moves = false;
    for (size_t i = 0; i < work->factors.list.count; i++)
        sequence_differs |= lm_text_equal(work->factors.list.items[i].group, "sequence");
    for (size_t i = 0; i < both.count && !lm_failed(err); i++) {
        lm_arena scratch = {0};
        lm_evaluated_shot evaluated;
        moves |= lm_source_evaluate(source, &scratch, &both.shots[i].shot, &evaluated, err) &&
                 lm_sequence_seconds(&evaluated.look->sequence, source->bpm, source->beats_per_bar) > 0;
        lm_arena_release(&scratch);
    }
    const bool looks_differ = !lm_text_equal(both.shots[0].labels[LM_AXIS_LOOK], both.shots[1].labels[LM_AXIS_LOOK]);
    work->averaged = work->query->average || (moves && (sequence_differs || looks_differ) && !timed);
    if (lm_failed(err) || !lm_average_options_for(&both, work->query->request, &work->averaging, err))
        return false;
    work->averaging.on_frame = work->query->on_frame;
    work->averaging.listener = work->query->listener;
    return true;
}

/* A dim shot need be no surer than a bright one, since it is their difference that is shared out. */
static bool choose_accuracy(study *work, lm_error *err)
{
    const double share = 0.015;
    for (size_t end = 0; work->averaged && end < 2 && !lm_failed(err); end++) {
        const lm_planned_shot *planned = &work->pair.shots[end];
        const lm_span span = {planned->shot.time, work->averaging.span, 60 / planned->source->bpm};
        lm_shot shot = planned->shot;
        lm_arena scratch = {0};
        lm_measurement measurement;
        shot.time = lm_time_nested(span, false, LM_FIRST_FRAME_COUNT / 2, LM_FIRST_FRAME_COUNT);
        if (lm_shoot_sample(planned->source, &scratch, &shot, work->averaging.measures, &measurement, err))
            work->averaging.enough =
                fmax(work->averaging.enough, share * lm_json_get_number(measurement.measures, "meanLuma"));
        lm_arena_release(&scratch);
    }
    return !lm_failed(err);
}

static bool is_rough(const lm_average *average, const char *path)
{
    for (size_t i = 0; i < average->rough.count; i++)
        if (lm_text_starts_with(path, average->rough.items[i]))
            return true;
    return false;
}

static lm_shot_result *average_end(study *work, lm_arena *scratch, size_t end, lm_error *err)
{
    const lm_planned_shot *planned = &work->pair.shots[end];
    lm_average_options options = work->averaging;
    lm_average average;
    if (!lm_average_shot(scratch, planned, &options, &average, err))
        return NULL;
    options.full_size = true;
    if (is_rough(&average, work->query->measure) && !lm_average_shot(scratch, planned, &options, &average, err))
        return NULL;
    if (average.count > 1)
        work->moments = LM_FIRST_FRAME_COUNT;
    work->typical_times[end] = average.measurement.of.shot->time;
    return lm_average_record(work->result, planned, &average);
}

static lm_shot_result *shoot_end(study *work, lm_arena *scratch, size_t end, lm_error *err)
{
    const lm_planned_shot *planned = &work->pair.shots[end];
    lm_measurement measurement;
    work->typical_times[end] = planned->shot.time;
    if (!lm_shoot(planned->source, scratch, &planned->shot, &work->query->request->measures, &measurement, err))
        return NULL;
    return lm_measurement_record_rendered(work->result, planned, &measurement);
}

/* As `render` or `compare` would measure it. */
static bool measure_end(study *work, size_t end, lm_error *err)
{
    lm_arena scratch = {0};
    const lm_look *look = work->pair.shots[end].shot.look;
    lm_shot_result *shot = (work->averaged ? average_end : shoot_end)(work, &scratch, end, err);
    lm_arena_release(&scratch);
    if (!shot) {
        lm_plan_blame(&(lm_plan){.count = 2}, &work->pair.shots[end], err);
        return false;
    }
    if (look)
        lm_warnings_add_all(&shot->warnings, &look->warnings);
    work->ends[end] = lm_measures_at(shot->measures, work->query->measure);
    return lm_measures_check_path(shot->measures, work->query->measure, shot->name, err) ||
           lm_error_locate(err, "--measure");
}

/* The measure of a picture that is drawn but not yet graded. The picture is left as it was. */
static double measure_graded(const study *work, const lm_measurement *drawn, const lm_grade *grade, lm_error *err)
{
    lm_arena scratch = {0};
    lm_measurement measurement = *drawn;
    measurement.image = lm_image_copy(&scratch, drawn->image);
    measurement.warnings = (lm_warnings){.arena = &scratch};
    const bool measured =
        lm_shoot_finish(&scratch, grade, work->probes, &work->query->request->measures, &measurement, err);
    const double value = measured ? lm_measures_at(measurement.measures, work->query->measure) : NAN;
    lm_arena_release(&scratch);
    return value;
}

static void blame_mix(const study *work, const bool *on, lm_error *err)
{
    lm_text names = {.arena = work->arena};
    for (size_t i = 0; i < lm_factors_count_drawn(&work->factors); i++)
        if (on[i])
            lm_text_format(&names, "%s%s", names.length ? ", " : "", work->factors.list.items[i].name);
    const size_t length = strlen(err->message);
    if (err->status == LM_BAD_INPUT && names.length)
        snprintf(err->message + length, sizeof err->message - length, " (in \"%.200s\" with the %.400s of \"%.200s\")",
                 work->pair.shots[0].name, names.chars, work->pair.shots[1].name);
}

/* Smoothing the edges of a small frame would cost most of its time, and blur it beyond what full size shows. */
static void shrink(lm_shot *shot, double scale)
{
    shot->viewport.pixel_ratio *= scale;
    if (scale < 1) {
        shot->renderer.samples = true;
        shot->renderer.values.samples = 1;
    }
}

static bool measure_mix(void *host, size_t moment, const bool *on, double *values, lm_error *err)
{
    study *work = host;
    const lm_source *source = work->pair.shots->source;
    const lm_factor *regraded = work->factors.list.items + lm_factors_count_drawn(&work->factors);
    lm_arena scratch = {0};
    lm_shot shot = lm_factors_mix(&scratch, &work->factors, on);
    shrink(&shot, work->scale);
    if (work->moments > 1)
        shot.time = lm_time_nested((lm_span){shot.time, work->averaging.span, 60 / source->bpm},
                                   work->moments > LM_FIRST_FRAME_COUNT, moment, work->moments);
    lm_measurement drawn;
    lm_shoot_draw(source, &scratch, &shot, &drawn, err);
    for (size_t mix = 0; mix < (size_t)1 << work->factors.regraded && !lm_failed(err); mix++) {
        lm_grade grade = drawn.of.frame->grade;
        for (size_t i = 0; i < work->factors.regraded; i++)
            if (mix >> i & 1)
                grade.channels[regraded[i].setting.key.index] = regraded[i].to->valuedouble;
        values[mix] = measure_graded(work, &drawn, &grade, err);
        if (isnan(values[mix]))
            lm_fail(err, "--measure", "choose a measure that is always there, or shots that differ in less",
                    "%.200s has no value at %g s", work->query->measure, shot.time);
    }
    lm_arena_release(&scratch);
    if (lm_failed(err))
        blame_mix(work, on, err);
    if (work->query->on_frame)
        work->query->on_frame(work->query->listener, work->frames_left--);
    return !lm_failed(err);
}

/* Both shots at their typical moments. */
static bool measure_ends_at(const study *work, double scale, double values[2], lm_error *err)
{
    for (size_t end = 0; end < 2 && !lm_failed(err); end++) {
        lm_arena scratch = {0};
        lm_shot shot = work->pair.shots[end].shot;
        lm_measurement drawn;
        shot.time = work->typical_times[end];
        shrink(&shot, scale);
        if (lm_shoot_draw(work->pair.shots->source, &scratch, &shot, &drawn, err))
            values[end] = measure_graded(work, &drawn, &drawn.of.frame->grade, err);
        lm_arena_release(&scratch);
    }
    return !lm_failed(err);
}

static bool sizes_agree(const lm_measure *measure, const double full[2], const double small[2])
{
    const double largest = fmax(fabs(full[0]), fabs(full[1])), change = full[1] - full[0];
    const double least = lm_measure_tolerance(measure, largest);
    return fabs(small[1] - small[0] - change) <= change_share * fmax(fabs(change), least) &&
           fabs(small[0] - full[0]) <= value_share * fmax(largest, least);
}

/* Only the measures of the whole picture can be read from smaller frames, and only if the two shots vouch for it. */
static bool choose_scale(study *work, lm_error *err)
{
    enum { SHORTEST_SIDE = 32 };
    const lm_viewport *viewport = &work->pair.shots[1].shot.viewport;
    const double pixels = viewport->width * viewport->height * viewport->pixel_ratio * viewport->pixel_ratio;
    const double side = fmin(viewport->width, viewport->height) * viewport->pixel_ratio;
    const size_t index = lm_names_find(LM_NAMES(lm_area_measures.items, lm_area_measures.count), work->query->measure);
    if (index == LM_NONE || work->averaging.full_size || pixels * (double)work->frames <= most_full_size_pixels)
        return true;
    while (pixels * pow(work->scale / 2, 2) >= least_pixels && side * work->scale / 2 >= SHORTEST_SIDE)
        work->scale /= 2;
    double full[2] = {work->ends[0], work->ends[1]}, small[2] = {0};
    if (work->moments > 1 && !measure_ends_at(work, 1, full, err))
        return false;
    while (work->scale < 1 && measure_ends_at(work, work->scale, small, err) &&
           !sizes_agree(&lm_area_measures.items[index], full, small))
        work->scale *= 2;
    return !lm_failed(err);
}

/* A frame of a few simple objects costs next to nothing. */
static bool is_simple(const lm_shot_result *shot)
{
    enum { MOST_DRAWS = 16, MOST_TRIANGLES = 2000, MOST_PIXELS = 40000 };
    return shot->origin->draws <= MOST_DRAWS && shot->origin->triangles <= MOST_TRIANGLES &&
           shot->width * shot->height <= MOST_PIXELS;
}

/* A round is one order at one moment or, when every order can be afforded, all of them at one moment. */
static void plan_rounds(study *work)
{
    const size_t drawn = lm_factors_count_drawn(&work->factors);
    enum { USUAL_ORDERS = 32, USUAL_EXACT_FRAMES = 512, SIMPLE_SCENE_FACTOR = 8 };
    const lm_result *ends = work->result;
    const bool generous = !work->query->orders && is_simple(ends->shots.items[0]) && is_simple(ends->shots.items[1]);
    const size_t factor = generous ? SIMPLE_SCENE_FACTOR : 1;
    const size_t wanted = work->query->orders ? work->query->orders : factor * USUAL_ORDERS;
    const size_t orders = (wanted + work->moments - 1) / work->moments * work->moments;
    const double every_mix = pow(2, (double)drawn) * (double)work->moments;
    work->exact = every_mix <= fmax((double)(factor * USUAL_EXACT_FRAMES), (double)(orders * (drawn + 1)));
    work->rounds = work->exact ? work->moments : orders;
    work->frames = work->frames_left = work->exact ? (size_t)every_mix : orders * (drawn + 1);
}

static bool play_rounds(study *work, lm_error *err)
{
    const size_t count = work->factors.list.count;
    const lm_game game = {lm_factors_count_drawn(&work->factors), work->factors.regraded, measure_mix, work};
    size_t *order = LM_NEW(work->arena, size_t, count);
    work->effects = lm_alloc(work->arena, work->rounds, count * sizeof(double));
    for (size_t round = 0; round < work->rounds && !lm_failed(err); round++) {
        lm_shapley_order(round, order, game.dear);
        if (work->exact)
            lm_shapley_exact(&game, round, work->effects + round * count, err);
        else
            lm_shapley_along(&game, round % work->moments, order, work->effects + round * count, err);
    }
    return !lm_failed(err);
}

static void record(const study *work)
{
    lm_arena *arena = work->arena;
    cJSON *json = work->result->extras;
    lm_json_add_string(arena, json, "measure", work->query->measure);
    lm_json_add_number(arena, json, "from", work->ends[0]);
    lm_json_add_number(arena, json, "to", work->ends[1]);
    lm_shares_record(work->result,
                     &(lm_shares){&work->factors, work->effects, work->rounds, work->ends[0], work->ends[1]});
    cJSON *method = lm_json_add(arena, json, "method", lm_json_object(arena));
    lm_json_add_number(arena, method, "orders", work->exact ? NAN : (double)work->rounds);
    lm_json_add_number(arena, method, "moments", (double)work->moments);
    lm_json_add_number(arena, method, "span", work->moments > 1 ? work->averaging.span : NAN);
    lm_json_add_number(arena, method, "frames", (double)work->frames);
    lm_json_add_number(arena, method, "pixelRatio", work->scale * work->pair.shots[1].shot.viewport.pixel_ratio);
}

bool lm_effects_explain(const lm_shot_pair *pair, const lm_effects_query *query, lm_result *result, lm_error *err)
{
    study work = {.arena = result->arena, .pair = *pair, .query = query, .result = result, .moments = 1, .scale = 1};
    const lm_planned_shot *shots = work.pair.shots;
    const lm_source *source = shots->source;
    for (size_t i = 0; i < source->probes.count; i++)
        if (lm_text_starts_with(query->measure, source->probes.items[i].name))
            *LM_PUSH(work.arena, work.probes) = source->probes.items[i];
    if (!lm_factors_find(work.arena, &shots[0], &shots[1], work.pair.names_camera, &work.factors, err) ||
        !choose_averaging(&work, err) || !choose_accuracy(&work, err) || !measure_end(&work, 0, err) ||
        !measure_end(&work, 1, err))
        return false;
    work.exact = true;
    if (work.factors.list.count) {
        plan_rounds(&work);
        if (!choose_scale(&work, err) || !play_rounds(&work, err))
            return false;
    }
    record(&work);
    return true;
}
