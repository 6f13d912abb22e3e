/* Through libpng's low-level API: the simplified one applies gamma, which changes the values. */
#include <libdeflate.h>
#include <png.h>
#include <string.h>

#include "core/image/stored.h"

typedef struct {
    lm_arena *arena;
    lm_bytes rest;
    lm_stored *stored;
    lm_error *err;
} png_reading;

static void give_bytes(png_structp png, png_bytep out, size_t size)
{
    png_reading *reading = png_get_io_ptr(png);
    if (size > reading->rest.size) {
        lm_fail_cut_short(reading->err, "PNG");
        png_longjmp(png, 1);
    }
    memcpy(out, reading->rest.data, size);
    reading->rest = (lm_bytes){reading->rest.data + size, reading->rest.size - size};
}

static void on_error(png_structp png, png_const_charp message)
{
    const png_reading *reading = png_get_error_ptr(png);
    lm_fail_damaged(reading->err, "PNG", message);
    png_longjmp(png, 1);
}

/* libpng drops an optional chunk that it cannot read, with a warning that starts with the chunk's name. */
static void on_warning(png_structp png, png_const_charp message)
{
    const png_reading *reading = png_get_error_ptr(png);
    const bool bears_on_colors = lm_text_starts_with(message, "iCCP") || lm_text_starts_with(message, "tRNS") ||
                                 lm_text_starts_with(message, "cICP");
    if (bears_on_colors && !reading->stored->damage)
        reading->stored->damage = lm_copy_text(reading->arena, message);
}

/* Text and the like is skipped unread. The chunks that we use come as plain bytes: libpng's releases differ in which
 * they know, and they drop profiles that browsers apply. */
static void choose_chunks(png_structp png)
{
    static const png_byte plain[] = "cICP\0iCCP\0sRGB\0gAMA\0cHRM\0acTL\0eXIf";
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_ALWAYS, plain, sizeof plain / 5);
}

static bool is_chunk(const png_unknown_chunk *chunk, const char *name, size_t size)
{
    return memcmp(chunk->name, name, 4) == 0 && chunk->size == size;
}

static const double *read_fixed_points(lm_arena *arena, const png_unknown_chunk *chunk)
{
    double *numbers = LM_NEW(arena, double, chunk->size / 4);
    for (size_t i = 0; i < chunk->size / 4; i++)
        numbers[i] = png_get_uint_32(chunk->data + 4 * i) / 100000.0;
    return numbers;
}

static lm_bytes copy_data(lm_arena *arena, const png_unknown_chunk *chunk)
{
    return (lm_bytes){lm_duplicate(arena, chunk->data, chunk->size, 1), chunk->size};
}

/* The chunk is a name, a zero that ends it, a zero for the method, and a zlib stream. */
static void read_profile(lm_arena *arena, const png_unknown_chunk *chunk, lm_stored *stored)
{
    enum { FIRST_CAPACITY = 1 << 14, MOST_CAPACITY = 1 << 24 };
    const size_t start = strnlen((const char *)chunk->data, chunk->size) + 2;
    struct libdeflate_decompressor *decompressor = libdeflate_alloc_decompressor();
    if (!decompressor)
        lm_out_of_memory();
    enum libdeflate_result result =
        start < chunk->size && chunk->data[start - 1] == 0 ? LIBDEFLATE_INSUFFICIENT_SPACE : LIBDEFLATE_BAD_DATA;
    for (size_t capacity = FIRST_CAPACITY; result == LIBDEFLATE_INSUFFICIENT_SPACE && capacity <= MOST_CAPACITY;
         capacity *= 4) {
        uint8_t *profile = lm_alloc(arena, capacity, 1);
        size_t size = 0;
        result = libdeflate_zlib_decompress(decompressor, chunk->data + start, chunk->size - start, profile, capacity,
                                            &size);
        if (result == LIBDEFLATE_SUCCESS)
            stored->icc = (lm_bytes){profile, size};
    }
    libdeflate_free_decompressor(decompressor);
    if (!stored->icc.size)
        stored->damage = "iCCP: the profile cannot be unpacked";
}

/* As in Chromium, only chunks before the pixels count, the first of each kind, and cICP only before the palette. */
static void read_chunks(png_structp png, png_infop info, lm_arena *arena, lm_stored *stored)
{
    enum { LAST_RENDERING_INTENT = 3 };
    png_unknown_chunkp chunks = NULL;
    const int count = png_get_unknown_chunks(png, info, &chunks);
    bool has_profile = false;
    for (int i = 0; i < count; i++) {
        const png_unknown_chunk *chunk = &chunks[i];
        if (chunk->size == 0)
            continue;
        if (is_chunk(chunk, "cICP", 4) && !stored->cicp.size && !(chunk->location & PNG_HAVE_PLTE)) {
            stored->cicp = copy_data(arena, chunk);
        } else if (is_chunk(chunk, "iCCP", chunk->size) && !has_profile) {
            has_profile = true;
            read_profile(arena, chunk, stored);
        } else if (is_chunk(chunk, "sRGB", 1) && chunk->data[0] <= LAST_RENDERING_INTENT) {
            stored->says_srgb = true;
        } else if (is_chunk(chunk, "gAMA", 4) && !stored->gamma) {
            stored->gamma = read_fixed_points(arena, chunk);
        } else if (is_chunk(chunk, "cHRM", 32) && !stored->chromaticities) {
            stored->chromaticities = read_fixed_points(arena, chunk);
        } else if (is_chunk(chunk, "eXIf", chunk->size) && !stored->exif.size) {
            stored->exif = copy_data(arena, chunk);
        } else if (is_chunk(chunk, "acTL", 8)) {
            stored->animated = png_get_uint_32(chunk->data) > 1;
        }
    }
}

static void read_rows(png_structp png, png_infop info, const lm_stored *stored)
{
    png_set_expand(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, 0xffff, PNG_FILLER_AFTER);
#if __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__
    png_set_swap(png);
#endif
    const int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    const size_t row_size = png_get_rowbytes(png, info);
    for (int pass = 0; pass < passes; pass++)
        for (size_t y = 0; y < stored->height; y++)
            png_read_row(png, (png_bytep)stored->samples + y * row_size, NULL);
    png_read_end(png, NULL);
}

static bool read_rows_quickly(png_structp png, png_infop info, const png_reading *reading)
{
    const size_t channels = png_get_channels(png, info);
    if (channels < 3 || reading->stored->deep || png_get_valid(png, info, PNG_INFO_tRNS) ||
        png_get_interlace_type(png, info) != PNG_INTERLACE_NONE)
        return false;
    /* libpng has stopped just after the head of the first IDAT. */
    const lm_bytes chunks = {reading->rest.data - LM_PNG_CHUNK_HEAD, reading->rest.size + LM_PNG_CHUNK_HEAD};
    return lm_read_png_quickly(reading->arena, chunks, channels, reading->stored);
}

static bool read_picture(png_structp png, png_infop info, png_reading *reading)
{
    if (setjmp(png_jmpbuf(png)))
        return false;
    lm_stored *stored = reading->stored;
    png_set_read_fn(png, reading, give_bytes);
    /* Our own limits are lower, and their message is clearer. */
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    choose_chunks(png);
    png_read_info(png, info);

    const int color_type = png_get_color_type(png, info);
    stored->deep = png_get_bit_depth(png, info) == 16;
    stored->grey = !(color_type & PNG_COLOR_MASK_COLOR);
    stored->has_alpha = (color_type & PNG_COLOR_MASK_ALPHA) || png_get_valid(png, info, PNG_INFO_tRNS);
    if (!lm_stored_set_size(stored, png_get_image_width(png, info), png_get_image_height(png, info), reading->err))
        return false;
    read_chunks(png, info, reading->arena, stored);
    if (read_rows_quickly(png, info, reading))
        return true;
    lm_stored_allocate(reading->arena, stored);
    read_rows(png, info, stored);
    return true;
}

bool lm_read_png(lm_arena *arena, lm_bytes file, lm_stored *stored, lm_error *err)
{
    if (file.size >= 8 && png_sig_cmp(file.data, 0, 8) != 0)
        return lm_fail(err, NULL, "copy it as a binary file; for Git, put `*.png binary` in .gitattributes",
                       "the PNG file is damaged: its line ends were converted as if it were text");
    /* With 32-bit sizes, libpng would call a width damaged that is only over the limit. */
    enum { WIDTH_AT = 16, HEIGHT_AT = 20 };
    const size_t width = file.size >= HEIGHT_AT + 4 ? png_get_uint_32(file.data + WIDTH_AT) : 0;
    if (width > SIZE_MAX / 16 && width <= PNG_UINT_31_MAX)
        return lm_stored_set_size(stored, width, png_get_uint_32(file.data + HEIGHT_AT), err);
    png_reading reading = {arena, file, stored, err};
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, &reading, on_error, on_warning);
    png_infop info = png ? png_create_info_struct(png) : NULL;
    if (!info)
        lm_out_of_memory();
    const bool done = read_picture(png, info, &reading);
    png_destroy_read_struct(&png, &info, NULL);
    return done;
}
