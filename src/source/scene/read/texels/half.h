/* half.h: 16-bit floats, in which three.js keeps pictures of high dynamic range. */
#ifndef LM_SOURCE_SCENE_READ_TEXELS_HALF_H
#define LM_SOURCE_SCENE_READ_TEXELS_HALF_H

#include <math.h>
#include <stdint.h>

#define LM_LARGEST_HALF 65504.0F

typedef union {
    uint32_t bits;
    float value;
} lm_float_bits;

static inline float lm_half_value(unsigned bits)
{
    const unsigned exponent = bits >> 10 & 31, fraction = bits & 1023;
    const lm_float_bits normal = {(exponent == 31 ? 255 : exponent + 112) << 23 | fraction << 13};
    const float size = exponent ? normal.value : (float)fraction * 0x1p-24F;
    return bits >> 15 ? -size : size;
}

/* The largest half that is no more than `value`, which is not negative. three.js cuts; it does not round. */
static inline float lm_cut_to_half(double value)
{
    lm_float_bits cut = {.value = value < LM_LARGEST_HALF ? (float)value : LM_LARGEST_HALF};
    cut.bits &= ~0x1fffU;
    return cut.value < 0x1p-14F ? (float)(int)(cut.value * 0x1p24F) * 0x1p-24F : cut.value;
}

#endif
