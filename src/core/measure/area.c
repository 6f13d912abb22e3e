#include <math.h>

#include "core/measure/kernels.h"

/* Gives the pixels of a box, or those of it that a mask picks, as runs within rows. */
typedef struct {
    lm_image image;
    lm_box box;
    const uint8_t *mask; /* may be NULL */
    size_t x, y;         /* where to go on, from the box's corner */
} run_walk;

/* The length of the next run, or 0 at the end. */
static size_t next_run(run_walk *walk, const uint8_t **pixels)
{
    const lm_box box = walk->box;
    for (; walk->y < box.height; walk->y++, walk->x = 0) {
        const size_t row = (box.y + walk->y) * walk->image.width + box.x;
        size_t start = walk->x, end = box.width;
        if (walk->mask) {
            const uint8_t *picked = walk->mask + row;
            while (start < box.width && !picked[start])
                start++;
            end = start;
            while (end < box.width && picked[end])
                end++;
        }
        if (start < end) {
            walk->x = end;
            *pixels = walk->image.pixels + 4 * (row + start);
            return end - start;
        }
    }
    return 0;
}

/* The bin that holds the item of this rank, from 1. The rank becomes the item's within that bin. */
static uint32_t bin_of_rank(const uint32_t *counts, size_t *rank)
{
    uint32_t bin = 0;
    while (*rank > counts[bin])
        *rank -= counts[bin++];
    return bin;
}

/* By nearest rank: the lowest luma that this share of the pixels does not exceed. */
static void find_percentiles(run_walk walk, const lm_pixel_totals *totals, lm_area *area)
{
    static const size_t percents[LM_PERCENTILE_COUNT] = {5, 50, 95};
    double *results[LM_PERCENTILE_COUNT] = {&area->luma_p5, &area->luma_p50, &area->luma_p95};
    size_t ranks[LM_PERCENTILE_COUNT];
    lm_fine_bins fine = {0};
    for (int i = 0; i < LM_PERCENTILE_COUNT; i++) {
        ranks[i] = (size_t)(((uint64_t)area->pixel_count * percents[i] + 99) / 100);
        fine.bin[i] = bin_of_rank(totals->bins, &ranks[i]);
    }
    const lm_kernels *kernels = lm_fastest_kernels();
    const uint8_t *pixels = NULL;
    for (size_t length = next_run(&walk, &pixels); length > 0; length = next_run(&walk, &pixels))
        kernels->add_fine_bins(pixels, length, &fine);
    for (int i = 0; i < LM_PERCENTILE_COUNT; i++)
        *results[i] = (double)(fine.bin[i] * LM_BIN_WIDTH + bin_of_rank(fine.counts[i], &ranks[i])) / LM_WEIGHT_SUM;
}

static lm_area measure_runs(run_walk start, int warm_threshold)
{
    const lm_kernels *kernels = lm_fastest_kernels();
    lm_pixel_totals totals = {0};
    size_t count = 0;
    run_walk walk = start;
    const uint8_t *pixels = NULL;
    for (size_t length = next_run(&walk, &pixels); length > 0; length = next_run(&walk, &pixels)) {
        kernels->add_totals(pixels, length, warm_threshold, &totals);
        count += length;
    }

    const double all = count > 0 ? (double)count : NAN;
    const uint64_t luma = LM_WEIGHT_R * totals.r + LM_WEIGHT_G * totals.g + LM_WEIGHT_B * totals.b;
    lm_area area = {
        .pixel_count = count,
        .mean_luma = (double)luma / (LM_WEIGHT_SUM * all),
        .mean_r = (double)totals.r / all,
        .mean_g = (double)totals.g / all,
        .mean_b = (double)totals.b / all,
        .luma_p5 = NAN,
        .luma_p50 = NAN,
        .luma_p95 = NAN,
        .warm_coverage = (double)(100 * totals.warm) / all,
        .clipped_coverage = (double)(100 * totals.clipped) / all,
        .white_coverage = (double)(100 * totals.white) / all,
        .black_coverage = (double)(100 * totals.black) / all,
    };
    if (count > 0)
        find_percentiles(start, &totals, &area);
    return area;
}

lm_area lm_measure_area(lm_image image, lm_box box, int warm_threshold)
{
    return measure_runs((run_walk){.image = image, .box = box}, warm_threshold);
}

lm_area lm_measure_masked(lm_image image, const uint8_t *mask, int warm_threshold)
{
    return measure_runs((run_walk){.image = image, .box = lm_box_whole(image), .mask = mask}, warm_threshold);
}
