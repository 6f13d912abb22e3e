/* texture.c: how textures are sampled and laid. */
#include "source/scene/read/three/reader.h"

enum { RG_FORMAT = 1030, SRGB_ENCODING = 3001 };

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
        texture->rounds_down = true;
    }
    const lm_cursor wrap_s = lm_cursor_first(lm_cursor_key(at, "wrap"));
    texture->wrap_s = read_wrap(wrap_s, texture->wrap_s, err);
    texture->wrap_t = read_wrap(lm_cursor_next(wrap_s), texture->wrap_t, err);
    texture->wrap_r = read_wrap(lm_cursor_key(at, "wrapR"), LM_WRAP_CLAMP, err);
    texture->min_filter =
        read_filter(lm_cursor_key(at, "minFilter"), texture->min_filter, LM_FILTER_NEAREST_MIPMAP_LINEAR, err);
    texture->mag_filter =
        without_mipmaps(read_filter(lm_cursor_key(at, "magFilter"), texture->mag_filter, LM_FILTER_LINEAR, err));
    lm_three_flag(at, "generateMipmaps", &has_mipmaps, err);
    if (!has_mipmaps && !texture->bitmap->smaller) {
        texture->always_anisotropic = lm_texture_filters_smoothly(texture);
        texture->min_filter = without_mipmaps(texture->min_filter);
    }
    lm_three_number(at, "anisotropy", &texture->anisotropy, err);
    lm_three_flag(at, "flipY", &texture->flip_y, err);
    lm_three_flag(at, "premultiplyAlpha", &texture->premultiply_alpha, err);
    /* `encoding` is the older spelling. Only bytes are ever decoded. */
    texture->srgb = texture->bitmap->bytes &&
                    (lm_text_equal(lm_cursor_string_or(lm_cursor_key(at, "colorSpace"), NULL, err), "srgb") ||
                     lm_cursor_number_or(lm_cursor_key(at, "encoding"), 0, err) == SRGB_ENCODING);
}

static void read_placement(lm_arena *arena, lm_cursor at, lm_texture *texture, lm_error *err)
{
    double matrix[9];
    if (lm_three_is_set(at, "matrix") && lm_cursor_numbers(lm_cursor_key(at, "matrix"), matrix, 9, err))
        texture->matrix = lm_duplicate(arena, matrix, 9, sizeof *matrix);
    texture->channel = (size_t)lm_three_constant(at, "channel", 0, 4, 0, err);
    lm_three_numbers(at, "offset", texture->state.offset, 2, err);
    lm_three_numbers(at, "repeat", texture->state.repeat, 2, err);
    lm_three_numbers(at, "center", texture->state.center, 2, err);
    lm_three_degrees(at, "rotation", &texture->state.rotation, err);
}

/* A cube's image says what it is, whatever its mapping. */
static void read_mapping(lm_three *three, lm_cursor at, bool is_cube, lm_texture *texture)
{
    enum { FIRST = 300, CUBE_REFRACTION = 2, PANORAMA = 3, PANORAMA_REFRACTION = 4, PREFILTERED = 6 };
    static const lm_choice names[] = {{"UVMapping", 0, NULL},
                                      {"CubeReflectionMapping", 1, NULL},
                                      {"CubeRefractionMapping", CUBE_REFRACTION, NULL},
                                      {"EquirectangularReflectionMapping", PANORAMA, NULL},
                                      {"EquirectangularRefractionMapping", PANORAMA_REFRACTION, NULL},
                                      {"SphericalReflectionMapping", 5, NULL},
                                      {"CubeUVReflectionMapping", PREFILTERED, NULL}};
    static const lm_choices mappings = LM_CHOICES("mapping", names);
    const lm_cursor given = lm_cursor_key(at, "mapping");
    const size_t mapping = lm_cursor_given(given) ? read_constant(given, &mappings, FIRST, three->err) : 0;
    texture->refracts = mapping == CUBE_REFRACTION || mapping == PANORAMA_REFRACTION;
    texture->is_mirrored = is_cube && !lm_three_is_set(at, "isRenderTargetTexture");
    texture->flip_y &= !is_cube || lm_three_is_set(at, "flipY");
    texture->mapping = is_cube                                                 ? LM_MAPPING_CUBE
                       : mapping == PANORAMA || mapping == PANORAMA_REFRACTION ? LM_MAPPING_EQUIRECTANGULAR
                       : mapping == PREFILTERED                                ? LM_MAPPING_PREFILTERED
                                                                               : LM_MAPPING_UV;
}

static void read_layout(lm_cursor at, lm_cursor image, lm_texture *texture)
{
    texture->texel_values = lm_three_texel_values(at);
    texture->layers = lm_cursor_count(lm_cursor_key(image, "layers"));
    if (texture->layers)
        texture->layout = lm_three_is_set(image, "isVolume") ? LM_LAYOUT_VOLUME : LM_LAYOUT_ARRAY;
    if (texture->layers || texture->texel_values != LM_FRACTIONS)
        texture->mapping = LM_MAPPING_UV;
}

const lm_three_entry *lm_three_use_texture(lm_three *three, lm_cursor uuid)
{
    lm_three_entry *entry = lm_three_find(three, &three->textures, uuid, "texture");
    if (!entry || entry->is_built)
        return entry;
    entry->is_built = true;
    lm_three_entry *image = lm_three_find(three, &three->images, lm_cursor_key(entry->at, "image"), "image");
    const lm_bitmap *bitmap = image ? lm_three_use_image(three, entry, image) : NULL;
    if (bitmap) {
        lm_texture *texture = lm_texture_new(three->scene->arena, bitmap);
        read_sampling(entry->at, lm_three_image_is_data(image), texture, three->err);
        read_placement(three->scene->arena, entry->at, texture, three->err);
        read_mapping(three, entry->at, cJSON_IsArray(lm_cursor_key(image->at, "url").node), texture);
        read_layout(entry->at, image->at, texture);
        texture->red_green = lm_cursor_number_or(lm_cursor_key(entry->at, "format"), 0, three->err) == RG_FORMAT;
        texture->always_anisotropic |= LM_BEFORE(three->revision, SMOOTH_ANISOTROPY);
        texture->decoded_late = texture->srgb && (LM_BEFORE(three->revision, SRGB_TEXTURE_FORMAT) ||
                                                  lm_three_is_set(image->at, "decodedLate"));
        texture->srgb = texture->srgb && !texture->decoded_late;
        entry->built = texture;
    }
    return lm_failed(three->err) ? NULL : entry;
}

const lm_texture *lm_three_flat_texture(lm_arena *arena, const lm_three_entry *entry, lm_strings *left_out)
{
    const lm_texture *texture = entry->built;
    if (!texture || (texture->mapping != LM_MAPPING_CUBE && lm_texture_is_picture(texture)))
        return texture;
    lm_three_leave_out(arena, left_out,
                       lm_texture_is_picture(texture) ? "a cube texture as a flat map"
                                                      : "a 3D, array or integer texture as a map");
    return NULL;
}
