#include "core/color/tone.h"

#include "core/base/vector.h"

static const lm_choice mappings[] = {
    {"none", LM_TONE_NONE, "NoToneMapping"},
    {"linear", LM_TONE_LINEAR, "LinearToneMapping"},
    {"reinhard", LM_TONE_REINHARD, "ReinhardToneMapping"},
    {"cineon", LM_TONE_CINEON, "CineonToneMapping"},
    {"aces", LM_TONE_ACES, "ACESFilmicToneMapping ACESFilmic"},
    {"agx", LM_TONE_AGX, "AgXToneMapping"},
    {"neutral", LM_TONE_NEUTRAL, "NeutralToneMapping"},
};
const lm_choices lm_tone_mappings = LM_CHOICES("tone mapping", mappings);

/* Each row gives one output channel. */
static lm_rgb transform(const lm_rgb rows[3], lm_rgb c)
{
    double out[3];
    for (int i = 0; i < 3; i++)
        out[i] = rows[i].r * c.r + rows[i].g * c.g + rows[i].b * c.b;
    return (lm_rgb){out[0], out[1], out[2]};
}

static lm_rgb each_channel(double (*curve)(double), lm_rgb c)
{
    return (lm_rgb){curve(c.r), curve(c.g), curve(c.b)};
}

static double reinhard(double x)
{
    return lm_saturate(x / (1 + x));
}

static double cineon(double light)
{
    const double x = fmax(0, light - 0.004);
    return pow(x * (6.2 * x + 0.5) / (x * (6.2 * x + 1.7) + 0.06), 2.2);
}

static double aces_curve(double x)
{
    return (x * (x + 0.0245786) - 0.000090537) / (x * (0.983729 * x + 0.4329510) + 0.238081);
}

static lm_rgb aces(lm_rgb c)
{
    static const lm_rgb into[] = {
        {0.59719, 0.35458, 0.04823}, {0.07600, 0.90834, 0.01566}, {0.02840, 0.13383, 0.83777}};
    static const lm_rgb back[] = {
        {1.60475, -0.53108, -0.07367}, {-0.10208, 1.10813, -0.00605}, {-0.00327, -0.07276, 1.07602}};
    const lm_rgb fitted = each_channel(aces_curve, transform(into, lm_rgb_scale(c, 1 / 0.6)));
    return each_channel(lm_saturate, transform(back, fitted));
}

/* An S-curve over the 16.5 stops around middle grey. */
static double agx_curve(double light)
{
    const double darkest = -12.47393, brightest = 4.026069;
    const double x = lm_saturate((log2(fmax(light, 1e-10)) - darkest) / (brightest - darkest));
    return (((((15.5 * x - 40.14) * x + 31.96) * x - 6.868) * x + 0.4298) * x + 0.1191) * x - 0.00232;
}

static double agx_to_linear(double x)
{
    return pow(fmax(0, x), 2.2);
}

static lm_rgb agx(lm_rgb c)
{
    static const lm_rgb to_rec2020[] = {{0.6274, 0.3293, 0.0433}, {0.0691, 0.9195, 0.0113}, {0.0164, 0.0880, 0.8956}};
    static const lm_rgb inset[] = {{0.856627153315983, 0.0951212405381588, 0.0482516061458583},
                                   {0.137318972929847, 0.761241990602591, 0.101439036467562},
                                   {0.11189821299995, 0.0767994186031903, 0.811302368396859}};
    static const lm_rgb outset[] = {{1.1271005818144368, -0.11060664309660323, -0.016493938717834573},
                                    {-0.1413297634984383, 1.157823702216272, -0.016493938717834257},
                                    {-0.14132976349843826, -0.11060664309660294, 1.2519364065950405}};
    static const lm_rgb to_srgb[] = {
        {1.6605, -0.5876, -0.0728}, {-0.1246, 1.1329, -0.0083}, {-0.0182, -0.1006, 1.1187}};
    const lm_rgb curved = each_channel(agx_curve, transform(inset, transform(to_rec2020, c)));
    return each_channel(lm_saturate, transform(to_srgb, each_channel(agx_to_linear, transform(outset, curved))));
}

static lm_rgb add_grey(lm_rgb c, double grey)
{
    return (lm_rgb){c.r + grey, c.g + grey, c.b + grey};
}

/* Khronos PBR Neutral. */
static lm_rgb neutral(lm_rgb light)
{
    const double knee = 0.76, headroom = 1 - knee, desaturation = 0.15;
    const double least = fmin(light.r, fmin(light.g, light.b));
    const lm_rgb c = add_grey(light, least < 0.08 ? 6.25 * least * least - least : -0.04);
    const double peak = fmax(c.r, fmax(c.g, c.b));
    if (peak < knee)
        return c;
    const double compressed = 1 - headroom * headroom / (peak + headroom - knee);
    const double kept = 1 / (desaturation * (peak - compressed) + 1);
    return add_grey(lm_rgb_scale(c, kept * compressed / peak), (1 - kept) * compressed);
}

lm_rgb lm_tone_map(lm_tone_mapping mapping, double exposure, lm_rgb color)
{
    const lm_rgb exposed = lm_rgb_scale(color, exposure);
    switch (mapping) {
    case LM_TONE_LINEAR:
        return each_channel(lm_saturate, exposed);
    case LM_TONE_REINHARD:
        return each_channel(reinhard, exposed);
    case LM_TONE_CINEON:
        return each_channel(cineon, exposed);
    case LM_TONE_ACES:
        return aces(exposed);
    case LM_TONE_AGX:
        return agx(exposed);
    case LM_TONE_NEUTRAL:
        return neutral(exposed);
    case LM_TONE_NONE:
        break;
    }
    return color;
}
