/* Files from other encoders are in tests/cli/test_image_files.py. */
#include <png.h>

#include "core/image/codec.h"
#include "support.h"

static lm_image noise(lm_arena *arena, uint64_t *seed, size_t width, size_t height)
{
    const lm_image image = lm_image_new(arena, width, height);
    for (size_t i = 0; i < 4 * width * height; i++)
        image.pixels[i] = (uint8_t)random_between(seed, 0, 256);
    return image;
}

static void an_encoded_picture_reads_back_the_same(void **state)
{
    uint64_t seed = 1;
    for (size_t width = 1; width < 40; width++) {
        const lm_image image = noise(*state, &seed, width, 40 - width);
        lm_warnings warnings = {.arena = *state};
        lm_error err = {0};
        lm_image read = {0};
        lm_image_decode(*state, lm_image_encode_png(*state, image), false, &read, &warnings, &err);
        assert_no_error(&err);
        assert_int_equal(warnings.count, 0);
        assert_true(read.width == image.width && read.height == image.height);
        for (size_t i = 0; i < image.width * image.height; i++)
            assert_memory_equal(read.pixels + 4 * i, image.pixels + 4 * i, 3);
    }
}

static void the_fourth_byte_does_not_reach_the_file(void **state)
{
    uint64_t seed = 2;
    const lm_image image = noise(*state, &seed, 9, 5);
    const lm_bytes before = lm_image_encode_png(*state, image);
    for (size_t i = 0; i < image.width * image.height; i++)
        image.pixels[4 * i + 3] = 0;
    const lm_bytes after = lm_image_encode_png(*state, image);
    assert_int_equal(after.size, before.size);
    assert_memory_equal(after.data, before.data, before.size);
}

static void a_png_cut_anywhere_is_truncated(void **state)
{
    uint64_t seed = 3;
    const lm_bytes file = lm_image_encode_png(*state, noise(*state, &seed, 6, 4));
    for (size_t size = 4; size < file.size; size++) {
        lm_error err = {0};
        lm_bitmap bitmap;
        assert_false(
            lm_bitmap_decode(*state, (lm_bytes){lm_duplicate(*state, file.data, size, 1), size}, &bitmap, &err));
        assert_contains(err.message, "truncated");
    }
}

static void a_png_with_any_byte_changed_is_refused(void **state)
{
    uint64_t seed = 4;
    const lm_bytes file = lm_image_encode_png(*state, noise(*state, &seed, 6, 4));
    for (size_t at = 0; at < file.size; at++) {
        uint8_t *changed = lm_duplicate(*state, file.data, file.size, 1);
        changed[at] ^= 0x10;
        lm_error err = {0};
        lm_bitmap bitmap;
        assert_false(lm_bitmap_decode(*state, (lm_bytes){changed, file.size}, &bitmap, &err));
        assert_int_equal(err.status, LM_BAD_INPUT);
    }
}

static void keep_bytes(png_structp png, png_bytep bytes, size_t size)
{
    lm_text_add_span(png_get_io_ptr(png), bytes, size);
}

static lm_bytes encode_with_libpng(lm_arena *arena, lm_image image, bool alpha, int filters)
{
    lm_text file = {.arena = arena};
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    png_set_write_fn(png, &file, keep_bytes, NULL);
    png_set_compression_buffer_size(png, 100); /* for many IDAT chunks */
    png_set_filter(png, PNG_FILTER_TYPE_BASE, filters);
    png_set_IHDR(png, info, (png_uint_32)image.width, (png_uint_32)image.height, 8,
                 alpha ? PNG_COLOR_TYPE_RGBA : PNG_COLOR_TYPE_RGB, PNG_INTERLACE_NONE, 0, 0);
    png_write_info(png, info);
    if (!alpha)
        png_set_filler(png, 0, PNG_FILLER_AFTER);
    for (size_t y = 0; y < image.height; y++)
        png_write_row(png, lm_image_at(image, 0, y));
    png_write_end(png, NULL);
    png_destroy_write_struct(&png, &info);
    return (lm_bytes){(const uint8_t *)file.chars, file.length};
}

/* libpng's encoder is the reference. Few levels make the Paeth predictor's ties common. */
static void a_texture_keeps_its_stored_values_under_every_filter(void **state)
{
    static const int filters[] = {PNG_FILTER_NONE, PNG_FILTER_SUB,   PNG_FILTER_UP,
                                  PNG_FILTER_AVG,  PNG_FILTER_PAETH, PNG_ALL_FILTERS};
    uint64_t seed = 5;
    for (size_t round = 0; round < 240; round++) {
        const bool alpha = round / 6 % 2;
        const lm_image image = noise(*state, &seed, 1 + round / 12, (size_t)random_between(&seed, 1, 20));
        const size_t size = 4 * image.width * image.height;
        for (size_t i = 0; i < size; i++)
            image.pixels[i] = i % 4 == 3 && !alpha ? 255 : image.pixels[i] >> (round % 5 < 2 ? 5 : 0);
        lm_error err = {0};
        lm_bitmap bitmap = {0};
        assert_true(
            lm_bitmap_decode(*state, encode_with_libpng(*state, image, alpha, filters[round % 6]), &bitmap, &err));
        assert_memory_equal(bitmap.bytes, image.pixels, size);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        arena_test(an_encoded_picture_reads_back_the_same),
        arena_test(the_fourth_byte_does_not_reach_the_file),
        arena_test(a_png_cut_anywhere_is_truncated),
        arena_test(a_png_with_any_byte_changed_is_refused),
        arena_test(a_texture_keeps_its_stored_values_under_every_filter),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
