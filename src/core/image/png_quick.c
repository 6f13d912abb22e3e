/* Screenshots are 8-bit RGB or RGBA without interlacing, and decoding one costs more than all its measures. Inflating
 * at once with libdeflate and undoing the filters straight into RGBA takes half of libpng's time. */
#include "core/image/stored.h"

#ifdef __SSE2__
#include <emmintrin.h>
#include <libdeflate.h>
#include <png.h>
#include <string.h>

/* Joins the data of the IDAT chunks. False unless every chunk up to IEND is whole and passes its checksum. */
static bool gather_stream(lm_bytes chunks, uint8_t *stream, size_t *stream_size)
{
    bool past_data = false;
    for (size_t at = 0; chunks.size - at >= LM_PNG_CHUNK_FRAME;) {
        const uint8_t *name = chunks.data + at + 4, *data = chunks.data + at + LM_PNG_CHUNK_HEAD;
        const size_t size = png_get_uint_32(chunks.data + at);
        if (size > chunks.size - at - LM_PNG_CHUNK_FRAME ||
            libdeflate_crc32(0, name, 4 + size) != png_get_uint_32(data + size))
            return false;
        if (memcmp(name, "IEND", 4) == 0)
            return true;
        if (memcmp(name, "IDAT", 4) == 0 && !past_data) {
            memcpy(stream + *stream_size, data, size);
            *stream_size += size;
        } else if (name[0] >= 'a') { /* optional, by the case of its first letter */
            past_data = true;
        } else {
            return false;
        }
        at += LM_PNG_CHUNK_FRAME + size;
    }
    return false;
}

static bool inflate_rows(lm_bytes chunks, uint8_t *rows, size_t size)
{
    struct libdeflate_decompressor *decompressor = libdeflate_alloc_decompressor();
    if (!decompressor)
        lm_out_of_memory();
    lm_arena scratch = {0};
    uint8_t *stream = lm_alloc(&scratch, chunks.size, 1);
    size_t stream_size = 0;
    const bool done =
        gather_stream(chunks, stream, &stream_size) &&
        libdeflate_zlib_decompress(decompressor, stream, stream_size, rows, size, NULL) == LIBDEFLATE_SUCCESS;
    lm_arena_release(&scratch);
    libdeflate_free_decompressor(decompressor);
    return done;
}

/* A pixel is held with 16 bits to a channel, so that sums and differences fit. */
static inline __m128i load_pixel(const uint8_t *bytes)
{
    int32_t word = 0;
    memcpy(&word, bytes, sizeof word);
    return _mm_unpacklo_epi8(_mm_cvtsi32_si128(word), _mm_setzero_si128());
}

static inline __m128i distance(__m128i a, __m128i b)
{
    return _mm_max_epi16(_mm_sub_epi16(a, b), _mm_sub_epi16(b, a));
}

static inline __m128i choose(__m128i condition, __m128i yes, __m128i no)
{
    return _mm_or_si128(_mm_and_si128(condition, yes), _mm_andnot_si128(condition, no));
}

/* The neighbour nearest to left + up − corner. Ties go to left, then up. */
static inline __m128i paeth(__m128i left, __m128i up, __m128i corner)
{
    const __m128i to_left = distance(up, corner), to_up = distance(left, corner);
    const __m128i to_corner = distance(left, _mm_sub_epi16(_mm_add_epi16(corner, corner), up));
    return choose(_mm_cmpgt_epi16(to_left, _mm_min_epi16(to_up, to_corner)),
                  choose(_mm_cmpgt_epi16(to_up, to_corner), corner, up), left);
}

typedef struct {
    const uint8_t *filtered, *above;
    uint8_t *out;
    size_t width, channels;
} row;

/* Inlined for each filter, which leaves a loop with no branch in it. */
__attribute__((always_inline)) static inline void undo_filter(int filter, row at)
{
    const int32_t opaque = at.channels == 3 ? ~0xffffff : 0;
    __m128i left = _mm_setzero_si128(), corner = left;
    for (size_t x = 0; x < at.width; x++) {
        const __m128i up = load_pixel(at.above + 4 * x);
        __m128i predicted = _mm_setzero_si128();
        if (filter == PNG_FILTER_VALUE_SUB)
            predicted = left;
        else if (filter == PNG_FILTER_VALUE_UP)
            predicted = up;
        else if (filter == PNG_FILTER_VALUE_AVG)
            predicted = _mm_srli_epi16(_mm_add_epi16(left, up), 1);
        else if (filter == PNG_FILTER_VALUE_PAETH)
            predicted = paeth(left, up, corner);
        left = _mm_add_epi8(load_pixel(at.filtered + at.channels * x), predicted);
        corner = up;
        const int32_t word = _mm_cvtsi128_si32(_mm_packus_epi16(left, left)) | opaque;
        memcpy(at.out + 4 * x, &word, sizeof word);
    }
}

static bool undo_any_filter(int filter, row at)
{
    if (filter == PNG_FILTER_VALUE_NONE)
        undo_filter(PNG_FILTER_VALUE_NONE, at);
    else if (filter == PNG_FILTER_VALUE_SUB)
        undo_filter(PNG_FILTER_VALUE_SUB, at);
    else if (filter == PNG_FILTER_VALUE_UP)
        undo_filter(PNG_FILTER_VALUE_UP, at);
    else if (filter == PNG_FILTER_VALUE_AVG)
        undo_filter(PNG_FILTER_VALUE_AVG, at);
    else if (filter == PNG_FILTER_VALUE_PAETH)
        undo_filter(PNG_FILTER_VALUE_PAETH, at);
    return filter < PNG_FILTER_VALUE_LAST;
}

bool lm_read_png_quickly(lm_arena *arena, lm_bytes chunks, size_t channels, lm_stored *stored)
{
    /* Fresh memory is slow to touch, so one buffer holds a row of zeros for the top row to look up at, then the
     * samples. The filtered rows end just past those: writing never catches up with reading. */
    const size_t width = stored->width, height = stored->height, filtered_size = 1 + channels * width;
    uint8_t *zeros = lm_alloc(arena, 4 * width * (1 + height) + height + 1, 1), *samples = zeros + 4 * width;
    uint8_t *filtered = samples + (4 - channels) * width * height;
    if (!inflate_rows(chunks, filtered, filtered_size * height))
        return false;
    for (size_t y = 0; y < height; y++, filtered += filtered_size)
        if (!undo_any_filter(filtered[0],
                             (row){filtered + 1, zeros + 4 * width * y, samples + 4 * width * y, width, channels}))
            return false;
    stored->samples = samples;
    return true;
}
#else
bool lm_read_png_quickly(lm_arena *arena, lm_bytes chunks, size_t channels, lm_stored *stored)
{
    (void)arena, (void)chunks, (void)channels, (void)stored;
    return false;
}
#endif
