#include "analysis/overlays/contrast.h"
#include "analysis/probes/probing.h"
#include "core/image/codec.h"

/* WCAG 2, success criterion 1.4.3. */
static const double least_ratio = 4.5;

/* Rounded down, so that 4.499 does not read as the 4.5 that it misses. */
static double shown_ratio(lm_contrast worst)
{
    return floor(worst.ratio * 100) / 100;
}

static void warn_if_faint(lm_measurement *measurement, const char *name, lm_contrast worst)
{
    if (worst.ratio >= least_ratio)
        return;
    LM_WARN(&measurement->warnings, LM_WARNING_LOW_CONTRAST, name, LM_FACT_NUMBER("ratio", shown_ratio(worst)),
            LM_FACT_NUMBER("minRatio", least_ratio),
            LM_FACT_NUMBERS("pixel", floor((double)worst.x / measurement->pixel_ratio),
                            floor((double)worst.y / measurement->pixel_ratio)),
            LM_FACT_RGB("color", worst.text), LM_FACT_RGB("behind", worst.behind));
}

/* 0 if the text is not shown then, or the scene cannot take that time. */
static double opacity_at(const lm_source *source, lm_shot shot, double time, size_t overlay)
{
    lm_arena scratch = {0};
    lm_evaluated_shot then;
    shot.time = time;
    const lm_frame *frame = lm_source_evaluate(source, &scratch, &shot, &then, &(lm_error){0}) ? then.frame : NULL;
    double opacity = 0;
    for (size_t i = 0; frame && i < frame->overlays.count; i++)
        if (frame->overlays.items[i].index == overlay)
            opacity = frame->overlays.items[i].state.opacity;
    lm_arena_release(&scratch);
    return opacity;
}

/* Whether its opacity is changing, on the way to or from nearly solid. */
static bool is_fading(const lm_evaluated_shot *of, const lm_painted *text)
{
    const double solid = 0.9, instant = 1.0 / 60, longest_fade = 4.5, now = of->shot->time;
    const double opacity = text->state.opacity;
    const size_t overlay = text->source->index;
    if (opacity >= 1 || !lm_bindings_have(&of->source->overlays.items[overlay].bindings, "opacity") || !*of->clock_use)
        return false;
    lm_arena scratch = {0};
    const lm_source *twin = lm_source_twin(of->source, &scratch);
    bool fading = false;
    for (int way = -1; way <= 1 && !fading; way += 2) {
        const bool rises = opacity_at(twin, *of->shot, now + way * instant, overlay) > opacity;
        for (int i = 0; rises && !fading && instant * (1 << i) < longest_fade; i++)
            fading = opacity_at(twin, *of->shot, now + way * instant * (1 << i), overlay) >= solid;
    }
    lm_arena_release(&scratch);
    return fading;
}

void lm_warn_of_faint_text(lm_measurement *measurement)
{
    for (size_t i = 0; i < measurement->overlays.count; i++) {
        const lm_painted *text = &measurement->overlays.items[i];
        if (text->ink.alpha <= 0)
            continue;
        const lm_contrast worst = lm_contrast_of_overlay(&measurement->overlays, i);
        if (worst.ratio < least_ratio && !is_fading(&measurement->of, text))
            warn_if_faint(measurement, text->source->name, worst);
    }
}

static cJSON *report(lm_probing *run, lm_extent where, lm_contrast worst)
{
    const lm_patch box = {(double)where.left, (double)where.top, (double)(where.right - where.left),
                          (double)(where.bottom - where.top)};
    lm_measurement_mark(run->arena, run->measurement, LM_MARK_BOX, box,
                        lm_format(&run->scratch, "%s %.2f:1", run->probe->name, shown_ratio(worst)));
    cJSON *measured = lm_json_object(run->arena);
    lm_json_add_number(run->arena, measured, "ratio", worst.ratio);
    return measured;
}

static cJSON *measure_overlay(lm_probing *run, lm_error *err)
{
    const char *name = run->probe->overlay;
    const lm_overlays *overlays = &run->measurement->of.source->overlays;
    if (!lm_source_has_draws(run->measurement->of.source)) {
        lm_fail(err, NULL, "give \"color\", \"rect\" and \"behind\"", "a screenshot has no overlays");
        return NULL;
    }
    const lm_overlay *source = lm_overlays_find_text(overlays, name, err);
    const lm_painting *painting = &run->measurement->overlays;
    for (size_t i = 0; i < painting->count; i++) {
        const lm_painted *text = &painting->items[i];
        if (&overlays->items[text->source->index] != source)
            continue;
        if (!text->lines.count)
            return lm_probe_astray(run, lm_format(&run->scratch, "the text \"%s\" is empty or off the picture", name),
                                   LM_FACT_TEXT("overlay", name));
        const lm_contrast worst = lm_contrast_of_overlay(painting, i);
        /* Any text that shows is judged with or without a probe. */
        if (text->ink.alpha <= 0)
            warn_if_faint(run->measurement, name, worst);
        return report(run, text->box, worst);
    }
    return source ? lm_probe_nothing(run, lm_format(&run->scratch, "the text \"%s\" is not shown in this shot", name))
                  : NULL;
}

static bool read_behind(lm_probing *run, lm_image *behind, lm_error *err)
{
    const lm_measurement *measurement = run->measurement;
    const char *path = run->probe->behind;
    if (lm_source_has_draws(measurement->of.source))
        return lm_fail(err, NULL, "leave it out", "\"behind\" is for a screenshot; a scene knows what lies behind");
    if (!path)
        return lm_fail(err, NULL, "add \"behind\": a picture of the same frame without the text",
                       "a screenshot does not show what lies behind its text");
    lm_bytes file;
    if (!lm_file_read(&run->scratch, path, &file, err) ||
        !lm_image_decode(&run->scratch, file, measurement->of.source->raw, behind, &run->measurement->warnings, err))
        return lm_error_locate(err, path);
    return (behind->width == measurement->image.width && behind->height == measurement->image.height) ||
           lm_fail(err, NULL, "capture both at one size", "%s is %zux%zu, but the screenshot is %zux%zu", path,
                   behind->width, behind->height, measurement->image.width, measurement->image.height);
}

cJSON *lm_probe_contrast(lm_probing *run, lm_error *err)
{
    if (run->probe->overlay)
        return measure_overlay(run, err);
    lm_painting painting = run->measurement->overlays;
    lm_box box;
    if (((!lm_source_has_draws(run->measurement->of.source) || run->probe->behind) &&
         !read_behind(run, &painting.bare, err)) ||
        !lm_probe_box(run, &box))
        return NULL;
    const lm_extent where = {(long)box.x, (long)box.y, (long)(box.x + box.width), (long)(box.y + box.height)};
    const lm_contrast worst = lm_contrast_of_ink(&painting, where, lm_ink_from_color(run->state.color, 1));
    warn_if_faint(run->measurement, run->probe->name, worst);
    return report(run, where, worst);
}
