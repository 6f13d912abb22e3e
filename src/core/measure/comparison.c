#include "core/measure/comparison.h"

#include "core/measure/motion.h"
#include "core/measure/noise.h"
#include "core/measure/wording.h"

enum { MOST_BOXES = 20, MOST_LINES = 4 };

typedef struct {
    lm_arena *arena;
    const lm_pair *pair;
    double pixel_ratio;
    uint8_t *marks;
    lm_comparison *comparison;
} comparing;

static double percent_of(const lm_pair *pair, size_t count)
{
    return 100 * (double)count / (double)(pair->width * pair->height);
}

/* Boxes may overlap, so this unmarks the pixels that it has counted. */
static cJSON *describe_box(const comparing *work, lm_box box, const char *change)
{
    const lm_pair *pair = work->pair;
    const lm_difference *difference = &work->comparison->difference;
    size_t count = 0;
    double error = 0;
    for (size_t y = box.y; y < box.y + box.height; y++)
        for (size_t i = y * pair->width + box.x; i < y * pair->width + box.x + box.width; i++) {
            count += work->marks[i];
            error += work->marks[i] ? difference->errors[i] : 0;
            work->marks[i] = 0;
        }
    const double ratio = work->pixel_ratio;
    const double rect[] = {(double)(difference->box.x + box.x) / ratio, (double)(difference->box.y + box.y) / ratio,
                           (double)box.width / ratio, (double)box.height / ratio};
    cJSON *json = lm_json_object(work->arena);
    lm_json_add(work->arena, json, "rect", lm_json_numbers(work->arena, rect, LM_COUNT(rect)));
    lm_json_add_number(work->arena, json, "coverage", percent_of(pair, count));
    lm_json_add_number(work->arena, json, "deltaE", count ? error / (double)count : 0);
    lm_json_add_string(work->arena, json, "change", change);
    return json;
}

static const char *say_change_in(const comparing *work, lm_box box)
{
    const lm_motion motion = lm_find_shift(work->pair, box);
    return lm_is_motion(motion)
               ? lm_say_motion(work->arena, motion)
               : lm_say_tone(work->arena, lm_tone_of(work->pair, box, work->marks), "other shapes or colours");
}

/* Fills in the visible coverage and the boxes, and returns the summary. */
static const char *find_changes(comparing *work, lm_arena *scratch, cJSON *boxes)
{
    const lm_pair *pair = work->pair;
    lm_comparison *comparison = work->comparison;
    const lm_motion motion = lm_find_motion(pair);
    work->marks = lm_mark_visible(scratch, pair);
    size_t count = 0;
    for (size_t i = 0; i < pair->width * pair->height; i++) {
        work->marks[i] |= lm_is_motion(motion) && pair->steps[i] > LM_ROUNDING_STEP;
        count += work->marks[i];
    }
    comparison->difference.visible_coverage = percent_of(pair, count);
    comparison->boxes = lm_box_marks(work->arena, pair, work->marks, lm_is_motion(motion) ? 1 : MOST_BOXES);
    const char *moved = lm_is_motion(motion) ? lm_say_motion(work->arena, motion) : NULL;
    for (lm_box *box = comparison->boxes.items; box < comparison->boxes.items + comparison->boxes.count; box++) {
        lm_json_append(boxes, describe_box(work, *box, moved ? moved : say_change_in(work, *box)));
        box->x += comparison->difference.box.x;
        box->y += comparison->difference.box.y;
    }
    return moved ? lm_format(work->arena, "the picture %s", moved)
                 : lm_say_overall(work->arena, pair, percent_of(pair, count));
}

lm_comparison lm_compare_pictures(lm_arena *arena, lm_image before, lm_image after, const lm_measure_options *options)
{
    lm_box box = lm_box_whole(before);
    if (options->has_region)
        lm_box_from_rect(before, options->region, options->pixel_ratio, &box);
    lm_comparison comparison = {.difference = lm_measure_difference(arena, before, after, box)};
    cJSON *boxes = lm_json_array(arena), *without_noise = NULL;
    const char *summary = NULL;
    if (comparison.difference.changed_coverage > 0) {
        lm_arena scratch = {0};
        const lm_pair pair = lm_pair_new(&scratch, before, after, box);
        summary = find_changes(&(comparing){arena, &pair, options->pixel_ratio, NULL, &comparison}, &scratch, boxes);
        if (!comparison.boxes.count)
            without_noise = lm_measure_without_noise(arena, &pair, before, after, box, options);
        lm_arena_release(&scratch);
    }
    comparison.json = lm_difference_to_json(arena, &comparison.difference);
    lm_json_add_string(arena, comparison.json, "summary", summary);
    lm_json_add(arena, comparison.json, "boxes", boxes);
    if (without_noise)
        lm_json_add(arena, comparison.json, "withoutNoise", without_noise);
    return comparison;
}

double lm_comparison_unaccepted(const cJSON *json, double allowed_mean, double allowed_p99)
{
    const double accepted = fmax(allowed_mean > LM_DELTA_E_MEAN_LIMIT ? allowed_mean : NAN,
                                 allowed_p99 > LM_DELTA_E_P99_LIMIT ? allowed_p99 : NAN);
    if (isnan(accepted))
        return lm_json_get_number(json, "visibleCoverage");
    double coverage = 0;
    const cJSON *boxes = lm_json_get(json, "boxes"), *box = NULL;
    cJSON_ArrayForEach (box, boxes)
        coverage += lm_json_get_number(box, "deltaE") > accepted ? lm_json_get_number(box, "coverage") : 0;
    return coverage;
}

double lm_comparison_without_noise(const cJSON *json, const char *path)
{
    lm_arena scratch = {0};
    const lm_strings keys = lm_text_split(&scratch, path, '.');
    const cJSON *value = lm_json_get(json, "withoutNoise");
    for (size_t i = 0; i < keys.count; i++)
        value = cJSON_IsArray(value) ? cJSON_GetArrayItem(value, (int)strtol(keys.items[i], NULL, 10))
                                     : lm_json_get(value, keys.items[i]);
    lm_arena_release(&scratch);
    return cJSON_GetNumberValue(value);
}

lm_strings lm_comparison_lines(lm_arena *arena, const cJSON *json)
{
    lm_strings lines = {0};
    const char *summary = lm_json_get_string(json, "summary");
    if (summary)
        *LM_PUSH(arena, lines) = summary;
    const cJSON *boxes = lm_json_get(json, "boxes");
    const int count = cJSON_GetArraySize(boxes), shown = count > MOST_LINES ? MOST_LINES - 1 : count;
    for (int i = 0; i < shown; i++) {
        const cJSON *box = cJSON_GetArrayItem(boxes, i);
        const char *change = lm_json_get_string(box, "change");
        double rect[4];
        for (int k = 0; k < 4; k++)
            rect[k] = cJSON_GetNumberValue(cJSON_GetArrayItem(lm_json_get(box, "rect"), k));
        *LM_PUSH(arena, lines) =
            lm_format(arena, "  %g×%g at %g,%g: %s", rect[2], rect[3], rect[0], rect[1], change ? change : "changed");
    }
    if (shown < count)
        *LM_PUSH(arena, lines) = lm_format(arena, "  and %d more places", count - shown);
    return lines;
}
