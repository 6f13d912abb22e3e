#include "run/suite/captures.h"

#include <dirent.h>
#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "core/base/path.h"

static const char *path_if_there(lm_arena *arena, const char *folder, const char *name, const char *ending)
{
    const char *path = lm_path_join(arena, folder, lm_format(arena, "%s%s", name, ending));
    return lm_file_exists(path) ? path : NULL;
}

/* Other pictures and JSON files may share the folder, so a capture is known by a file that only it has. */
static const char *capture_named_by(lm_arena *arena, const char *folder, const char *file)
{
    static const char recording[] = ".frame", bare[] = ".nohud.png";
    if (file[0] == '.')
        return NULL;
    if (lm_text_ends_with(file, recording))
        return lm_copy_span(arena, file, strlen(file) - strlen(recording));
    const char *name = lm_text_ends_with(file, bare) ? lm_copy_span(arena, file, strlen(file) - strlen(bare)) : NULL;
    return name && !path_if_there(arena, folder, name, recording) ? name : NULL;
}

static int by_name(const void *a, const void *b)
{
    return strcmp(((const lm_capture *)a)->name, ((const lm_capture *)b)->name);
}

bool lm_captures_find(lm_arena *arena, const char *folder, lm_captures *captures, lm_error *err)
{
    *captures = (lm_captures){0};
    DIR *listing = opendir(folder);
    if (!listing)
        return lm_fail(err, folder, "check its permissions", "cannot list the folder: %s", strerror(errno));
    for (const struct dirent *entry = readdir(listing); entry; entry = readdir(listing)) {
        const char *name = capture_named_by(arena, folder, entry->d_name);
        if (name)
            *LM_PUSH(arena, *captures) =
                (lm_capture){name, path_if_there(arena, folder, name, ".frame"),
                             path_if_there(arena, folder, name, ".json"), path_if_there(arena, folder, name, ".png")};
    }
    closedir(listing);
    if (!captures->count)
        return lm_fail(err, folder, "give the folder that `lookmeter capture` wrote, or name the files themselves",
                       "the folder holds no captures");
    qsort(captures->items, captures->count, sizeof *captures->items, by_name);
    return true;
}

double lm_capture_pixel_ratio(lm_bytes png)
{
    /* Capture puts the chunk straight after the header: the same density twice, and 1 for metres. */
    enum { START = 33, DENSITY = START + 8, UNIT = DENSITY + 8 };
    if (png.size <= UNIT || memcmp(png.data + START, "\0\0\0\11pHYs", 8) != 0 || png.data[UNIT] != 1)
        return 1;
    double per_metre = 0;
    for (size_t i = 0; i < 4; i++)
        per_metre = 256 * per_metre + png.data[DENSITY + i];
    const double css_pixels_per_metre = 96 / 0.0254;
    return round(1000 * per_metre / css_pixels_per_metre) / 1000;
}
