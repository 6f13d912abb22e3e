#include "core/base/path.h"

#include <string.h>

#include "core/base/text.h"

enum { LONGEST_SAFE_NAME = 200 };

const char *lm_path_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *lm_path_beside(lm_arena *arena, const char *file, const char *relative)
{
    const int folder_length = relative[0] == '/' ? 0 : (int)(lm_path_name(file) - file);
    return lm_format(arena, "%.*s%s", folder_length, file, relative);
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
