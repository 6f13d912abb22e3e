#include "analysis/average/sampler.h"

#include <math.h>

#include "core/base/limits.h"

void lm_sampler_restart(lm_sampler *sampler, double pixel_ratio)
{
    sampler->pixel_ratio = pixel_ratio;
    sampler->mean_of_measures = lm_running_mean_new(sampler->arena);
    sampler->count = 0;
    sampler->blocked = false;
    sampler->downbeat.luma = NAN;
    sampler->unsupported.arena = sampler->arena;
}

lm_shot lm_sampler_shot(const lm_sampler *sampler, double time, double pixel_ratio)
{
    lm_shot shot = sampler->planned->shot;
    shot.time = time;
    shot.viewport.pixel_ratio = pixel_ratio;
    return shot;
}

/* Of the measurement, only what lies in `scratch` itself may be used afterwards. */
static bool take_frame(lm_sampler *sampler, lm_arena *scratch, lm_shot shot, size_t left, lm_measurement *measurement,
                       lm_error *err)
{
    const lm_average_options *options = sampler->options;
    if (!lm_shoot_sample(sampler->planned->source, scratch, &shot, options->measures, measurement, err))
        return false;
    sampler->clock |= *measurement->of.clock_use;
    for (size_t i = 0; i < measurement->warnings.count; i++)
        if (measurement->warnings.items[i].feature)
            lm_warnings_add(&sampler->unsupported, &measurement->warnings.items[i]);
    if (options->on_frame)
        options->on_frame(options->listener, left);
    return true;
}

const cJSON *lm_sampler_peek(lm_sampler *sampler, double time, double pixel_ratio, lm_error *err)
{
    lm_arena scratch = {0};
    lm_measurement measurement;
    const bool taken = take_frame(sampler, &scratch, lm_sampler_shot(sampler, time, pixel_ratio), 1, &measurement, err);
    const cJSON *measures = taken ? lm_json_copy(sampler->arena, measurement.measures) : NULL;
    lm_arena_release(&scratch);
    return measures;
}

static bool add_sample(lm_sampler *sampler, size_t index, double time, size_t left, lm_error *err)
{
    lm_arena scratch = {0};
    lm_measurement measurement;
    if (take_frame(sampler, &scratch, lm_sampler_shot(sampler, time, sampler->pixel_ratio), left, &measurement, err)) {
        lm_running_mean_add(sampler->mean_of_measures, measurement.measures);
        sampler->samples[index] = (lm_sample){time, lm_json_get_number(measurement.measures, "meanLuma")};
        for (size_t i = 0; i < measurement.warnings.count; i++)
            sampler->blank[index] |= measurement.warnings.items[i].code == LM_WARNING_BLANK_FRAME;
    }
    lm_arena_release(&scratch);
    return !lm_failed(err);
}

static void make_room(lm_sampler *sampler, size_t count)
{
    sampler->count = count;
    sampler->samples = LM_NEW(sampler->arena, lm_sample, count);
    sampler->blank = LM_NEW(sampler->arena, bool, count);
}

static bool triple(lm_sampler *sampler, lm_error *err)
{
    const lm_sampler coarse = *sampler;
    make_room(sampler, coarse.count ? 3 * coarse.count : LM_FIRST_FRAME_COUNT);
    size_t left = sampler->count - coarse.count;
    for (size_t i = 0; i < sampler->count; i++) {
        if (coarse.count && i % 3 == 1) {
            sampler->samples[i] = coarse.samples[i / 3];
            sampler->blank[i] = coarse.blank[i / 3];
        } else if (!add_sample(sampler, i, lm_time_nested(sampler->span, sampler->jittered, i, sampler->count), left--,
                               err)) {
            return false;
        }
    }
    return true;
}

static lm_sample peek_at_luma(lm_sampler *sampler, double time, lm_error *err)
{
    return (lm_sample){time, lm_json_get_number(lm_sampler_peek(sampler, time, sampler->pixel_ratio, err), "meanLuma")};
}

bool lm_sampler_refine(lm_sampler *sampler, size_t count, lm_error *err)
{
    while (sampler->count < count)
        if (!triple(sampler, err))
            return false;
    if (isnan(sampler->downbeat.luma))
        sampler->downbeat = peek_at_luma(sampler, lm_time_of_downbeat(sampler->span), err);
    for (size_t i = 0; i < lm_check_count(count) && !lm_failed(err); i++)
        sampler->checks[i] = peek_at_luma(sampler, lm_time_of_check(sampler->span, i, count), err);
    return !lm_failed(err);
}

bool lm_sampler_follow_recipe(lm_sampler *sampler, lm_error *err)
{
    const lm_span span = sampler->span;
    const double interval = sampler->options->interval, rounding = 1e-9;
    const double count =
        sampler->options->frames ? (double)sampler->options->frames : fmax(1, ceil(span.length / interval - rounding));
    if (count > LM_MAX_SHOTS)
        return lm_fail(err, "--interval", "give a longer one",
                       "%.0f frames over a cycle of %g s are more than the limit of %d", count, span.length,
                       LM_MAX_SHOTS);
    make_room(sampler, (size_t)count);
    for (size_t i = 0; i < sampler->count; i++) {
        const double time = interval > 0 ? span.start + (double)i * interval : lm_time_spread(span, i, sampler->count);
        if (!add_sample(sampler, i, time, sampler->count - i, err))
            return false;
    }
    return true;
}

bool lm_sampler_take_moments(lm_sampler *sampler, lm_error *err)
{
    const lm_source *source = sampler->planned->source;
    make_room(sampler, source->moments.count);
    for (size_t i = 0; i < sampler->count; i++)
        if (!add_sample(sampler, i, source->moments.items[i], sampler->count - i, err))
            return false;
    return true;
}

double lm_sampler_mean(const lm_sampler *sampler)
{
    double sum = 0;
    for (size_t i = 0; i < sampler->count; i++)
        sum += sampler->samples[i].luma;
    return sum / (double)sampler->count;
}

static void widen(lm_sample sample, lm_sample *darkest, lm_sample *brightest)
{
    if (sample.luma < darkest->luma)
        *darkest = sample;
    if (sample.luma > brightest->luma)
        *brightest = sample;
}

static void extremes_of_averaged(const lm_sampler *sampler, lm_sample *darkest, lm_sample *brightest)
{
    *darkest = *brightest = sampler->samples[0];
    for (size_t i = 1; i < sampler->count; i++)
        widen(sampler->samples[i], darkest, brightest);
}

void lm_sampler_extremes(const lm_sampler *sampler, lm_sample *darkest, lm_sample *brightest)
{
    extremes_of_averaged(sampler, darkest, brightest);
    widen(sampler->downbeat, darkest, brightest);
}

lm_sampling_error lm_sampler_error_parts(const lm_sampler *sampler)
{
    return lm_samples_error(sampler->span, sampler->jittered, sampler->samples, sampler->count, sampler->checks);
}

double lm_sampler_error(const lm_sampler *sampler)
{
    /* A downbeat far outside all the samples is a flash that they missed. It can hide for half a step, and may come on
     * every sixteenth. */
    lm_sample darkest, brightest;
    extremes_of_averaged(sampler, &darkest, &brightest);
    const double flash = fabs(sampler->downbeat.luma - (darkest.luma + brightest.luma) / 2);
    const double missed = 4 * 0.5 * fmax(0, flash - (brightest.luma - darkest.luma)) / (double)sampler->count;
    const lm_sampling_error error = lm_sampler_error_parts(sampler);
    return missed + fmax(error.spread, error.miss);
}

lm_sample lm_sampler_typical(const lm_sampler *sampler)
{
    const double mean = lm_sampler_mean(sampler);
    size_t best = 0;
    for (size_t i = 1; i < sampler->count; i++) {
        const bool nearer = fabs(sampler->samples[i].luma - mean) < fabs(sampler->samples[best].luma - mean);
        if (sampler->blank[i] == sampler->blank[best] ? nearer : sampler->blank[best])
            best = i;
    }
    return sampler->samples[best];
}
