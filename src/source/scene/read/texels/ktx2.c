/* KTX2 files of plain texels. Debian and conda-forge have no library for the format, nor one for Basis Universal. */
#include <string.h>

#include "core/image/stored.h"
#include "platform/library.h"
#include "source/scene/read/texels/half.h"
#include "source/scene/read/texels/texels.h"

#define FORMAT "KTX2"
#define OR_RECORD ", or record the app, which keeps the texture as the browser had it"

/* The header's 32-bit fields, which follow the identifier. */
enum { VK_FORMAT, TYPE_SIZE, WIDTH, HEIGHT, DEPTH, LAYERS, FACES, LEVELS, SCHEME, DESCRIPTOR, FIELD_COUNT };
enum { IDENTIFIER_BYTES = 12, HEADER_BYTES = 80, LEVEL_BYTES = 24 };
enum { UNPACKED = 0, ZSTANDARD = 2 };

typedef enum { BYTE, SHORT, HALF, FLOAT, SHARED_EXPONENT, SMALL_FLOATS } sample_type;
typedef struct {
    uint64_t vk_format;
    sample_type type;
    size_t channels, bytes;
} texel_format;

/* Those that three.js reads, by their numbers in Vulkan. */
static const texel_format formats[] = {
    {9, BYTE, 1, 1},     {15, BYTE, 1, 1},          {16, BYTE, 2, 2},
    {22, BYTE, 2, 2},    {37, BYTE, 4, 4},          {43, BYTE, 4, 4},
    {76, HALF, 1, 2},    {83, HALF, 2, 4},          {91, SHORT, 4, 8},
    {97, HALF, 4, 8},    {100, FLOAT, 1, 4},        {103, FLOAT, 2, 8},
    {109, FLOAT, 4, 16}, {122, SMALL_FLOATS, 3, 4}, {123, SHARED_EXPONENT, 3, 4},
};

static const texel_format *find_format(uint64_t vk_format, lm_error *err)
{
    enum { BASIS = 0, FIRST_OF_BLOCKS = 131 };
    for (size_t i = 0; i < LM_COUNT(formats); i++)
        if (formats[i].vk_format == vk_format)
            return &formats[i];
    if (vk_format == BASIS)
        lm_fail(err, NULL, "unpack it with `ktx transcode --target rgba8 IN OUT`" OR_RECORD,
                "the " FORMAT " file is compressed with Basis Universal, which lookmeter cannot decode");
    else if (vk_format >= FIRST_OF_BLOCKS)
        lm_fail(err, NULL, "give the picture that it was made from" OR_RECORD,
                "the " FORMAT " file has a graphics card's compression (vkFormat %u), which lookmeter cannot decode",
                (unsigned)vk_format);
    else
        lm_fail(err, NULL, "save it as R8G8B8A8_SRGB or R16G16B16A16_SFLOAT",
                "the " FORMAT " file has vkFormat %u, which three.js does not read", (unsigned)vk_format);
    return NULL;
}

static bool check_shape(const uint64_t *header, lm_error *err)
{
    if (header[DEPTH] || header[LAYERS] > 1 || header[FACES] != 1)
        return lm_fail(err, NULL, "save each face or layer as a file of its own; a cube is a list of six paths",
                       "the " FORMAT " file is a cube, an array or a volume, not one flat texture");
    if (header[SCHEME] != UNPACKED && header[SCHEME] != ZSTANDARD)
        return lm_fail(err, NULL, "save it with Zstandard, or with no supercompression",
                       "the " FORMAT " file has supercompression %u, which three.js does not read",
                       (unsigned)header[SCHEME]);
    if (!lm_texels_check_size(FORMAT, (int64_t)header[WIDTH], (int64_t)header[HEIGHT], err))
        return false;
    if (!header[LEVELS])
        return lm_fail(err, NULL, "save it with its mipmaps, or with one level",
                       "the " FORMAT " file leaves its mipmaps to be generated, and three.js leaves them black");
    return (header[LEVELS] < 32 && (header[WIDTH] | header[HEIGHT]) >> (header[LEVELS] - 1)) ||
           lm_fail_damaged(err, FORMAT, "it has more mipmaps than its size allows");
}

/* three.js takes a texture whose primaries are not given as linear, and decodes only RGBA bytes. */
static bool read_color_space(lm_bytes file, uint64_t descriptor, const texel_format *format, bool *srgb, lm_error *err)
{
    enum { PRIMARIES_AT = 13, TRANSFER_AT = 14, BT709 = 1, DISPLAY_P3 = 10, SRGB_TRANSFER = 2 };
    if (descriptor < HEADER_BYTES)
        return lm_fail_damaged(err, FORMAT, "it does not say what its colours mean");
    if (descriptor + TRANSFER_AT >= file.size)
        return lm_fail_cut_short(err, FORMAT);
    const uint8_t primaries = file.data[descriptor + PRIMARIES_AT], transfer = file.data[descriptor + TRANSFER_AT];
    *srgb = primaries == BT709 && transfer == SRGB_TRANSFER && format->type == BYTE && format->channels == 4;
    return primaries != DISPLAY_P3 ||
           lm_fail(err, NULL, "convert it to sRGB" OR_RECORD, "the " FORMAT " file's colours are Display P3");
}

static const uint8_t *unpack(lm_arena *scratch, lm_bytes packed, size_t size, lm_error *err)
{
    static const lm_library library = {"Zstandard", "libzstd1", {"libzstd.so.1"}};
    size_t (*decompress)(void *to, size_t room, const void *from, size_t count);
    if (!lm_library_find(&library, "ZSTD_decompress", &decompress, err))
        return NULL;
    uint8_t *data = lm_alloc(scratch, size, 1);
    if (decompress(data, size, packed.data, packed.size) == size)
        return data;
    lm_fail_damaged(err, FORMAT, "its Zstandard data does not unpack to the size in its header");
    return NULL;
}

static const uint8_t *find_level(lm_arena *scratch, lm_bytes file, size_t level, bool is_packed, size_t size,
                                 lm_error *err)
{
    const uint8_t *entry = file.data + HEADER_BYTES + level * LEVEL_BYTES;
    const uint64_t offset = lm_little_endian(entry, 8), length = lm_little_endian(entry + 8, 8);
    if (offset > file.size || length > file.size - offset)
        lm_fail_cut_short(err, FORMAT);
    else if (offset < HEADER_BYTES || (is_packed ? lm_little_endian(entry + 16, 8) : length) != size)
        lm_fail_damaged(err, FORMAT, "a level does not have the size in its header");
    else
        return is_packed ? unpack(scratch, (lm_bytes){file.data + offset, length}, size, err) : file.data + offset;
    return NULL;
}

static float read_sample(const uint8_t *texel, sample_type type, size_t channel)
{
    if (type == FLOAT)
        return (lm_float_bits){(uint32_t)lm_little_endian(texel + 4 * channel, 4)}.value;
    if (type == SHORT || type == HALF) {
        const unsigned bits = (unsigned)lm_little_endian(texel + 2 * channel, 2);
        return type == HALF ? lm_half_value(bits) : (float)bits / UINT16_MAX;
    }
    const uint32_t bits = (uint32_t)lm_little_endian(texel, 4);
    if (type == SHARED_EXPONENT)
        return ldexpf((float)(bits >> 9 * channel & 511), (int)(bits >> 27) - 24);
    /* Halves with no sign and a shorter fraction. */
    return lm_half_value(channel < 2 ? (bits >> 11 * channel & 2047) << 4 : bits >> 22 << 5);
}

static bool fill_level(lm_arena *arena, const uint8_t *data, const texel_format *format, lm_bitmap *level,
                       lm_error *err)
{
    const size_t count = level->width * level->height;
    if (format->type == BYTE) {
        level->bytes = lm_alloc(arena, count, 4);
        for (size_t i = 0; i < count; i++) {
            level->bytes[4 * i + 3] = 255;
            memcpy(level->bytes + 4 * i, data + i * format->bytes, format->bytes);
        }
        return true;
    }
    level->floats = LM_NEW(arena, float, 4 * count);
    for (size_t i = 0; i < count; i++) {
        level->floats[4 * i + 3] = 1;
        for (size_t channel = 0; channel < format->channels; channel++) {
            const float value = read_sample(data + i * format->bytes, format->type, channel);
            if (!isfinite(value))
                return lm_texels_fail_not_finite(value, i % level->width, i / level->width, err);
            level->floats[4 * i + channel] = value;
        }
    }
    return true;
}

static size_t side_at(uint64_t side, size_t level)
{
    return side >> level ? side >> level : 1;
}

bool lm_read_ktx2(lm_arena *arena, lm_arena *scratch, lm_bytes file, lm_bitmap *bitmap, lm_error *err)
{
    if (file.size < HEADER_BYTES)
        return lm_fail_cut_short(err, FORMAT);
    if (memcmp(file.data, "\xabKTX 20\xbb\r\n\x1a\n", IDENTIFIER_BYTES) != 0)
        return lm_fail_damaged(err, FORMAT, "its first bytes were changed, as if it were text");
    uint64_t header[FIELD_COUNT];
    for (size_t i = 0; i < FIELD_COUNT; i++)
        header[i] = lm_little_endian(file.data + IDENTIFIER_BYTES + 4 * i, 4);
    const texel_format *format = find_format(header[VK_FORMAT], err);
    bool srgb = false;
    if (!format || !check_shape(header, err) || !read_color_space(file, header[DESCRIPTOR], format, &srgb, err))
        return false;
    if (file.size < HEADER_BYTES + header[LEVELS] * LEVEL_BYTES)
        return lm_fail_cut_short(err, FORMAT);

    lm_bitmap *levels = LM_NEW(arena, lm_bitmap, header[LEVELS]);
    for (size_t i = 0; i < header[LEVELS]; i++) {
        levels[i] = (lm_bitmap){.width = side_at(header[WIDTH], i),
                                .height = side_at(header[HEIGHT], i),
                                .smaller = i + 1 < header[LEVELS] ? &levels[i + 1] : NULL,
                                .file = {LM_FROM_KTX2, srgb, format->channels == 2}};
        const size_t size = levels[i].width * levels[i].height * format->bytes;
        const uint8_t *data = find_level(scratch, file, i, header[SCHEME] == ZSTANDARD, size, err);
        if (!data || !fill_level(arena, data, format, &levels[i], err))
            return false;
    }
    *bitmap = levels[0];
    return true;
}
