/* core/measure/kernels.h, four pixels at a time, one to a 32-bit lane. The portable kernels finish each run. */
#include "core/measure/kernels.h"

#include <wasm_simd128.h>

enum { LANES = 4, ALL_LANES = 0xf };

/* A comparison gives -1 in each lane where it holds, and 0 elsewhere. */
typedef int32_t lanes __attribute__((vector_size(16)));

static inline lanes load(const uint8_t *pixels, size_t index)
{
    return wasm_v128_load(pixels + 4 * index);
}

static inline uint64_t lane_sum(lanes values)
{
    uint64_t sum = 0;
    for (int lane = 0; lane < LANES; lane++)
        sum += (uint32_t)values[lane];
    return sum;
}

/* R and B lie in the halves of one lane, so one multiply-add weighs both. */
static inline lanes lumas_of(lanes pixels)
{
    return wasm_i32x4_dot_i16x8(pixels & 0x00ff00ff, wasm_i32x4_splat(LM_WEIGHT_B << 16 | LM_WEIGHT_R)) +
           wasm_i32x4_dot_i16x8(pixels >> 8 & 0xff, wasm_i32x4_splat(LM_WEIGHT_G));
}

static inline bool all_alike(lanes values)
{
    return wasm_i32x4_all_true(values == values[0]);
}

static void add_totals(const uint8_t *pixels, size_t count, int warm_threshold, lm_pixel_totals *totals)
{
    lanes sum_r = {0}, sum_g = {0}, sum_b = {0}, warm = {0}, clipped = {0}, white = {0}, black = {0};
    size_t i = 0;
    for (; i + LANES <= count; i += LANES) {
        const lanes four = load(pixels, i), bins = lumas_of(four) >> (int)LM_BIN_SHIFT;
        const lanes r = four & 0xff, g = four >> 8 & 0xff, b = four >> 16 & 0xff;
        sum_r += r;
        sum_g += g;
        sum_b += b;
        warm -= (r - b >= warm_threshold) & (g >= b) & (6 * (r - g) >= r - b);
        clipped -= (r == 255) + (g == 255) + (b == 255) <= -2;
        white -= wasm_i32x4_min(r, wasm_i32x4_min(g, b)) >= (int)LM_WHITE_FROM;
        black -= wasm_i32x4_max(r, wasm_i32x4_max(g, b)) <= (int)LM_BLACK_UP_TO;
        /* Flat areas are common, and there each increment would wait for the one before. */
        if (all_alike(bins))
            totals->bins[bins[0]] += LANES;
        else
            for (int lane = 0; lane < LANES; lane++)
                totals->bins[bins[lane]]++;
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

static void add_fine_bins(const uint8_t *pixels, size_t count, lm_fine_bins *fine)
{
    size_t i = 0;
    for (; i + LANES <= count; i += LANES) {
        const lanes lumas = lumas_of(load(pixels, i)), bins = lumas >> (int)LM_BIN_SHIFT;
        lanes wanted = {0};
        for (int percentile = 0; percentile < LM_PERCENTILE_COUNT; percentile++)
            wanted |= bins == (int32_t)fine->bin[percentile];
        if (!wasm_v128_any_true(wanted))
            continue;
        if (all_alike(lumas))
            lm_fine_bins_add(fine, (uint32_t)lumas[0], LANES);
        else
            for (int lane = 0; lane < LANES; lane++)
                lm_fine_bins_add(fine, (uint32_t)lumas[lane], 1);
    }
    lm_portable_kernels.add_fine_bins(pixels + 4 * i, count - i, fine);
}

static uint32_t highest_luma(const uint8_t *pixels, size_t count)
{
    lanes highs = {0};
    size_t i = 0;
    for (; i + LANES <= count; i += LANES)
        highs = wasm_i32x4_max(highs, lumas_of(load(pixels, i)));
    uint32_t highest = lm_portable_kernels.highest_luma(pixels + 4 * i, count - i);
    for (int lane = 0; lane < LANES; lane++)
        highest = (uint32_t)highs[lane] > highest ? (uint32_t)highs[lane] : highest;
    return highest;
}

static size_t leading(const uint8_t *pixels, size_t count, uint32_t luma, bool equal)
{
    size_t i = 0;
    for (; i + LANES <= count; i += LANES) {
        const unsigned ends = wasm_i32x4_bitmask(lumas_of(load(pixels, i)) == (int32_t)luma) ^ (equal ? ALL_LANES : 0);
        if (ends)
            return i + (size_t)__builtin_ctz(ends);
    }
    return i + lm_portable_kernels.leading(pixels + 4 * i, count - i, luma, equal);
}

const lm_kernels *lm_fastest_kernels(void)
{
    static const lm_kernels kernels = {add_totals, add_fine_bins, highest_luma, leading};
    return &kernels;
}
