#include "source/scene/read/native/ignored.h"

/* A probe's warning names its pattern, which is ignored once all that it stands for is. */
static void ignore_probes_of(lm_reader *reader, lm_warning_code code, const bool *ignored)
{
    lm_scene *scene = reader->scene;
    for (size_t i = 0; i < scene->probes.count; i++) {
        const char *pattern = scene->probes.items[i].object;
        bool all = pattern != NULL;
        for (size_t id = 1; id < scene->nodes.count && all; id++)
            all = ignored[id] || !lm_name_matches(pattern, scene->nodes.items[id]->name);
        if (all)
            lm_ignore(&scene->ignored, code, pattern);
    }
}

/* By label, which is the name, or what a warning calls an object that has none. A model knows only its own objects. */
static bool mark_objects(const lm_reader *reader, const char *pattern, bool *ignored)
{
    const lm_scene *scene = reader->scene;
    bool any = false;
    for (size_t id = reader->file_group->first_node; id < scene->nodes.count; id++) {
        const bool fits = lm_name_matches(pattern, scene->nodes.items[id]->label);
        ignored[id] |= fits;
        any |= fits;
    }
    return any;
}

static void ignore_marked(lm_reader *reader, lm_warning_code code, bool *ignored)
{
    lm_scene *scene = reader->scene;
    for (size_t id = reader->file_group->first_node; id < scene->nodes.count; id++) {
        const lm_node *node = scene->nodes.items[id];
        for (const lm_node *above = node->parent; above && !ignored[id]; above = above->parent)
            ignored[id] = ignored[above->id];
        if (ignored[id])
            lm_ignore(&scene->ignored, code, node->label);
    }
    if (code == LM_WARNING_SUBJECT_HIDDEN)
        ignore_probes_of(reader, code, ignored);
}

static bool ignore_names(lm_reader *reader, lm_warning_code code, const char *pattern, lm_names names)
{
    bool any = false;
    for (size_t i = 0; i < names.count; i++)
        if (lm_name_matches(pattern, lm_names_at(names, i))) {
            lm_ignore(&reader->scene->ignored, code, lm_names_at(names, i));
            any = true;
        }
    return any;
}

static bool read_pattern(lm_reader *reader, lm_warning_code code, lm_cursor at, bool *ignored)
{
    const lm_scene *scene = reader->scene;
    const lm_warning_row *row = &lm_warning_table[code];
    const char *pattern = lm_cursor_string(at, reader->err);
    if (lm_failed(reader->err))
        return false;
    if (row->ignorable == LM_IGNORE_SCENE)
        return lm_fail_at(reader->err, at, "write true", "\"%s\" is about the whole scene, and names no object",
                          row->name);
    if (row->ignorable == LM_IGNORE_OBJECTS)
        return mark_objects(reader, pattern, ignored) || lm_scene_fail_unknown_node(scene, pattern, reader->err) ||
               lm_error_locate_at(reader->err, at);
    const bool is_probe =
        row->ignorable == LM_IGNORE_TEXTS && ignore_names(reader, code, pattern, LM_LIST_NAMES(scene->probes));
    return ignore_names(reader, code, pattern, LM_LIST_NAMES(scene->overlays)) || is_probe ||
           lm_fail_unknown_at(reader->err, at, "overlay", pattern, LM_LIST_NAMES(scene->overlays));
}

static bool read_code(lm_reader *reader, lm_cursor entry)
{
    const size_t index = lm_names_find(LM_WARNING_NAMES, entry.key);
    if (index == LM_NONE)
        return lm_fail_unknown_at(reader->err, entry, "warning code", entry.key, LM_WARNING_NAMES);
    const lm_warning_code code = (lm_warning_code)index;
    if (lm_warning_table[code].ignorable == LM_IGNORE_NEVER)
        return lm_fail_at(reader->err, entry, "to let it pass a check, list it in the suite's \"allow\"",
                          "a scene cannot ignore \"%s\"", entry.key);
    const bool is_model = reader->file_group->is_model;
    if (cJSON_IsFalse(entry.node) || (is_model && lm_warning_table[code].ignorable != LM_IGNORE_OBJECTS))
        return true;

    bool *ignored = LM_NEW(reader->scratch, bool, reader->scene->nodes.count);
    if (cJSON_IsTrue(entry.node) && is_model) {
        mark_objects(reader, "*", ignored);
    } else if (cJSON_IsTrue(entry.node)) {
        lm_ignore(&reader->scene->ignored, code, NULL);
    } else if (cJSON_IsString(entry.node)) {
        read_pattern(reader, code, entry, ignored);
    } else if (cJSON_IsArray(entry.node)) {
        LM_EACH (item, entry)
            read_pattern(reader, code, item, ignored);
    } else {
        return lm_fail_type(reader->err, entry, "a name pattern, a list of them, or true for the whole scene");
    }
    ignore_marked(reader, code, ignored);
    return !lm_failed(reader->err);
}

bool lm_read_ignored_warnings(lm_reader *reader, lm_cursor at)
{
    if (!cJSON_IsObject(at.node))
        return lm_fail_type(reader->err, at, "an object such as {\"no-headroom\": \"glow*\"}");
    LM_EACH_ENTRY (entry, at)
        if (lm_claim_entry(reader, "ignoreWarnings", entry.key) && !read_code(reader, entry))
            return false;
    return true;
}
