/* OpenEXR files, through the C interface of their library. Linking it would slow every start, so it is loaded here.
 * That interface (ImfCRgbaFile.h) is the same in every release, and reads every compression. */
#include <string.h>

#include "core/image/stored.h"
#include "platform/library.h"
#include "source/scene/read/texels/half.h"
#include "source/scene/read/texels/openexr_layout.h"
#include "source/scene/read/texels/texels.h"

enum { STRIP_ROWS = 256 };

typedef struct {
    void *(*open)(const char *path);
    int (*close)(void *input);
    int (*aim)(void *input, void *origin, size_t next_pixel, size_t next_row);
    int (*read)(void *input, int first_row, int last_row);
    const char *(*failure)(void);
} interface;

static bool load(interface *exr, lm_error *err)
{
    static const lm_library library = {"OpenEXR",
                                       "libopenexr-dev",
                                       {"libOpenEXR-3_4.so.33", "libOpenEXR-3_3.so.32", "libOpenEXR-3_2.so.31",
                                        "libOpenEXR-3_1.so.30", "libOpenEXR.so", "libIlmImf-2_5.so.25",
                                        "libIlmImf.so"}};
    return lm_library_find(&library, "ImfOpenInputFile", &exr->open, err) &&
           lm_library_find(&library, "ImfCloseInputFile", &exr->close, err) &&
           lm_library_find(&library, "ImfInputSetFrameBuffer", &exr->aim, err) &&
           lm_library_find(&library, "ImfInputReadPixels", &exr->read, err) &&
           lm_library_find(&library, "ImfErrorMessage", &exr->failure, err);
}

/* The library's message starts with sentences that end in the path that it was given, which means nothing to the user.
 */
static bool fail_as_library(lm_arena *scratch, const interface *exr, lm_error *err)
{
    const char *message = exr->failure();
    if (strstr(message, "bad_alloc"))
        lm_out_of_memory();
    for (const char *path_end; (path_end = strstr(message, "\". "));)
        message = path_end + strlen("\". ");
    const size_t length = strlen(message);
    return lm_fail_damaged(err, "OpenEXR",
                           lm_copy_span(scratch, message, length - (length && message[length - 1] == '.')));
}

/* three.js clamps 32-bit values, which the library makes infinite, and has no alpha beside luminance. */
static bool convert_row(const lm_openexr_layout *layout, const uint16_t *halves, size_t y, float *row, lm_error *err)
{
    for (size_t i = 0; i < 4 * layout->width; i++) {
        row[i] = layout->is_luminance && i % 4 == 3 ? 1 : lm_half_value(halves[i]);
        if (isfinite(row[i]))
            continue;
        if (isnan(row[i]) || !layout->is_float[i % 4])
            return lm_texels_fail_not_finite(row[i], i / 4, y, err);
        row[i] = copysignf(LM_LARGEST_HALF, row[i]);
    }
    return true;
}

static bool read_rows(lm_arena *scratch, const interface *exr, void *input, const lm_openexr_layout *layout,
                      float *texels, lm_error *err)
{
    const size_t width = layout->width, height = layout->height;
    uint16_t *strip = LM_NEW(scratch, uint16_t, 4 * width * STRIP_ROWS);
    for (size_t start = 0; start < height; start += STRIP_ROWS) {
        const size_t rows = height - start < STRIP_ROWS ? height - start : STRIP_ROWS;
        const int64_t first = layout->top + (int64_t)start;
        /* Where the pixel 0,0 would be, which may be far outside the strip. */
        const uintptr_t origin = (uintptr_t)strip - (uintptr_t)(first * (int64_t)width + layout->left) * 8;
        if (!exr->aim(input, (void *)origin, 1, width) || // NOLINT(performance-no-int-to-ptr)
            !exr->read(input, (int)first, (int)(first + (int64_t)rows - 1)))
            return fail_as_library(scratch, exr, err);
        for (size_t y = start; y < start + rows; y++)
            if (!convert_row(layout, strip + 4 * width * (y - start), y, texels + 4 * width * (height - 1 - y), err))
                return false;
    }
    return true;
}

bool lm_read_openexr(lm_arena *arena, lm_arena *scratch, lm_bytes file, lm_bitmap *bitmap, lm_error *err)
{
    lm_openexr_layout layout = {0};
    interface exr;
    if (!lm_openexr_check(scratch, file, &layout, err) || !load(&exr, err))
        return false;
    const char *path = lm_library_path_to(scratch, file, err);
    if (!path)
        return false;
    void *input = exr.open(path);
    if (!input)
        return fail_as_library(scratch, &exr, err);
    *bitmap = (lm_bitmap){.floats = LM_NEW(arena, float, 4 * layout.width * layout.height),
                          .width = layout.width,
                          .height = layout.height,
                          .file.format = LM_FROM_OPENEXR};
    const bool is_read = read_rows(scratch, &exr, input, &layout, bitmap->floats, err);
    exr.close(input);
    return is_read;
}
