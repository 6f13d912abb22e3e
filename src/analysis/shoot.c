#include "analysis/shoot.h"

#include "analysis/browser_match.h"
#include "analysis/diagnose/diagnose.h"
#include "analysis/probes/probes.h"

lm_shot lm_default_shot(const lm_source *source)
{
    return (lm_shot){.camera = source->cameras.items, .viewport = source->size};
}

bool lm_shoot_draw(const lm_source *source, lm_arena *arena, const lm_shot *shot, lm_measurement *measurement,
                   lm_error *err)
{
    lm_evaluated_shot evaluated;
    if (!lm_source_evaluate(source, arena, shot, &evaluated, err))
        return false;
    *measurement = lm_measurement_of(arena, &evaluated);
    return lm_memo_draw(&evaluated, arena, &measurement->image, &measurement->warnings, &measurement->memo, err);
}

bool lm_shoot_finish(lm_arena *arena, const lm_grade *grade, lm_probes probes, const lm_measure_options *options,
                     lm_measurement *measurement, lm_error *err)
{
    const lm_image image = measurement->image;
    lm_grade_pixels(grade, image.pixels, image.width * image.height);
    return lm_overlays_paint(arena, measurement->of.frame, image, &measurement->overlays, &measurement->warnings,
                             err) &&
           lm_measurement_measure(arena, options, measurement, err) &&
           lm_probes_measure(arena, probes, options, measurement, err);
}

bool lm_shoot_sample(const lm_source *source, lm_arena *arena, const lm_shot *shot, const lm_measure_options *options,
                     lm_measurement *measurement, lm_error *err)
{
    return lm_shoot_draw(source, arena, shot, measurement, err) &&
           lm_shoot_finish(arena, &measurement->of.frame->grade, source->probes, options, measurement, err);
}

static bool is_default(const lm_source *source, const lm_shot *shot)
{
    const lm_render_overrides *given = &shot->renderer;
    return shot->camera == source->cameras.items && !shot->look && !shot->settings.count && !shot->animation &&
           shot->viewport.width == source->size.width && shot->viewport.height == source->size.height &&
           shot->viewport.pixel_ratio == source->size.pixel_ratio && !given->tone_mapping && !given->exposure &&
           !given->samples && !given->shadows && !given->pipeline;
}

static bool match_default_shot(const lm_source *original, lm_browser_picture *picture, lm_error *err)
{
    lm_arena scratch = {0};
    lm_shot shot = lm_default_shot(original);
    shot.time = picture->time;
    lm_measurement drawn;
    if (lm_shoot_draw(original, &scratch, &shot, &drawn, err))
        lm_match_browser(picture, drawn.image, err);
    lm_arena_release(&scratch);
    return !lm_failed(err);
}

/* A source that does not match the browser is as wrong from any other camera, or at any other size. */
static bool draw_and_match(const lm_source *source, lm_arena *arena, const lm_shot *shot, lm_measurement *measurement,
                           lm_error *err)
{
    const lm_source *original = lm_source_original(source, err);
    lm_browser_picture *picture = original ? lm_source_browser_picture(original, shot->time) : NULL;
    if (lm_failed(err) || !picture)
        return !lm_failed(err) && lm_shoot_draw(source, arena, shot, measurement, err);
    const bool is_due = !picture->is_matched, is_this_shot = original == source && is_default(original, shot);
    if ((is_due && !is_this_shot && !match_default_shot(original, picture, err)) ||
        !lm_shoot_draw(source, arena, shot, measurement, err) ||
        (is_due && is_this_shot && !lm_match_browser(picture, measurement->image, err)))
        return false;
    lm_measurement_note_browser(arena, measurement, &picture->likeness);
    if (is_this_shot && !picture->likeness.same)
        measurement->in_browser = picture->png;
    return true;
}

static bool diagnose(lm_measurement *measurement, lm_error *err)
{
    lm_memo memo = measurement->memo;
    const lm_camera *camera = measurement->of.shot->camera;
    if (memo.reuse) {
        lm_hasher_add_text(&memo.key, "diagnoses");
        lm_hasher_add_text(&memo.key, camera->name);
        lm_hasher_add_count(&memo.key, camera->framed);
        lm_hasher_add_array(&memo.key, measurement->in_browser.data, measurement->in_browser.size, 1);
    }
    lm_memo_add_warnings(&memo, &measurement->of.source->warnings);
    lm_memo_add_warnings(&memo, &measurement->warnings);
    if (lm_memo_find_warnings(&memo, &measurement->warnings))
        return true;
    if (!lm_diagnose_frame(measurement, err))
        return false;
    lm_memo_keep_warnings(&memo, &measurement->warnings);
    return true;
}

bool lm_shoot(const lm_source *source, lm_arena *arena, const lm_shot *shot, const lm_measure_options *options,
              lm_measurement *measurement, lm_error *err)
{
    if (!draw_and_match(source, arena, shot, measurement, err) || !diagnose(measurement, err) ||
        !lm_shoot_finish(arena, &measurement->of.frame->grade, source->probes, options, measurement, err))
        return false;
    lm_diagnose_overlays(measurement);
    return lm_probes_inspect(arena, source->probes, measurement, err);
}
