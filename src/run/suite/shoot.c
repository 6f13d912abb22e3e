#include "run/suite/shoot.h"

#include <string.h>

#include "core/image/codec.h"
#include "run/screenshot.h"
#include "run/suite/command.h"

static bool is_there(const char *path, lm_cursor at, lm_error *err)
{
    return !path || lm_file_exists(path) ||
           lm_fail_at(err, at, "capture the picture first; a path is relative to the suite", "there is no file %s",
                      path);
}

bool lm_shot_is_ready(const lm_suite_shot *shot, lm_error *err)
{
    const lm_entry *entry = shot->entry;
    return is_there(shot->image, entry->image, err) &&
           is_there(entry->reference, lm_cursor_key(entry->at, "reference"), err);
}

static bool read_screenshot(const lm_shooting *shooting, lm_arena *arena, const lm_suite_shot *shot,
                            lm_checked_shot *checked, lm_error *err)
{
    lm_bytes file;
    if (!lm_file_read(arena, shot->image, &file, err))
        return lm_error_locate_at(err, shot->entry->image);
    if (!lm_measure_screenshot(arena, shot->image, file, shot->request, shot->probes, &checked->measurement, err))
        return lm_error_locate(err, shot->image);
    checked->result = lm_measurement_record(shooting->result, shot->name, &checked->measurement);
    checked->result->image = shot->image;
    return true;
}

static bool render_still(const lm_shooting *shooting, lm_arena *arena, const lm_suite_shot *shot,
                         lm_checked_shot *checked, lm_error *err)
{
    const lm_planned_shot *planned = shot->render->planned;
    if (!lm_shoot(planned->source, arena, &planned->shot, &shot->request->measures, &checked->measurement, err))
        return false;
    checked->result = lm_measurement_record_rendered(shooting->result, planned, &checked->measurement);
    return true;
}

static bool render_average(const lm_shooting *shooting, lm_arena *arena, const lm_suite_shot *shot,
                           lm_checked_shot *checked, lm_error *err)
{
    lm_average average;
    if (!lm_average_shot(arena, shot->render->planned, shot->render->averaging, &average, err))
        return false;
    checked->measurement = average.measurement;
    checked->result = lm_average_record(shooting->result, shot->render->planned, &average);
    if (average.strobing)
        lm_warn(&checked->result->warnings, LM_WARNING_STROBING, NULL, average.strobing);
    return true;
}

/* Those of a look are `compare`'s to give, so a single frame has them only where they would fail it. */
static void add_source_warnings(const lm_suite *suite, const lm_suite_shot *shot, lm_warnings *warnings)
{
    const lm_planned_shot *planned = shot->render->planned;
    lm_warnings_add_all(warnings, &planned->source->warnings);
    if (planned->looks)
        lm_warnings_add_all(warnings, &planned->looks->warnings);
    const lm_look *look = planned->shot.look;
    for (size_t i = 0; look && i < look->warnings.count; i++)
        if (shot->entry->average || lm_suite_fails_on(suite, shot->entry, look->warnings.items[i].code))
            lm_warnings_add(warnings, &look->warnings.items[i]);
}

static bool render(const lm_shooting *shooting, lm_arena *arena, const lm_suite *suite, const lm_suite_shot *shot,
                   lm_checked_shot *checked, lm_error *err)
{
    if (!(shot->entry->average ? render_average : render_still)(shooting, arena, shot, checked, err)) {
        lm_plan_blame(shot->render->plan, shot->render->planned, err);
        lm_error_locate_at(err, shot->entry->at);
        return false;
    }
    checked->result->name = shot->name;
    add_source_warnings(suite, shot, &checked->result->warnings);
    return true;
}

/* Decoding is much of the cost of an unchanged shot. So the cache notes a file that gave just the shot's pixels. */
static void decode_golden(lm_arena *arena, lm_bytes file, bool raw, lm_checked_shot *checked, lm_error *err)
{
    const lm_image own = checked->measurement.image;
    lm_memo memo = checked->measurement.memo;
    if (memo.reuse) {
        lm_hasher_add_text(&memo.key, raw ? "raw golden" : "golden");
        lm_hasher_add_array(&memo.key, file.data, file.size, 1);
        lm_memo_add_image(&memo, own);
    }
    if (lm_memo_find(&memo, arena).size) {
        checked->golden = own;
        return;
    }
    lm_warnings warnings = {.arena = arena};
    lm_image golden;
    if (lm_image_decode(arena, file, raw, &golden, &warnings, err))
        checked->golden = golden;
    lm_warnings_add_all(&checked->result->warnings, &warnings);
    if (memo.reuse && !lm_failed(err) && !warnings.count && golden.width == own.width && golden.height == own.height &&
        golden.has_alpha == own.has_alpha && memcmp(golden.pixels, own.pixels, 4 * own.width * own.height) == 0)
        lm_memo_keep(&memo, (lm_bytes){(const uint8_t *)"=", 1});
}

static bool read_golden(const lm_shooting *shooting, lm_arena *arena, const lm_suite_shot *shot, const char *path,
                        lm_checked_shot *checked, lm_error *err)
{
    const bool ours = !shot->entry->reference;
    if (ours && !lm_file_exists(path))
        return true;
    lm_error ignored = {0};
    lm_error *cause = ours && shooting->updating ? &ignored : err;
    lm_bytes file;
    if (lm_file_read(arena, path, &file, cause))
        decode_golden(arena, file, shot->request->raw, checked, cause);
    return !lm_failed(err) || lm_error_locate(err, path);
}

/* One level of noise can move the brightest pixel across the picture, so a golden keeps the centre of its rings. */
static lm_measure_options pin_rings(const lm_shooting *shooting, const lm_suite_shot *shot,
                                    const lm_checked_shot *checked)
{
    lm_measure_options options = shot->request->measures;
    options.pixel_ratio = checked->measurement.pixel_ratio;
    lm_point own;
    if (options.has_at || shooting->updating || !shot->golden || !shot->golden->has_ring_center ||
        !lm_ring_center(checked->measurement.measures, &own))
        return options;
    options.has_at = true;
    options.at = shot->golden->ring_center;
    if (own.x != options.at.x || own.y != options.at.y) {
        lm_arena *kept = shooting->result->arena;
        lm_json_add(kept, checked->result->extras, "ringsAtGolden",
                    lm_measure_rings(kept, checked->measurement.image, &options));
    }
    return options;
}

/* Likewise, the frame nearest an average may be another one after the least change. */
static bool choose_frame(const lm_shooting *shooting, lm_arena *arena, const lm_suite_shot *shot,
                         lm_checked_shot *checked, double *time, lm_error *err)
{
    *time = checked->measurement.of.shot->time;
    if (shooting->updating || !shot->golden || isnan(shot->golden->picture_time) || *time == shot->golden->picture_time)
        return true;
    lm_shot *then = lm_duplicate(arena, checked->measurement.of.shot, 1, sizeof *then);
    *time = then->time = shot->golden->picture_time;
    lm_measurement measurement;
    if (!lm_shoot_sample(shot->render->planned->source, arena, then, &shot->request->measures, &measurement, err))
        return false;
    checked->shown = measurement.image;
    checked->shown_shot = then;
    return true;
}

static bool match_picture(const lm_shooting *shooting, lm_arena *arena, const lm_suite_shot *shot, const char *path,
                          const lm_measure_options *options, lm_checked_shot *checked, lm_error *err)
{
    double time = NAN;
    if (!read_golden(shooting, arena, shot, path, checked, err) ||
        (shot->entry->average && !choose_frame(shooting, arena, shot, checked, &time, err)))
        return false;
    /* A render has no alpha to lose. Nor has a picture that its golden does not speak of: it was stored over black. */
    lm_image golden = checked->golden, shown = checked->shown;
    if (shot->render || !(shot->entry->reference || shooting->updating || (shot->golden && shot->golden->has_picture)))
        golden.has_alpha = shown.has_alpha = false;
    if (golden.width == shown.width && golden.height == shown.height)
        checked->comparison = lm_compare_pictures(arena, golden, shown, options);

    lm_arena *kept = shooting->result->arena;
    const lm_difference none = {.mean = NAN, .p99 = NAN, .max = NAN, .changed_coverage = NAN, .visible_coverage = NAN};
    cJSON *picture = lm_json_add(kept, checked->result->extras, "picture",
                                 checked->comparison.json ? lm_json_copy(kept, checked->comparison.json)
                                                          : lm_difference_to_json(kept, &none));
    const double size[] = {(double)golden.width, (double)golden.height};
    lm_json_add_string(kept, picture, "file", path);
    lm_json_add(kept, picture, "size", golden.pixels ? lm_json_numbers(kept, size, 2) : lm_json_null(kept));
    if (shot->entry->average)
        lm_json_add_number(kept, picture, "time", time);
    return true;
}

bool lm_suite_shoot(const lm_shooting *shooting, lm_arena *arena, const lm_suite *suite, const lm_suite_shot *shot,
                    lm_checked_shot *checked, lm_error *err)
{
    *checked = (lm_checked_shot){0};
    if (shot->image)
        read_screenshot(shooting, arena, shot, checked, err);
    else
        render(shooting, arena, suite, shot, checked, err);
    if (!checked->result)
        return false;
    lm_arena *kept = shooting->result->arena;
    lm_shot_result *result = checked->result;
    lm_json_add_string(kept, result->extras, "suite", suite->path);
    lm_json_add_string(kept, result->extras, "command", lm_command_for_shot(arena, shooting->program, suite, shot));
    checked->shown = checked->measurement.image;
    checked->shown_shot = shot->render ? checked->measurement.of.shot : NULL;
    const lm_measure_options options = pin_rings(shooting, shot, checked);
    const char *picture = lm_shot_picture_to_match(shot, shooting->updating);
    return !picture || match_picture(shooting, arena, shot, picture, &options, checked, err);
}
