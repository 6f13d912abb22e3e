#include "gate/shoot.h"

#include "gate/command.h"
#include "image/codec.h"
#include "shot/probes.h"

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

static bool read_screenshot(const lm_shooting *shooting, lm_arena *arena, const lm_suite_shot *shot, lm_taken *taken,
                            lm_error *err)
{
    lm_bytes file;
    if (!lm_file_read(arena, shot->image, &file, err))
        return lm_error_locate_at(err, shot->entry->image);
    if (!lm_take_picture(arena, file, shot->request, &taken->take, err) ||
        !lm_probes_measure(arena, NULL, shot->probes, &shot->request->measures, &taken->take, err))
        return lm_error_locate(err, shot->image);
    taken->result = lm_take_record(shooting->result, shot->name, &taken->take);
    taken->result->image = shot->image;
    return true;
}

static bool render_still(const lm_shooting *shooting, lm_arena *arena, const lm_suite_shot *shot, lm_taken *taken,
                         lm_error *err)
{
    const lm_planned_shot *planned = shot->planned;
    if (!lm_runner_shoot(shooting->runner, arena, planned->scene, &planned->shot, &shot->request->measures,
                         &taken->take, err))
        return false;
    taken->result = lm_take_record_rendered(shooting->result, planned, &taken->take);
    return true;
}

static bool render_average(const lm_shooting *shooting, lm_arena *arena, const lm_suite_shot *shot, lm_taken *taken,
                           lm_error *err)
{
    lm_average average;
    if (!lm_average_shot(shooting->runner, arena, shot->planned, shot->averaging, &average, err))
        return false;
    taken->take = average.take;
    taken->result = lm_average_record(shooting->result, shot->planned, &average);
    if (average.strobing)
        lm_warn(&taken->result->warnings, "strobing", NULL, "%s", average.strobing);
    return true;
}

/* Those of a look are `compare`'s to give, so a single frame has them only where they would fail it. */
static void add_source_warnings(const lm_suite *suite, const lm_suite_shot *shot, lm_warnings *warnings)
{
    const lm_planned_shot *planned = shot->planned;
    lm_warnings_add_all(warnings, &planned->scene->warnings);
    if (planned->looks)
        lm_warnings_add_all(warnings, &planned->looks->warnings);
    const lm_look *look = planned->shot.look;
    for (size_t i = 0; look && i < look->warnings.count; i++)
        if (shot->entry->average || lm_suite_fails_on(suite, shot->entry, look->warnings.items[i].code))
            lm_warnings_add(warnings, &look->warnings.items[i]);
}

static bool render(const lm_shooting *shooting, lm_arena *arena, const lm_suite *suite, const lm_suite_shot *shot,
                   lm_taken *taken, lm_error *err)
{
    if (!(shot->entry->average ? render_average : render_still)(shooting, arena, shot, taken, err)) {
        lm_plan_blame(shot->plan, shot->planned, err);
        lm_error_locate_at(err, shot->entry->at);
        return false;
    }
    taken->result->name = shot->name;
    add_source_warnings(suite, shot, &taken->result->warnings);
    return true;
}

static bool read_golden(const lm_shooting *shooting, lm_arena *arena, const lm_suite_shot *shot, const char *path,
                        lm_taken *taken, lm_error *err)
{
    const bool ours = !shot->entry->reference;
    if (ours && !lm_file_exists(path))
        return true;
    lm_error ignored = {0};
    lm_error *cause = ours && shooting->updating ? &ignored : err;
    lm_bytes file;
    lm_image golden;
    if (lm_file_read(arena, path, &file, cause) &&
        lm_image_decode(arena, file, shot->request->raw, &golden, &taken->result->warnings, cause))
        taken->golden = golden;
    return !lm_failed(err) || lm_error_locate(err, path);
}

static bool match_picture(const lm_shooting *shooting, lm_arena *arena, const lm_suite *suite,
                          const lm_suite_shot *shot, lm_taken *taken, lm_error *err)
{
    const char *reference = shot->entry->reference;
    const char *path = reference ? reference : lm_golden_picture_path(arena, suite, shot->name);
    if (!read_golden(shooting, arena, shot, path, taken, err))
        return false;
    lm_arena *kept = shooting->result->arena;
    const lm_image image = taken->take.image, golden = taken->golden;
    const lm_measure_options *measures = &shot->request->measures;
    const bool comparable = golden.width == image.width && golden.height == image.height;
    lm_box box = lm_box_whole(image);
    if (measures->has_region)
        lm_box_from_rect(image, measures->region, taken->take.pixel_ratio, &box);
    const lm_difference none = {.mean = NAN, .p99 = NAN, .max = NAN, .changed_coverage = NAN};
    taken->difference = comparable ? lm_measure_difference(arena, golden, image, box) : none;

    cJSON *picture =
        lm_json_add(kept, taken->result->extras, "picture", lm_difference_to_json(kept, &taken->difference));
    const double size[] = {(double)golden.width, (double)golden.height};
    lm_json_add_string(kept, picture, "file", path);
    lm_json_add(kept, picture, "size", golden.pixels ? lm_json_numbers(kept, size, 2) : lm_json_null(kept));
    return true;
}

bool lm_shoot(const lm_shooting *shooting, lm_arena *arena, const lm_suite *suite, const lm_suite_shot *shot,
              lm_taken *taken, lm_error *err)
{
    *taken = (lm_taken){0};
    if (shot->image)
        read_screenshot(shooting, arena, shot, taken, err);
    else
        render(shooting, arena, suite, shot, taken, err);
    if (!taken->result)
        return false;
    lm_arena *kept = shooting->result->arena;
    lm_shot_result *result = taken->result;
    result->extras = result->extras ? result->extras : lm_json_object(kept);
    lm_json_add_string(kept, result->extras, "suite", suite->path);
    lm_json_add_string(kept, result->extras, "command", lm_command_for_shot(arena, shooting->program, suite, shot));
    return (!shot->entry->reference && !shot->entry->rules.pictures) ||
           match_picture(shooting, arena, suite, shot, taken, err);
}
