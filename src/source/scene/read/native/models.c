#include "source/scene/read/native/models.h"

#include "core/base/limits.h"
#include "source/scene/read/native/branch.h"
#include "source/scene/read/native/vertex_limit.h"
#include "source/scene/read/resource.h"

static const char *path_named(lm_reader *reader, lm_cursor at)
{
    const char *reference = lm_cursor_string(at, reader->err);
    const char *path =
        lm_failed(reader->err) ? NULL : lm_resource_path(reader->arena, at.document->path, reference, reader->err);
    lm_error_locate_at(reader->err, at);
    return path;
}

bool lm_open_included(lm_reader *reader, lm_cursor at, lm_scene_file *file)
{
    const char *path = path_named(reader, at);
    if (!path)
        return false;
    const char *identity = lm_resource_identity(reader->scratch, path);
    size_t depth = 0;
    for (const lm_file_group *file_group = reader->file_group; file_group; file_group = file_group->outer) {
        const lm_strings *open = &file_group->identities;
        if (lm_names_find(LM_STRING_NAMES(open->items, open->count), identity) != LM_NONE)
            return lm_fail_at(reader->err, at, "move what the files share into a third, and extend that",
                              "\"%s\" includes itself, in a cycle", path);
        depth += open->count;
    }
    if (depth > LM_MAX_INCLUSION_DEPTH)
        return lm_fail_at(reader->err, at, "join some of the files", "files include each other more than %d deep",
                          LM_MAX_INCLUSION_DEPTH);
    return lm_scene_file_open(reader->scene, path, false, file, reader->err) || lm_error_locate_at(reader->err, at);
}

bool lm_import_within(lm_reader *reader, const lm_import *import, const lm_scene_file *file, lm_cursor at)
{
    lm_scene *scene = reader->scene;
    const size_t first_node = scene->nodes.count;
    if (!lm_may_import_file(reader, file)) {
        lm_arena_release(file->memory);
        return !lm_failed(reader->err) || lm_error_locate_at(reader->err, at);
    }
    if (!lm_scene_file_import(import, file, reader->err))
        return lm_error_locate_at(reader->err, at);
    for (size_t id = first_node; id < scene->nodes.count; id++)
        scene->nodes.items[id]->copy = reader->copy;
    return true;
}

static bool import_model(lm_reader *reader, lm_cursor at, lm_node *node)
{
    lm_scene_file file = {0};
    if (!lm_open_included(reader, at, &file))
        return false;
    const lm_import import = {.scene = reader->scene, .parent = node, .mode = LM_IMPORT_MODEL};
    return file.kind == LM_FILE_NATIVE ? reader->read_model(reader, file.document, node)
                                       : lm_import_within(reader, &import, &file, at);
}

/* Chooses in each file, from `first` on, that has made no choice. */
static bool choose_animation(lm_reader *reader, lm_cursor at, size_t first)
{
    const lm_animations *all = &reader->scene->animations;
    const char *name = cJSON_IsNumber(at.node) ? lm_format_number(reader->scratch, at.node->valuedouble)
                                               : lm_cursor_string(at, reader->err);
    bool found = false;
    for (size_t start = first, end = first; start < all->count; start = end) {
        bool taken = false;
        for (; end < all->count && all->items[end].model == all->items[start].model; end++)
            taken = taken || all->items[end].chosen;
        const lm_animation *named = lm_animation_find(all->items + start, end - start, name);
        if (named && !taken)
            all->items[named - all->items].chosen = true;
        found = found || named;
    }
    if (!found)
        lm_fail_unknown_animation(reader->err, first < all->count ? all->items + first : NULL, all->count - first,
                                  name);
    return !lm_failed(reader->err) || lm_error_locate_at(reader->err, at);
}

bool lm_read_model(lm_reader *reader, lm_cursor file, lm_cursor animation, lm_node *node)
{
    lm_scene *scene = reader->scene;
    const size_t first_animation = scene->animations.count;
    const char *path = path_named(reader, file);
    if (!path)
        return false;
    const char *identity = lm_resource_identity(reader->scratch, path);
    const lm_branch *known = lm_map_get_text(&reader->models, identity);
    const double cost_before = reader->cost;
    if (known) {
        if (!lm_branch_repeat(known, scene, node, reader->copy, reader->err))
            return lm_error_locate_at(reader->err, file);
        reader->cost += known->cost;
    } else {
        lm_branch *branch = LM_NEW(reader->scratch, lm_branch, 1);
        *branch = lm_branch_start(scene, node, reader->copy);
        if (!import_model(reader, file, node))
            return false;
        lm_branch_end(branch, scene, reader->scratch);
        branch->cost = reader->cost - cost_before;
        lm_map_put_text(&reader->models, identity, branch);
    }
    return lm_repeat_cost(reader, cost_before, 1, file) &&
           (!lm_cursor_given(animation) || reader->only_counts || choose_animation(reader, animation, first_animation));
}

bool lm_read_animation(lm_reader *reader, lm_cursor at)
{
    return !lm_claim_entry(reader, "animation", "") ||
           choose_animation(reader, at, reader->file_group->first_animation);
}
