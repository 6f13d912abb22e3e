/* kernels.h: the loops that touch every pixel. Each works on a run of four-byte pixels within one row. */
#ifndef LM_CORE_MEASURE_KERNELS_H
#define LM_CORE_MEASURE_KERNELS_H

#include "core/measure/measure.h"

/* Weighted lumas are counted in coarse bins first. A second pass looks inside the few bins that hold a percentile. */
enum { LM_BIN_SHIFT = 10, LM_BIN_WIDTH = 1 << LM_BIN_SHIFT, LM_BIN_COUNT = (255 * LM_WEIGHT_SUM >> LM_BIN_SHIFT) + 1 };

typedef struct {
    uint64_t r, g, b;
    uint64_t warm, clipped, white, black;
    uint32_t bins[LM_BIN_COUNT];
} lm_pixel_totals;

enum { LM_PERCENTILE_COUNT = 3 };

typedef struct {
    uint32_t bin[LM_PERCENTILE_COUNT];
    uint32_t counts[LM_PERCENTILE_COUNT][LM_BIN_WIDTH];
} lm_fine_bins;

/* The first two add to what is there. */
typedef struct {
    void (*add_totals)(const uint8_t *pixels, size_t count, int warm_threshold, lm_pixel_totals *totals);
    void (*add_fine_bins)(const uint8_t *pixels, size_t count, lm_fine_bins *fine);
    uint32_t (*highest_luma)(const uint8_t *pixels, size_t count);
    /* How many pixels at the start have this weighted luma, or with `equal` false, how many do not. */
    size_t (*leading)(const uint8_t *pixels, size_t count, uint32_t luma, bool equal);
} lm_kernels;

extern const lm_kernels lm_portable_kernels;

/* The fastest set that this processor can run. All give the same results. */
const lm_kernels *lm_fastest_kernels(void);

static inline void lm_fine_bins_add(lm_fine_bins *fine, uint32_t luma, uint32_t times)
{
    for (int i = 0; i < LM_PERCENTILE_COUNT; i++)
        if (luma >> LM_BIN_SHIFT == fine->bin[i])
            fine->counts[i][luma % LM_BIN_WIDTH] += times;
}

#endif
