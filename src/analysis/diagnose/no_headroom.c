/* no-headroom: coloured light is added to something so bright that the sum clips, and loses its colour. */
#include "analysis/diagnose/additive.h"

static const double least_saturation = 0.1, least_share = 0.2, least_area = 16;
/* The luma behind a light that is to blame for its clipping; and the same, where the light would clip by itself. */
static const double bright = 90, very_bright = 128;

static bool is_colored(double r, double g, double b)
{
    const double most = fmax(r, fmax(g, b)), spread = most - fmin(r, fmin(g, b));
    return spread >= 2 && spread >= least_saturation * most;
}

static bool is_bright(const uint8_t *rgb)
{
    return lm_pixel_luma(rgb) >= bright;
}

/* Each sample counts by the light that it is given, in its strongest channel. */
typedef struct {
    double all, washed, washed_area;
    double behind[3], finished[3]; /* summed over the washed */
} light_sums;

static light_sums weigh(const lm_glow *glow)
{
    light_sums sums = {0};
    for (size_t i = 0; i < glow->added.width * glow->added.height; i++) {
        if (!lm_glow_shows(glow, i))
            continue;
        const uint8_t *added = glow->added.pixels + 4 * i, *finished = glow->finished.pixels + 4 * i;
        const uint8_t *behind = glow->behind.pixels ? glow->behind.pixels + 4 * i : NULL;
        const double light = fmax(added[0], fmax(added[1], added[2]));
        const bool colored = is_colored(added[0], added[1], added[2]);
        sums.all += light;
        if (!colored || !lm_pixel_is_clipped(finished) ||
            (behind && lm_pixel_luma(behind) < (lm_pixel_is_clipped(added) ? very_bright : bright)))
            continue;
        sums.washed += light;
        sums.washed_area += glow->sample_area;
        for (size_t c = 0; c < 3 && behind; c++) {
            sums.behind[c] += light * behind[c];
            sums.finished[c] += light * finished[c];
        }
    }
    return sums;
}

static bool suspects(const lm_glow *glow)
{
    const light_sums sums = weigh(glow);
    return sums.washed > 0.8 * least_share * sums.all;
}

static cJSON *convicts(lm_arena *arena, const lm_glow *glow)
{
    const light_sums sums = weigh(glow);
    if (sums.washed_area < least_area || sums.washed < least_share * sums.all)
        return NULL;
    const double *behind = sums.behind, *result = sums.finished, light = sums.washed;
    return LM_EVIDENCE(arena, LM_FACT_NUMBER("clippedPercent", 100 * light / sums.all),
                       LM_FACT_NUMBERS("behind", behind[0] / light, behind[1] / light, behind[2] / light),
                       LM_FACT_NUMBERS("result", result[0] / light, result[1] / light, result[2] / light));
}

const lm_additive_rule lm_no_headroom = {
    LM_WARNING_NO_HEADROOM, is_colored, lm_pixel_is_clipped, 0.02, 0.12, is_bright, suspects, convicts};
