#include "run/suite/expand.h"

#include <glob.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "core/base/limits.h"
#include "platform/system.h"
#include "run/paths.h"
#include "run/suite/find.h"
#include "source/picture/picture.h"

static const char wildcards[] = "*?[";

static const char *with_slashes(lm_arena *arena, const char *written)
{
    return strchr(written, '\\') ? lm_path_with_slashes(arena, written) : written;
}

/* In a suite, \ parts folders on every system, unless a file's name really has one. */
static const char *path_in_suite(lm_arena *arena, const lm_suite *suite, const char *written)
{
    const char *literal = lm_path_beside(arena, suite->path, written);
    const bool is_literal = !lm_runs_on_windows() && lm_file_exists(literal);
    return is_literal ? literal : lm_path_beside(arena, suite->path, with_slashes(arena, written));
}

/* `choice` is NULL for an entry that stands for one shot. */
static lm_suite_shot *add_shot(lm_arena *arena, lm_shot_list *shot_list, const lm_entry *entry, const char *choice,
                               lm_error *err)
{
    lm_suite_shot *shot = LM_NEW(arena, lm_suite_shot, 1);
    shot->name = choice ? lm_format(arena, "%s/%s", entry->name, choice) : entry->name;
    shot->entry = entry;
    shot->wanted = true;
    shot->request = &entry->request;
    if (lm_map_get_text(&shot_list->by_name, shot->name))
        lm_fail_at(err, entry->at, "ask for each once, or rename one", "two shots are named \"%.200s\"", shot->name);
    if (shot_list->shots.count == LM_MAX_SHOTS)
        lm_fail_at(err, entry->at, "split the suite", "more than the limit of %d shots", LM_MAX_SHOTS);
    lm_map_put_text(&shot_list->by_name, shot->name, shot);
    *LM_PUSH(arena, shot_list->shots) = shot;
    return shot;
}

/* The scene with the entry's probes among its own, so that all that measures a scene's probes measures these too. */
static const lm_source *with_probes(lm_arena *arena, const lm_source *source, const lm_entry *entry, lm_error *err)
{
    if (!lm_cursor_given(entry->probes))
        return source;
    lm_source *twin = lm_duplicate(arena, source, 1, sizeof *source);
    return lm_source_read_probes(source, arena, entry->probes, &twin->probes, err) ? twin : NULL;
}

/* "all" of one thing is still a list, so that adding a second does not rename the first. */
static const char *choice_of(const lm_entry *entry, const lm_plan *plan, const lm_planned_shot *planned)
{
    if (plan->count > 1)
        return planned->name;
    for (size_t axis = 0; axis < LM_AXIS_COUNT; axis++)
        if (lm_text_equal(cJSON_GetStringValue(lm_cursor_key(entry->at, lm_axis_names[axis]).node), "all") &&
            planned->labels[axis])
            return planned->labels[axis];
    return NULL;
}

/* The loader would wait on a pipe, as it does for one that is typed. */
static const lm_source *load_scene(lm_arena *arena, lm_loader *loader, const char *path, lm_error *err)
{
    struct stat file;
    lm_bytes unused;
    if ((stat(path, &file) != 0 || !S_ISREG(file.st_mode)) && !lm_file_read(arena, path, &unused, err))
        return NULL;
    return lm_loader_open(loader, lm_text_equal(path, "-") ? "./-" : path, err);
}

static const lm_request *with_settings(lm_arena *arena, const lm_request *own, const lm_request *typed)
{
    lm_request *joined = lm_duplicate(arena, own, 1, sizeof *own);
    memset(&joined->assignments, 0, sizeof joined->assignments);
    for (size_t i = 0; i < own->assignments.count; i++)
        *LM_PUSH(arena, joined->assignments) = own->assignments.items[i];
    for (size_t i = 0; i < typed->assignments.count; i++)
        *LM_PUSH(arena, joined->assignments) = typed->assignments.items[i];
    return joined;
}

/* Once for an entry, since the span may depend on all of its shots. */
static const lm_average_options *plan_average(lm_arena *arena, const lm_entry *entry, const lm_plan *plan,
                                              lm_error *err)
{
    lm_average_options *options = LM_NEW(arena, lm_average_options, 1);
    if (!lm_average_options_for(plan, &entry->request, options, err))
        lm_error_locate_at(err, entry->at);
    options->frames = entry->frames;
    options->interval = entry->interval;
    return options;
}

static bool add_rendered(lm_arena *arena, lm_shot_list *shot_list, const lm_entry *entry, const lm_request *typed,
                         lm_loader *loader, lm_error *err)
{
    const char *path = path_in_suite(arena, shot_list->suite, entry->scene.node->valuestring);
    const lm_source *source = load_scene(arena, loader, path, err);
    if (!source)
        return lm_error_locate_at(err, entry->scene);
    source = with_probes(arena, source, entry, err);
    lm_plan *plan = LM_NEW(arena, lm_plan, 1);
    const lm_request *request = with_settings(arena, &entry->request, typed);
    if (!source || !lm_plan_make(arena, source, request, plan, err))
        return lm_error_locate_at(err, entry->at);
    const lm_average_options *averaging = entry->average ? plan_average(arena, entry, plan, err) : NULL;
    for (size_t i = 0; i < plan->count && !lm_failed(err); i++) {
        lm_suite_shot *shot = add_shot(arena, shot_list, entry, choice_of(entry, plan, &plan->shots[i]), err);
        shot->request = request;
        shot->render =
            lm_duplicate(arena, &(lm_suite_render){plan, &plan->shots[i], averaging}, 1, sizeof *shot->render);
    }
    return !lm_failed(err);
}

static size_t count_slashes(const char *text)
{
    size_t count = 0;
    for (; *text; text++)
        count += *text == '/';
    return count;
}

/* The path from the first part that has a wildcard, without its ending. */
static const char *name_of_match(lm_arena *arena, const char *pattern, const char *path)
{
    const char *start = path;
    for (size_t left = count_slashes(path); left > count_slashes(strpbrk(pattern, wildcards)); left--)
        start = strchr(start, '/') + 1;
    return lm_path_beside(arena, start, lm_path_stem(arena, start));
}

static void add_matches(lm_arena *arena, lm_shot_list *shot_list, const lm_entry *entry, lm_cursor at, lm_error *err)
{
    const char *suite = shot_list->suite->path, *pattern = with_slashes(arena, at.node->valuestring);
    glob_t found = {0};
    const size_t first = shot_list->shots.count;
    if (strstr(pattern, "**"))
        lm_fail_at(err, at, "write a * for each level of folders, or list several patterns", "** is not supported");
    else
        glob(lm_path_beside(arena, lm_glob_escape(arena, suite), pattern), 0, NULL, &found);
    for (size_t i = 0; i < found.gl_pathc && !lm_failed(err); i++) {
        const char *path = lm_copy_text(arena, found.gl_pathv[i]);
        /* A wildcard for a folder would also find the golden pictures that --update wrote there. */
        if (!strstr(path, ".golden/") || strstr(pattern, ".golden/") || strstr(suite, ".golden/"))
            add_shot(arena, shot_list, entry, lm_text_as_utf8(arena, name_of_match(arena, pattern, path)), err)->image =
                path;
    }
    if (shot_list->shots.count == first)
        lm_fail_at(err, at, "capture the pictures first; a path is relative to the suite", "no file matches \"%.500s\"",
                   lm_path_beside(arena, suite, pattern));
    globfree(&found);
}

static void add_image(lm_arena *arena, lm_shot_list *shot_list, const lm_entry *entry, lm_cursor at, bool listed,
                      lm_error *err)
{
    const char *typed = lm_cursor_string(at, err);
    if (lm_failed(err))
        return;
    const char *path = path_in_suite(arena, shot_list->suite, typed);
    if (strpbrk(with_slashes(arena, typed), wildcards) && !lm_file_exists(path))
        add_matches(arena, shot_list, entry, at, err);
    else
        add_shot(arena, shot_list, entry, listed ? lm_path_stem(arena, path) : NULL, err)->image = path;
}

static bool add_screenshots(lm_arena *arena, lm_shot_list *shot_list, const lm_entry *entry, lm_error *err)
{
    const size_t first = shot_list->shots.count;
    if (cJSON_IsArray(entry->image.node)) {
        LM_EACH (item, entry->image)
            add_image(arena, shot_list, entry, item, true, err);
    } else {
        add_image(arena, shot_list, entry, entry->image, false, err);
    }
    if (shot_list->shots.count == first)
        return lm_fail_at(err, entry->image, "name at least one picture", "the list is empty");
    lm_probes probes = {0};
    lm_source_read_probes(&lm_any_picture, arena, entry->probes, &probes, err);
    for (size_t i = first; i < shot_list->shots.count; i++)
        shot_list->shots.items[i]->probes = probes;
    return !lm_failed(err);
}

static int by_name(const void *a, const void *b)
{
    return strcmp((*(const lm_suite_shot *const *)a)->name, (*(const lm_suite_shot *const *)b)->name);
}

/* "a/b" and "a_b" give one file name. They are numbered in order of name, so the suite's order does not matter. */
static void place_golden_pictures(lm_arena *arena, const lm_shot_list *shot_list)
{
    lm_arena scratch = {0};
    const size_t count = shot_list->shots.count;
    lm_suite_shot **shots = lm_duplicate(&scratch, shot_list->shots.items, count, sizeof(lm_suite_shot *));
    qsort(shots, count, sizeof(lm_suite_shot *), by_name);
    lm_map used = {.arena = &scratch};
    for (size_t i = 0; i < count; i++) {
        if (!shots[i]->entry->rules.pictures)
            continue;
        const char *name = lm_unique_name(&used, lm_path_safe_name(&scratch, shots[i]->name));
        shots[i]->golden_picture =
            lm_path_join(arena, shot_list->suite->pictures_folder, lm_format(arena, "%s.png", name));
    }
    lm_arena_release(&scratch);
}

bool lm_shot_list_make(lm_arena *arena, const lm_suite *suite, const lm_request *typed, lm_loader *loader,
                       lm_shot_list *shot_list, lm_error *err)
{
    *shot_list = (lm_shot_list){.suite = suite, .by_name = {.arena = arena}};
    for (size_t i = 0; i < suite->entries.count; i++) {
        lm_entry *entry = suite->entries.items[i];
        if (entry->reference)
            entry->reference = path_in_suite(arena, suite, lm_cursor_key(entry->at, "reference").node->valuestring);
        if (!(lm_cursor_given(entry->scene) ? add_rendered(arena, shot_list, entry, typed, loader, err)
                                            : add_screenshots(arena, shot_list, entry, err)))
            return false;
    }
    place_golden_pictures(arena, shot_list);
    return true;
}

bool lm_shot_lists_select(lm_shot_list *shot_lists, size_t count, lm_strings patterns, lm_error *err)
{
    lm_arena scratch = {0};
    lm_strings names = {0};
    bool *used = LM_NEW(&scratch, bool, patterns.count);
    for (size_t r = 0; r < count && patterns.count; r++) {
        const char *suite = lm_path_stem(&scratch, shot_lists[r].suite->path);
        for (size_t i = 0; i < shot_lists[r].shots.count; i++) {
            lm_suite_shot *shot = shot_lists[r].shots.items[i];
            *LM_PUSH(&scratch, names) = shot->name;
            shot->wanted = false;
            for (size_t k = 0; k < patterns.count; k++)
                if (lm_name_matches(patterns.items[k], shot->name) ||
                    lm_name_matches(patterns.items[k], shot->entry->name) || lm_name_matches(patterns.items[k], suite))
                    used[k] = shot->wanted = true;
        }
    }
    for (size_t k = 0; k < patterns.count; k++)
        if (!used[k])
            lm_fail_unknown(err, "--only", "shot", patterns.items[k], LM_STRING_NAMES(names.items, names.count));
    lm_arena_release(&scratch);
    return !lm_failed(err);
}
