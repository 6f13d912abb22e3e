/* image.c: the pictures and raw texels behind textures. */
#include "core/base/limits.h"
#include "core/image/codec.h"
#include "source/scene/read/cube.h"
#include "source/scene/read/resource.h"
#include "source/scene/read/texels/half.h"
#include "source/scene/read/three/reader.h"

enum { HALF_FLOAT_TYPE = 1016, RGBA_FORMAT = 1023 };

/* Where red, green, blue and alpha come from in a texel of each format: a channel, or a constant. */
enum { ZERO = -1, ONE = -2 };
typedef struct {
    int format;
    size_t channels;
    int sources[4];
} texel_format;

static const texel_format formats[] = {
    {1021, 1, {ZERO, ZERO, ZERO, 0}}, /* AlphaFormat */
    {1022, 3, {0, 1, 2, ONE}},        /* RGBFormat */
    {1023, 4, {0, 1, 2, 3}},          /* RGBAFormat */
    {1024, 1, {0, 0, 0, ONE}},        /* LuminanceFormat */
    {1025, 2, {0, 0, 0, 1}},          /* LuminanceAlphaFormat */
    {1028, 1, {0, ZERO, ZERO, ONE}},  /* RedFormat */
    {1030, 2, {0, 1, ZERO, ONE}},     /* RGFormat */
    {1029, 1, {0, ZERO, ZERO, ONE}},  /* these four are of integers */
    {1031, 2, {0, 1, ZERO, ONE}},     {1032, 3, {0, 1, 2, ONE}}, {1033, 4, {0, 1, 2, 3}},
};

lm_texel_values lm_three_texel_values(lm_cursor texture)
{
    enum {
        BYTE_TYPE = 1010,
        SHORT_TYPE = 1011,
        INT_TYPE = 1013,
        FIRST_WHOLE_FORMAT = 1029,
        RG_FORMAT = 1030,
        LAST_WHOLE_FORMAT = 1033
    };
    const double format = cJSON_GetNumberValue(lm_cursor_key(texture, "format").node);
    const double type = cJSON_GetNumberValue(lm_cursor_key(texture, "type").node);
    if (!(format >= FIRST_WHOLE_FORMAT && format <= LAST_WHOLE_FORMAT) || format == RG_FORMAT)
        return LM_FRACTIONS;
    return type == BYTE_TYPE || type == SHORT_TYPE || type == INT_TYPE ? LM_SIGNED_INTEGERS : LM_UNSIGNED_INTEGERS;
}

static bool floats_hold_all(const float *values, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (fabsf(values[i]) >= 0x1p24F)
            return false;
    return true;
}

static void fill_texels(lm_bitmap *bitmap, const float *values, const texel_format *format, bool is_half)
{
    for (size_t i = 0; i < 4 * bitmap->width * bitmap->height; i++) {
        const int source = format->sources[i % 4];
        const float value = source < 0 ? 0 : values[i / 4 * format->channels + (size_t)source];
        if (bitmap->bytes)
            bitmap->bytes[i] = source == ONE ? 255 : (uint8_t)lm_clamp(value, 0, 255);
        else
            bitmap->floats[i] = source == ONE ? 1
                                : is_half     ? lm_half_value((unsigned)lm_clamp(value, 0, UINT16_MAX))
                                              : value;
    }
}

/* NULL after a failure, or for a format that is not drawn. */
static const lm_bitmap *read_texels(lm_three *three, lm_three_entry *texture, lm_cursor image)
{
    lm_error *err = three->err;
    const double number = lm_cursor_number_or(lm_cursor_key(texture->at, "format"), RGBA_FORMAT, err);
    const bool is_half = lm_cursor_number_or(lm_cursor_key(texture->at, "type"), 0, err) == HALF_FLOAT_TYPE;
    const lm_three_array_type *type = lm_three_array_type_at(lm_cursor_key(image, "type"), err);
    lm_bitmap *bitmap = LM_NEW(three->scene->arena, lm_bitmap, 1);
    bitmap->width = lm_cursor_whole(lm_cursor_key(image, "width"), 1, LM_MAX_PICTURE_SIDE, err);
    bitmap->height = lm_cursor_whole(lm_cursor_key(image, "height"), 1, LM_MAX_PICTURE_SIDE, err);
    if (!type || lm_failed(err))
        return NULL;
    const texel_format *format = NULL;
    for (size_t i = 0; i < LM_COUNT(formats); i++)
        if (formats[i].format == number)
            format = &formats[i];
    const bool is_whole = lm_three_texel_values(texture->at) != LM_FRACTIONS;
    const bool is_bytes = type->bytes == 1 && !type->is_signed && !is_whole;
    if (!format || !(is_bytes || is_half || is_whole || type->is_float)) {
        lm_three_leave_out(three->scratch, &texture->left_out, "a data texture of packed values");
        return NULL;
    }
    size_t count;
    const size_t texels = bitmap->width * bitmap->height;
    const float *values = lm_three_floats(three->scratch, lm_cursor_key(image, "data"), &count, err);
    if (count < texels * format->channels) {
        lm_fail_at(err, lm_cursor_key(image, "data"), NULL, "%zu×%zu texels of %zu channels need %zu numbers, not %zu",
                   bitmap->width, bitmap->height, format->channels, texels * format->channels, count);
        return NULL;
    }
    if (is_whole && !floats_hold_all(values, count))
        lm_three_leave_out(three->scratch, &texture->left_out,
                           "the last digits of a texture's integers above 16 million");
    if (is_bytes)
        bitmap->bytes = LM_NEW(three->scene->arena, uint8_t, 4 * texels);
    else
        bitmap->floats = LM_NEW(three->scene->arena, float, 4 * texels);
    fill_texels(bitmap, values, format, is_half && !type->is_float);
    return bitmap;
}

static const lm_bitmap *read_picture(lm_three *three, lm_cursor url)
{
    const char *uri = lm_cursor_string(url, three->err);
    if (lm_failed(three->err))
        return NULL;
    const lm_bitmap *bitmap =
        lm_resource_texels(three->scene, url.document->path, lm_resource_unescape(three->scratch, uri), three->err);
    if (!bitmap)
        lm_error_locate_at(three->err, url);
    return bitmap;
}

/* An export's half floats: a PNG with their high bytes in its upper half, and their low bytes below. */
static const lm_bitmap *read_halves(lm_three *three, lm_cursor at)
{
    lm_arena scratch = {0};
    lm_bytes file;
    lm_bitmap packed = {0}, *bitmap = NULL;
    const char *uri = lm_cursor_string(at, three->err);
    if (!lm_failed(three->err) && lm_resource_read(&scratch, at.document->path, uri, &file, three->err) &&
        lm_bitmap_decode(&scratch, file, &packed, three->err) && (!packed.bytes || packed.height % 2))
        lm_fail(three->err, NULL, "export the scene again", "these are not two planes of bytes");
    const size_t count = 2 * packed.width * packed.height;
    if (!lm_failed(three->err) && packed.bytes && lm_scene_count_texels(three->scene, (double)count / 4, three->err)) {
        bitmap = LM_NEW(three->scene->arena, lm_bitmap, 1);
        *bitmap = (lm_bitmap){NULL, LM_NEW(three->scene->arena, float, count), packed.width, packed.height / 2,
                              .smaller = NULL};
        for (size_t i = 0; i < count; i++)
            bitmap->floats[i] = lm_half_value((unsigned)packed.bytes[i] << 8 | packed.bytes[count + i]);
    }
    lm_arena_release(&scratch);
    lm_error_locate_at(three->err, at);
    return bitmap;
}

static const lm_bitmap *read_face(lm_three *three, lm_three_entry *texture, lm_cursor url)
{
    if (lm_three_is_set(url, "data"))
        return read_texels(three, texture, url);
    if (lm_three_is_set(url, "halves"))
        return read_halves(three, lm_cursor_key(url, "halves"));
    if (lm_cursor_given(url) && !cJSON_IsObject(url.node) && !lm_text_equal(cJSON_GetStringValue(url.node), ""))
        return read_picture(three, url);
    lm_three_leave_out(three->scratch, &texture->left_out, "a texture that was saved without its image");
    return NULL;
}

static const lm_bitmap *read_level(lm_three *three, lm_three_entry *texture, lm_cursor url)
{
    if (!cJSON_IsArray(url.node))
        return read_face(three, texture, url);
    const lm_bitmap *faces[LM_CUBE_FACES];
    lm_cursor item = lm_cursor_first(url);
    if (lm_cursor_count(url) != LM_CUBE_FACES) {
        lm_three_leave_out(three->scratch, &texture->left_out, "a cube texture that lacks some faces");
        return NULL;
    }
    for (size_t i = 0; i < LM_CUBE_FACES; i++, item = lm_cursor_next(item)) {
        faces[i] = read_face(three, texture, item);
        if (!faces[i])
            return NULL;
    }
    const lm_bitmap *cube = lm_cube_of_faces(three->scene, faces, three->err);
    lm_error_locate_at(three->err, url);
    return cube;
}

static const lm_bitmap *read_layers(lm_three *three, lm_three_entry *texture, lm_cursor urls)
{
    if (!lm_cursor_is_array(urls, three->err))
        return NULL;
    const lm_bitmap **layers = LM_NEW(three->scratch, const lm_bitmap *, lm_cursor_count(urls));
    size_t count = 0;
    LM_EACH (url, urls)
        if (!(layers[count++] = read_face(three, texture, url)))
            return NULL;
    const lm_bitmap *stack = lm_stack_layers(three->scene, layers, count, three->err);
    lm_error_locate_at(three->err, urls);
    return stack;
}

static size_t half_of(size_t side)
{
    return side > 1 ? side / 2 : 1;
}

/* Copies, since a decoded file may serve other images too. */
static const lm_bitmap *add_mipmaps(lm_three *three, lm_three_entry *texture, lm_cursor image, const lm_bitmap *largest)
{
    const size_t faces = cJSON_IsArray(lm_cursor_key(image, "url").node) ? LM_CUBE_FACES : 1;
    lm_bitmap *first = lm_duplicate(three->scene->arena, largest, 1, sizeof *first), *last = first;
    LM_EACH (url, lm_cursor_key(image, "mipmaps")) {
        const lm_bitmap *level = read_level(three, texture, url);
        if (!level)
            return NULL;
        if (level->width != half_of(last->width) || level->height != faces * half_of(last->height / faces) ||
            !level->floats != !last->floats) {
            lm_fail_at(three->err, url, "export the scene again", "this mipmap is not half of the one before it");
            return NULL;
        }
        lm_bitmap *copy = lm_duplicate(three->scene->arena, level, 1, sizeof *copy);
        copy->smaller = NULL;
        last->smaller = copy;
        last = copy;
    }
    return first;
}

const lm_bitmap *lm_three_use_image(lm_three *three, lm_three_entry *texture, lm_three_entry *image)
{
    if (image->built)
        return image->built;
    if (lm_three_is_set(image->at, "layers"))
        return image->built = (void *)read_layers(three, texture, lm_cursor_key(image->at, "layers"));
    const lm_bitmap *bitmap = read_level(three, texture, lm_cursor_key(image->at, "url"));
    if (bitmap && lm_three_is_set(image->at, "mipmaps"))
        bitmap = add_mipmaps(three, texture, image->at, bitmap);
    return image->built = (void *)bitmap;
}

bool lm_three_image_is_data(const lm_three_entry *image)
{
    return lm_three_is_set(lm_cursor_key(image->at, "url"), "data");
}
