#include "source/scene/draw/mipmap.h"

#include <math.h>
#include <string.h>

#include "core/color/color.h"

enum { LIGHT_STEPS = 1 << 16 };

typedef struct {
    float light[256];
    uint8_t byte[LIGHT_STEPS + 1];
} srgb_tables;

static const srgb_tables *tables_for_srgb(void)
{
    static _Thread_local srgb_tables tables;
    if (tables.light[255] > 0)
        return &tables;
    size_t start = 0;
    for (int byte = 0; byte < 256; byte++) {
        const size_t end =
            byte == 255 ? LIGHT_STEPS + 1 : (size_t)lround(lm_srgb_decode((byte + 0.5) / 255) * LIGHT_STEPS);
        tables.light[byte] = (float)lm_srgb_decode(byte / 255.0);
        memset(tables.byte + start, byte, end - start);
        start = end;
    }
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
