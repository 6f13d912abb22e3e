/* texture.c: textures, and the images or raw texels behind them. */
#include "core/base/limits.h"
#include "source/scene/read/resource.h"
#include "source/scene/read/three/reader.h"

enum { HALF_FLOAT_TYPE = 1016, RGBA_FORMAT = 1023, RG_FORMAT = 1030, SRGB_ENCODING = 3001 };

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
};

/* Old files spell constants by name. The values count from the first of each kind. */
static const lm_choice wrap_names[] = {
    {"RepeatWrapping", 0, NULL}, {"ClampToEdgeWrapping", 1, NULL}, {"MirroredRepeatWrapping", 2, NULL}};
static const lm_choice filter_names[] = {
    {"NearestFilter", 0, NULL}, {"NearestMipmapNearestFilter", 1, NULL}, {"NearestMipmapLinearFilter", 2, NULL},
    {"LinearFilter", 3, NULL},  {"LinearMipmapNearestFilter", 4, NULL},  {"LinearMipmapLinearFilter", 5, NULL}};
static const lm_choices wrap_choices = LM_CHOICES("wrapping", wrap_names);
static const lm_choices filter_choices = LM_CHOICES("filter", filter_names);

/* LM_NONE for a number that is no such constant. WebGL refuses that, and its texture keeps GL's own default. */
static size_t read_constant(lm_cursor at, const lm_choices *choices, double first, lm_error *err)
{
    const double value =
        cJSON_IsString(at.node) ? lm_cursor_choice(at, choices, err) : lm_cursor_number(at, err) - first;
    const bool is_known = value >= 0 && value < (double)choices->count && value == floor(value);
    return is_known && !lm_failed(err) ? (size_t)value : LM_NONE;
}

static lm_wrap read_wrap(lm_cursor at, lm_wrap fallback, lm_error *err)
{
    static const lm_wrap wraps[] = {LM_WRAP_REPEAT, LM_WRAP_CLAMP, LM_WRAP_MIRROR};
    if (!lm_cursor_given(at))
        return fallback;
    const size_t index = read_constant(at, &wrap_choices, 1000, err);
    return index == LM_NONE ? LM_WRAP_REPEAT : wraps[index];
}

static lm_filter read_filter(lm_cursor at, lm_filter fallback, lm_filter if_refused, lm_error *err)
{
    static const lm_filter filters[] = {
        LM_FILTER_NEAREST, LM_FILTER_NEAREST_MIPMAP_NEAREST, LM_FILTER_NEAREST_MIPMAP_LINEAR,
        LM_FILTER_LINEAR,  LM_FILTER_LINEAR_MIPMAP_NEAREST,  LM_FILTER_LINEAR_MIPMAP_LINEAR};
    if (!lm_cursor_given(at))
        return fallback;
    const size_t index = read_constant(at, &filter_choices, 1003, err);
    return index == LM_NONE ? if_refused : filters[index];
}

static lm_filter without_mipmaps(lm_filter filter)
{
    const bool is_nearest = filter == LM_FILTER_NEAREST || filter == LM_FILTER_NEAREST_MIPMAP_NEAREST ||
                            filter == LM_FILTER_NEAREST_MIPMAP_LINEAR;
    return is_nearest ? LM_FILTER_NEAREST : LM_FILTER_LINEAR;
}

static void read_sampling(lm_cursor at, bool is_data, lm_texture *texture, lm_error *err)
{
    bool has_mipmaps = !is_data;
    if (is_data) {
        texture->min_filter = texture->mag_filter = LM_FILTER_NEAREST;
        texture->flip_y = false;
    }
    const lm_cursor wrap_s = lm_cursor_first(lm_cursor_key(at, "wrap"));
    texture->wrap_s = read_wrap(wrap_s, texture->wrap_s, err);
    texture->wrap_t = read_wrap(lm_cursor_next(wrap_s), texture->wrap_t, err);
    texture->min_filter =
        read_filter(lm_cursor_key(at, "minFilter"), texture->min_filter, LM_FILTER_NEAREST_MIPMAP_LINEAR, err);
    texture->mag_filter =
        without_mipmaps(read_filter(lm_cursor_key(at, "magFilter"), texture->mag_filter, LM_FILTER_LINEAR, err));
    lm_three_flag(at, "generateMipmaps", &has_mipmaps, err);
    if (!has_mipmaps)
        texture->min_filter = without_mipmaps(texture->min_filter);
    lm_three_number(at, "anisotropy", &texture->anisotropy, err);
    lm_three_flag(at, "flipY", &texture->flip_y, err);
    lm_three_flag(at, "premultiplyAlpha", &texture->premultiply_alpha, err);
    /* `encoding` is the older spelling. Only bytes are ever decoded. */
    texture->srgb = texture->bitmap->bytes &&
                    (lm_text_equal(lm_cursor_string_or(lm_cursor_key(at, "colorSpace"), NULL, err), "srgb") ||
                     lm_cursor_number_or(lm_cursor_key(at, "encoding"), 0, err) == SRGB_ENCODING);
}

static void read_placement(lm_cursor at, lm_texture *texture, lm_error *err)
{
    texture->channel = (size_t)lm_three_constant(at, "channel", 0, 4, 0, err);
    lm_three_numbers(at, "offset", texture->state.offset, 2, err);
    lm_three_numbers(at, "repeat", texture->state.repeat, 2, err);
    lm_three_numbers(at, "center", texture->state.center, 2, err);
    lm_three_degrees(at, "rotation", &texture->state.rotation, err);
}

static float from_half(float stored)
{
    const unsigned bits = (unsigned)lm_clamp(stored, 0, UINT16_MAX);
    const int exponent = (int)(bits >> 10 & 31), fraction = (int)(bits & 1023);
    const float size = exponent ? ldexpf((float)(1024 + fraction), exponent - 25) : ldexpf((float)fraction, -24);
    return bits >> 15 ? -size : size;
}

static void fill_texels(lm_bitmap *bitmap, const float *values, const texel_format *format, bool is_half)
{
    for (size_t i = 0; i < 4 * bitmap->width * bitmap->height; i++) {
        const int source = format->sources[i % 4];
        const float value = source < 0 ? 0 : values[i / 4 * format->channels + (size_t)source];
        if (bitmap->bytes)
            bitmap->bytes[i] = source == ONE ? 255 : (uint8_t)lm_clamp(value, 0, 255);
        else
            bitmap->floats[i] = source == ONE ? 1 : is_half ? from_half(value) : value;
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
    const bool is_bytes = type->bytes == 1 && !type->is_signed;
    if (!format || !(is_bytes || is_half || type->is_float)) {
        lm_three_leave_out(three->scratch, &texture->left_out, "a data texture of integers or packed values");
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
        lm_resource_image(three->scene, url.document->path, lm_resource_unescape(three->scratch, uri), three->err);
    if (!bitmap)
        lm_error_locate_at(three->err, url);
    return bitmap;
}

static const lm_bitmap *use_image(lm_three *three, lm_three_entry *texture, lm_three_entry *image)
{
    const lm_cursor url = lm_cursor_key(image->at, "url");
    const bool is_data = lm_three_is_set(url, "data");
    if (cJSON_IsArray(url.node)) {
        lm_three_leave_out(three->scratch, &texture->left_out, "a cube texture");
        return NULL;
    }
    if (!is_data && (!lm_three_is_set(image->at, "url") || cJSON_IsObject(url.node))) {
        lm_three_leave_out(three->scratch, &texture->left_out, "a texture that was saved without its image");
        return NULL;
    }
    if (!image->built)
        image->built = (void *)(is_data ? read_texels(three, texture, url) : read_picture(three, url));
    return image->built;
}

const lm_three_entry *lm_three_use_texture(lm_three *three, lm_cursor uuid)
{
    lm_three_entry *entry = lm_three_find(three, &three->textures, uuid, "texture");
    if (!entry || entry->is_built)
        return entry;
    entry->is_built = true;
    lm_three_entry *image = lm_three_find(three, &three->images, lm_cursor_key(entry->at, "image"), "image");
    const lm_bitmap *bitmap = image ? use_image(three, entry, image) : NULL;
    if (bitmap) {
        lm_texture *texture = lm_texture_new(three->scene->arena, bitmap);
        read_sampling(entry->at, lm_three_is_set(lm_cursor_key(image->at, "url"), "data"), texture, three->err);
        read_placement(entry->at, texture, three->err);
        texture->red_green = lm_cursor_number_or(lm_cursor_key(entry->at, "format"), 0, three->err) == RG_FORMAT;
        texture->always_anisotropic = LM_BEFORE(three->revision, SMOOTH_ANISOTROPY);
        texture->decoded_late = texture->srgb && LM_BEFORE(three->revision, SRGB_TEXTURE_FORMAT);
        texture->srgb = texture->srgb && !texture->decoded_late;
        entry->built = texture;
    }
    return lm_failed(three->err) ? NULL : entry;
}
