#include "source/scene/draw/mipmap.h"

#include <math.h>

enum { LIGHT_STEPS = 1 << 16 };

typedef struct {
    float light[256];
    uint8_t byte[LIGHT_STEPS + 1];
} srgb_tables;

/* llvmpipe's fits to the sRGB curve. Each level is made from the last, so their small errors add up to a few levels. */
static double fitted_light(int byte)
{
    const double x = byte / 255.0;
    return byte <= 15 ? x / 12.6 : 0.0023 + x * (0.003 + x * (0.6935 + x * 0.3012));
}

static double fitted_byte(double light)
{
    const double root = sqrt(light), eighth_root = sqrt(sqrt(root));
    return 255 * (light <= 0.0031308 ? 12.92 * light : 1.0622 * root * (0.675 / eighth_root + 0.325) - 0.062);
}

static const srgb_tables *tables_for_srgb(void)
{
    static _Thread_local srgb_tables tables;
    if (tables.light[255] > 0)
        return &tables;
    for (int byte = 0; byte < 256; byte++)
        tables.light[byte] = (float)fitted_light(byte);
    for (size_t step = 0; step <= LIGHT_STEPS; step++)
        tables.byte[step] = (uint8_t)fmin(255, rint(fitted_byte(((double)step + 0.5) / LIGHT_STEPS)));
    return &tables;
}

/* The two texels either side of a sample, and how much of the second it takes. */
typedef struct {
    size_t first, second;
    float share;
} tap;

static tap tap_at(size_t index, size_t from, size_t to)
{
    const double place = ((double)index + 0.5) * (double)from / (double)to - 0.5;
    const size_t first = (size_t)place;
    return (tap){first, first + 1 < from ? first + 1 : first, (float)(place - (double)first)};
}

static float mix_four(const float texels[4], float across, float down)
{
    const float upper = texels[0] + (texels[1] - texels[0]) * across,
                lower = texels[2] + (texels[3] - texels[2]) * across;
    return upper + (lower - upper) * down;
}

/* llvmpipe filters plain bytes in fixed point: weights are 256ths, and each of the three mixes rounds halves up. */
static uint8_t mix_bytes(uint8_t first, uint8_t second, float share)
{
    const int weight = (int)rintf(share * 256);
    return (uint8_t)((first * (256 - weight) + second * weight + 128) >> 8);
}

static void sample(lm_bitmap from, tap x, tap y, const srgb_tables *srgb, lm_bitmap to, size_t index)
{
    const size_t corners[4] = {4 * (y.first * from.width + x.first), 4 * (y.first * from.width + x.second),
                               4 * (y.second * from.width + x.first), 4 * (y.second * from.width + x.second)};
    for (size_t channel = 0; channel < 4; channel++) {
        if (!from.floats && !srgb) {
            const uint8_t *bytes = from.bytes + channel;
            to.bytes[4 * index + channel] =
                mix_bytes(mix_bytes(bytes[corners[0]], bytes[corners[1]], x.share),
                          mix_bytes(bytes[corners[2]], bytes[corners[3]], x.share), y.share);
            continue;
        }
        const bool encoded = srgb && channel < 3;
        float texels[4];
        for (size_t i = 0; i < 4; i++) {
            const size_t at = corners[i] + channel;
            texels[i] = from.floats ? from.floats[at] : encoded ? srgb->light[from.bytes[at]] : (float)from.bytes[at];
        }
        const float mixed = mix_four(texels, x.share, y.share);
        if (from.floats)
            to.floats[4 * index + channel] = mixed;
        else
            to.bytes[4 * index + channel] = encoded ? srgb->byte[(size_t)(mixed * LIGHT_STEPS)] : (uint8_t)rintf(mixed);
    }
}

lm_bitmap lm_mipmap_halve(lm_arena *arena, lm_bitmap from, bool srgb)
{
    lm_bitmap to = {.width = from.width > 1 ? from.width / 2 : 1, .height = from.height > 1 ? from.height / 2 : 1};
    if (from.floats)
        to.floats = LM_NEW(arena, float, 4 * to.width * to.height);
    else
        to.bytes = LM_NEW(arena, uint8_t, 4 * to.width * to.height);
    const srgb_tables *tables = srgb ? tables_for_srgb() : NULL;
    tap *columns = LM_NEW(arena, tap, to.width);
    for (size_t x = 0; x < to.width; x++)
        columns[x] = tap_at(x, from.width, to.width);
    for (size_t y = 0; y < to.height; y++) {
        const tap row = tap_at(y, from.height, to.height);
        for (size_t x = 0; x < to.width; x++)
            sample(from, columns[x], row, tables, to, y * to.width + x);
    }
    return to;
}
