#include "core/measure/kernels.h"

static void add_totals(const uint8_t *pixels, size_t count, int warm_threshold, lm_pixel_totals *totals)
{
    for (; count > 0; count--, pixels += 4) {
        const uint8_t rgb[] = {pixels[0], pixels[1], pixels[2]};
        totals->r += rgb[0];
        totals->g += rgb[1];
        totals->b += rgb[2];
        totals->warm += lm_pixel_is_warm(rgb, warm_threshold);
        totals->clipped += lm_pixel_is_clipped(rgb);
        totals->white += rgb[0] >= LM_WHITE_FROM && rgb[1] >= LM_WHITE_FROM && rgb[2] >= LM_WHITE_FROM;
        totals->black += rgb[0] <= LM_BLACK_UP_TO && rgb[1] <= LM_BLACK_UP_TO && rgb[2] <= LM_BLACK_UP_TO;
        totals->bins[lm_pixel_weighted_luma(rgb) >> LM_BIN_SHIFT]++;
    }
}

static void add_fine_bins(const uint8_t *pixels, size_t count, lm_fine_bins *fine)
{
    for (size_t i = 0; i < count; i++)
        lm_fine_bins_add(fine, lm_pixel_weighted_luma(pixels + 4 * i), 1);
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

const lm_kernels lm_portable_kernels = {add_totals, add_fine_bins, highest_luma, leading};
