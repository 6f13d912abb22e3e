#include "gate/find.h"

#include <glob.h>
#include <string.h>
#include <sys/stat.h>

#include "gate/suite.h"
#include "scene/resource.h"
#include "shot/paths.h"

typedef struct {
    lm_strings paths;
    lm_map seen;
} findings;

const char *lm_glob_escape(lm_arena *arena, const char *path)
{
    lm_text escaped = {.arena = arena};
    for (const char *c = path; *c; c++)
        lm_text_format(&escaped, "%s%c", strchr("*?[\\", *c) ? "\\" : "", *c);
    return lm_text_get(&escaped);
}

/* False for a golden file. */
static bool add_file(findings *found, const char *path)
{
    if (lm_text_ends_with(path, LM_GOLDEN_ENDING))
        return false;
    const char *identity = lm_resource_identity(found->seen.arena, path);
    if (!lm_map_get_text(&found->seen, identity))
        *LM_PUSH(found->seen.arena, found->paths) = lm_copy_text(found->seen.arena, path);
    lm_map_put_text(&found->seen, identity, found);
    return true;
}

static void add_folder(findings *found, const char *folder, lm_error *err)
{
    lm_arena *arena = found->seen.arena;
    glob_t files = {0};
    bool any = false;
    if (glob(lm_paths_join(arena, lm_glob_escape(arena, folder), "*.json"), 0, NULL, &files) == 0)
        for (size_t i = 0; i < files.gl_pathc; i++)
            any |= add_file(found, files.gl_pathv[i]);
    globfree(&files);
    if (!any)
        lm_fail(err, NULL, "name a suite, or write one with `lookmeter init`", "no suite matches %s",
                lm_paths_join(arena, folder, "*.json"));
}

lm_strings lm_find_suites(lm_arena *arena, lm_strings typed, lm_error *err)
{
    findings found = {.seen = {.arena = arena}};
    if (!typed.count)
        add_folder(&found, "golden", err);
    for (size_t i = 0; i < typed.count; i++) {
        struct stat file;
        if (stat(typed.items[i], &file) == 0 && S_ISDIR(file.st_mode))
            add_folder(&found, typed.items[i], err);
        else
            add_file(&found, typed.items[i]);
    }
    if (typed.count && !found.paths.count)
        lm_fail(err, typed.items[0], "give the suite that stands beside it", "these are golden numbers, not a suite");
    return found.paths;
}
