#include "source/scene/read/native/texture.h"

#include <string.h>

#include "source/scene/model/studio.h"
#include "source/scene/read/cube.h"
#include "source/scene/read/native/gradient.h"
#include "source/scene/read/native/property_values.h"
#include "source/scene/read/resource.h"

bool lm_is_texture(lm_cursor at)
{
    return cJSON_IsString(lm_cursor_key(at, "file").node) || cJSON_IsArray(lm_cursor_key(at, "stops").node);
}

static const lm_bitmap *read_file(lm_reader *reader, lm_cursor at)
{
    const char *reference = lm_cursor_string(at, reader->err);
    const lm_bitmap *bitmap =
        lm_failed(reader->err) ? NULL : lm_resource_texels(reader->scene, at.document->path, reference, reader->err);
    lm_error_locate_at(reader->err, at);
    return bitmap;
}

static lm_texture *new_texture(lm_reader *reader, const lm_bitmap *bitmap, bool holds_color)
{
    lm_texture *texture = bitmap ? lm_texture_new(reader->arena, bitmap) : NULL;
    if (texture && bitmap->file.format == LM_FROM_PICTURE)
        texture->srgb = holds_color;
    return texture;
}

static const lm_bitmap *read_faces(lm_reader *reader, lm_cursor at)
{
    const lm_bitmap *faces[LM_CUBE_FACES];
    if (lm_cursor_count(at) != LM_CUBE_FACES) {
        lm_fail_at(reader->err, at, "give them in the order +x, -x, +y, -y, +z, -z", "a cube has six pictures, not %zu",
                   lm_cursor_count(at));
        return NULL;
    }
    lm_cursor item = lm_cursor_first(at);
    for (size_t i = 0; i < LM_CUBE_FACES; i++, item = lm_cursor_next(item)) {
        faces[i] = read_file(reader, item);
        if (!faces[i])
            return NULL;
    }
    const lm_bitmap *cube = lm_cube_of_faces(reader->scene, faces, reader->err);
    lm_error_locate_at(reader->err, at);
    return cube;
}

/* As three.js's loaders set them up. `at` is a path, six of them, or "studio". */
static lm_texture *read_surrounding_file(lm_reader *reader, lm_cursor at)
{
    const char *name = cJSON_GetStringValue(at.node);
    if (lm_text_equal(name, "studio"))
        return lm_studio_texture(reader->scene);
    if (name && !strpbrk(name, "./:")) {
        lm_fail_at(reader->err, at, "the built-in one is \"studio\"; a file needs its extension, or \"./\" before it",
                   "unknown environment \"%s\"", name);
        return NULL;
    }
    const bool is_cube = cJSON_IsArray(at.node);
    lm_texture *texture = new_texture(reader, is_cube ? read_faces(reader, at) : read_file(reader, at), true);
    if (!texture)
        return NULL;
    texture->mapping = is_cube ? LM_MAPPING_CUBE : LM_MAPPING_EQUIRECTANGULAR;
    texture->is_mirrored = is_cube;
    if (is_cube) /* whose faces have their top row first */
        texture->flip_y = texture->bitmap->file.format == LM_FROM_OPENEXR;
    return texture;
}

static bool read_sampling(lm_reader *reader, lm_fields *fields, lm_texture *texture)
{
    static const lm_choice words[] = {{"srgb", true, "SRGBColorSpace"},
                                      {"linear", false, "srgb-linear LinearSRGBColorSpace none NoColorSpace"}};
    static const lm_choices color_spaces = LM_CHOICES("colour space", words);
    const lm_cursor space = lm_fields_get(fields, "colorSpace"), wrap = lm_fields_get(fields, "wrap");
    if (lm_cursor_given(space))
        texture->srgb = lm_cursor_choice(space, &color_spaces, reader->err);
    if (texture->srgb && texture->bitmap->floats && texture->bitmap->file.format != LM_FROM_PICTURE)
        return lm_fail_at(reader->err, space, "leave it out", "a picture of high dynamic range is always linear");
    if (lm_cursor_given(wrap))
        texture->wrap_s = texture->wrap_t = (lm_wrap)lm_cursor_choice(wrap, &lm_wraps, reader->err);
    return lm_read_properties(reader, fields, &lm_sampling_properties, 0, texture, NULL);
}

/* `copied` is the texture that it began as, or NULL. */
static bool read_settings(lm_reader *reader, lm_fields *fields, lm_texture *texture, const lm_texture *copied)
{
    const lm_cursor channel = lm_fields_get(fields, "channel");
    if (lm_cursor_given(channel))
        texture->channel = lm_cursor_whole(channel, 0, 3, reader->err);
    lm_bindings *bindings = LM_NEW(reader->arena, lm_bindings, 1);
    *bindings = lm_scene_texture_bindings(reader->scene, copied);
    lm_map_put_pointer(&reader->scene->texture_bindings, texture, bindings);
    return read_sampling(reader, fields, texture) &&
           lm_read_properties(reader, fields, &lm_texture_properties, 0, &texture->state, bindings);
}

const lm_texture *lm_read_texture(lm_reader *reader, lm_cursor at, bool holds_color, const lm_texture *base)
{
    if (cJSON_IsString(at.node))
        return new_texture(reader, read_file(reader, at), holds_color);
    if (!cJSON_IsObject(at.node)) {
        lm_fail_type(reader->err, at, "a texture: a path, {\"file\": ...} or a gradient");
        return NULL;
    }
    lm_fields fields;
    lm_fields_open(&fields, at, reader->err);
    const lm_cursor file = lm_fields_get(&fields, "file");
    lm_texture *texture = NULL;
    const lm_texture *copied = NULL;
    if (!file.node && (lm_cursor_key(at, "type").node || lm_cursor_key(at, "stops").node))
        texture = new_texture(reader, lm_read_gradient(reader, &fields), holds_color);
    else if (!file.node && base)
        texture = lm_duplicate(reader->arena, copied = base, 1, sizeof *base);
    else
        texture = new_texture(reader, read_file(reader, file), holds_color);
    return texture && read_settings(reader, &fields, texture, copied) && lm_fields_close(&fields) ? texture : NULL;
}

const lm_texture *lm_read_surroundings(lm_reader *reader, lm_cursor at, const lm_texture *base)
{
    static const lm_choice words[] = {
        {"reflection", false, "equirectangular cube EquirectangularReflectionMapping CubeReflectionMapping"},
        {"refraction", true, "EquirectangularRefractionMapping CubeRefractionMapping"}};
    static const lm_choices mappings = LM_CHOICES("mapping", words);
    if (cJSON_IsString(at.node) || cJSON_IsArray(at.node))
        return read_surrounding_file(reader, at);
    if (!cJSON_IsObject(at.node)) {
        lm_fail_type(reader->err, at, "\"studio\", the path of a panorama, a list of six paths or {\"file\": ...}");
        return NULL;
    }
    lm_fields fields;
    lm_fields_open(&fields, at, reader->err);
    const lm_cursor file = lm_fields_get(&fields, "file"), mapping = lm_fields_get(&fields, "mapping");
    lm_texture *texture = NULL;
    if (!file.node && (lm_cursor_key(at, "type").node || lm_cursor_key(at, "stops").node)) {
        texture = new_texture(reader, lm_read_gradient(reader, &fields), true);
        if (texture)
            texture->mapping = LM_MAPPING_EQUIRECTANGULAR;
    } else {
        texture = !file.node && base ? lm_duplicate(reader->arena, base, 1, sizeof *base)
                                     : read_surrounding_file(reader, file);
    }
    if (texture && lm_cursor_given(mapping))
        texture->refracts = lm_cursor_choice(mapping, &mappings, reader->err);
    return texture && read_sampling(reader, &fields, texture) && lm_fields_close(&fields) ? texture : NULL;
}
