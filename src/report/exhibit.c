#include "report/exhibit.h"

#include <math.h>

#include "image/codec.h"

/* Enough for half the page's width, and small enough that dozens fit in one file. */
enum { VIEW_WIDTH = 800, VIEW_HEIGHT = 600 };

typedef struct {
    lm_arena *arena, scratch;
    lm_stage *stage;
    const char *folder, *file_name;
    cJSON *views;
    lm_error *err;
} studio;

const char *lm_exhibit_path(lm_arena *arena, const char *folder, const char *view, const char *file_name)
{
    const char *slash = lm_text_ends_with(folder, "/") ? "" : "/";
    if (lm_text_equal(view, "picture"))
        return lm_format(arena, "%s%spictures/%s.png", folder, slash, file_name);
    return lm_format(arena, "%s%sviews/%s.%s.png", folder, slash, file_name, view);
}

static const char *stage_picture(studio *work, const char *view, lm_image image)
{
    const char *path = lm_exhibit_path(work->arena, work->folder, view, work->file_name);
    const lm_bytes png = lm_image_encode_png(&work->scratch, image);
    lm_stage_write(work->stage, path, png.data, png.size, work->err);
    return path;
}

static lm_image reduce(studio *work, lm_image image)
{
    return lm_image_thumbnail(&work->scratch, image, VIEW_WIDTH, VIEW_HEIGHT);
}

static void add_view(studio *work, const char *view, lm_image image)
{
    lm_json_add_string(work->arena, work->views, view, stage_picture(work, view, reduce(work, image)));
}

/* Drawn at about the size that is shown, so that the labels are neither lost nor huge. */
static lm_image draw_marks(studio *work, lm_fonts *fonts, lm_image small, const lm_exhibit *exhibit)
{
    const size_t across = VIEW_WIDTH / small.width, down = VIEW_HEIGHT / small.height;
    const size_t times = across < down ? across : down;
    if (times > 1)
        small = lm_image_resize(&work->scratch, small, times * small.width, times * small.height);
    const double scale = (double)small.width / (double)exhibit->image.width;
    lm_marks marks = {0};
    for (size_t i = 0; i < exhibit->marks.count; i++) {
        lm_mark mark = exhibit->marks.items[i];
        const lm_patch at = mark.patch;
        mark.patch = (lm_patch){at.x * scale, at.y * scale, at.width * scale, at.height * scale};
        *LM_PUSH(&work->scratch, marks) = mark;
    }
    return lm_annotate_marks(&work->scratch, fonts, small, 1, marks);
}

static cJSON *count_lumas(lm_arena *arena, lm_image image)
{
    const size_t count = image.width * image.height;
    double bins[LM_HISTOGRAM_BINS] = {0};
    for (size_t i = 0; i < count; i++)
        bins[lm_pixel_weighted_luma(image.pixels + 4 * i) / (256 / LM_HISTOGRAM_BINS * LM_WEIGHT_SUM)]++;
    for (size_t i = 0; i < LM_HISTOGRAM_BINS; i++)
        bins[i] = round(1e6 * bins[i] / (double)count) / 1e4;
    return lm_json_numbers(arena, bins, LM_HISTOGRAM_BINS);
}

bool lm_exhibit_stage(lm_arena *arena, lm_stage *stage, lm_fonts *fonts, const char *folder, const char *file_name,
                      const lm_exhibit *exhibit, lm_shot_result *shot, lm_error *err)
{
    cJSON *views = lm_json_add(arena, shot->extras, "views", lm_json_object(arena));
    studio work = {
        .arena = arena, .stage = stage, .folder = folder, .file_name = file_name, .views = views, .err = err};
    const lm_image image = exhibit->image, small = reduce(&work, image);
    const double legend_scale = (double)image.width / (double)small.width;
    if (shot->source)
        shot->image = stage_picture(&work, "picture", image);
    add_view(&work, "probes", draw_marks(&work, fonts, small, exhibit));
    add_view(&work, "falseColor", lm_annotate_false_color(&work.scratch, NULL, image, 1, exhibit->warm_threshold));
    lm_json_add(arena, shot->extras, "histogram", count_lumas(arena, image));
    if (exhibit->golden.pixels) {
        add_view(&work, "golden", exhibit->golden);
        add_view(&work, "current", small);
        lm_json_add(arena, shot->extras, "goldenHistogram", count_lumas(arena, exhibit->golden));
    }
    if (exhibit->difference)
        add_view(&work, "heat", lm_annotate_heat(&work.scratch, fonts, image, legend_scale, exhibit->difference));
    lm_arena_release(&work.scratch);
    return !lm_failed(err);
}
