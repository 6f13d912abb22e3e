/* measure.h: numbers from pixels. Knows nothing of GL, scenes or files, so a render and a screenshot are measured by
 * the same code. Values are the encoded 0 to 255 that a person sees. Sums are whole numbers, so no result depends on
 * the processor. Lengths are CSS pixels where a pixel ratio comes with them, and the picture's own pixels elsewhere. */
#ifndef LM_CORE_MEASURE_MEASURE_H
#define LM_CORE_MEASURE_MEASURE_H

#include "core/base/error.h"
#include "core/base/json.h"
#include "core/base/warning.h"
#include "core/image/image.h"

enum { LM_DEFAULT_RING_RADIUS = 10, LM_DEFAULT_WARM_THRESHOLD = 60, LM_WHITE_FROM = 250, LM_BLACK_UP_TO = 5 };

/* Rec. 709 luma, in ten-thousandths of a level. */
enum { LM_WEIGHT_R = 2126, LM_WEIGHT_G = 7152, LM_WEIGHT_B = 722, LM_WEIGHT_SUM = 10000 };

static inline uint32_t lm_pixel_weighted_luma(const uint8_t *rgb)
{
    return (uint32_t)(LM_WEIGHT_R * rgb[0] + LM_WEIGHT_G * rgb[1] + LM_WEIGHT_B * rgb[2]);
}

/* Red to amber. The last test caps the hue at 50°, so a glow blown out to yellow does not count. */
static inline bool lm_pixel_is_warm(const uint8_t *rgb, int threshold)
{
    const int warmth = rgb[0] - rgb[2];
    return warmth >= threshold && rgb[1] >= rgb[2] && 6 * (rgb[0] - rgb[1]) >= warmth;
}

static inline bool lm_pixel_is_clipped(const uint8_t *rgb)
{
    return (rgb[0] == 255) + (rgb[1] == 255) + (rgb[2] == 255) >= 2;
}

/* Whole numbers are the centres of pixels: from a projected position, where they are corners, take 0.5. */
typedef struct {
    double x, y;
} lm_point;

/* CSS pixels. */
typedef struct {
    double x, y, width, height;
} lm_rect;

/* The picture's own pixels: inside it, and never empty. */
typedef struct {
    size_t x, y, width, height;
} lm_box;

static inline lm_box lm_box_whole(lm_image image)
{
    return (lm_box){0, 0, image.width, image.height};
}

/* A CSS length in the picture's pixels, without the product's rounding error: 10 × 1.1 is 11. */
double lm_css_to_pixels(double length, double pixel_ratio);
/* Rounds each edge to the nearest between pixels and cuts to the picture. False if no pixel is left. */
bool lm_box_from_rect(lm_image image, lm_rect rect, double pixel_ratio, lm_box *box);

/* The measures of an area. All are NaN when it has no pixel. */
typedef struct {
    size_t pixel_count;
    double mean_luma, mean_r, mean_g, mean_b;
    double luma_p5, luma_p50, luma_p95;
    double warm_coverage, clipped_coverage, white_coverage, black_coverage; /* percent */
} lm_area;

lm_area lm_measure_area(lm_image image, lm_box box, int warm_threshold);
/* `mask` has a byte for each pixel of the picture, top row first; those that are not zero are measured. */
lm_area lm_measure_masked(lm_image image, const uint8_t *mask, int warm_threshold);
/* An object with the keys of lm_area_measures, or null for an area with no pixel. */
cJSON *lm_area_to_json(lm_arena *arena, const lm_area *area);

/* Of tied pixels: in the largest 8-connected group, the one nearest its centroid. Row order settles what is left. */
lm_point lm_brightest_pixel(lm_image image, lm_box box);

/* The mean colour of some samples. All are NaN when there is none. */
typedef struct {
    size_t sample_count;
    double r, g, b, r_minus_b, luma;
} lm_swatch;

/* `center` and `radius` are in the picture's own pixels. Samples off the picture are left out. */
lm_swatch lm_measure_ring(lm_image image, lm_point center, double radius);
/* Measures a ring and gives the report's object, or null when no sample is on the picture. `center` is in the
 * picture's own pixels; `radius` is in CSS pixels, as both are in the result. */
cJSON *lm_measure_ring_json(lm_arena *arena, lm_image image, lm_point center, double radius, double pixel_ratio);

/* Lengths are CSS pixels. Start from LM_MEASURE_DEFAULTS. */
typedef struct {
    const size_t *rings; /* radii; with none, LM_DEFAULT_RING_RADIUS */
    size_t ring_count;
    bool has_at, has_region;
    lm_point at;    /* the rings' centre, in place of the brightest pixel */
    lm_rect region; /* bounds the area measures and the search for the centre, but not the rings' samples */
    int warm_threshold;
    double pixel_ratio;
    const lm_point *pixels; /* to read */
    size_t pixel_count;
} lm_measure_options;

#define LM_MEASURE_DEFAULTS ((lm_measure_options){.warm_threshold = LM_DEFAULT_WARM_THRESHOLD, .pixel_ratio = 1})

/* The report's `measures`: the area measures, `ring<R>` for each radius and, if any were asked for,
 * `pixels`: [{at: [x, y], r, g, b, rMinusB, luma}]. A region partly off the picture is warned of. NULL when the region
 * or a pixel is wholly off it; the failure has no place. */
cJSON *lm_measure_image(lm_arena *arena, lm_image image, const lm_measure_options *options, lm_warnings *warnings,
                        lm_error *err);

/* Only the rings, for options that give their centre. */
cJSON *lm_measure_rings(lm_arena *arena, lm_image image, const lm_measure_options *options);
/* Where the rings of such measures lie, in CSS pixels. False if there is none, as in an average. */
bool lm_ring_center(const cJSON *measures, lm_point *center);
/* Whether a key or path of them is a ring's: "ring10" or "ring10.luma". */
bool lm_is_ring_path(const char *path);

typedef struct {
    const char *name; /* The key in reports and golden files: renaming it breaks them. */
    const char *unit; /* "levels" or "%" */
    const char *summary;
    double tolerance;      /* Default drift allowed by the gate, in `unit`. */
    bool tighter_when_dim; /* see lm_measure_tolerance */
    size_t offset;         /* of the value in an lm_area or an lm_swatch */
} lm_measure;

typedef struct {
    const lm_measure *items;
    size_t count;
} lm_measure_list;

/* In the report's order: the measures of an area, and those inside a ring or a pixel. */
extern const lm_measure_list lm_area_measures, lm_swatch_measures;

/* Those of the `visibility` and `contrast` probes. They have no offset. */
extern const lm_measure_list lm_probe_measures;

/* An object with each measure of the list, read from the struct that it describes. */
cJSON *lm_measures_to_json(lm_arena *arena, lm_measure_list list, const void *values);

/* By the last part of `path`, so "meanLuma", "ring10.luma" and "sky.meanB" are all found. NULL for any other key. */
const lm_measure *lm_measure_find(const char *path);
/* The default drift allowed from `golden`. For a mean it shrinks on a dim picture, where one level is a large share. */
double lm_measure_tolerance(const lm_measure *measure, double golden);

#endif
