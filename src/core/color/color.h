/* color.h: colours, and the curves between linear light and the encoded values that a person sees. */
#ifndef LM_CORE_COLOR_COLOR_H
#define LM_CORE_COLOR_COLOR_H

#include "core/base/error.h"

/* Linear and unclamped, unless a name or comment says encoded. Encoded values run from 0 to 1. */
typedef struct {
    double r, g, b;
} lm_rgb;

typedef struct {
    lm_rgb rgb;
    double alpha; /* not multiplied in */
} lm_rgba;

#define LM_WHITE ((lm_rgb){1, 1, 1})

static inline lm_rgb lm_rgb_scale(lm_rgb c, double factor)
{
    return (lm_rgb){c.r * factor, c.g * factor, c.b * factor};
}
static inline lm_rgb lm_rgb_multiply(lm_rgb a, lm_rgb b)
{
    return (lm_rgb){a.r * b.r, a.g * b.g, a.b * b.b};
}

/* Rec. 709 weights: luminance of a linear colour, luma of an encoded one. */
static inline double lm_rgb_luma(lm_rgb c)
{
    return 0.2126 * c.r + 0.7152 * c.g + 0.0722 * c.b;
}

double lm_srgb_decode(double encoded);
/* With three.js's exponent of 0.41666, so that arithmetic and shaders agree. Not clamped. */
double lm_srgb_encode(double linear);
lm_rgb lm_rgb_decode(lm_rgb encoded);
lm_rgb lm_rgb_encode(lm_rgb linear);
/* An sRGB 0xRRGGBB, decoded. */
lm_rgb lm_rgb_from_hex(unsigned hex);
/* As CSS defines it: a hue in degrees, saturation and lightness from 0 to 1. The result is encoded. */
lm_rgb lm_encoded_from_hsl(double hue, double saturation, double lightness);

/* A colour as typed: sRGB, not decoded. */
typedef struct {
    lm_rgb encoded;
    double alpha;
} lm_css_color;

/* Reads #rgb, #rgba, #rrggbb, #rrggbbaa, 0xrrggbb, CSS names, rgb(), rgba(), hsl() and hsla(), in any letter case.
 * Fractions are kept. The failure has no place. */
bool lm_color_parse(const char *text, lm_css_color *color, lm_error *err);

#endif
