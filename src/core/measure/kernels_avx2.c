/* Eight pixels at a time, one to a 32-bit lane. The portable kernels finish each run. */
#include "core/measure/kernels.h"

#ifdef __x86_64__
#include <immintrin.h>

#define AVX2 __attribute__((target("avx2")))

enum { LANES = 8, ALL_LANES = 0xff };

/* A comparison gives -1 in each lane where it holds, and 0 elsewhere. */
typedef int32_t lanes __attribute__((vector_size(32)));

AVX2 static inline lanes load(const uint8_t *pixels, size_t index)
{
    return (lanes)_mm256_loadu_si256((const __m256i *)(pixels + 4 * index));
}

AVX2 static inline unsigned lane_bits(lanes condition)
{
    return (unsigned)_mm256_movemask_ps((__m256)condition);
}

AVX2 static inline uint64_t lane_sum(lanes values)
{
    uint64_t sum = 0;
    for (int lane = 0; lane < LANES; lane++)
        sum += (uint32_t)values[lane];
    return sum;
}

/* R and B lie in the halves of one lane, so one multiply-add weighs both. */
AVX2 static inline lanes lumas_of(lanes pixels)
{
    const __m256i red_blue = (__m256i)(pixels & 0x00ff00ff), green = (__m256i)(pixels >> 8 & 0xff);
    return (lanes)_mm256_madd_epi16(red_blue, _mm256_set1_epi32(LM_WEIGHT_B << 16 | LM_WEIGHT_R)) +
           (lanes)_mm256_madd_epi16(green, _mm256_set1_epi32(LM_WEIGHT_G));
}

AVX2 static inline bool all_alike(lanes values)
{
    return lane_bits(values == values[0]) == ALL_LANES;
}

/* Flat areas are common, and there each increment would wait for the one before. */
AVX2 static inline void count_in_bins(lanes bins, uint32_t *counts)
{
    if (all_alike(bins)) {
        counts[bins[0]] += LANES;
        return;
    }
#pragma GCC unroll 8
    for (int lane = 0; lane < LANES; lane++)
        counts[bins[lane]]++;
}

AVX2 static void add_totals(const uint8_t *pixels, size_t count, int warm_threshold, lm_pixel_totals *totals)
{
    lanes sum_r = {0}, sum_g = {0}, sum_b = {0}, warm = {0}, clipped = {0}, white = {0}, black = {0};
    size_t i = 0;
    for (; i + LANES <= count; i += LANES) {
        const lanes eight = load(pixels, i);
        const lanes r = eight & 0xff, g = eight >> 8 & 0xff, b = eight >> 16 & 0xff;
        sum_r += r;
        sum_g += g;
        sum_b += b;
        warm -= (r - b >= warm_threshold) & (g >= b) & (6 * (r - g) >= r - b);
        clipped -= (r == 255) + (g == 255) + (b == 255) <= -2;
        white -= (r >= (int)LM_WHITE_FROM) & (g >= (int)LM_WHITE_FROM) & (b >= (int)LM_WHITE_FROM);
        black -= (r <= (int)LM_BLACK_UP_TO) & (g <= (int)LM_BLACK_UP_TO) & (b <= (int)LM_BLACK_UP_TO);
        count_in_bins(lumas_of(eight) >> (int)LM_BIN_SHIFT, totals->bins);
    }
    totals->r += lane_sum(sum_r);
    totals->g += lane_sum(sum_g);
    totals->b += lane_sum(sum_b);
    totals->warm += lane_sum(warm);
    totals->clipped += lane_sum(clipped);
    totals->white += lane_sum(white);
    totals->black += lane_sum(black);
    lm_portable_kernels.add_totals(pixels + 4 * i, count - i, warm_threshold, totals);
}

AVX2 static void add_fine_bins(const uint8_t *pixels, size_t count, lm_fine_bins *fine)
{
    size_t i = 0;
    for (; i + LANES <= count; i += LANES) {
        const lanes lumas = lumas_of(load(pixels, i)), bins = lumas >> (int)LM_BIN_SHIFT;
        lanes wanted = {0};
        for (int percentile = 0; percentile < LM_PERCENTILE_COUNT; percentile++)
            wanted |= bins == (int32_t)fine->bin[percentile];
        const unsigned found = lane_bits(wanted);
        if (found == ALL_LANES && all_alike(lumas))
            lm_fine_bins_add(fine, (uint32_t)lumas[0], LANES);
        else
            for (unsigned left = found; left; left &= left - 1)
                lm_fine_bins_add(fine, (uint32_t)lumas[__builtin_ctz(left)], 1);
    }
    lm_portable_kernels.add_fine_bins(pixels + 4 * i, count - i, fine);
}

AVX2 static uint32_t highest_luma(const uint8_t *pixels, size_t count)
{
    lanes highs = {0};
    size_t i = 0;
    for (; i + LANES <= count; i += LANES)
        highs = (lanes)_mm256_max_epi32((__m256i)highs, (__m256i)lumas_of(load(pixels, i)));
    uint32_t highest = lm_portable_kernels.highest_luma(pixels + 4 * i, count - i);
    for (int lane = 0; lane < LANES; lane++)
        highest = (uint32_t)highs[lane] > highest ? (uint32_t)highs[lane] : highest;
    return highest;
}

AVX2 static size_t leading(const uint8_t *pixels, size_t count, uint32_t luma, bool equal)
{
    size_t i = 0;
    for (; i + LANES <= count; i += LANES) {
        const unsigned ends = lane_bits(lumas_of(load(pixels, i)) == (int32_t)luma) ^ (equal ? ALL_LANES : 0);
        if (ends)
            return i + (size_t)__builtin_ctz(ends);
    }
    return i + lm_portable_kernels.leading(pixels + 4 * i, count - i, luma, equal);
}
#endif

const lm_kernels *lm_fastest_kernels(void)
{
#ifdef __x86_64__
    static const lm_kernels avx2_kernels = {add_totals, add_fine_bins, highest_luma, leading};
    if (__builtin_cpu_supports("avx2"))
        return &avx2_kernels;
#endif
    return &lm_portable_kernels;
}
