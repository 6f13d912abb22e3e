#include "source/scene/read/resource.h"

#include <ctype.h>
#include <limits.h>
#include <nettle/base64.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "core/image/codec.h"
#include "platform/file.h"
#include "source/scene/read/texels/texels.h"

static bool is_data_uri(const char *reference)
{
    return strncasecmp(reference, "data:", strlen("data:")) == 0;
}

static bool is_url(const char *reference)
{
    size_t scheme = 0;
    while (isalnum((unsigned char)reference[scheme]) || (reference[scheme] && strchr("+.-", reference[scheme])))
        scheme++;
    return lm_text_starts_with(reference + scheme, "://") || lm_text_starts_with(reference, "//") ||
           lm_text_starts_with(reference, "blob:");
}

static lm_bytes undo_escapes(lm_arena *arena, const char *text, bool keep_zero_escaped)
{
    uint8_t *out = lm_alloc(arena, strlen(text) + 1, 1);
    size_t size = 0;
    while (*text) {
        const bool escaped = text[0] == '%' && isxdigit((unsigned char)text[1]) && isxdigit((unsigned char)text[2]) &&
                             !(keep_zero_escaped && lm_text_starts_with(text, "%00"));
        out[size++] = escaped ? (uint8_t)strtol((char[]){text[1], text[2], 0}, NULL, 16) : (uint8_t)text[0];
        text += escaped ? 3 : 1;
    }
    return (lm_bytes){out, size};
}

const char *lm_resource_unescape(lm_arena *arena, const char *uri)
{
    return is_data_uri(uri) ? uri : (const char *)undo_escapes(arena, uri, true).data;
}

static bool decode_data_uri(lm_arena *arena, const char *uri, lm_bytes *bytes, lm_error *err)
{
    static const char marker[] = ";base64";
    const char *const hint = "the file may be damaged: export it again";
    const char *comma = strchr(uri, ',');
    if (!comma)
        return lm_fail(err, NULL, hint, "the data URI has no comma before its data");
    const size_t marker_length = strlen(marker);
    if ((size_t)(comma - uri) < marker_length || strncasecmp(comma - marker_length, marker, marker_length) != 0) {
        *bytes = undo_escapes(arena, comma + 1, false);
        return true;
    }
    /* Browsers accept base64 without its padding, so the decoder's final check is left out. */
    const size_t length = strlen(comma + 1);
    size_t size = BASE64_DECODE_LENGTH(length);
    uint8_t *data = lm_alloc(arena, size + 1, 1);
    struct base64_decode_ctx decoder;
    base64_decode_init(&decoder);
    if (!base64_decode_update(&decoder, &size, data, length, comma + 1))
        return lm_fail(err, NULL, hint, "the data URI is not valid base64");
    *bytes = (lm_bytes){data, size};
    return true;
}

const char *lm_resource_path(lm_arena *arena, const char *from, const char *reference, lm_error *err)
{
    if (is_url(reference))
        lm_fail(err, NULL, "save it beside this file and give its relative path",
                "\"%.200s\" is a URL, and lookmeter never opens a network connection", reference);
    else if (is_data_uri(reference))
        lm_fail(err, NULL, "save it beside this file and give its relative path", "a data URI cannot stand here");
    else if (!reference[0])
        lm_fail(err, NULL, "give a path, relative to this file", "the path is empty");
    else
        return lm_path_beside(arena, from, reference);
    return NULL;
}

bool lm_resource_read(lm_arena *arena, const char *from, const char *reference, lm_bytes *bytes, lm_error *err)
{
    if (is_data_uri(reference))
        return decode_data_uri(arena, reference, bytes, err);
    const char *path = lm_resource_path(arena, from, reference, err);
    return path && lm_file_read(arena, path, bytes, err);
}

const char *lm_resource_identity(lm_arena *arena, const char *path)
{
    char resolved[PATH_MAX];
    return lm_copy_text(arena, realpath(path, resolved) ? resolved : path);
}

typedef bool image_decoder(lm_arena *arena, lm_bytes file, lm_bitmap *bitmap, lm_error *err);

static const lm_bitmap *decode_image(lm_scene *scene, image_decoder *decode, lm_bytes bytes, const char *name,
                                     lm_error *err)
{
    lm_arena *arena = scene->arena;
    lm_bitmap *bitmap = LM_NEW(arena, lm_bitmap, 1);
    lm_error cause = {0};
    if (decode(arena, bytes, bitmap, &cause) &&
        lm_scene_count_texels(scene, (double)(bitmap->width * bitmap->height), &cause))
        return bitmap;
    (cause.status == LM_MACHINE ? lm_fail_machine : lm_fail)(err, NULL, cause.hint, "%s: %s", name, cause.message);
    return NULL;
}

static const lm_bitmap *find_image(lm_scene *scene, lm_arena *scratch, image_decoder *decode, const char *from,
                                   const char *reference, lm_error *err)
{
    lm_bytes bytes = {0};
    if (is_data_uri(reference))
        return decode_data_uri(scratch, reference, &bytes, err)
                   ? decode_image(scene, decode, bytes, "the embedded image", err)
                   : NULL;
    const char *path = lm_resource_path(scratch, from, reference, err);
    if (!path)
        return NULL;
    const char *identity = lm_resource_identity(scratch, path);
    const lm_bitmap *bitmap = lm_map_get_text(&scene->images, identity);
    if (bitmap && bitmap->file.format != LM_FROM_PICTURE && decode == lm_bitmap_decode)
        bitmap = NULL; /* a texture has read it, but it is no picture */
    if (!bitmap && lm_file_read(scratch, path, &bytes, err)) {
        bitmap = decode_image(scene, decode, bytes, path, err);
        lm_map_put_text(&scene->images, identity, bitmap);
    }
    return bitmap;
}

const lm_bitmap *lm_resource_image(lm_scene *scene, const char *from, const char *reference, lm_error *err)
{
    lm_arena scratch = {0};
    const lm_bitmap *bitmap = find_image(scene, &scratch, lm_bitmap_decode, from, reference, err);
    lm_arena_release(&scratch);
    return bitmap;
}

const lm_bitmap *lm_resource_texels(lm_scene *scene, const char *from, const char *reference, lm_error *err)
{
    lm_arena scratch = {0};
    const lm_bitmap *bitmap = find_image(scene, &scratch, lm_texels_decode, from, reference, err);
    lm_arena_release(&scratch);
    return bitmap;
}
