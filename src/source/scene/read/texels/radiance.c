/* Radiance's RGBE files. Libraries divide a mantissa by 256 where three.js divides by 255, so none would serve. */
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/base/text.h"
#include "core/image/stored.h"
#include "source/scene/read/texels/half.h"
#include "source/scene/read/texels/texels.h"

#define FORMAT "Radiance HDR"
#define SAVE_AGAIN "save it again from an image editor, as .hdr or .exr"

enum { LONGEST_HEADER = 1 << 20, LONGEST_LITERAL = 128 };

static void skip(lm_bytes *rest, size_t count)
{
    *rest = (lm_bytes){rest->data + count, rest->size - count};
}

/* The size is the header's last line. As in three.js, EXPOSURE, GAMMA and PRIMARIES change nothing. */
static bool read_header(lm_bytes *rest, lm_bitmap *bitmap, lm_error *err)
{
    bool has_format = false;
    for (const uint8_t *start = rest->data; rest->data - start < LONGEST_HEADER;) {
        const uint8_t *end = memchr(rest->data, '\n', rest->size);
        if (!end)
            return lm_fail_cut_short(err, FORMAT);
        char line[128] = "", word[64], first[3], second[3], rows[16], columns[16];
        const size_t length = (size_t)(end - rest->data);
        memcpy(line, rest->data, length < sizeof line ? length : sizeof line - 1);
        skip(rest, length + 1);
        if (sscanf(line, " FORMAT=%63s", word) == 1) {
            if (!lm_text_equal(word, "32-bit_rle_rgbe"))
                return lm_fail(err, NULL, SAVE_AGAIN, "the " FORMAT " file holds %s, not red, green and blue", word);
            has_format = true;
        }
        if (sscanf(line, " %2[-+XY] %15[0-9] %2[-+XY] %15[0-9]", first, rows, second, columns) != 4)
            continue;
        if (!has_format)
            return lm_fail(err, NULL, SAVE_AGAIN, "the " FORMAT " file has no FORMAT line, which three.js needs");
        if (!lm_text_equal(first, "-Y") || !lm_text_equal(second, "+X"))
            return lm_fail(err, NULL, SAVE_AGAIN, "the " FORMAT " file runs %s %s, and three.js reads only -Y +X",
                           first, second);
        const int64_t width = strtoll(columns, NULL, 10), height = strtoll(rows, NULL, 10);
        *bitmap = (lm_bitmap){.width = (size_t)width, .height = (size_t)height, .file.format = LM_FROM_RADIANCE};
        return lm_texels_check_size(FORMAT, width, height, err);
    }
    return lm_fail_damaged(err, FORMAT, "its header gives no size");
}

bool lm_peek_radiance(lm_bytes file, lm_bitmap *size)
{
    return read_header(&file, size, &(lm_error){0});
}

static bool starts_packed_row(lm_bytes rest)
{
    return rest.size >= 4 && rest.data[0] == 2 && rest.data[1] == 2 && rest.data[2] < 128;
}

/* Gives the row's reds, then its greens, blues and exponents. */
static bool unpack_row(lm_bytes *rest, size_t width, uint8_t *planes, lm_error *err)
{
    if (rest->size < 4)
        return lm_fail_cut_short(err, FORMAT);
    if (!starts_packed_row(*rest) || (size_t)(rest->data[2] << 8 | rest->data[3]) != width)
        return lm_fail_damaged(err, FORMAT, "a row does not start with the picture's width");
    skip(rest, 4);
    for (size_t done = 0; done < 4 * width;) {
        if (!rest->size)
            return lm_fail_cut_short(err, FORMAT);
        const bool is_run = rest->data[0] > LONGEST_LITERAL;
        const size_t count = rest->data[0] - (is_run ? LONGEST_LITERAL : 0), size = 1 + (is_run ? 1 : count);
        if (!count || count > 4 * width - done)
            return lm_fail_damaged(err, FORMAT, "a run of pixels does not fit its row");
        if (size > rest->size)
            return lm_fail_cut_short(err, FORMAT);
        if (is_run)
            memset(planes + done, rest->data[1], count);
        else
            memcpy(planes + done, rest->data + 1, count);
        done += count;
        skip(rest, size);
    }
    return true;
}

/* A dry run, so that a bad file is refused before its texels take time and memory. */
static bool check_rows(lm_bytes rest, const lm_bitmap *bitmap, uint8_t *planes, lm_error *err)
{
    for (size_t y = 0; planes && y < bitmap->height; y++)
        if (!unpack_row(&rest, bitmap->width, planes, err))
            return false;
    const size_t flat_size = 4 * bitmap->width * bitmap->height;
    if (!planes && rest.size < flat_size)
        return lm_fail_cut_short(err, FORMAT);
    while (rest.size && isspace(rest.data[rest.size - 1]))
        rest.size--;
    if (planes ? starts_packed_row(rest) : rest.size > flat_size)
        return lm_fail_damaged(err, FORMAT, "it holds more pixels than its header says");
    return true;
}

bool lm_read_radiance(lm_arena *arena, lm_arena *scratch, lm_bytes file, lm_bitmap *bitmap, lm_error *err)
{
    if (!read_header(&file, bitmap, err))
        return false;
    const size_t width = bitmap->width;
    uint8_t *planes = width >= 8 && starts_packed_row(file) ? lm_alloc(scratch, width, 4) : NULL;
    if (!check_rows(file, bitmap, planes, err))
        return false;

    double scales[256];
    for (int exponent = 0; exponent < 256; exponent++)
        scales[exponent] = ldexp(1, exponent - 128) / 255;
    const size_t next_pixel = planes ? 1 : 4, next_channel = planes ? width : 1;
    float *texel = bitmap->floats = LM_NEW(arena, float, 4 * width * bitmap->height);
    for (size_t y = 0; y < bitmap->height; y++) {
        if (planes)
            unpack_row(&file, width, planes, err);
        const uint8_t *pixel = planes ? planes : file.data + 4 * width * y;
        for (size_t x = 0; x < width; x++, pixel += next_pixel, texel += 4) {
            for (size_t channel = 0; channel < 3; channel++)
                texel[channel] = lm_cut_to_half(pixel[channel * next_channel] * scales[pixel[3 * next_channel]]);
            texel[3] = 1;
        }
    }
    return true;
}
