#include "core/report/shot_views.h"

#include <math.h>
#include <string.h>

#include "core/base/number.h"
#include "core/base/path.h"
#include "core/image/codec.h"
#include "core/result/causes.h"

/* Enough for half the page's width, and small enough that dozens fit in one file. */
enum { VIEW_WIDTH = 800, VIEW_HEIGHT = 600 };

const char *lm_shot_views_path(lm_arena *arena, const char *folder, const char *view, const char *file_name)
{
    if (lm_text_equal(view, "picture"))
        return lm_path_join(arena, folder, lm_format(arena, "pictures/%s.png", file_name));
    return lm_path_join(arena, folder, lm_format(arena, "views/%s.%s.png", file_name, view));
}

static lm_bytes encode_view(lm_arena *arena, lm_image image)
{
    return lm_image_encode_png(arena, lm_image_thumbnail(arena, image, VIEW_WIDTH, VIEW_HEIGHT));
}

/* Drawn at about the size that is shown, so that the labels are neither lost nor huge. */
static lm_image draw_marks(lm_arena *arena, lm_fonts *fonts, lm_image small, const lm_shot_views *shot_views)
{
    const size_t across = VIEW_WIDTH / small.width, down = VIEW_HEIGHT / small.height;
    const size_t times = across < down ? across : down;
    if (times > 1)
        small = lm_image_resize(arena, small, times * small.width, times * small.height);
    const double scale = (double)small.width / (double)shot_views->image.width;
    lm_marks marks = {0};
    for (size_t i = 0; i < shot_views->marks.count; i++) {
        lm_mark mark = shot_views->marks.items[i];
        const lm_patch at = mark.patch;
        mark.patch = (lm_patch){at.x * scale, at.y * scale, at.width * scale, at.height * scale};
        *LM_PUSH(arena, marks) = mark;
    }
    return lm_annotate_marks(arena, fonts, small, 1, marks);
}

lm_luma_histogram lm_count_lumas(lm_image image)
{
    const size_t count = image.width * image.height;
    /* Neighbours mostly share a bin, so they take turns at four counts, and none waits for the last one's sum. */
    uint32_t counts[LM_HISTOGRAM_BINS][4] = {0};
    for (size_t i = 0; i < count; i++)
        counts[lm_pixel_weighted_luma(image.pixels + 4 * i) / (256 / LM_HISTOGRAM_BINS * LM_WEIGHT_SUM)][i % 4]++;
    lm_luma_histogram histogram;
    for (size_t i = 0; i < LM_HISTOGRAM_BINS; i++)
        histogram.bins[i] =
            round(1e6 * (counts[i][0] + counts[i][1] + counts[i][2] + counts[i][3]) / (double)count) / 1e4;
    return histogram;
}

/* As an image editor shows what is see-through. */
static lm_image over_checks(lm_arena *arena, lm_image image)
{
    enum { SQUARE = 8 };
    lm_image shown = image.has_alpha ? lm_image_copy(arena, image) : image;
    for (size_t y = 0; y < image.height && image.has_alpha; y++)
        for (size_t x = 0; x < image.width; x++) {
            uint8_t *pixel = lm_image_at(shown, x, y);
            const int behind = ((x / SQUARE + y / SQUARE) % 2 ? 204 : 255) * (255 - pixel[3]) / 255;
            for (size_t c = 0; c < 3; c++)
                pixel[c] = (uint8_t)(pixel[c] + behind);
        }
    shown.has_alpha = false;
    return shown;
}

/* Before and after side by side, round a change that a reduced view would hide. No pixels for a large change. */
static lm_image draw_close_up(lm_arena *arena, lm_image before, lm_image after, lm_box change)
{
    enum { WIDTH = 480, HEIGHT = 200, GAP = 8, MARGIN = 16, MOST_ZOOM = 6 };
    const size_t across = WIDTH / (change.width + MARGIN), down = HEIGHT / (change.height + MARGIN);
    const size_t zoom = (size_t)fmin(MOST_ZOOM, (double)(across < down ? across : down));
    if (zoom < 2 || before.width < WIDTH / zoom || before.height < HEIGHT / zoom)
        return (lm_image){0};
    const size_t width = WIDTH / zoom, height = HEIGHT / zoom;
    const size_t left =
        (size_t)lm_clamp((double)change.x - (double)(width - change.width) / 2, 0, (double)(before.width - width));
    const size_t top =
        (size_t)lm_clamp((double)change.y - (double)(height - change.height) / 2, 0, (double)(before.height - height));
    const lm_image both = lm_image_new(arena, 2 * width * zoom + GAP, height * zoom);
    for (size_t y = 0; y < both.height; y++)
        for (size_t x = 0; x < width * zoom; x++) {
            memcpy(lm_image_at(both, x, y), lm_image_at(before, left + x / zoom, top + y / zoom), 4);
            memcpy(lm_image_at(both, width * zoom + GAP + x, y), lm_image_at(after, left + x / zoom, top + y / zoom),
                   4);
        }
    return both;
}

static void draw_change(lm_arena *arena, lm_fonts *fonts, const lm_shot_views *shot_views, lm_bytes pngs[LM_VIEW_COUNT])
{
    const lm_comparison *comparison = shot_views->comparison;
    const lm_image before = over_checks(arena, shot_views->golden), after = over_checks(arena, shot_views->compared);
    const lm_image small = lm_image_thumbnail(arena, after, VIEW_WIDTH, VIEW_HEIGHT);
    pngs[LM_VIEW_GOLDEN] = encode_view(arena, before);
    pngs[LM_VIEW_CURRENT] = lm_image_encode_png(arena, small);
    if (!comparison)
        return;
    const double scale = (double)small.width / (double)after.width;
    const lm_image heat = lm_image_resize(
        arena, lm_annotate_heat(arena, fonts, after, 1 / scale, &comparison->difference), small.width, small.height);
    lm_annotate_boxes(heat, scale, comparison->boxes);
    pngs[LM_VIEW_HEAT] = lm_image_encode_png(arena, heat);
    const lm_image close_up =
        comparison->boxes.count ? draw_close_up(arena, before, after, comparison->boxes.items[0]) : (lm_image){0};
    if (close_up.pixels)
        pngs[LM_VIEW_CLOSE_UP] = lm_image_encode_png(arena, close_up);
}

void lm_shot_views_draw(lm_arena *arena, lm_fonts *fonts, const lm_shot_views *shot_views, lm_shot_result *shot,
                        lm_bytes pngs[LM_VIEW_COUNT])
{
    const lm_image image = shot_views->image;
    if (shot->origin && !pngs[LM_VIEW_PICTURE].size)
        pngs[LM_VIEW_PICTURE] = lm_image_encode_png(arena, image);
    if (!pngs[LM_VIEW_PROBES].size)
        pngs[LM_VIEW_PROBES] = encode_view(
            arena, draw_marks(arena, fonts, lm_image_thumbnail(arena, image, VIEW_WIDTH, VIEW_HEIGHT), shot_views));
    if (!pngs[LM_VIEW_FALSE_COLOR].size)
        pngs[LM_VIEW_FALSE_COLOR] =
            encode_view(arena, lm_annotate_false_color(arena, NULL, image, 1, shot_views->warm_threshold));
    lm_json_add(arena, shot->extras, "histogram",
                lm_json_numbers(arena, shot_views->histogram.bins, LM_HISTOGRAM_BINS));
    if (!shot_views->golden.pixels)
        return;
    const lm_luma_histogram golden =
        shot_views->golden.pixels == image.pixels ? shot_views->histogram : lm_count_lumas(shot_views->golden);
    lm_json_add(arena, shot->extras, "goldenHistogram", lm_json_numbers(arena, golden.bins, LM_HISTOGRAM_BINS));
    if (!shot_views->comparison || shot_views->comparison->difference.changed_coverage > 0)
        draw_change(arena, fonts, shot_views, pngs);
}

bool lm_shot_views_name(lm_arena *arena, const char *folder, const char *file_name, const lm_bytes pngs[LM_VIEW_COUNT],
                        lm_shot_result *shot, const char *paths[LM_VIEW_COUNT], lm_error *err)
{
    static const char *const keys[LM_VIEW_COUNT] = {"picture", "probes", "falseColor", "golden",
                                                    "current", "heat",   "closeUp"};
    /* The page reads the files that "views" names, so a shard's report may not bring its own. */
    if (lm_json_get(shot->extras, "views") || !pngs[LM_VIEW_PROBES].size || !pngs[LM_VIEW_FALSE_COLOR].size ||
        (pngs[LM_VIEW_GOLDEN].size && !pngs[LM_VIEW_CURRENT].size))
        return lm_fail(err, NULL, "run the shards again", "the pictures of \"%.200s\" are not as a shard leaves them",
                       shot->name);
    cJSON *views = lm_json_add(arena, shot->extras, "views", lm_json_object(arena));
    for (size_t view = 0; view < LM_VIEW_COUNT; view++) {
        paths[view] = pngs[view].size ? lm_shot_views_path(arena, folder, keys[view], file_name) : NULL;
        if (paths[view] && view == LM_VIEW_PICTURE)
            shot->image = paths[view];
        else if (paths[view])
            lm_json_add_string(arena, views, keys[view], paths[view]);
    }
    return true;
}

void lm_shot_views_forget(lm_shot_result *shot)
{
    cJSON_DetachItemFromObjectCaseSensitive(shot->extras, "histogram");
    cJSON_DetachItemFromObjectCaseSensitive(shot->extras, "goldenHistogram");
    lm_causes_forget_outlines(shot->extras);
}
