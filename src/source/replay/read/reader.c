#include "source/replay/read/reader.h"

#include <float.h>

#include "core/base/limits.h"

void lm_frame_fail(lm_frame_reader *reader, lm_cursor at, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    lm_vfail(reader->err, LM_BAD_INPUT, NULL, NULL, format, arguments);
    va_end(arguments);
    lm_error_locate_at(reader->err, at);
}

void lm_frame_fail_limit(lm_frame_reader *reader, lm_cursor at, const char *format, ...)
{
    if (lm_failed(reader->err))
        return;
    va_list arguments;
    va_start(arguments, format);
    lm_vfail(reader->err, LM_BAD_INPUT, NULL, "capture fewer moments, a smaller size or a simpler scene", format,
             arguments);
    va_end(arguments);
    lm_error_locate_at(reader->err, at);
    reader->has_hint = true;
}

void lm_frame_refuse(lm_frame_reader *reader, lm_cursor at, const char *fault)
{
    if (fault)
        lm_frame_fail(reader, at, "%s", fault);
}

void lm_frame_count_texels(lm_frame_reader *reader, lm_cursor at, double bytes)
{
    reader->texture_bytes += bytes;
    if (reader->texture_bytes > 1048576.0 * LM_MAX_RECORDED_MEGABYTES)
        lm_frame_fail_limit(reader, at, "this brings the textures to over the limit of %d MB",
                            LM_MAX_RECORDED_MEGABYTES);
}

void *lm_frame_list(lm_frame_reader *reader, lm_cursor at, size_t size, size_t most, size_t *count)
{
    *count = lm_cursor_given(at) && lm_cursor_is_array(at, reader->err) ? lm_cursor_count(at) : 0;
    if (*count > most)
        lm_frame_fail_limit(reader, at, "there are %zu of these, over the limit of %zu", *count, most);
    *count = lm_failed(reader->err) ? 0 : *count;
    return lm_alloc(reader->arena, *count, size);
}

void lm_frame_entries(lm_frame_reader *reader, lm_cursor at, lm_entry_reader *read, void *items, size_t size,
                      size_t *count)
{
    const size_t all = *count;
    lm_cursor item = lm_cursor_first(at);
    lm_fields fields;
    for (*count = 0; *count < all && lm_fields_open(&fields, item, reader->err); item = lm_cursor_next(item)) {
        read(reader, &fields, (char *)items + *count * size);
        if (!lm_fields_close(&fields))
            return;
        ++*count;
    }
}

const void *lm_frame_entry(lm_frame_reader *reader, lm_cursor at, const void *items, size_t count, size_t size)
{
    const size_t index = lm_cursor_whole(at, 0, UINT32_MAX, reader->err);
    if (!lm_failed(reader->err) && index >= count)
        lm_frame_fail(reader, at, "this refers to entry %zu of a table that has %zu", index, count);
    return lm_failed(reader->err) ? NULL : (const char *)items + index * size;
}

void lm_frame_tuple(lm_frame_reader *reader, lm_cursor at, lm_cursor *items, size_t count)
{
    if (lm_cursor_is_array(at, reader->err) && lm_cursor_count(at) != count)
        lm_frame_fail(reader, at, "this has %zu items, not %zu", lm_cursor_count(at), count);
    for (size_t i = 0; i < count; i++)
        items[i] = lm_failed(reader->err) ? (lm_cursor){0} : i ? lm_cursor_next(items[i - 1]) : lm_cursor_first(at);
}

void lm_frame_integers(lm_frame_reader *reader, lm_cursor at, GLint *numbers, size_t count, double low, double high)
{
    lm_cursor items[8];
    lm_frame_tuple(reader, at, items, count);
    for (size_t i = 0; i < count; i++) {
        const double number = lm_cursor_number_in(items[i], low, high, reader->err);
        if (number != floor(number))
            lm_fail_type(reader->err, items[i], "a whole number");
        numbers[i] = lm_failed(reader->err) ? 0 : (GLint)number;
    }
}

void lm_frame_floats(lm_frame_reader *reader, lm_cursor at, double *numbers, size_t count)
{
    if (lm_cursor_is_array(at, reader->err) && lm_cursor_count(at) != count)
        lm_frame_fail(reader, at, "this has %zu numbers, not %zu", lm_cursor_count(at), count);
    size_t i = 0;
    for (lm_cursor item = lm_cursor_first(at); item.node && !lm_failed(reader->err); item = lm_cursor_next(item)) {
        const double number = lm_cursor_number_or(item, NAN, reader->err);
        numbers[i++] = fabs(number) > 2.0 * FLT_MAX ? copysign(INFINITY, number)
                       : isnan(number)              ? number
                                                    : lm_clamp(number, -FLT_MAX, FLT_MAX);
    }
}

GLenum lm_frame_code(lm_frame_reader *reader, lm_cursor at)
{
    return (GLenum)lm_cursor_whole(at, 0, UINT32_MAX, reader->err);
}

GLenum lm_frame_enum(lm_frame_reader *reader, lm_cursor at, const GLenum *allowed)
{
    const GLenum code = lm_frame_code(reader, at);
    for (const GLenum *each = allowed; *each != LM_END_OF_ENUMS; each++)
        if (*each == code)
            return code;
    lm_frame_fail(reader, at, "%u (0x%X) is not one of WebGL's values for this", code, code);
    return allowed[0];
}

lm_recorded_image lm_frame_image(lm_frame_reader *reader, lm_cursor at)
{
    lm_cursor items[3];
    lm_frame_tuple(reader, at, items, 3);
    const lm_recorded_texture *texture = LM_ENTRY(reader, items[0], textures);
    if (!texture)
        return (lm_recorded_image){0};
    const GLint level = (GLint)lm_cursor_whole(items[1], 0, (size_t)texture->levels - 1, reader->err);
    const size_t last_layer = (size_t)lm_level_layers(texture, level) - 1;
    return (lm_recorded_image){texture, level, (GLint)lm_cursor_whole(items[2], 0, last_layer, reader->err)};
}

void lm_frame_box(lm_frame_reader *reader, lm_cursor at, GLint box[4])
{
    lm_frame_integers(reader, at, box, 4, INT32_MIN, INT32_MAX);
    if (box[2] < 0 || box[3] < 0)
        lm_frame_fail(reader, at, "a size is below 0");
}

lm_recorded_scissor lm_frame_scissor(lm_frame_reader *reader, lm_cursor at)
{
    lm_recorded_scissor scissor = {.on = lm_cursor_given(at)};
    if (scissor.on)
        lm_frame_box(reader, at, scissor.box);
    /* Mesa adds the size to the corner in 32 bits. No image has pixels where the box is cut off. */
    for (size_t i = 0; i < 2; i++) {
        const double end = lm_clamp((double)scissor.box[i] + scissor.box[i + 2], 0, LM_MAX_PICTURE_SIDE);
        scissor.box[i] = (GLint)lm_clamp(scissor.box[i], 0, end);
        scissor.box[i + 2] = (GLint)end - scissor.box[i];
    }
    return scissor;
}

void lm_frame_color_mask(lm_frame_reader *reader, lm_cursor at, bool mask[4])
{
    lm_cursor items[4];
    lm_frame_tuple(reader, at, items, 4);
    for (size_t i = 0; i < 4; i++)
        mask[i] = lm_cursor_bool(items[i], reader->err);
}

const double *lm_frame_value(lm_frame_reader *reader, lm_cursor at, size_t count)
{
    const lm_recorded_value *value = LM_ENTRY_OR_NULL(reader, at, values);
    if (value && value->count != count)
        lm_frame_fail(reader, at, "this value has %zu numbers, not %zu", value->count, count);
    return value && value->count == count ? value->items : NULL;
}
