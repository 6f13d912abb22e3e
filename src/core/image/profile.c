/* From the colour space that a file names to sRGB, by Chromium's rules. The first that can be used counts: cICP, ICC,
 * sRGB, then gAMA with cHRM. */
#include <lcms2.h>
#include <math.h>
#include <stdlib.h>

#include "core/image/stored.h"

/* Code points of ITU-T H.273, and their places in a cICP chunk. */
enum { CICP_PRIMARIES, CICP_TRANSFER, CICP_MATRIX, CICP_FULL_RANGE };
enum { TRANSFER_PQ = 16, TRANSFER_HLG = 18 };

/* In cHRM's order: x and y of white, red, green and blue. */
enum { CHROMATICITIES = 8 };
static const struct {
    int code;
    double xy[CHROMATICITIES];
} known_primaries[] = {
    {1, {0.3127, 0.329, 0.64, 0.33, 0.3, 0.6, 0.15, 0.06}},        /* sRGB and Rec. 709 */
    {4, {0.31, 0.316, 0.67, 0.33, 0.21, 0.71, 0.14, 0.08}},        /* Rec. 470 M */
    {5, {0.3127, 0.329, 0.64, 0.33, 0.29, 0.6, 0.15, 0.06}},       /* Rec. 470 B and G */
    {6, {0.3127, 0.329, 0.63, 0.34, 0.31, 0.595, 0.155, 0.07}},    /* Rec. 601 */
    {7, {0.3127, 0.329, 0.63, 0.34, 0.31, 0.595, 0.155, 0.07}},    /* SMPTE 240 */
    {8, {0.31, 0.316, 0.681, 0.319, 0.243, 0.692, 0.145, 0.049}},  /* film */
    {9, {0.3127, 0.329, 0.708, 0.292, 0.17, 0.797, 0.131, 0.046}}, /* Rec. 2020 */
    {10, {1 / 3.0, 1 / 3.0, 1, 0, 0, 1, 0, 0}},                    /* XYZ */
    {11, {0.314, 0.351, 0.68, 0.32, 0.265, 0.69, 0.15, 0.06}},     /* DCI P3 */
    {12, {0.3127, 0.329, 0.68, 0.32, 0.265, 0.69, 0.15, 0.06}},    /* Display P3 */
    {22, {0.3127, 0.329, 0.63, 0.34, 0.295, 0.605, 0.155, 0.077}}, /* EBU 3213 */
};
static const double *const srgb_primaries = known_primaries[0].xy;

/* Light is (scale × value + offset) ^ power, or slope × value below the knee. In the order that lcms takes them. */
typedef struct {
    double power, scale, offset, slope, knee;
} curve;

/* Video is shown as on a Rec. 1886 display, with a power of 2.4, and not by undoing the camera's curve. */
static const struct {
    int code;
    curve to_light;
} known_transfers[] = {
    {1, {.power = 2.4, .scale = 1}},
    {4, {.power = 2.2, .scale = 1}},
    {5, {.power = 2.8, .scale = 1}},
    {6, {.power = 2.4, .scale = 1}},
    {7, {1 / 0.45, 1 / 1.1115, 0.1115 / 1.1115, 1 / 4.0, 0.0913}},
    {8, {.power = 1, .scale = 1}},
    {11, {.power = 2.4, .scale = 1}},
    {13, {2.4, 1 / 1.055, 0.055 / 1.055, 1 / 12.92, 0.04045}},
    {14, {.power = 2.4, .scale = 1}},
    {15, {.power = 2.4, .scale = 1}},
    {17, {.power = 2.6, .scale = 1.03408}}, /* SMPTE 428: full scale is 52.37 / 48 */
};

/* NULL for chromaticities that span no colour space. */
static cmsHPROFILE make_profile(const double *xy, curve to_light)
{
    for (size_t i = 0; i < CHROMATICITIES; i++)
        if (xy[i] > 1)
            return NULL;
    if (xy[1] == 0)
        return NULL;
    cmsToneCurve *tone = cmsBuildParametricToneCurve(
        NULL, 4, (double[]){to_light.power, to_light.scale, to_light.offset, to_light.slope, to_light.knee});
    if (!tone)
        lm_out_of_memory();
    const cmsCIExyYTRIPLE primaries = {{xy[2], xy[3], 1}, {xy[4], xy[5], 1}, {xy[6], xy[7], 1}};
    cmsHPROFILE profile =
        cmsCreateRGBProfile(&(cmsCIExyY){xy[0], xy[1], 1}, &primaries, (cmsToneCurve *[]){tone, tone, tone});
    cmsFreeToneCurve(tone);
    return profile;
}

/* NULL for a space that Chromium does not know either. */
static cmsHPROFILE profile_from_cicp(const uint8_t *cicp)
{
    for (size_t i = 0; i < LM_COUNT(known_primaries) && cicp[CICP_FULL_RANGE]; i++)
        for (size_t j = 0; j < LM_COUNT(known_transfers); j++)
            if (known_primaries[i].code == cicp[CICP_PRIMARIES] && known_transfers[j].code == cicp[CICP_TRANSFER])
                return make_profile(known_primaries[i].xy, known_transfers[j].to_light);
    return NULL;
}

/* Makers' sRGB profiles differ in their last digits. Converting through one would only add rounding noise. */
static bool changes_nothing(cmsHTRANSFORM transform, bool deep)
{
    enum { STEPS = 6, CUBE = STEPS * STEPS * STEPS, LEVELS = 256, COUNT = CUBE + LEVELS };
    uint8_t given[COUNT][4] = {0}, bytes[COUNT][4] = {0};
    uint16_t words[COUNT][4] = {0};
    for (int i = 0; i < COUNT; i++) {
        for (int channel = 0, digits = i; channel < 3; channel++, digits /= STEPS) {
            given[i][channel] = (uint8_t)(i < CUBE ? digits % STEPS * 255 / (STEPS - 1) : i - CUBE);
            bytes[i][channel] = given[i][channel];
            words[i][channel] = (uint16_t)(257 * given[i][channel]);
        }
    }
    void *samples = deep ? (void *)words : (void *)bytes;
    cmsDoTransform(transform, samples, samples, COUNT);
    for (int i = 0; i < COUNT; i++)
        for (int channel = 0; channel < 3; channel++)
            if (abs((deep ? (words[i][channel] + 128) / 257 : bytes[i][channel]) - given[i][channel]) > 1)
                return false;
    return true;
}

/* Grey samples have already been spread over R, G and B, so a grey profile reads the first and skips three. */
static cmsUInt32Number input_format(cmsHPROFILE profile, const lm_stored *stored, cmsUInt32Number rgba)
{
    if (stored->grey && cmsGetColorSpace(profile) == cmsSigGrayData)
        return (stored->deep ? TYPE_GRAY_16 : TYPE_GRAY_8) | EXTRA_SH(3);
    return rgba;
}

/* Closes the profile. False if it is NULL or does not fit the picture. Alpha is left as it is. */
static bool convert_from(cmsHPROFILE profile, const lm_stored *stored)
{
    if (!profile)
        return false;
    const cmsUInt32Number rgba = stored->deep ? TYPE_RGBA_16 : TYPE_RGBA_8,
                          format = input_format(profile, stored, rgba);
    /* lcms's short cut for 8-bit RGB is right to a level. For the rest it is a coarse table, far off in the shadows. */
    const cmsUInt32Number flags = format == TYPE_RGBA_8 ? 0 : cmsFLAGS_NOOPTIMIZE;
    cmsHPROFILE srgb = cmsCreate_sRGBProfile();
    if (!srgb)
        lm_out_of_memory();
    cmsHTRANSFORM transform = cmsCreateTransform(profile, format, srgb, rgba, INTENT_RELATIVE_COLORIMETRIC, flags);
    cmsCloseProfile(srgb);
    cmsCloseProfile(profile);
    if (!transform)
        return false;
    if (!changes_nothing(transform, stored->deep))
        cmsDoTransform(transform, stored->samples, stored->samples, (cmsUInt32Number)(stored->width * stored->height));
    cmsDeleteTransform(transform);
    return true;
}

static bool far_from_srgb(const double *chromaticities)
{
    for (size_t i = 0; i < CHROMATICITIES; i++)
        if (fabs(chromaticities[i] - srgb_primaries[i]) > 0.02)
            return true;
    return false;
}

static void convert_by_gamma(const lm_stored *stored, lm_warnings *warnings)
{
    const double *primaries = stored->chromaticities;
    if (!stored->gamma) {
        if (primaries && far_from_srgb(primaries))
            LM_WARN(warnings, LM_WARNING_IGNORED_PROFILE, NULL,
                    LM_FACT_ARRAY("chromaticities", primaries, CHROMATICITIES));
        return;
    }
    const double gamma = *stored->gamma;
    /* Decoders disagree on such a file, which is seldom a screenshot, so it keeps its stored values as most give them.
     */
    if (fabs(2.2 * gamma - 1) >= 0.05)
        LM_WARN(warnings, LM_WARNING_IGNORED_GAMMA, NULL, LM_FACT_NUMBER("gamma", gamma ? 1 / gamma : 0));
    /* Without cHRM, a gamma near 1 / 2.2 is how older programs say sRGB. */
    else if (primaries && !convert_from(make_profile(primaries, (curve){.power = 1 / gamma, .scale = 1}), stored))
        LM_WARN(warnings, LM_WARNING_IGNORED_GAMMA, NULL, LM_FACT_NUMBER("gamma", 1 / gamma),
                LM_FACT_ARRAY("chromaticities", primaries, CHROMATICITIES));
}

/* False if the older chunks get their turn: a sound profile for other channels silences them, a damaged one does not.
 */
static bool convert_by_profile(const lm_stored *stored, lm_warnings *warnings)
{
    cmsHPROFILE profile = cmsOpenProfileFromMem(stored->icc.data, (cmsUInt32Number)stored->icc.size);
    const cmsColorSpaceSignature space = profile ? cmsGetColorSpace(profile) : cmsSigRgbData;
    const bool fits = space == cmsSigRgbData || (space == cmsSigGrayData && stored->grey);
    if (convert_from(profile, stored))
        return true;
    LM_WARN(warnings, LM_WARNING_IGNORED_PROFILE, NULL, LM_FACT_TEXT("icc", fits ? "damaged" : "wrongChannels"));
    return !fits;
}

static bool check_cicp(const uint8_t *cicp, lm_error *err)
{
    if (cicp[CICP_TRANSFER] == TRANSFER_PQ || cicp[CICP_TRANSFER] == TRANSFER_HLG)
        return lm_fail(err, NULL, "capture it with HDR turned off, or pass --raw to measure the stored values",
                       "the picture is HDR (%s), so how it looks depends on the display",
                       cicp[CICP_TRANSFER] == TRANSFER_PQ ? "PQ" : "HLG");
    if (cicp[CICP_MATRIX] != 0 || cicp[CICP_FULL_RANGE] > 1)
        return lm_fail(
            err, NULL, "save it as sRGB, or pass --raw to measure the stored values",
            "the picture's cICP chunk has matrix %d and range %d, which PNG forbids; Chromium does not show it",
            cicp[CICP_MATRIX], cicp[CICP_FULL_RANGE]);
    return true;
}

bool lm_stored_to_srgb(lm_stored *stored, lm_warnings *warnings, lm_error *err)
{
    const uint8_t *cicp = stored->cicp.data;
    if (cicp) {
        if (!check_cicp(cicp, err))
            return false;
        if (convert_from(profile_from_cicp(cicp), stored))
            return true;
        LM_WARN(warnings, LM_WARNING_IGNORED_PROFILE, NULL,
                LM_FACT_NUMBERS("cicp", cicp[CICP_PRIMARIES], cicp[CICP_TRANSFER], cicp[CICP_MATRIX],
                                cicp[CICP_FULL_RANGE]));
    }
    if (!(stored->icc.size && convert_by_profile(stored, warnings)) && !stored->says_srgb)
        convert_by_gamma(stored, warnings);
    return true;
}
