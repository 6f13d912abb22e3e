#include "core/measure/noise.h"

#include <string.h>

#include "core/measure/difference.h"

/* Noise goes both ways. Changes of one level that mostly go one way are a real, small shift. Values at either end of
 * the scale can go only one way, so they have no say. */
static bool leans_one_way(const lm_pair *pair)
{
    for (size_t c = 0; c < 3; c++) {
        long net = 0, all = 0;
        for (size_t i = c; i < 4 * pair->width * pair->height; i += 4) {
            const int before = pair->before.pixels[i], change = pair->after.pixels[i] - before;
            if (abs(change) == 1 && before > 0 && before < 255) {
                net += change;
                all++;
            }
        }
        if (2 * labs(net) > all)
            return true;
    }
    return false;
}

/* Flags the pixels that changed by more than a level, but with few others near: an edge that moved, or a stray. */
static uint8_t *find_sparse(lm_arena *arena, const lm_pair *pair)
{
    enum { MOST_IN_WINDOW = 2 * LM_WINDOW, FAINT = 8 };
    const size_t count = pair->width * pair->height;
    int16_t *near = LM_NEW(arena, int16_t, count);
    for (size_t i = 0; i < count; i++)
        near[i] = pair->steps[i] > 1;
    lm_pair_sum_windows(pair, near);
    const bool few_strays = lm_pair_count_excess(pair, FAINT) <= lm_pair_stray_limit(pair);
    uint8_t *sparse = LM_NEW(arena, uint8_t, count);
    for (size_t i = 0; i < count; i++)
        sparse[i] = pair->steps[i] > 1 && near[i] <= MOST_IN_WINDOW && (few_strays || pair->excess[i] <= FAINT);
    return sparse;
}

static void copy_coverages(cJSON *measures, const cJSON *from)
{
    for (size_t i = 0; i < lm_area_measures.count; i++) {
        const lm_measure *measure = &lm_area_measures.items[i];
        if (lm_text_equal(measure->unit, "%"))
            lm_json_get(measures, measure->name)->valuedouble = lm_json_get_number(from, measure->name);
    }
}

cJSON *lm_measure_without_noise(lm_arena *arena, const lm_pair *pair, lm_image before, lm_image after, lm_box box,
                                const lm_measure_options *options)
{
    lm_arena scratch = {0};
    const uint8_t *sparse = find_sparse(&scratch, pair);
    const bool leans = leans_one_way(pair);
    lm_image quiet = lm_image_copy(&scratch, after);
    quiet.has_alpha = before.has_alpha || after.has_alpha;
    bool within_a_level = true;
    for (size_t y = 0, i = 0; y < box.height; y++)
        for (size_t x = 0; x < box.width; x++, i++) {
            const bool is_noise = sparse[i] || (pair->steps[i] == 1 && !leans);
            memcpy(lm_image_at(quiet, box.x + x, box.y + y), (is_noise ? pair->before : pair->after).pixels + 4 * i, 4);
            within_a_level &= sparse[i] || pair->steps[i] <= 1;
        }

    /* The same options have measured both pictures already, so they neither fail nor warn of anything new. */
    lm_warnings unheard = {.arena = &scratch};
    cJSON *measures = lm_measure_image(arena, quiet, options, &unheard, &(lm_error){0});
    /* However many pixels cross a threshold by one level, nobody sees it. */
    if (within_a_level)
        copy_coverages(measures, lm_measure_image(&scratch, before, options, &unheard, &(lm_error){0}));
    lm_json_add_number(arena, measures, "deltaEMean", lm_measure_difference(&scratch, before, quiet, box).mean);
    lm_arena_release(&scratch);
    return measures;
}
