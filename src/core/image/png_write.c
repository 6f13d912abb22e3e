/* Up-filtered rows through libdeflate's level 1: ten times as fast as libpng's defaults, for a tenth more bytes. */
#include <libdeflate.h>
#include <png.h>
#include <string.h>

#include "core/image/codec.h"
#include "core/image/stored.h"

static const uint8_t file_signature[] = {0x89, 'P', 'N', 'G', '\r', '\n', 0x1a, '\n'};

enum { HEADER_SIZE = 13, CHUNK_COUNT = 3 };

/* Frames the data that is already at `chunk + LM_PNG_CHUNK_HEAD`, and returns the place of the next chunk. */
static uint8_t *close_chunk(uint8_t *chunk, const char *name, size_t size)
{
    png_save_uint_32(chunk, (png_uint_32)size);
    memcpy(chunk + 4, name, 4);
    png_save_uint_32(chunk + LM_PNG_CHUNK_HEAD + size, libdeflate_crc32(0, chunk + 4, 4 + size));
    return chunk + LM_PNG_CHUNK_FRAME + size;
}

static uint8_t *write_header(uint8_t *chunk, lm_image image)
{
    uint8_t *data = chunk + LM_PNG_CHUNK_HEAD;
    png_save_uint_32(data, (png_uint_32)image.width);
    png_save_uint_32(data + 4, (png_uint_32)image.height);
    data[8] = 8;
    data[9] = PNG_COLOR_TYPE_RGB;
    return close_chunk(chunk, "IHDR", HEADER_SIZE);
}

static lm_bytes filter_rows(lm_arena *arena, lm_image image)
{
    typedef uint8_t pixel __attribute__((vector_size(4), aligned(1)));
    const size_t size = image.height * (1 + 3 * image.width);
    /* Pixels are stored whole, and what comes next overwrites the fourth byte: hence one to spare. */
    uint8_t *rows = lm_alloc(arena, size + 1, 1), *out = rows;
    const pixel *above = LM_NEW(arena, pixel, image.width);
    for (size_t y = 0; y < image.height; y++) {
        const pixel *row = (const pixel *)lm_image_at(image, 0, y);
        *out++ = PNG_FILTER_VALUE_UP;
        for (size_t x = 0; x < image.width; x++, out += 3)
            *(pixel *)out = row[x] - above[x];
        above = row;
    }
    return (lm_bytes){rows, size};
}

lm_bytes lm_image_encode_png(lm_arena *arena, lm_image image)
{
    struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(1);
    if (!compressor)
        lm_out_of_memory();
    lm_arena scratch = {0};
    const lm_bytes rows = filter_rows(&scratch, image);
    const size_t bound = libdeflate_zlib_compress_bound(compressor, rows.size);
    uint8_t *file =
        lm_alloc(&scratch, sizeof file_signature + (size_t)CHUNK_COUNT * LM_PNG_CHUNK_FRAME + HEADER_SIZE + bound, 1);

    memcpy(file, file_signature, sizeof file_signature);
    uint8_t *next = write_header(file + sizeof file_signature, image);
    next = close_chunk(next, "IDAT",
                       libdeflate_zlib_compress(compressor, rows.data, rows.size, next + LM_PNG_CHUNK_HEAD, bound));
    next = close_chunk(next, "IEND", 0);

    const size_t size = (size_t)(next - file);
    const lm_bytes result = {lm_duplicate(arena, file, size, 1), size};
    libdeflate_free_compressor(compressor);
    lm_arena_release(&scratch);
    return result;
}

static const uint8_t *straight_samples(lm_arena *arena, lm_image image, size_t channels)
{
    uint8_t *samples = lm_alloc(arena, image.width * image.height, channels);
    for (size_t i = 0; i < image.width * image.height; i++) {
        const uint8_t *pixel = image.pixels + 4 * i;
        const unsigned alpha = image.has_alpha ? pixel[3] : 255;
        for (size_t c = 0; c < channels && alpha; c++)
            samples[channels * i + c] = (uint8_t)(c == 3 ? alpha : (255 * pixel[c] + alpha / 2) / alpha);
    }
    return samples;
}

lm_bytes lm_image_encode_compact_png(lm_arena *arena, lm_image image)
{
    png_image png = {.version = PNG_IMAGE_VERSION,
                     .width = (png_uint_32)image.width,
                     .height = (png_uint_32)image.height,
                     .format = image.has_alpha ? PNG_FORMAT_RGBA : PNG_FORMAT_RGB};
    lm_arena scratch = {0};
    const uint8_t *samples = straight_samples(&scratch, image, PNG_IMAGE_PIXEL_CHANNELS(png.format));
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(png);
    uint8_t *file = lm_alloc(&scratch, size, 1);
    if (!png_image_write_to_memory(&png, file, &size, 0, samples, 0, NULL))
        lm_out_of_memory();
    const lm_bytes result = {lm_duplicate(arena, file, size, 1), size};
    lm_arena_release(&scratch);
    return result;
}
