#include "core/color/color.h"

#include "core/base/vector.h"

double lm_srgb_decode(double encoded)
{
    return encoded <= 0.04045 ? encoded / 12.92 : pow((encoded + 0.055) / 1.055, 2.4);
}

double lm_srgb_encode(double linear)
{
    return linear <= 0.0031308 ? linear * 12.92 : 1.055 * pow(linear, 0.41666) - 0.055;
}

lm_rgb lm_rgb_decode(lm_rgb encoded)
{
    return (lm_rgb){lm_srgb_decode(encoded.r), lm_srgb_decode(encoded.g), lm_srgb_decode(encoded.b)};
}

lm_rgb lm_rgb_encode(lm_rgb linear)
{
    return (lm_rgb){lm_srgb_encode(linear.r), lm_srgb_encode(linear.g), lm_srgb_encode(linear.b)};
}

lm_rgb lm_rgb_from_hex(unsigned hex)
{
    return lm_rgb_decode((lm_rgb){(hex >> 16 & 255) / 255.0, (hex >> 8 & 255) / 255.0, (hex & 255) / 255.0});
}

/* 1 within 60° of the channel's own hue, falling to −1 at 120° from it. */
static double hue_weight(double hue, double channel_hue)
{
    return lm_clamp(3 - fabs(remainder(hue - channel_hue, 360)) / 30, -1, 1);
}

lm_rgb lm_encoded_from_hsl(double hue, double saturation, double lightness)
{
    const double reach = saturation * fmin(lightness, 1 - lightness);
    return (lm_rgb){lightness + reach * hue_weight(hue, 0), lightness + reach * hue_weight(hue, 120),
                    lightness + reach * hue_weight(hue, 240)};
}
