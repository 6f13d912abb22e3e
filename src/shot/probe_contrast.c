#include "image/codec.h"
#include "shot/contrast.h"
#include "shot/probing.h"

/* WCAG 2, success criterion 1.4.3. */
static const double least_ratio = 4.5;

/* Rounded down, so that 4.499 does not read as the 4.5 that it misses. */
static double shown_ratio(lm_contrast worst)
{
    return floor(worst.ratio * 100) / 100;
}

static void warn_if_faint(lm_take *take, const char *name, lm_contrast worst)
{
    if (worst.ratio >= least_ratio)
        return;
    LM_WARN(&take->warnings, LM_WARNING_LOW_CONTRAST, name, LM_FACT_NUMBER("ratio", shown_ratio(worst)),
            LM_FACT_NUMBER("minRatio", least_ratio),
            LM_FACT_NUMBERS("pixel", floor((double)worst.x / take->pixel_ratio),
                            floor((double)worst.y / take->pixel_ratio)),
            LM_FACT_RGB("color", worst.text), LM_FACT_RGB("behind", worst.behind));
}

/* 0 if the text is not shown then, or the scene cannot take that time. */
static double opacity_at(lm_framer *framer, lm_shot shot, double time, const lm_overlay *text)
{
    lm_arena scratch = {0};
    lm_error ignored = {0};
    shot.time = time;
    const lm_frame *frame = lm_frame_build(framer, &scratch, &shot, &ignored);
    double opacity = 0;
    for (size_t i = 0; frame && i < frame->overlays.count; i++)
        if (frame->overlays.items[i].source == text)
            opacity = frame->overlays.items[i].state.opacity;
    lm_arena_release(&scratch);
    return opacity;
}

/* Whether its opacity is changing, on the way to or from nearly solid. */
static bool is_fading(const lm_frame *frame, const lm_painted *text)
{
    const double solid = 0.9, instant = 1.0 / 60, longest_fade = 4.5, now = frame->shot->time;
    const double opacity = text->state.opacity;
    if (opacity >= 1 || !lm_bindings_have(&text->source->bindings, "opacity") || !lm_frame_clock_use(frame))
        return false;
    /* The scene's own framer still holds the frame. */
    lm_arena scratch = {0};
    lm_framer *framer = lm_framer_new(&scratch, frame->scene);
    bool fading = false;
    for (int way = -1; way <= 1 && !fading; way += 2) {
        const bool rises = opacity_at(framer, *frame->shot, now + way * instant, text->source) > opacity;
        for (int i = 0; rises && !fading && instant * (1 << i) < longest_fade; i++)
            fading = opacity_at(framer, *frame->shot, now + way * instant * (1 << i), text->source) >= solid;
    }
    lm_arena_release(&scratch);
    return fading;
}

void lm_warn_of_faint_text(lm_take *take)
{
    for (size_t i = 0; i < take->overlays.count; i++) {
        const lm_painted *text = &take->overlays.items[i];
        if (text->ink.alpha <= 0)
            continue;
        const lm_contrast worst = lm_contrast_of_overlay(&take->overlays, i);
        if (worst.ratio < least_ratio && !is_fading(take->frame, text))
            warn_if_faint(take, text->source->name, worst);
    }
}

static cJSON *report(lm_probing *run, lm_extent where, lm_contrast worst)
{
    const lm_patch box = {(double)where.left, (double)where.top, (double)(where.right - where.left),
                          (double)(where.bottom - where.top)};
    lm_take_mark(run->arena, run->take, LM_MARK_BOX, box,
                 lm_format(&run->scratch, "%s %.2f:1", run->probe->name, shown_ratio(worst)));
    cJSON *measured = lm_json_object(run->arena);
    lm_json_add_number(run->arena, measured, "ratio", worst.ratio);
    return measured;
}

static cJSON *measure_overlay(lm_probing *run, lm_error *err)
{
    const char *name = run->probe->overlay;
    const lm_frame *frame = run->take->frame;
    if (!frame) {
        lm_fail(err, NULL, "give \"color\", \"rect\" and \"behind\"", "a screenshot has no overlays");
        return NULL;
    }
    const lm_overlay *source = lm_overlays_find_text(&frame->scene->overlays, name, err);
    const lm_painting *painting = &run->take->overlays;
    for (size_t i = 0; i < painting->count; i++) {
        const lm_painted *text = &painting->items[i];
        if (text->source != source)
            continue;
        if (!text->lines.count)
            return lm_probe_astray(run, lm_format(&run->scratch, "the text \"%s\" is empty or off the picture", name),
                                   LM_FACT_TEXT("overlay", name));
        const lm_contrast worst = lm_contrast_of_overlay(painting, i);
        /* Any text that shows is judged with or without a probe. */
        if (text->ink.alpha <= 0)
            warn_if_faint(run->take, name, worst);
        return report(run, text->box, worst);
    }
    return source ? lm_probe_nothing(run, lm_format(&run->scratch, "the text \"%s\" is not shown in this shot", name))
                  : NULL;
}

static bool read_behind(lm_probing *run, lm_image *behind, lm_error *err)
{
    const lm_take *take = run->take;
    const char *path = run->probe->behind;
    if (take->frame)
        return lm_fail(err, NULL, "leave it out", "\"behind\" is for a screenshot; a scene knows what lies behind");
    if (!path)
        return lm_fail(err, NULL, "add \"behind\": a picture of the same frame without the text",
                       "a screenshot does not show what lies behind its text");
    lm_bytes file;
    if (!lm_file_read(&run->scratch, path, &file, err) ||
        !lm_image_decode(&run->scratch, file, lm_json_get(take->method, "raw") != NULL, behind, &run->take->warnings,
                         err))
        return lm_error_locate(err, path);
    return (behind->width == take->image.width && behind->height == take->image.height) ||
           lm_fail(err, NULL, "capture both at one size", "%s is %zux%zu, but the screenshot is %zux%zu", path,
                   behind->width, behind->height, take->image.width, take->image.height);
}

cJSON *lm_probe_contrast(lm_probing *run, lm_error *err)
{
    if (run->probe->overlay)
        return measure_overlay(run, err);
    lm_painting painting = run->take->overlays;
    lm_box box;
    if (((!run->take->frame || run->probe->behind) && !read_behind(run, &painting.bare, err)) ||
        !lm_probe_box(run, &box))
        return NULL;
    const lm_extent where = {(long)box.x, (long)box.y, (long)(box.x + box.width), (long)(box.y + box.height)};
    const lm_contrast worst = lm_contrast_of_ink(&painting, where, lm_ink_from_color(run->state.color, 1));
    warn_if_faint(run->take, run->probe->name, worst);
    return report(run, where, worst);
}
