#include "run/suite/find.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "core/gate/suite.h"
#include "run/paths.h"
#include "source/scene/read/resource.h"

typedef struct {
    lm_arena *arena;
    lm_strings suites, goldens;
    lm_map seen; /* files and folders, by identity */
    lm_error *err;
} search;

const char *lm_glob_escape(lm_arena *arena, const char *path)
{
    lm_text escaped = {.arena = arena};
    for (const char *c = path; *c; c++)
        lm_text_format(&escaped, "%s%c", strchr("*?[\\", *c) ? "\\" : "", *c);
    return lm_text_get(&escaped);
}

static bool is_new(search *found, const char *path)
{
    const char *identity = lm_resource_identity(found->arena, path);
    const bool seen = lm_map_get_text(&found->seen, identity);
    lm_map_put_text(&found->seen, identity, found);
    return !seen;
}

static void add_file(search *found, const char *path)
{
    if (lm_text_ends_with(path, LM_GOLDEN_ENDING))
        *LM_PUSH(found->arena, found->goldens) = path;
    else if (is_new(found, path))
        *LM_PUSH(found->arena, found->suites) = path;
}

static bool is_folder(const char *path)
{
    struct stat file;
    return stat(path, &file) == 0 && S_ISDIR(file.st_mode);
}

/* Subfolders also hold scenes and reports. A broken file that speaks of shots counts, so that its fault is heard of. */
static bool looks_like_suite(const char *path)
{
    static const char key[] = "\"shots\"";
    lm_arena scratch = {0};
    lm_error unheard = {0};
    lm_bytes bytes;
    bool is_suite = !lm_file_read(&scratch, path, &bytes, &unheard);
    if (!is_suite && memmem(bytes.data, bytes.size, key, strlen(key))) {
        const lm_document *document = lm_document_parse(&scratch, path, bytes, &unheard);
        is_suite = !document || cJSON_IsObject(lm_json_get(document->root, "shots"));
    }
    lm_arena_release(&scratch);
    return is_suite;
}

static int is_shown(const struct dirent *entry)
{
    return entry->d_name[0] != '.' && !lm_text_equal(entry->d_name, "node_modules");
}

/* In order of name, without hidden files. */
static lm_strings list_folder(search *found, const char *folder)
{
    struct dirent **entries = NULL;
    const int count = scandir(folder, &entries, is_shown, alphasort);
    if (count < 0 && errno != ENOENT)
        lm_fail(found->err, folder, "check its permissions", "cannot look for suites here: %s", strerror(errno));
    lm_strings paths = {0};
    for (int i = 0; i < count; i++) {
        *LM_PUSH(found->arena, paths) = lm_path_join(found->arena, folder, entries[i]->d_name);
        free(entries[i]);
    }
    free(entries);
    return paths;
}

static void add_folder(search *found, const char *folder, bool is_top)
{
    const lm_strings paths = is_new(found, folder) || is_top ? list_folder(found, folder) : (lm_strings){0};
    for (size_t i = 0; i < paths.count; i++) {
        const char *path = paths.items[i];
        if (is_folder(path))
            add_folder(found, path, false);
        else if ((lm_text_ends_with(path, ".json") || lm_text_ends_with(path, ".jsonc")) &&
                 (is_top || lm_text_ends_with(path, LM_GOLDEN_ENDING) || looks_like_suite(path)))
            add_file(found, path);
    }
}

/* A golden that nothing checks is a gate that was switched off in silence. */
static void add_suites_of_goldens(search *found)
{
    lm_arena *arena = found->arena;
    lm_map owners = {.arena = arena};
    for (size_t i = 0; i < found->suites.count; i++) {
        const char *suite = found->suites.items[i], *golden = lm_suite_golden_path(arena, suite);
        const char *identity = lm_resource_identity(arena, golden), *other = lm_map_get_text(&owners, identity);
        if (other)
            lm_fail(found->err, suite, "rename one of them", "this suite and %s would share %s", other, golden);
        lm_map_put_text(&owners, identity, suite);
    }
    for (size_t i = 0; i < found->goldens.count; i++) {
        const char *golden = found->goldens.items[i], *suite = NULL;
        if (lm_map_get_text(&owners, lm_resource_identity(arena, golden)))
            continue;
        const lm_strings beside = list_folder(found, lm_path_beside(arena, golden, "."));
        for (size_t k = 0; k < beside.count; k++) {
            const char *path = lm_path_beside(arena, golden, strrchr(beside.items[k], '/') + 1);
            suite = !is_folder(path) && lm_text_equal(lm_suite_golden_path(arena, path), golden) ? path : suite;
        }
        if (suite)
            add_file(found, suite);
        else
            lm_fail(found->err, golden, "restore the suite, or delete these goldens and their pictures",
                    "the suite of these goldens is gone, so nothing checks them");
    }
}

lm_strings lm_find_suites(lm_arena *arena, lm_strings typed, lm_error *err)
{
    search found = {arena, .seen = {.arena = arena}, .err = err};
    const char *last_folder = NULL;
    for (size_t i = 0; i < typed.count || i == 0; i++) {
        const char *path = typed.count ? typed.items[i] : "golden";
        if (typed.count && !is_folder(path)) {
            add_file(&found, path);
            continue;
        }
        /* Alone, so that suites which were named already still show that the folder has some. */
        search inside = {arena, .seen = {.arena = arena}, .err = err};
        add_folder(&inside, last_folder = path, true);
        if (!inside.suites.count && !inside.goldens.count)
            lm_fail(err, NULL, "name a suite, or write one with `lookmeter init`", "no suite matches %s",
                    lm_path_join(arena, path, "*.json"));
        for (size_t k = 0; k < inside.suites.count + inside.goldens.count; k++)
            add_file(&found,
                     k < inside.suites.count ? inside.suites.items[k] : inside.goldens.items[k - inside.suites.count]);
    }
    if (!found.suites.count && !last_folder)
        lm_fail(err, typed.items[0], "give the suite that stands beside it", "these are golden numbers, not a suite");
    add_suites_of_goldens(&found);
    return found.suites;
}
