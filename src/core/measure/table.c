/* The one list of measures, for reports, help, goldens and tests. */
#include <math.h>
#include <string.h>

#include "core/base/names.h"
#include "core/measure/measure.h"

/* A percentile or a ring moves in whole levels when rounding changes, while a mean over an area hardly moves. */
#define MEAN(field) .unit = "levels", .tolerance = 1, .tighter_when_dim = true, .offset = offsetof(lm_area, field)
#define PERCENTILE(field) .unit = "levels", .tolerance = 2, .offset = offsetof(lm_area, field)
#define COVERAGE(field, points) .unit = "%", .tolerance = (points), .offset = offsetof(lm_area, field)
#define SWATCH(field, levels) .unit = "levels", .tolerance = (levels), .offset = offsetof(lm_swatch, field)

static const lm_measure of_area[] = {
    {"meanLuma", MEAN(mean_luma), .summary = "Average brightness, from 0 (black) to 255 (white)"},
    {"meanR", MEAN(mean_r), .summary = "Average red"},
    {"meanG", MEAN(mean_g), .summary = "Average green"},
    {"meanB", MEAN(mean_b), .summary = "Average blue"},
    {"lumaP5", PERCENTILE(luma_p5), .summary = "The shadows: 5% of pixels are this dark or darker"},
    {"lumaP50", PERCENTILE(luma_p50), .summary = "The median brightness"},
    {"lumaP95", PERCENTILE(luma_p95), .summary = "The highlights: 95% of pixels are this dark or darker"},
    {"warmCoverage", COVERAGE(warm_coverage, 0.1), .summary = "Share of pixels from red to amber"},
    {"clippedCoverage", COVERAGE(clipped_coverage, 0.1), .summary = "Share of pixels with two or more channels at 255"},
    {"whiteCoverage", COVERAGE(white_coverage, 0.1), .summary = "Share of pixels with every channel at 250 or more"},
    {"blackCoverage", COVERAGE(black_coverage, 0.5), .summary = "Share of pixels with every channel at 5 or less"},
};

static const lm_measure of_swatch[] = {
    {"r", SWATCH(r, 2), .summary = "Red"},
    {"g", SWATCH(g, 2), .summary = "Green"},
    {"b", SWATCH(b, 2), .summary = "Blue"},
    {"rMinusB", SWATCH(r_minus_b, 2), .summary = "Warmth: above 0 is warm, below 0 is cool"},
    {"luma", SWATCH(luma, 2), .summary = "Brightness"},
};

static const lm_measure of_probes[] = {
    {"count", .unit = "", .tolerance = 0, .summary = "How many of the objects are seen"},
    {"fraction", .unit = "", .tolerance = 0.02, .summary = "How much of them is not covered, from 0 to 1"},
    {"coverage", .unit = "%", .tolerance = 0.1, .summary = "Share of the picture that they take"},
    {"ratio", .unit = "", .tolerance = 0.2, .summary = "WCAG contrast against the worst of what lies behind"},
};

const lm_measure_list lm_probe_measures = {of_probes, LM_COUNT(of_probes)};
const lm_measure_list lm_area_measures = {of_area, LM_COUNT(of_area)};
const lm_measure_list lm_swatch_measures = {of_swatch, LM_COUNT(of_swatch)};

static const lm_measure *find_in(lm_measure_list list, const char *name)
{
    const size_t index = lm_names_find(LM_LIST_NAMES(list), name);
    return index == LM_NONE ? NULL : &list.items[index];
}

const lm_measure *lm_measure_find(const char *path)
{
    const char *dot = strrchr(path, '.'), *name = dot ? dot + 1 : path;
    const lm_measure *measure = find_in(lm_area_measures, name);
    measure = measure ? measure : find_in(lm_swatch_measures, name);
    return measure ? measure : find_in(lm_probe_measures, name);
}

double lm_measure_tolerance(const lm_measure *measure, double golden)
{
    const double share = 0.1, least = 0.05;
    return measure->tighter_when_dim ? fmin(measure->tolerance, fmax(share * fabs(golden), least)) : measure->tolerance;
}
