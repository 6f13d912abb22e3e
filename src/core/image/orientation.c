/* Phones store a picture as the sensor lay and note the turn in Exif. Browsers obey it, for textures too. */
#include "core/image/stored.h"

enum { TIFF_HEADER_SIZE = 8, ENTRY_SIZE = 12, ENTRY_VALUE_AT = 8, ORIENTATION_TAG = 0x112, UPRIGHT = 1 };
enum { TIFF_MAGIC = 42, TYPE_SHORT = 3 };

/* How to find the stored pixel for a shown one, for the tag's values 1 to 8. */
static const struct {
    bool swap_axes, mirror_x, mirror_y;
} turns[] = {
    {false, false, false}, {false, true, false}, {false, true, true}, {false, false, true},
    {true, false, false},  {true, false, true},  {true, true, true},  {true, true, false},
};

/* Zero past the end. */
static size_t number_at(lm_bytes tiff, size_t offset, size_t size)
{
    if (offset > tiff.size || size > tiff.size - offset)
        return 0;
    const bool big_endian = tiff.data[0] == 'M';
    size_t number = 0;
    for (size_t i = 0; i < size; i++)
        number = number << 8 | tiff.data[offset + (big_endian ? i : size - 1 - i)];
    return number;
}

static size_t orientation_of(lm_bytes tiff)
{
    if (tiff.size < TIFF_HEADER_SIZE || number_at(tiff, 2, 2) != TIFF_MAGIC)
        return UPRIGHT;
    const size_t directory = number_at(tiff, 4, 4), entry_count = number_at(tiff, directory, 2);
    for (size_t i = 0; i < entry_count; i++) {
        const size_t entry = directory + 2 + i * ENTRY_SIZE;
        if (number_at(tiff, entry, 2) == ORIENTATION_TAG && number_at(tiff, entry + 2, 2) == TYPE_SHORT &&
            number_at(tiff, entry + 4, 4) == 1)
            return number_at(tiff, entry + ENTRY_VALUE_AT, 2);
    }
    return UPRIGHT;
}

void lm_stored_turn_upright(lm_arena *arena, lm_stored *stored)
{
    const size_t orientation = orientation_of(stored->exif);
    if (orientation <= UPRIGHT || orientation > LM_COUNT(turns))
        return;
    const bool swap_axes = turns[orientation - 1].swap_axes;
    const size_t width = swap_axes ? stored->height : stored->width;
    const size_t height = swap_axes ? stored->width : stored->height;
    const uint32_t *from = stored->samples;
    uint32_t *to = LM_NEW(arena, uint32_t, width * height);
    for (size_t y = 0; y < height; y++) {
        for (size_t x = 0; x < width; x++) {
            size_t column = swap_axes ? y : x, row = swap_axes ? x : y;
            if (turns[orientation - 1].mirror_x)
                column = stored->width - 1 - column;
            if (turns[orientation - 1].mirror_y)
                row = stored->height - 1 - row;
            to[y * width + x] = from[row * stored->width + column];
        }
    }
    stored->samples = to;
    stored->width = width;
    stored->height = height;
}
