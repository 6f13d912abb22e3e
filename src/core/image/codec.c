#include "core/image/codec.h"

#include <string.h>

#include "core/image/stored.h"

typedef struct {
    size_t offset;
    const char *bytes;
    size_t length;
} signature;
#define SIGNATURE(offset, bytes)             \
    {                                        \
        (offset), (bytes), sizeof(bytes) - 1 \
    }

static const struct {
    signature mark;
    bool (*read)(lm_arena *arena, lm_bytes file, lm_stored *stored, lm_error *err);
} readers[] = {
    {SIGNATURE(0, "\x89PNG"), lm_read_png},
    {SIGNATURE(0, "\xff\xd8\xff"), lm_read_jpeg},
    {SIGNATURE(8, "WEBP"), lm_read_webp},
};

#define CONVERT_IT "convert it to PNG; lookmeter reads PNG, JPEG and WebP"
#define ONLY_A_TEXTURE                                                                              \
    "it holds light or texels, not what a screen shows, so it can only be a scene file's texture, " \
    "\"environment\" or \"background\"; render such a scene, or convert it to PNG"
#define KEEP_IT_BINARY "write it as bytes, with the program's own output option in place of a shell's `>`"

/* What people hand over in place of a picture that can be read. */
static const struct {
    signature mark;
    const char *what, *hint;
} others[] = {
    {SIGNATURE(0, "version https://git-lfs"), "a Git LFS pointer", "fetch the picture itself with `git lfs pull`"},
    {SIGNATURE(0, "GIF8"), "a GIF file", CONVERT_IT},
    {SIGNATURE(4, "ftypavi"), "an AVIF file", CONVERT_IT},
    {SIGNATURE(4, "ftyphei"), "a HEIC file", CONVERT_IT},
    {SIGNATURE(4, "ftypmif"), "a HEIF file", CONVERT_IT},
    {SIGNATURE(4, "ftyp"), "a video", "save a frame of it as PNG"},
    {SIGNATURE(0, "\xabKTX 20"), "a KTX2 texture", ONLY_A_TEXTURE},
    {SIGNATURE(0, "\xabKTX 11"), "a KTX texture", CONVERT_IT},
    {SIGNATURE(0, "DDS "), "a DDS texture", CONVERT_IT},
    {SIGNATURE(0, "BM"), "a BMP file", CONVERT_IT},
    {SIGNATURE(0, "II*\0"), "a TIFF file", CONVERT_IT},
    {SIGNATURE(0, "MM\0*"), "a TIFF file", CONVERT_IT},
    {SIGNATURE(0, "v/1\x01"), "an OpenEXR file", ONLY_A_TEXTURE},
    {SIGNATURE(0, "#?R"), "a Radiance HDR file", ONLY_A_TEXTURE},
    {SIGNATURE(0, "%PDF"), "a PDF file", CONVERT_IT},
    {SIGNATURE(0, "<"), "SVG or HTML text", "give a screenshot of it; if it was downloaded, check the address"},
    {SIGNATURE(0, "{"), "JSON text", "a scene is drawn and measured with `lookmeter render`"},
    {SIGNATURE(0, "glTF"), "a glTF model", "a model is drawn and measured with `lookmeter render`"},
    {SIGNATURE(0, "data:image/"), "a data URL", "decode it with `cut -d, -f2 FILE | base64 -d`"},
    {SIGNATURE(0, "iVBORw0KGgo"), "a PNG written as base64 text", "decode it with `base64 -d`"},
    {SIGNATURE(0, "\xef\xbf\xbdPNG"), "a PNG that was spoilt by being saved as text", KEEP_IT_BINARY},
    {SIGNATURE(0, "\xff\xfe"), "UTF-16 text", KEEP_IT_BINARY},
};

static bool has_signature(lm_bytes file, signature mark)
{
    return file.size >= mark.offset + mark.length && memcmp(file.data + mark.offset, mark.bytes, mark.length) == 0;
}

bool lm_image_recognises(lm_bytes file)
{
    for (size_t i = 0; i < LM_COUNT(readers); i++)
        if (has_signature(file, readers[i].mark))
            return true;
    return false;
}

static bool read_any_format(lm_arena *arena, lm_bytes file, lm_stored *stored, lm_error *err)
{
    if (file.size == 0)
        return lm_fail(err, NULL, "check the step that wrote it", "the file is empty");
    for (size_t i = 0; i < LM_COUNT(readers); i++)
        if (has_signature(file, readers[i].mark))
            return readers[i].read(arena, file, stored, err);
    for (size_t i = 0; i < LM_COUNT(others); i++)
        if (has_signature(file, others[i].mark))
            return lm_fail(err, NULL, others[i].hint, "this is %s, not a PNG, JPEG or WebP picture", others[i].what);
    return lm_fail(err, NULL, "check the path, or convert the file to PNG", "this is not a PNG, JPEG or WebP picture");
}

/* To the nearest of 256 levels, in place: each byte lands on a sample that has already been read. */
static void scale_to_8_bits(lm_stored *stored)
{
    if (!stored->deep)
        return;
    const uint16_t *deep = stored->samples;
    uint8_t *bytes = stored->samples;
    const size_t count = 4 * stored->width * stored->height;
    for (size_t i = 0; i < count; i++)
        bytes[i] = (uint8_t)((deep[i] + 128) / 257);
    stored->deep = false;
}

/* Returns whether any pixel is see-through. */
static bool composite_over_black(const lm_stored *stored)
{
    bool see_through = false;
    uint8_t *pixel = stored->samples;
    for (size_t left = stored->width * stored->height; left > 0; left--, pixel += 4) {
        const unsigned alpha = pixel[3];
        if (alpha == 255)
            continue;
        see_through = true;
        for (int channel = 0; channel < 3; channel++)
            pixel[channel] = (uint8_t)((pixel[channel] * alpha + 127) / 255);
    }
    return see_through;
}

bool lm_image_decode(lm_arena *arena, lm_bytes file, bool raw, lm_image *image, lm_warnings *warnings, lm_error *err)
{
    lm_stored stored = {0};
    if (!read_any_format(arena, file, &stored, err) || (!raw && !lm_stored_to_srgb(&stored, warnings, err)))
        return false;
    if (stored.damage)
        LM_WARN(warnings, LM_WARNING_DAMAGED_IMAGE, NULL, LM_FACT_TEXT("decoderMessage", stored.damage));
    if (stored.animated)
        LM_WARN(warnings, LM_WARNING_ANIMATED_IMAGE, NULL);
    scale_to_8_bits(&stored);
    const bool see_through = stored.has_alpha && composite_over_black(&stored);
    lm_stored_turn_upright(arena, &stored);
    *image = (lm_image){stored.samples, stored.width, stored.height, see_through};
    return true;
}

bool lm_bitmap_decode(lm_arena *arena, lm_bytes file, lm_bitmap *bitmap, lm_error *err)
{
    lm_stored stored = {0};
    if (!read_any_format(arena, file, &stored, err))
        return false;
    scale_to_8_bits(&stored);
    lm_stored_turn_upright(arena, &stored);
    *bitmap = (lm_bitmap){.bytes = stored.samples, .width = stored.width, .height = stored.height};
    return true;
}
