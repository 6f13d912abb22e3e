#include "analysis/average/average.h"

#include <math.h>
#include <stdlib.h>

#include "analysis/average/correction.h"
#include "analysis/average/sampler.h"
#include "core/base/names.h"

/* Shares of the mean luma. No error below `least_error` levels is worth a frame. */
static const double wanted_error = 0.015, promised_error = 0.02, misleading_error = 0.05, least_error = 0.02;

/* How much a shot may be sampled. It goes by counts and never by the clock, so that every run gives the same numbers.
 */
typedef struct {
    double least_pixels; /* in a reduced frame */
    size_t least_frames, most_frames;
} allowance;

static const allowance usual = {40000, LM_FIRST_FRAME_COUNT, 27 * (size_t)LM_FIRST_FRAME_COUNT};
/* A small frame of a few simple objects costs next to nothing, so rare flashes are looked for too. */
static const allowance generous = {10000, 9 * (size_t)LM_FIRST_FRAME_COUNT, 243 * (size_t)LM_FIRST_FRAME_COUNT};

static bool is_simple(const lm_frame *frame)
{
    enum { MOST_DRAWS = 16, MOST_VERTICES = 6000 };
    size_t vertices = 0;
    for (size_t i = 0; i < frame->draws.count; i++) {
        const lm_draw *draw = &frame->draws.items[i];
        vertices += draw->count * (draw->instances ? draw->instances->count : 1);
    }
    return frame->draws.count <= MOST_DRAWS && vertices <= MOST_VERTICES && !frame->state.renderer.shadows;
}

static double pixels_at(const lm_sampler *sampler, double pixel_ratio)
{
    const lm_viewport *viewport = &sampler->planned->shot.viewport;
    return viewport->width * viewport->height * pixel_ratio * pixel_ratio;
}

static double smallest_ratio(const lm_sampler *sampler, bool simple)
{
    enum { SHORTEST_SIDE = 32 };
    const lm_viewport *viewport = &sampler->planned->shot.viewport;
    double ratio = viewport->pixel_ratio;
    while (!sampler->options->full_size && pixels_at(sampler, ratio / 2) >= (simple ? generous : usual).least_pixels &&
           fmin(viewport->width, viewport->height) * ratio / 2 >= SHORTEST_SIDE)
        ratio /= 2;
    return ratio;
}

static double error_allowed(const lm_sampler *sampler, double share)
{
    return fmax(share * lm_sampler_mean(sampler), fmax(least_error, sampler->options->enough));
}

/* By one small frame. A failure counts as no. */
static bool sees_camera_blocked(const lm_sampler *sampler, lm_error *err)
{
    lm_arena scratch = {0};
    lm_measurement measurement;
    const lm_shot shot = lm_sampler_shot(sampler, lm_sampler_typical(sampler).time, sampler->pixel_ratio);
    bool blocked = false;
    if (lm_shoot(sampler->planned->source, &scratch, &shot, sampler->options->measures, &measurement, err))
        for (size_t i = 0; i < measurement.warnings.count; i++)
            blocked |= measurement.warnings.items[i].code == LM_WARNING_CAMERA_BLOCKED;
    lm_arena_release(&scratch);
    return blocked;
}

/* More frames through a blocked camera would only measure what blocks it more finely. */
static bool sample_until_sure(lm_sampler *sampler, bool simple, lm_error *err)
{
    const bool cheap = simple && pixels_at(sampler, sampler->pixel_ratio) < 4 * generous.least_pixels;
    const allowance allowed = cheap ? generous : usual;
    sampler->jittered = false;
    if (!lm_sampler_refine(sampler, allowed.least_frames, err))
        return false;
    while (lm_sampler_error(sampler) > error_allowed(sampler, wanted_error)) {
        const bool locked =
            !sampler->jittered && lm_sampler_error_parts(sampler).miss > error_allowed(sampler, wanted_error);
        const bool is_first = sampler->count == LM_FIRST_FRAME_COUNT;
        const size_t count = locked && !is_first ? sampler->count : 3 * sampler->count;
        sampler->blocked = is_first && sees_camera_blocked(sampler, err);
        if (count > allowed.most_frames || sampler->blocked || lm_failed(err))
            break;
        /* An exact lattice is the more accurate, unless a strobe locks onto it. One that needs very many frames may be
         * locked in part, which the checks are too few to show. */
        if (!sampler->jittered && (locked || count > generous.least_frames)) {
            sampler->jittered = true;
            lm_sampler_restart(sampler, sampler->pixel_ratio);
        }
        if (!lm_sampler_refine(sampler, count, err))
            break;
    }
    return !lm_failed(err);
}

/* One average in the making. */
typedef struct {
    lm_sampler sampler;
    lm_average *average;
    double full_ratio;
    bool simple;
    lm_anchors anchors;
    double anchor_times[LM_MOST_ANCHORS];
} averaging;

/* The one frame that is looked at closely, for the picture and the warnings. */
static bool shoot_typical(averaging *work, double time, lm_error *err)
{
    const lm_sampler *sampler = &work->sampler;
    const lm_shot shot = lm_sampler_shot(sampler, time, work->full_ratio);
    return lm_shoot(sampler->planned->source, sampler->arena, lm_duplicate(sampler->arena, &shot, 1, sizeof shot),
                    sampler->options->measures, &work->average->measurement, err);
}

static bool add_anchor(averaging *work, double time, const cJSON *full, lm_error *err)
{
    const size_t index = work->anchors.count++;
    work->anchor_times[index] = time;
    work->anchors.full[index] = full;
    work->anchors.small[index] = full ? lm_sampler_peek(&work->sampler, time, work->sampler.pixel_ratio, err) : NULL;
    return !lm_failed(err);
}

static bool sizes_agree(const averaging *work, double mean)
{
    const lm_anchors lumas = lm_anchors_member(&work->anchors, "meanLuma");
    for (size_t i = 0; i < lumas.count; i++)
        if (fabs(lumas.full[i]->valuedouble - lumas.small[i]->valuedouble) > 0.01 * mean)
            return false;
    return true;
}

/* The typical moment and the least typical; and the other extreme too, unless size plainly makes no difference. */
static bool choose_anchors(averaging *work, lm_error *err)
{
    lm_sampler *sampler = &work->sampler;
    const double mean = lm_sampler_mean(sampler), typical = lm_sampler_typical(sampler).time;
    lm_sample extremes[2];
    lm_sampler_extremes(sampler, &extremes[0], &extremes[1]);
    const bool brightest_first = extremes[1].luma - mean > mean - extremes[0].luma;
    if (!shoot_typical(work, typical, err) || !add_anchor(work, typical, work->average->measurement.measures, err))
        return false;
    for (size_t i = 0; i < 2 && (i == 0 || !sizes_agree(work, mean)); i++) {
        const double time = extremes[i == 0 ? brightest_first : !brightest_first].time;
        if (!add_anchor(work, time, lm_sampler_peek(sampler, time, work->full_ratio, err), err))
            return false;
    }
    return true;
}

/* Whether the anchors vouch for the luma and for every probe. */
static bool size_will_do(const averaging *work)
{
    lm_arena scratch = {0};
    lm_warnings ignored = {.arena = &scratch};
    const lm_strings rough = lm_correct_measures(
        &scratch, &work->anchors, lm_running_mean_get(&scratch, work->sampler.mean_of_measures, &ignored));
    const lm_probes *probes = &work->sampler.planned->source->probes;
    bool will_do = true;
    for (size_t i = 0; i < rough.count && will_do; i++)
        will_do = !lm_text_equal(rough.items[i], "meanLuma") &&
                  lm_names_find(LM_LIST_NAMES(*probes), rough.items[i]) == LM_NONE;
    lm_arena_release(&scratch);
    return will_do;
}

/* Doubles the pixel ratio until the anchors vouch for it, or it is the full one. */
static bool grow_until_true(averaging *work, lm_error *err)
{
    lm_sampler *sampler = &work->sampler;
    double ratio = sampler->pixel_ratio;
    while (ratio < work->full_ratio && !size_will_do(work)) {
        ratio *= 2;
        for (size_t i = 0; i < work->anchors.count && ratio < work->full_ratio; i++)
            if (!(work->anchors.small[i] = lm_sampler_peek(sampler, work->anchor_times[i], ratio, err)))
                return false;
    }
    if (ratio == sampler->pixel_ratio)
        return true;
    lm_sampler_restart(sampler, ratio);
    return sample_until_sure(sampler, work->simple, err) && grow_until_true(work, err);
}

static bool sample_by_default(averaging *work, lm_error *err)
{
    lm_sampler *sampler = &work->sampler;
    if (!sample_until_sure(sampler, work->simple, err))
        return false;
    if (sampler->pixel_ratio == work->full_ratio)
        return shoot_typical(work, lm_sampler_typical(sampler).time, err);
    return choose_anchors(work, err) && grow_until_true(work, err);
}

static int compare_times(const void *a, const void *b)
{
    const double x = ((const lm_sample *)a)->time, y = ((const lm_sample *)b)->time;
    return (x > y) - (x < y);
}

static void conclude(averaging *work, double error)
{
    const lm_sampler *sampler = &work->sampler;
    lm_average *average = work->average;
    lm_measurement *measurement = &average->measurement;
    lm_correction luma = {.factor = 1};
    measurement->measures = lm_running_mean_get(sampler->arena, sampler->mean_of_measures, &measurement->warnings);
    if (sampler->pixel_ratio < work->full_ratio) {
        const lm_anchors lumas = lm_anchors_member(&work->anchors, "meanLuma");
        luma = lm_correction_fit(&lumas, "meanLuma", lm_json_get_number(measurement->measures, "meanLuma"));
        average->rough = lm_correct_measures(sampler->arena, &work->anchors, measurement->measures);
    }
    lm_sample darkest, brightest;
    lm_sampler_extremes(sampler, &darkest, &brightest);
    average->luma_min = lm_correction_apply(luma, "meanLuma", darkest.luma);
    average->luma_max = lm_correction_apply(luma, "meanLuma", brightest.luma);
    average->luma_error = hypot(error, luma.doubt);
    average->pixel_ratio = sampler->pixel_ratio;
    average->count = sampler->count;
    average->samples = lm_duplicate(sampler->arena, sampler->samples, sampler->count, sizeof(lm_sample));
    for (size_t i = 0; i < average->count; i++)
        average->samples[i].luma = lm_correction_apply(luma, "meanLuma", average->samples[i].luma);
    qsort(average->samples, average->count, sizeof(lm_sample), compare_times);
    lm_warnings_add_all(&measurement->warnings, &sampler->unsupported);

    if (error > error_allowed(sampler, promised_error))
        LM_WARN(&measurement->warnings, LM_WARNING_AVERAGE_UNCERTAIN, NULL, LM_FACT_NUMBER("frames", average->count),
                LM_FACT_NUMBER("meanLuma", lm_json_get_number(measurement->measures, "meanLuma")),
                LM_FACT_NUMBER("lumaError", average->luma_error), LM_FACT_FLAG("cameraBlocked", sampler->blocked));
}

/* What the times alone give away, or NULL. */
static cJSON *find_blind_spots(const lm_sampler *sampler)
{
    const lm_span span = sampler->span;
    const double most_gap = 0.5 + 1e-6;
    const double beat_gap = lm_samples_gap(sampler->samples, sampler->count, span.beat);
    const double cycle_gap = lm_samples_gap(sampler->samples, sampler->count, span.length);
    const bool locks = (sampler->clock & LM_USES_BEAT) && beat_gap > most_gap, misses = cycle_gap > most_gap;
    if (!locks && !misses)
        return NULL;
    return LM_EVIDENCE(sampler->arena, LM_FACT_NUMBER("beat", locks ? span.beat : NAN),
                       LM_FACT_NUMBER("beatSeenPercent", locks ? 100 * (1 - beat_gap) : NAN),
                       LM_FACT_NUMBER("cycle", misses ? span.length : NAN),
                       LM_FACT_NUMBER("cycleMissedPercent", misses ? 100 * cycle_gap : NAN));
}

/* Sound times can still miss what this scene does, which only the default average can tell. */
static cJSON *find_wrong_mean(const averaging *work, lm_error *err)
{
    const lm_sampler *sampler = &work->sampler;
    lm_average_options options = *sampler->options;
    options.frames = 0;
    options.interval = 0;
    lm_arena scratch = {0};
    lm_average whole;
    cJSON *found = NULL;
    if (lm_average_shot(&scratch, sampler->planned, &options, &whole, err)) {
        const double seen = lm_sampler_mean(sampler),
                     truth = lm_json_get_number(whole.measurement.measures, "meanLuma");
        if (fabs(seen - truth) > fmax(misleading_error * truth, 2 * fmax(whole.luma_error, least_error)))
            found = LM_EVIDENCE(sampler->arena, LM_FACT_TEXT("shot", sampler->planned->name),
                                LM_FACT_NUMBER("meanLuma", seen), LM_FACT_NUMBER("cycleMeanLuma", truth));
    }
    lm_arena_release(&scratch);
    return found;
}

static bool average_by_recipe(averaging *work, lm_error *err)
{
    lm_sampler *sampler = &work->sampler;
    lm_sampler_restart(sampler, work->full_ratio);
    if (!lm_sampler_follow_recipe(sampler, err))
        return false;
    cJSON *fault = find_blind_spots(sampler);
    if (!fault && sampler->clock)
        fault = find_wrong_mean(work, err);
    if (lm_failed(err) || !shoot_typical(work, lm_sampler_typical(sampler).time, err))
        return false;
    conclude(work, NAN);
    if (fault && sampler->clock) {
        lm_json_add_number(sampler->arena, fault, "frames", (double)sampler->count);
        if (sampler->options->interval > 0)
            lm_json_add_number(sampler->arena, fault, "interval", sampler->options->interval);
        work->average->strobing = fault;
    }
    return true;
}

static bool average_moments(averaging *work, lm_error *err)
{
    lm_sampler *sampler = &work->sampler;
    if (sampler->options->frames || sampler->options->interval > 0 || sampler->span.start != 0)
        return lm_fail(
            err, sampler->planned->source->path,
            "leave out --frames, --interval and --time; `lookmeter capture --time FROM..TO:STEP` chooses them",
            "a recording is averaged over its own %zu moments", sampler->planned->source->moments.count);
    lm_sampler_restart(sampler, work->full_ratio);
    if (!lm_sampler_take_moments(sampler, err) || !shoot_typical(work, lm_sampler_typical(sampler).time, err))
        return false;
    conclude(work, NAN);
    return true;
}

static bool average_still(averaging *work, lm_error *err)
{
    lm_sampler *sampler = &work->sampler;
    if (!shoot_typical(work, sampler->span.start, err))
        return false;
    const cJSON *measures = work->average->measurement.measures;
    lm_sampler_restart(sampler, work->full_ratio);
    lm_running_mean_add(sampler->mean_of_measures, measures);
    const lm_sample only = {sampler->span.start, lm_json_get_number(measures, "meanLuma")};
    sampler->samples = lm_duplicate(sampler->arena, &only, 1, sizeof only);
    sampler->count = 1;
    conclude(work, 0);
    return true;
}

static bool average_by_default(averaging *work, lm_error *err)
{
    lm_sampler *sampler = &work->sampler;
    const lm_planned_shot *planned = sampler->planned;
    lm_evaluated_shot evaluated;
    const lm_frame *first =
        lm_source_evaluate(planned->source, sampler->arena, &planned->shot, &evaluated, err) ? evaluated.frame : NULL;
    if (!first)
        return false;
    work->simple = is_simple(first);
    /* A probe or an overlay may read the clock though nothing drawn does, so only a finished measurement can tell. */
    if (!*evaluated.clock_use) {
        if (!average_still(work, err))
            return false;
        if (!*work->average->measurement.of.clock_use)
            return true;
    }
    lm_sampler_restart(sampler, smallest_ratio(sampler, work->simple));
    if (!sample_by_default(work, err))
        return false;
    conclude(work, lm_sampler_error(sampler));
    /* Later frames have replaced the one that the measurement points to. */
    lm_measurement *measurement = &work->average->measurement;
    return lm_source_evaluate(planned->source, sampler->arena, measurement->of.shot, &measurement->of, err);
}

bool lm_average_shot(lm_arena *arena, const lm_planned_shot *planned, const lm_average_options *options,
                     lm_average *average, lm_error *err)
{
    *average = (lm_average){.span = {planned->shot.time, options->span, 60 / planned->source->bpm}};
    averaging work = {.sampler = {.arena = arena, .planned = planned, .options = options, .span = average->span},
                      .average = average,
                      .anchors = {.enough = options->enough},
                      .full_ratio = planned->shot.viewport.pixel_ratio};
    if (planned->source->moments.count > 1)
        return average_moments(&work, err);
    return options->frames || options->interval > 0 ? average_by_recipe(&work, err) : average_by_default(&work, err);
}

bool lm_average_options_for(const lm_plan *plan, const lm_request *request, lm_average_options *options, lm_error *err)
{
    const lm_source *source = plan->shots[0].source;
    const lm_measure_options *measures = &request->measures;
    double span = 0;
    /* From frames, since --set may change a sequence. */
    for (const lm_planned_shot *each = plan->shots; each < plan->shots + plan->count && !lm_failed(err); each++) {
        lm_arena scratch = {0};
        lm_evaluated_shot evaluated;
        span = fmax(span, each->source->cycle);
        if (each->source->cycle == 0 && lm_source_evaluate(each->source, &scratch, &each->shot, &evaluated, err))
            span = fmax(span,
                        lm_sequence_seconds(&evaluated.look->sequence, each->source->bpm, each->source->beats_per_bar));
        lm_arena_release(&scratch);
    }
    *options = (lm_average_options){.span = span > 0 ? span : source->beats_per_bar * 60 / source->bpm,
                                    .full_size = request->pixel_ratio > 0 || measures->ring_count || measures->has_at ||
                                                 measures->has_region || measures->pixel_count,
                                    .measures = measures};
    return !lm_failed(err);
}

static cJSON *describe_sampling(lm_arena *arena, const lm_average *average)
{
    cJSON *sampling = lm_json_object(arena);
    lm_json_add_number(arena, sampling, "start", average->span.start);
    lm_json_add_number(arena, sampling, "span", average->span.length);
    lm_json_add_number(arena, sampling, "pixelRatio", average->pixel_ratio);
    cJSON *times = lm_json_add(arena, sampling, "times", lm_json_array(arena));
    cJSON *lumas = lm_json_add(arena, sampling, "luma", lm_json_array(arena));
    for (size_t i = 0; i < average->count; i++) {
        lm_json_append(times, lm_json_number(arena, average->samples[i].time));
        lm_json_append(lumas, lm_json_number(arena, average->samples[i].luma));
    }
    return sampling;
}

lm_shot_result *lm_average_record(lm_result *result, const lm_planned_shot *planned, const lm_average *average)
{
    lm_arena *arena = result->arena;
    lm_shot_result *shot = lm_measurement_record_rendered(result, planned, &average->measurement);
    shot->sampling = describe_sampling(arena, average);
    shot->extras = lm_json_object(arena);
    lm_json_add_number(arena, shot->extras, "frames", (double)average->count);
    lm_json_add(arena, shot->extras, "lumaRange",
                lm_json_numbers(arena, (double[]){average->luma_min, average->luma_max}, 2));
    lm_json_add_number(arena, shot->extras, "lumaError", average->luma_error);
    lm_json_add(arena, shot->extras, "roughMeasures", lm_json_strings(arena, average->rough));
    return shot;
}
