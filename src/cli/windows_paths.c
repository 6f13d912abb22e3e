#include "cli/windows_paths.h"

#include <glob.h>
#include <string.h>

#include "core/base/path.h"

/* By the word that the help has for it. */
static bool is_path(const char *word)
{
    static const char *const words[] = {"A",     "B",    "FILE",   "FOLDER", "IMAGE",
                                        "OTHER", "PATH", "REPORT", "SCENE",  "SUITE"};
    word += word[0] == '[';
    for (size_t i = 0; i < LM_COUNT(words); i++)
        if (lm_text_starts_with(word, words[i]) && strchr(".]", word[strlen(words[i])]))
            return true;
    return false;
}

/* To Windows a bracket is no wildcard. A pattern that matches nothing stays, to be named as missing. */
static void add_matches(lm_arena *arena, const char *path, lm_strings *paths)
{
    lm_text pattern = {.arena = arena};
    for (const char *c = path; *c; c++)
        lm_text_format(&pattern, "%s%c", *c == '[' ? "\\" : "", *c);
    glob_t found = {0};
    if (!strpbrk(path, "*?") || glob(lm_text_get(&pattern), 0, NULL, &found) != 0)
        *LM_PUSH(arena, *paths) = path;
    for (size_t i = 0; i < found.gl_pathc; i++)
        *LM_PUSH(arena, *paths) = lm_copy_text(arena, found.gl_pathv[i]);
    globfree(&found);
}

lm_strings lm_windows_operands(lm_arena *arena, const lm_command *command, lm_strings typed)
{
    const lm_strings words = lm_text_split(arena, command->operands, ' ');
    lm_strings operands = {0};
    for (size_t i = 0; i < typed.count; i++) {
        if (is_path(words.items[i < words.count ? i : words.count - 1]))
            add_matches(arena, lm_path_with_slashes(arena, typed.items[i]), &operands);
        else
            *LM_PUSH(arena, operands) = typed.items[i];
    }
    return operands;
}

const char *lm_windows_value(lm_arena *arena, const lm_option *option, const char *typed)
{
    return typed && is_path(option->value) ? lm_path_with_slashes(arena, typed) : typed;
}
