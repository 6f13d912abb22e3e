#include "core/measure/kernels.h"

static void tally_pixels(const uint8_t *pixels, size_t count, int warm_threshold, lm_pixel_tally *mean_of_measures)
{
    for (; count > 0; count--, pixels += 4) {
        const uint8_t rgb[] = {pixels[0], pixels[1], pixels[2]};
        mean_of_measures->r += rgb[0];
        mean_of_measures->g += rgb[1];
        mean_of_measures->b += rgb[2];
        mean_of_measures->warm += lm_pixel_is_warm(rgb, warm_threshold);
        mean_of_measures->clipped += lm_pixel_is_clipped(rgb);
        mean_of_measures->white += rgb[0] >= LM_WHITE_FROM && rgb[1] >= LM_WHITE_FROM && rgb[2] >= LM_WHITE_FROM;
        mean_of_measures->black += rgb[0] <= LM_BLACK_UP_TO && rgb[1] <= LM_BLACK_UP_TO && rgb[2] <= LM_BLACK_UP_TO;
        mean_of_measures->bins[lm_pixel_weighted_luma(rgb) >> LM_BIN_SHIFT]++;
    }
}

static void tally_fine(const uint8_t *pixels, size_t count, lm_fine_tally *fine)
{
    for (size_t i = 0; i < count; i++)
        lm_fine_tally_add(fine, lm_pixel_weighted_luma(pixels + 4 * i), 1);
}

static uint32_t highest_luma(const uint8_t *pixels, size_t count)
{
    uint32_t highest = 0;
    for (size_t i = 0; i < count; i++) {
        const uint32_t luma = lm_pixel_weighted_luma(pixels + 4 * i);
        highest = luma > highest ? luma : highest;
    }
    return highest;
}

static size_t leading(const uint8_t *pixels, size_t count, uint32_t luma, bool equal)
{
    size_t length = 0;
    while (length < count && (lm_pixel_weighted_luma(pixels + 4 * length) == luma) == equal)
        length++;
    return length;
}

const lm_kernels lm_portable_kernels = {tally_pixels, tally_fine, highest_luma, leading};
