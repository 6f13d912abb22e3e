/* From the colour space that a file names to sRGB. The order is the PNG specification's: cICP, ICC, sRGB, gAMA. */
#include <lcms2.h>
#include <math.h>
#include <stdlib.h>

#include "image/stored.h"

/* Code points of ITU-T H.273, and their places in a cICP chunk. */
enum { CICP_PRIMARIES, CICP_TRANSFER, CICP_MATRIX, CICP_FULL_RANGE };
enum { PRIMARIES_SRGB = 1, PRIMARIES_BT2020 = 9, PRIMARIES_DISPLAY_P3 = 12 };
enum { TRANSFER_GAMMA_22 = 4, TRANSFER_LINEAR = 8, TRANSFER_SRGB = 13, TRANSFER_PQ = 16, TRANSFER_HLG = 18 };

static const struct {
    int code;
    cmsCIExyYTRIPLE chromaticities;
} known_primaries[] = {
    {PRIMARIES_SRGB, {{0.64, 0.33, 1}, {0.30, 0.60, 1}, {0.15, 0.06, 1}}},
    {PRIMARIES_BT2020, {{0.708, 0.292, 1}, {0.170, 0.797, 1}, {0.131, 0.046, 1}}},
    {PRIMARIES_DISPLAY_P3, {{0.680, 0.320, 1}, {0.265, 0.690, 1}, {0.150, 0.060, 1}}},
};

static cmsToneCurve *curve_for_transfer(int code)
{
    static const double srgb[] = {2.4, 1 / 1.055, 0.055 / 1.055, 1 / 12.92, 0.04045};
    if (code == TRANSFER_SRGB)
        return cmsBuildParametricToneCurve(NULL, 4, srgb);
    if (code == TRANSFER_GAMMA_22 || code == TRANSFER_LINEAR)
        return cmsBuildGamma(NULL, code == TRANSFER_LINEAR ? 1 : 2.2);
    return NULL;
}

/* NULL for a space that is not known here. */
static cmsHPROFILE profile_from_cicp(const uint8_t *cicp)
{
    static const cmsCIExyY d65 = {0.3127, 0.3290, 1};
    if (cicp[CICP_MATRIX] != 0 || cicp[CICP_FULL_RANGE] != 1)
        return NULL;
    cmsToneCurve *curve = curve_for_transfer(cicp[CICP_TRANSFER]);
    if (!curve)
        return NULL;
    cmsHPROFILE profile = NULL;
    for (size_t i = 0; i < LM_COUNT(known_primaries); i++)
        if (known_primaries[i].code == cicp[CICP_PRIMARIES])
            profile =
                cmsCreateRGBProfile(&d65, &known_primaries[i].chromaticities, (cmsToneCurve *[]){curve, curve, curve});
    cmsFreeToneCurve(curve);
    return profile;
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

#define TAKEN_AS_SRGB ", so the stored values are measured as sRGB; save it as sRGB, or pass --raw to accept that"

static void warn_of_ignored_tags(const lm_stored *stored, lm_warnings *warnings)
{
    const uint8_t *cicp = stored->cicp.data;
    if (cicp)
        lm_warn(warnings, "ignored-profile", NULL,
                "the picture's cICP colour space (%d, %d, %d, %d) cannot be converted" TAKEN_AS_SRGB,
                cicp[CICP_PRIMARIES], cicp[CICP_TRANSFER], cicp[CICP_MATRIX], cicp[CICP_FULL_RANGE]);
    if (stored->icc.size)
        lm_warn(warnings, "ignored-profile", NULL,
                "the picture's ICC profile is damaged or does not fit its channels" TAKEN_AS_SRGB);
    if (stored->says_srgb)
        return;
    if (stored->gamma > 0 && fabs(stored->gamma - 2.2) > 0.11)
        lm_warn(warnings, "ignored-gamma", NULL,
                "the picture's gAMA chunk gives a gamma of %.3g, far from sRGB's 2.2, and is ignored" TAKEN_AS_SRGB,
                stored->gamma);
    if (stored->odd_primaries)
        lm_warn(warnings, "ignored-profile", NULL,
                "the picture's cHRM chunk gives primaries far from sRGB's, and is ignored" TAKEN_AS_SRGB);
}

bool lm_stored_to_srgb(lm_stored *stored, lm_warnings *warnings, lm_error *err)
{
    const uint8_t *cicp = stored->cicp.data;
    if (cicp && (cicp[CICP_TRANSFER] == TRANSFER_PQ || cicp[CICP_TRANSFER] == TRANSFER_HLG))
        return lm_fail(err, NULL, "capture it with HDR turned off, or pass --raw to measure the stored values",
                       "the picture is HDR (%s), so how it looks depends on the display",
                       cicp[CICP_TRANSFER] == TRANSFER_PQ ? "PQ" : "HLG");
    if (cicp && convert_from(profile_from_cicp(cicp), stored))
        return true;
    if (stored->icc.size &&
        convert_from(cmsOpenProfileFromMem(stored->icc.data, (cmsUInt32Number)stored->icc.size), stored))
        return true;
    warn_of_ignored_tags(stored, warnings);
    return true;
}
