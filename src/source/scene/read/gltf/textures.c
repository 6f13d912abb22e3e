/* Textures: an image, a sampler, and where a material lays them. */
#include "core/image/codec.h"
#include "source/scene/read/gltf/reader.h"
#include "source/scene/read/resource.h"

static const lm_bitmap *decode_image(lm_gltf *gltf, lm_cursor image)
{
    const lm_cursor view_at = lm_cursor_key(image, "bufferView");
    if (!lm_cursor_given(view_at)) {
        const char *reference = lm_gltf_reference(gltf, lm_cursor_key(image, "uri"));
        return reference ? lm_resource_image(gltf->scene, gltf->root.document->path, reference, gltf->err) : NULL;
    }
    const lm_gltf_view *view = lm_gltf_read_view(gltf, view_at);
    lm_bitmap *bitmap = LM_NEW(gltf->scene->arena, lm_bitmap, 1);
    return view && lm_bitmap_decode(gltf->scene->arena, view->bytes, bitmap, gltf->err) ? bitmap : NULL;
}

static const lm_bitmap *read_image(lm_gltf *gltf, lm_gltf_item *image)
{
    if (!image->made) {
        const lm_bitmap *bitmap = decode_image(gltf, image->at);
        if (bitmap && lm_gltf_spend(gltf, image->at, 4 * (double)(bitmap->width * bitmap->height)))
            image->made = (void *)bitmap;
        lm_error_locate_at(gltf->err, image->at);
    }
    return image->made;
}

/* A sampler's values are GL's constants. */
typedef struct {
    double code;
    int value;
} constant;
static const constant wraps[] = {{10497, LM_WRAP_REPEAT}, {33071, LM_WRAP_CLAMP}, {33648, LM_WRAP_MIRROR}};
static const constant mag_filters[] = {{9729, LM_FILTER_LINEAR}, {9728, LM_FILTER_NEAREST}};
static const constant min_filters[] = {
    {9987, LM_FILTER_LINEAR_MIPMAP_LINEAR},
    {9986, LM_FILTER_NEAREST_MIPMAP_LINEAR},
    {9985, LM_FILTER_LINEAR_MIPMAP_NEAREST},
    {9984, LM_FILTER_NEAREST_MIPMAP_NEAREST},
    {9729, LM_FILTER_LINEAR},
    {9728, LM_FILTER_NEAREST},
};

/* The first of `known` is the default, which three.js also takes for a code that it does not know. */
static int read_constant(lm_gltf *gltf, lm_cursor at, const constant *known, size_t count)
{
    const double code = lm_cursor_number_or(at, 0, gltf->err);
    for (size_t i = 0; i < count; i++)
        if (known[i].code == code)
            return known[i].value;
    return known[0].value;
}

static lm_texture *new_texture(lm_gltf *gltf, const lm_bitmap *bitmap, lm_cursor sampler)
{
    lm_texture *texture = lm_texture_new(gltf->scene->arena, bitmap);
    texture->flip_y = false;
    texture->wrap_s = read_constant(gltf, lm_cursor_key(sampler, "wrapS"), wraps, LM_COUNT(wraps));
    texture->wrap_t = read_constant(gltf, lm_cursor_key(sampler, "wrapT"), wraps, LM_COUNT(wraps));
    texture->mag_filter = read_constant(gltf, lm_cursor_key(sampler, "magFilter"), mag_filters, LM_COUNT(mag_filters));
    texture->min_filter = read_constant(gltf, lm_cursor_key(sampler, "minFilter"), min_filters, LM_COUNT(min_filters));
    return texture;
}

/* One for each pair of image and sampler, as in three.js. */
static lm_texture *shared_texture(lm_gltf *gltf, lm_cursor texture)
{
    const lm_cursor webp = lm_gltf_extension(texture, "EXT_texture_webp");
    const lm_cursor sampler_at = lm_cursor_key(texture, "sampler");
    lm_gltf_item *const pair[2] = {
        lm_gltf_follow(gltf, LM_GLTF_IMAGES, lm_cursor_key(lm_cursor_given(webp) ? webp : texture, "source")),
        lm_cursor_given(sampler_at) ? lm_gltf_follow(gltf, LM_GLTF_SAMPLERS, sampler_at) : NULL};
    const lm_bitmap *bitmap = pair[0] ? read_image(gltf, pair[0]) : NULL;
    if (!bitmap)
        return NULL;
    lm_texture *made = lm_map_get(&gltf->textures, pair, sizeof pair);
    if (!made) {
        made = new_texture(gltf, bitmap, pair[1] ? pair[1]->at : (lm_cursor){0});
        lm_map_put(&gltf->textures, pair, sizeof pair, made);
    }
    return made;
}

static void read_placement(lm_gltf *gltf, lm_cursor channel, lm_cursor transform, lm_texture *texture)
{
    if (lm_cursor_given(lm_cursor_key(transform, "texCoord")))
        channel = lm_cursor_key(transform, "texCoord");
    texture->channel = lm_gltf_size_or_zero(gltf, channel);
    if (texture->channel > 3)
        lm_fail_at(gltf->err, channel, "move the texture to one of the first four UV maps",
                   "three.js reads only texture coordinates 0 to 3, not %zu", texture->channel);
    lm_gltf_numbers(gltf, lm_cursor_key(transform, "offset"), texture->state.offset, 2);
    lm_gltf_numbers(gltf, lm_cursor_key(transform, "scale"), texture->state.repeat, 2);
    texture->state.rotation = lm_degrees(lm_cursor_number_or(lm_cursor_key(transform, "rotation"), 0, gltf->err));
}

const lm_texture *lm_gltf_read_texture(lm_gltf *gltf, lm_cursor info, bool srgb, lm_strings *left_out)
{
    if (!lm_cursor_given(info) || !lm_cursor_is_object(info, gltf->err))
        return NULL;
    const lm_gltf_item *item = lm_gltf_follow(gltf, LM_GLTF_TEXTURES, lm_cursor_key(info, "index"));
    if (!item)
        return NULL;
    lm_gltf_find_left_out(gltf, info, left_out);
    const size_t before = left_out->count;
    lm_gltf_find_left_out(gltf, item->at, left_out);
    const bool has_fallback = lm_cursor_given(lm_cursor_key(item->at, "source")) ||
                              lm_cursor_given(lm_gltf_extension(item->at, "EXT_texture_webp"));
    lm_texture *texture = has_fallback || left_out->count == before ? shared_texture(gltf, item->at) : NULL;
    if (!texture)
        return NULL;

    const lm_cursor channel = lm_cursor_key(info, "texCoord");
    const lm_cursor transform = lm_gltf_extension(info, "KHR_texture_transform");
    if (lm_gltf_size_or_zero(gltf, channel) > 0 || lm_cursor_count(transform) > 0) {
        texture = lm_duplicate(gltf->scene->arena, texture, 1, sizeof *texture);
        read_placement(gltf, channel, transform, texture);
    }
    /* In three.js, a texture that is a colour anywhere is decoded as one everywhere. */
    texture->srgb |= srgb;
    return texture;
}
