#include "cli/project/capture_line.h"

#include <math.h>
#include <string.h>

#include "core/image/codec.h"
#include "run/suite/captures.h"
#include "source/loader.h"

/* Capture's defaults. */
static const double default_width = 1280, default_height = 720, default_time = 0.1;

static const char *guess_page(lm_arena *arena)
{
    static const char *const folders[] = {"dist", "build", "out", "www", "docs", "public", "."};
    for (size_t i = 0; i < LM_COUNT(folders); i++)
        if (lm_file_exists(lm_path_join(arena, folders[i], "index.html")))
            return folders[i];
    return folders[0];
}

static bool is_portable(const char *path)
{
    for (const char *c = path; *c; c++)
        if (!lm_is_word_character(*c) && !(*c & 0x80) && !strchr("./- ", *c))
            return false;
    return path[0] != '-';
}

static void add_window(lm_text *line, const char *screenshot)
{
    lm_arena scratch = {0};
    lm_error ignored = {0}; /* the suite has read the file, or will say what is wrong with it */
    lm_bytes png;
    lm_bitmap picture;
    if (screenshot && lm_file_read(&scratch, screenshot, &png, &ignored) &&
        lm_bitmap_decode(&scratch, png, &picture, &ignored)) {
        const double ratio = lm_capture_pixel_ratio(png);
        const double width = round((double)picture.width / ratio), height = round((double)picture.height / ratio);
        if (width != default_width || height != default_height)
            lm_text_format(line, " --size %.0fx%.0f", width, height);
        if (ratio != 1)
            lm_text_format(line, " --pixel-ratio %g", ratio);
    }
    lm_arena_release(&scratch);
}

static void add_times(lm_text *line, const char *recording)
{
    lm_arena scratch = {0};
    const lm_source *source =
        recording ? lm_loader_open(lm_loader_new(&scratch, LM_GL_AUTO), recording, &(lm_error){0}) : NULL;
    const size_t count = source ? source->browser_pictures.count : 0;
    const lm_browser_picture *moments = count ? source->browser_pictures.items : NULL;
    if (count > 1)
        lm_text_format(line, " --time %.9g..%.9g:%.9g", moments[0].time, moments[count - 1].time,
                       moments[1].time - moments[0].time);
    else if (count && moments[0].time != default_time)
        lm_text_format(line, " --time %.9g", moments[0].time);
    lm_arena_release(&scratch);
}

const char *lm_capture_line(lm_arena *arena, const char *folder)
{
    lm_captures captures;
    if (!is_portable(folder) || !lm_captures_find(arena, folder, &captures, &(lm_error){0}))
        return NULL;
    lm_text line = {.arena = arena};
    lm_text_format(&line, "lookmeter capture %s", guess_page(arena));
    if (!lm_text_equal(folder, "captures"))
        lm_text_format(&line, strchr(folder, ' ') ? " -o \"%s\"" : " -o %s", folder);
    add_window(&line, captures.items[0].screenshot);
    add_times(&line, captures.items[0].recording);
    return lm_text_get(&line);
}
