#include "source/scene/read/texels/openexr_layout.h"

#include <libdeflate.h>
#include <string.h>

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/image/stored.h"
#include "source/scene/read/texels/texels.h"

#define FORMAT "OpenEXR"
#define SAVE_AS_RGB "save one layer of it as an ordinary RGB picture, in half or full floats"

enum { TILED = 0x200, DEEP = 0x800, MULTI_PART = 0x1000 };
enum { WHOLE, HALF, FLOAT };
enum { UNPACKED, RLE, ZIPS, ZIP };
static const size_t rows_by_compression[] = {1, 1, 1, 16, 32, 16, 32, 32, 32, 256};

/* Past the end it gives zeros and empty texts, and says so in `is_cut`. */
typedef struct {
    lm_bytes rest;
    bool is_cut;
} stream;

typedef struct {
    lm_bytes channels, compression, window, tiles, type;
} attributes;

typedef struct {
    size_t width, height, pixel_bytes;
    size_t compression, head_bytes; /* the head says where a chunk belongs */
} chunking;

static lm_bytes take(stream *from, uint64_t size)
{
    from->is_cut |= size > from->rest.size;
    const lm_bytes taken = {from->rest.data, from->is_cut ? 0 : size};
    /* A missing attribute has no address to add to. */
    if (taken.size)
        from->rest = (lm_bytes){taken.data + taken.size, from->rest.size - taken.size};
    return taken;
}

static uint64_t take_number(stream *from, size_t size)
{
    const lm_bytes bytes = take(from, size);
    return lm_little_endian(bytes.data, bytes.size);
}

static const char *take_text(stream *from)
{
    const lm_bytes text = take(from, strnlen((const char *)from->rest.data, from->rest.size) + 1);
    return text.size ? (const char *)text.data : "";
}

/* False for the empty header that follows the last. Where a name is repeated the last counts, as in the library. */
static bool take_header(stream *from, attributes *found)
{
    static const char *const names[] = {"channels", "compression", "dataWindow", "tiles", "type"};
    lm_bytes *const places[] = {&found->channels, &found->compression, &found->window, &found->tiles, &found->type};
    size_t count = 0;
    for (const char *name; *(name = take_text(from)); count++) {
        take_text(from);
        const lm_bytes value = take(from, take_number(from, 4));
        for (size_t i = 0; i < LM_COUNT(names); i++)
            if (lm_text_equal(name, names[i]))
                *places[i] = value;
    }
    return count > 0;
}

static bool type_starts_with(const attributes *header, const char *word)
{
    return header->type.size >= strlen(word) && memcmp(header->type.data, word, strlen(word)) == 0;
}

static bool read_window(lm_bytes window, lm_openexr_layout *layout, lm_error *err)
{
    if (window.size != 16)
        return lm_fail_damaged(err, FORMAT, "its header lacks the data window");
    stream from = {.rest = window};
    layout->left = (int32_t)take_number(&from, 4);
    layout->top = (int32_t)take_number(&from, 4);
    const int64_t width = (int32_t)take_number(&from, 4) - (int64_t)layout->left + 1;
    const int64_t height = (int32_t)take_number(&from, 4) - (int64_t)layout->top + 1;
    layout->width = (size_t)width;
    layout->height = (size_t)height;
    return lm_texels_check_size(FORMAT, width, height, err);
}

static bool read_channels(lm_arena *scratch, lm_bytes list, lm_openexr_layout *layout, chunking *chunks, lm_error *err)
{
    static const char *const names[] = {"R", "G", "B", "A", "Y", "RY", "BY"};
    enum { RGB = 7, ALPHA = 8, LUMINANCE = 16, NAMED = 6 };
    stream from = {.rest = list};
    const char *listed = "";
    unsigned found = 0;
    bool is_subsampled = false;
    size_t count = 0;
    for (const char *name; *(name = take_text(&from)); count++) {
        const uint64_t type = take_number(&from, 4);
        take(&from, 4);
        is_subsampled |= take_number(&from, 8) != 0x100000001;
        chunks->pixel_bytes += type == HALF ? 2 : 4;
        if (count <= NAMED)
            listed = lm_format(scratch, "%s%s%.60s", listed, count ? ", " : "", count < NAMED ? name : "...");
        for (size_t i = 0; i < LM_COUNT(names); i++) {
            if (!lm_text_equal(name, names[i]))
                continue;
            if (type == WHOLE)
                return lm_fail(err, NULL, SAVE_AS_RGB, "the " FORMAT " file's channel %s holds whole numbers", name);
            found |= 1U << i;
            for (size_t channel = 0; channel < 4; channel++)
                layout->is_float[channel] |= type == FLOAT && (channel == i || 1U << i == LUMINANCE);
        }
    }
    if (from.is_cut || !count)
        return lm_fail_damaged(err, FORMAT, "its list of channels is incomplete");
    if (count > LM_MAX_EXR_CHANNELS)
        return lm_fail(err, NULL, SAVE_AS_RGB, "the " FORMAT " file has %zu channels, past the limit of %d", count,
                       LM_MAX_EXR_CHANNELS);
    if (is_subsampled)
        return lm_fail(err, NULL, SAVE_AS_RGB, "the " FORMAT " file has subsampled channels, which three.js misreads");
    found &= ~(unsigned)ALPHA;
    layout->is_luminance = found == LUMINANCE;
    return found == RGB || layout->is_luminance ||
           lm_fail(err, NULL, SAVE_AS_RGB, "the " FORMAT " file's channels are %s, not either R, G and B or Y", listed);
}

static bool read_chunking(const attributes *header, uint64_t flags, size_t width, chunking *chunks, lm_error *err)
{
    chunks->compression = header->compression.data[0];
    if (chunks->compression >= LM_COUNT(rows_by_compression))
        return lm_fail(err, NULL, "save it with ZIP, PIZ or DWA compression",
                       "the " FORMAT " file has compression %zu, which three.js does not read", chunks->compression);
    const bool is_tiled = flags & TILED || type_starts_with(header, "tiled");
    stream tiles = {.rest = header->tiles};
    chunks->width = is_tiled ? take_number(&tiles, 4) : width;
    chunks->height = is_tiled ? take_number(&tiles, 4) : rows_by_compression[chunks->compression];
    chunks->head_bytes = (flags & MULTI_PART ? 4 : 0) + (is_tiled ? 16 : 4);
    lm_error unused = {0};
    return lm_texels_check_size(FORMAT, (int64_t)chunks->width, (int64_t)chunks->height, &unused) ||
           lm_fail_damaged(err, FORMAT, "its tiles are empty, or larger than any picture may be");
}

static size_t size_of_runs(lm_bytes data)
{
    size_t size = 0;
    for (size_t at = 0; at < data.size;) {
        const int count = data.data[at] < 128 ? data.data[at] : data.data[at] - 256;
        size += (size_t)(count < 0 ? -count : count + 1);
        at += (size_t)(count < 0 ? 1 - count : 2);
    }
    return size;
}

static bool inflates_to(lm_arena *scratch, lm_bytes data, size_t size)
{
    enum { BEST_RATIO = 1032 };
    if (size / BEST_RATIO > data.size)
        return false;
    struct libdeflate_decompressor *inflater = libdeflate_alloc_decompressor();
    if (!inflater)
        lm_out_of_memory();
    const enum libdeflate_result result =
        libdeflate_zlib_decompress(inflater, data.data, data.size, lm_alloc(scratch, size, 1), size, NULL);
    libdeflate_free_decompressor(inflater);
    return result == LIBDEFLATE_SUCCESS;
}

/* The library checks the other compressions. Only the last chunk is inflated: any wrong size in the header shows
 * there, and each of the rest has a checksum. */
static bool has_size(lm_arena *scratch, lm_bytes data, size_t compression, size_t size, bool is_last)
{
    if (data.size >= size || compression == UNPACKED || !data.size)
        return data.size == size;
    if (compression == RLE)
        return size_of_runs(data) == size;
    return !is_last || (compression != ZIPS && compression != ZIP) || inflates_to(scratch, data, size);
}

static size_t extent(size_t whole, size_t step, size_t start)
{
    return whole - start < step ? whole - start : step;
}

/* The table lists the largest level first, row by row. */
static bool check_chunks(lm_arena *scratch, lm_bytes file, stream table, const lm_openexr_layout *layout,
                         const chunking *chunks, lm_error *err)
{
    for (size_t y = 0; y < layout->height; y += chunks->height) {
        for (size_t x = 0; x < layout->width; x += chunks->width) {
            stream chunk = {.rest = file};
            const uint64_t offset = take_number(&table, 8);
            take(&chunk, offset);
            take(&chunk, chunks->head_bytes);
            const lm_bytes data = take(&chunk, take_number(&chunk, 4));
            if (!offset || chunk.is_cut)
                return lm_fail_cut_short(err, FORMAT);
            const size_t width = extent(layout->width, chunks->width, x);
            const size_t height = extent(layout->height, chunks->height, y);
            const bool is_last = x + width == layout->width && y + height == layout->height;
            if (!has_size(scratch, data, chunks->compression, width * height * chunks->pixel_bytes, is_last))
                return lm_fail_damaged(err, FORMAT, "its pixels do not unpack to the size in its header");
        }
    }
    return true;
}

bool lm_peek_openexr(lm_bytes file, lm_bitmap *size)
{
    stream from = {.rest = file};
    attributes header = {0};
    lm_openexr_layout layout = {0};
    take(&from, 8);
    take_header(&from, &header);
    const bool has_window = read_window(header.window, &layout, &(lm_error){0}) && !from.is_cut;
    *size = (lm_bitmap){.width = layout.width, .height = layout.height};
    return has_window;
}

bool lm_openexr_check(lm_arena *scratch, lm_bytes file, lm_openexr_layout *layout, lm_error *err)
{
    stream from = {.rest = file};
    attributes header = {0};
    chunking chunks = {0};
    const uint64_t flags = take_number(&from, 8) >> 32;
    take_header(&from, &header);
    for (bool more = flags & MULTI_PART; more;)
        more = take_header(&from, &(attributes){0});
    if (from.is_cut)
        return lm_fail_cut_short(err, FORMAT);
    if (!header.channels.size || header.compression.size != 1)
        return lm_fail_damaged(err, FORMAT, "its header lacks the channels or the compression");
    if (flags & MULTI_PART ? type_starts_with(&header, "deep") : flags & DEEP)
        return lm_fail(err, NULL, "flatten it, and save it as an ordinary RGB picture",
                       "the " FORMAT " file is deep: it has several samples in each pixel");
    return read_window(header.window, layout, err) && read_channels(scratch, header.channels, layout, &chunks, err) &&
           read_chunking(&header, flags, layout->width, &chunks, err) &&
           check_chunks(scratch, file, from, layout, &chunks, err);
}
