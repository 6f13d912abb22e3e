#include "platform/fonts.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/stat.h>

#include "platform/bundle.h"

static void unmap(void *resource)
{
    const lm_bytes *file = resource;
    munmap((void *)file->data, file->size);
}

/* Mapped, since only a few glyphs are ever read. Empty on failure. */
static lm_bytes map_file(lm_arena *arena, const char *path)
{
    FILE *file = fopen(path, "rbe");
    if (!file)
        return (lm_bytes){0};
    struct stat about;
    const size_t size = fstat(fileno(file), &about) == 0 ? (size_t)about.st_size : 0;
    const lm_bytes bytes = {mmap(NULL, size, PROT_READ, MAP_PRIVATE, fileno(file), 0), size};
    fclose(file);
    if (bytes.data == MAP_FAILED)
        return (lm_bytes){0};
    lm_arena_defer(arena, unmap, lm_duplicate(arena, &bytes, 1, sizeof bytes));
    return bytes;
}

lm_fonts *lm_fonts_open(lm_arena *arena, lm_error *err)
{
    const char *chosen = getenv("LOOKMETER_FONTS");
    const char *usual = LM_IS_BUNDLED ? lm_bundle_folder(arena, "fonts") : "/usr/share/fonts/truetype/dejavu";
    const char *folder = chosen && *chosen ? chosen : usual;
    const char *paths[] = {lm_format(arena, "%s/DejaVuSans.ttf", folder),
                           lm_format(arena, "%s/DejaVuSans-Bold.ttf", folder)};
    /* The arena undoes things in reverse, so the files outlast the fonts. */
    const lm_bytes files[] = {map_file(arena, paths[0]), map_file(arena, paths[1])};
    lm_fonts *fonts = lm_fonts_new(arena);
    for (size_t bold = 0; bold < LM_COUNT(files); bold++) {
        if (!lm_fonts_set_face(fonts, bold, files[bold])) {
            lm_fail_machine(
                err, NULL,
                lm_format(arena,
                          "%s, or set LOOKMETER_FONTS to the folder that holds DejaVuSans.ttf and DejaVuSans-Bold.ttf",
                          LM_IS_BUNDLED ? LM_BUNDLE_HINT : "install fonts-dejavu-core"),
                "text cannot be drawn: the font %s is missing or unreadable", paths[bold]);
            return NULL;
        }
    }
    return fonts;
}
