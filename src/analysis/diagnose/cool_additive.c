/* cool-additive: warm light is added to something so blue that the sum is still bluer than it is red. */
#include "analysis/diagnose/additive.h"

/* R − B over luma. Tone mapping leaves a pale amber 0.3, and an off-white 0.05. */
static const double least_warmth = 0.12;
/* Every glow's tail is cool on a blue ground. So the first share is enough only when it has no warm core: when under
 * the second lands with an R − B of `plainly_warm`. The third is enough in any case. */
static const double most = 0.5, least_core = 0.05, nearly_all = 0.8;
static const int plainly_warm = 30;
/* Light that adds fewer levels than this, or covers fewer CSS pixels, is not meant to show a colour. */
static const double least_strength = 16, least_area = 16;

static bool is_warm(double r, double g, double b)
{
    return r >= g && g >= b - 0.1 * r && r - b >= 2 && r - b >= least_warmth * lm_rgb_luma((lm_rgb){r, g, b});
}

static bool is_cool(const uint8_t *rgb)
{
    return rgb[2] > rgb[0];
}

/* Each sample counts by the red light that it is given. */
typedef struct {
    double all, warm, cool, core, area;
    double added[3], behind[3], warmth; /* summed over the warm */
} light_sums;

static light_sums weigh(const lm_glow *glow)
{
    light_sums sums = {0};
    for (size_t i = 0; i < glow->added.width * glow->added.height; i++) {
        if (!lm_glow_shows(glow, i))
            continue;
        const uint8_t *added = glow->added.pixels + 4 * i, *finished = glow->finished.pixels + 4 * i;
        const uint8_t *behind = glow->behind.pixels ? glow->behind.pixels + 4 * i : NULL;
        const double light = added[0];
        sums.all += fmax(light, fmax(added[1], added[2]));
        if (!is_warm(added[0], added[1], added[2]))
            continue;
        /* Where other lights are to blame, it has done what it could. */
        const bool in_debt = !behind || behind[2] - behind[0] > (added[0] - added[2]) / 2;
        sums.warm += light;
        sums.cool += is_cool(finished) && in_debt ? light : 0;
        sums.core += finished[0] - finished[2] >= plainly_warm ? light : 0;
        sums.area += glow->sample_area;
        sums.warmth += light * (finished[0] - finished[2]);
        for (size_t c = 0; c < 3; c++) {
            sums.added[c] += light * added[c];
            sums.behind[c] += behind ? light * behind[c] : 0;
        }
    }
    return sums;
}

/* `leniency` lowers the bar. */
static bool stays_cool(const light_sums *sums, double leniency)
{
    if (sums->area < least_area || sums->warm < sums->all / 2 || sums->added[0] < least_strength * sums->warm)
        return false;
    const double share = sums->cool / sums->warm / leniency;
    return share >= nearly_all || (share > most && sums->core * leniency < least_core * sums->warm);
}

static bool suspects(const lm_glow *glow)
{
    const light_sums sums = weigh(glow);
    return stays_cool(&sums, 0.8);
}

static cJSON *convicts(lm_arena *arena, const lm_glow *glow)
{
    const light_sums sums = weigh(glow);
    if (!stays_cool(&sums, 1))
        return NULL;
    const double *added = sums.added, *behind = sums.behind, light = sums.warm;
    return LM_EVIDENCE(arena, LM_FACT_NUMBER("coolPercent", 100 * sums.cool / light),
                       LM_FACT_NUMBER("addedRMinusB", (added[0] - added[2]) / light),
                       LM_FACT_NUMBER("behindRMinusB", (behind[0] - behind[2]) / light),
                       LM_FACT_NUMBER("resultRMinusB", sums.warmth / light),
                       LM_FACT_NUMBERS("behind", behind[0] / light, behind[1] / light, behind[2] / light));
}

const lm_additive_rule lm_cool_additive = {
    LM_WARNING_COOL_ADDITIVE, is_warm, is_cool, 0.25, 0.4, is_cool, suspects, convicts};
