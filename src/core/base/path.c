#include "core/base/path.h"

#include <ctype.h>
#include <string.h>

#include "core/base/text.h"

enum { LONGEST_SAFE_NAME = 200 };

static bool has_drive(const char *path)
{
    return isalpha((unsigned char)path[0]) && path[1] == ':';
}

/* Of "/", "C:/" or "//server/share/", which .. cannot leave. 0 for a relative path. */
static size_t root_length(const char *path)
{
    if (has_drive(path) && path[2] == '/')
        return 3;
    const char *share = lm_text_starts_with(path, "//") ? strchr(path + 2, '/') : NULL;
    const char *end = share ? strchr(share + 1, '/') : NULL;
    return end ? (size_t)(end + 1 - path) : path[0] == '/';
}

const char *lm_path_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *lm_path_beside(lm_arena *arena, const char *file, const char *relative)
{
    const int folder_length = root_length(relative) ? 0 : (int)(lm_path_name(file) - file);
    return lm_format(arena, "%.*s%s", folder_length, file, relative);
}

const char *lm_path_from(lm_arena *arena, const char *folder, const char *target)
{
    size_t shared = 0;
    for (size_t i = 0; folder[i] && folder[i] == target[i]; i++)
        shared = folder[i] == '/' ? i + 1 : shared;
    if (shared < root_length(folder) || shared < root_length(target))
        return lm_copy_text(arena, target);
    lm_text path = {.arena = arena};
    for (const char *c = folder + shared; *c; c++)
        lm_text_add(&path, *c == '/' ? "../" : "");
    lm_text_add(&path, target + shared);
    return lm_text_get(&path);
}

const char *lm_path_with_slashes(lm_arena *arena, const char *path)
{
    char *plain = lm_copy_text(arena, path);
    for (char *c = strchr(plain, '\\'); c; c = strchr(c, '\\'))
        *c = '/';
    /* This prefix allows a long path, and Node puts it back. */
    if (lm_text_starts_with(plain, "//?/UNC/"))
        return lm_format(arena, "//%s", plain + strlen("//?/UNC/"));
    if (lm_text_starts_with(plain, "//?/") && has_drive(plain + strlen("//?/")))
        return plain + strlen("//?/");
    /* C:a.png is in that drive's current folder, which must part from the name. */
    return has_drive(plain) && plain[2] != '/' && plain[2] != '.' ? lm_format(arena, "%.2s./%s", plain, plain + 2)
                                                                  : plain;
}

const char *lm_path_stem(lm_arena *arena, const char *path)
{
    const char *name = lm_path_name(path);
    const char *dot = strrchr(name, '.');
    return lm_copy_span(arena, name, dot && dot != name ? (size_t)(dot - name) : strlen(name));
}

const char *lm_path_safe_name(lm_arena *arena, const char *name)
{
    lm_text printable = {.arena = arena};
    lm_text_add_printable(&printable, name[0] ? name : "_");
    size_t length = printable.length < LONGEST_SAFE_NAME ? printable.length : LONGEST_SAFE_NAME;
    while ((printable.chars[length] & 0xc0) == 0x80)
        length--;
    char *safe = lm_copy_span(arena, printable.chars, length);
    for (char *c = safe; *c; c++)
        if (strchr("/\\:*?\"<>|", *c) || (c == safe && *c == '.'))
            *c = '_';
    return safe;
}

const char *lm_path_join(lm_arena *arena, const char *folder, const char *file)
{
    return lm_format(arena, "%s%s%s", folder, lm_text_ends_with(folder, "/") ? "" : "/", file);
}
