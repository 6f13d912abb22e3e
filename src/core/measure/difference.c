#include "core/measure/difference.h"

#include <lcms2.h>
#include <math.h>
#include <string.h>

#include "core/color/color.h"

enum { MEMO_BITS = 16, STEPS_PER_UNIT = 100, MOST_STEPS = 128 * STEPS_PER_UNIT };

#define DELTA_E(field, allowed) .unit = "deltaE", .tolerance = (allowed), .offset = offsetof(lm_difference, field)
static const lm_measure measures[] = {
    {"visibleCoverage", .unit = "%", .tolerance = 0, .offset = offsetof(lm_difference, visible_coverage),
     .summary = "Share of pixels in changes that a person would notice"},
    {"deltaEMean", DELTA_E(mean, LM_DELTA_E_MEAN_LIMIT), .summary = "The mean perceptual error (CIEDE2000)"},
    {"deltaEP99", DELTA_E(p99, LM_DELTA_E_P99_LIMIT), .summary = "99% of pixels have this error or less"},
    {"deltaEMax", DELTA_E(max, INFINITY), .summary = "The largest error of any pixel"},
    {"changedCoverage", .unit = "%", .tolerance = INFINITY, .offset = offsetof(lm_difference, changed_coverage),
     .summary = "Share of pixels that differ at all"},
};
const lm_measure_list lm_difference_measures = {measures, LM_COUNT(measures)};

/* For 0.008 to 1.1. The C libraries' cbrt differ in the last bit, and a* and b* magnify that until reports differ. */
static double cube_root(double value)
{
    const double fourth_root = sqrt(sqrt(value));
    double root = fourth_root * sqrt(sqrt(fourth_root)); /* the power 5/16, which is within 11% */
    for (int step = 0; step < 2; step++) {               /* Halley's, then Newton's */
        const double cube = root * root * root;
        root *= (cube + 2 * value) / (2 * cube + value);
    }
    return root - (root * root * root - value) / (3 * root * root);
}

static double lab_curve(double share)
{
    const double knee = 6.0 / 29;
    return share > knee * knee * knee ? cube_root(share) : share / (3 * knee * knee) + 4.0 / 29;
}

/* The matrix of IEC 61966-2-1. Each row is divided by its sum, which is the white, so that grey has no chroma. */
static lm_lab lab_from_linear(double r, double g, double b)
{
    const double x = lab_curve((0.4124 * r + 0.3576 * g + 0.1805 * b) / 0.9505);
    const double y = lab_curve(0.2126 * r + 0.7152 * g + 0.0722 * b);
    const double z = lab_curve((0.0193 * r + 0.1192 * g + 0.9505 * b) / 1.0890);
    return (lm_lab){116 * y - 16, 500 * (x - y), 200 * (y - z)};
}

lm_lab lm_lab_from_pixel(const uint8_t *rgb)
{
    return lab_from_linear(lm_srgb_decode(rgb[0] / 255.0), lm_srgb_decode(rgb[1] / 255.0),
                           lm_srgb_decode(rgb[2] / 255.0));
}

double lm_delta_e(lm_lab first, lm_lab second)
{
    return cmsCIE2000DeltaE(&(cmsCIELab){first.l, first.a, first.b}, &(cmsCIELab){second.l, second.a, second.b}, 1, 1,
                            1);
}

/* The formula is slow, and a picture repeats its pairs of colours. */
typedef struct {
    double linear[256];
    uint64_t pairs[1 << MEMO_BITS];
    float errors[1 << MEMO_BITS];
} memo;

static float error_between(memo *known, const uint8_t *a, const uint8_t *b)
{
    uint64_t pair = 0;
    for (size_t c = 0; c < 3; c++)
        pair = pair << 16 | (uint64_t)a[c] << 8 | b[c];
    const size_t slot = (size_t)(pair * 0x9e3779b97f4a7c15U >> (64 - MEMO_BITS));
    if (known->pairs[slot] != pair) {
        const double *linear = known->linear;
        known->pairs[slot] = pair;
        known->errors[slot] = (float)lm_delta_e(lab_from_linear(linear[a[0]], linear[a[1]], linear[a[2]]),
                                                lab_from_linear(linear[b[0]], linear[b[1]], linear[b[2]]));
    }
    return known->errors[slot];
}

static float error_over_white(memo *known, const uint8_t *a, uint8_t clear_a, const uint8_t *b, uint8_t clear_b)
{
    return error_between(known, (uint8_t[]){a[0] + clear_a, a[1] + clear_a, a[2] + clear_a},
                         (uint8_t[]){b[0] + clear_b, b[1] + clear_b, b[2] + clear_b});
}

/* The error at the 99th percentile's rank, to within a step: the largest in the step that holds that rank. */
static double find_p99(lm_arena *scratch, const float *errors, size_t count)
{
    size_t *counts = LM_NEW(scratch, size_t, MOST_STEPS + 1);
    float *largest = LM_NEW(scratch, float, MOST_STEPS + 1);
    for (size_t i = 0; i < count; i++) {
        const size_t scaled = (size_t)(errors[i] * STEPS_PER_UNIT), step = scaled < MOST_STEPS ? scaled : MOST_STEPS;
        counts[step]++;
        largest[step] = errors[i] > largest[step] ? errors[i] : largest[step];
    }
    size_t step = 0;
    for (uint64_t below = counts[0]; 100 * below < 99 * (uint64_t)count;)
        below += counts[++step];
    return largest[step];
}

lm_difference lm_measure_difference(lm_arena *arena, lm_image first, lm_image second, lm_box box)
{
    const size_t count = box.width * box.height;
    lm_difference difference = {.box = box, .errors = LM_NEW(arena, float, count)};
    lm_arena scratch = {0};
    memo *known = LM_NEW(&scratch, memo, 1);
    for (size_t i = 0; i < LM_COUNT(known->linear); i++)
        known->linear[i] = lm_srgb_decode((double)i / 255);
    size_t changed = 0;
    for (size_t y = 0; y < box.height; y++) {
        const bool is_same =
            first.has_alpha == second.has_alpha &&
            memcmp(lm_image_at(first, box.x, box.y + y), lm_image_at(second, box.x, box.y + y), 4 * box.width) == 0;
        for (size_t x = 0; x < box.width && !is_same; x++) {
            const uint8_t *a = lm_image_at(first, box.x + x, box.y + y), *b = lm_image_at(second, box.x + x, box.y + y);
            const uint8_t clear_a = first.has_alpha ? 255 - a[3] : 0, clear_b = second.has_alpha ? 255 - b[3] : 0;
            if (memcmp(a, b, 3) == 0 && clear_a == clear_b)
                continue;
            float error = memcmp(a, b, 3) == 0 ? 0 : error_between(known, a, b);
            if (clear_a != clear_b)
                error = fmaxf(error, error_over_white(known, a, clear_a, b, clear_b));
            difference.errors[y * box.width + x] = error;
            difference.mean += error;
            difference.max = fmax(difference.max, error);
            changed++;
        }
    }
    difference.mean /= (double)count;
    difference.changed_coverage = 100 * (double)changed / (double)count;
    difference.p99 = !changed ? 0 : find_p99(&scratch, difference.errors, count);
    lm_arena_release(&scratch);
    return difference;
}

cJSON *lm_difference_to_json(lm_arena *arena, const lm_difference *difference)
{
    return lm_measures_to_json(arena, lm_difference_measures, difference);
}
