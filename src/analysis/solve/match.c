#include "analysis/solve/match.h"

#include <stdlib.h>

#include "core/gate/goldens.h"
#include "core/gate/shot_list.h"
#include "core/image/codec.h"
#include "core/image/draw.h"

static const lm_golden *choose_golden(lm_arena *arena, const lm_goldens *goldens, const char *typed, const char *shot,
                                      lm_error *err)
{
    lm_strings names = {0};
    for (size_t i = 0; i < goldens->shots.count; i++)
        *LM_PUSH(arena, names) = goldens->shots.items[i]->name;
    const lm_golden *golden =
        !typed && names.count == 1 ? goldens->shots.items[0] : lm_map_get_text(&goldens->by_name, typed ? typed : shot);
    if (golden)
        return golden;
    lm_error unknown = {0};
    lm_fail_unknown(typed ? err : &unknown, "--golden", "golden", typed ? typed : shot,
                    LM_STRING_NAMES(names.items, names.count));
    lm_fail(err, NULL, lm_format(arena, "name one with --golden; %s", unknown.hint), "the suite has %zu goldens",
            names.count);
    return NULL;
}

/* NULL on failure. */
static const char *golden_picture(lm_arena *arena, const char *path, lm_bytes file, const char *typed, const char *shot,
                                  lm_error *err)
{
    const lm_document *document = lm_document_parse(arena, path, file, &(lm_error){0});
    if (!document || lm_text_ends_with(path, LM_GOLDEN_ENDING) || !lm_json_get(document->root, "shots")) {
        lm_fail(err, NULL, "give a PNG, JPEG or WebP, or the suite that a golden belongs to; `render` draws a scene",
                "%s is neither a picture nor a suite", path);
        return NULL;
    }
    const lm_suite *suite = lm_suite_read(arena, document, err);
    if (suite && !lm_file_exists(suite->golden_path))
        lm_fail(err, NULL, "`lookmeter check --update` writes them", "%s has no goldens", path);
    const lm_document *stored = suite && !lm_failed(err) ? lm_document_read(arena, suite->golden_path, err) : NULL;
    lm_goldens goldens = {.by_name = {.arena = arena}};
    const lm_golden *golden = stored && lm_goldens_read(arena, stored, &goldens, err)
                                  ? choose_golden(arena, &goldens, typed, shot, err)
                                  : NULL;
    if (golden && !golden->has_picture)
        lm_fail(err, NULL, "aim at one of its numbers with --target", "the golden \"%s\" has no picture", golden->name);
    return golden && golden->has_picture ? lm_golden_picture_path(arena, suite, golden->name) : NULL;
}

bool lm_match_open(lm_arena *arena, const char *path, const char *golden, const lm_planned_shot *planned,
                   lm_match *match, lm_warnings *warnings, lm_error *err)
{
    lm_bytes file;
    if (!lm_file_read_stream(arena, path, &file, err))
        return false;
    if (lm_image_recognises(file) && golden)
        return lm_fail(err, "--golden", "leave it out, or give --match a suite", "%s is a picture, not a suite", path);
    if (!lm_image_recognises(file)) {
        path = golden_picture(arena, path, file, golden, planned->name, err);
        if (!path || !lm_file_read(arena, path, &file, err))
            return false;
    }
    size_t width = 0, height = 0;
    match->path = path;
    if (!lm_image_decode(arena, file, false, &match->image, warnings, err))
        return lm_error_locate(err, path);
    return lm_viewport_pixels(&planned->shot.viewport, &width, &height, err) &&
           ((match->image.width == width && match->image.height == height) ||
            lm_fail(err, NULL, "give the shot that size with --size and --pixel-ratio, or capture both at one size",
                    "%s is %zu×%zu, but the shot is %zu×%zu", path, match->image.width, match->image.height, width,
                    height));
}

double lm_match_score(const lm_match *match, lm_image image, double pixel_ratio, const lm_measure_options *options)
{
    lm_arena scratch = {0};
    const lm_image goal = image.width == match->image.width && image.height == match->image.height
                              ? match->image
                              : lm_image_resize(&scratch, match->image, image.width, image.height);
    lm_box box = lm_box_whole(image);
    if (options->has_region)
        lm_box_from_rect(image, options->region, pixel_ratio, &box);
    uint64_t sum = 0;
    for (size_t y = box.y; y < box.y + box.height; y++) {
        const uint8_t *ours = lm_image_at(image, box.x, y), *theirs = lm_image_at(goal, box.x, y);
        for (size_t i = 0; i < 4 * box.width; i += 4)
            sum += (unsigned)(abs(ours[i] - theirs[i]) + abs(ours[i + 1] - theirs[i + 1]) +
                              abs(ours[i + 2] - theirs[i + 2]));
    }
    lm_arena_release(&scratch);
    return (double)sum / (3 * (double)box.width * (double)box.height);
}
