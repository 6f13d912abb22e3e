#include "source/scene/read/native/native.h"

#include "source/scene/read/native/definitions.h"
#include "source/scene/read/native/gradient.h"
#include "source/scene/read/native/ignored.h"
#include "source/scene/read/native/looks.h"
#include "source/scene/read/native/materials.h"
#include "source/scene/read/native/models.h"
#include "source/scene/read/native/objects.h"
#include "source/scene/read/native/over_base.h"
#include "source/scene/read/native/overlays.h"
#include "source/scene/read/native/overrides.h"
#include "source/scene/read/native/post.h"
#include "source/scene/read/native/probes.h"
#include "source/scene/read/native/settings.h"
#include "source/scene/read/native/surroundings.h"
#include "source/scene/read/resource.h"

/* Each stage is read from a file and all that it extends before the next stage begins. */
typedef enum {
    NAMES,    /* the extending file first: the first to define a name keeps it */
    CURVES,   /* likewise, once the names are compiled */
    SETTINGS, /* the extended file first: each changes what is there */
    OBJECTS,  /* likewise */
    CHOICES,  /* the extending file first, once everything that these refer to is known */
    LAST,     /* likewise, once all else is */
} stage;

static bool read_renderer(lm_reader *reader, lm_cursor at)
{
    return (reader->scene->base.source ? lm_read_renderer_over_base : lm_read_renderer)(reader, at);
}

static bool read_overrides(lm_reader *reader, lm_cursor at)
{
    return (reader->scene->base.source ? lm_read_overrides_over_base : lm_read_overrides)(reader, at);
}

/* To add a key to the top of a scene file, add a row. */
static const struct {
    const char *key;
    bool (*read)(lm_reader *reader, lm_cursor value);
    stage stage;
    bool in_models; /* it is read from a file that is used as a model */
} sections[] = {
    {"params", lm_declare_params, NAMES, true},
    {"functions", lm_declare_functions, NAMES, true},
    {"curves", lm_read_curves, CURVES, true},
    {"size", lm_read_size, SETTINGS, false},
    {"pixelRatio", lm_read_pixel_ratio, SETTINGS, false},
    {"renderer", read_renderer, SETTINGS, false},
    {"background", lm_read_background, SETTINGS, false},
    {"backgroundIntensity", lm_read_surround_setting, SETTINGS, false},
    {"backgroundRotation", lm_read_surround_setting, SETTINGS, false},
    {"backgroundBlurriness", lm_read_surround_setting, SETTINGS, false},
    {"environment", lm_read_environment, SETTINGS, false},
    {"environmentIntensity", lm_read_surround_setting, SETTINGS, false},
    {"environmentRotation", lm_read_surround_setting, SETTINGS, false},
    {"fog", lm_read_fog, SETTINGS, false},
    {"tempo", lm_read_tempo, SETTINGS, false},
    {"cycle", lm_read_cycle, SETTINGS, false},
    {"looks", lm_read_looks_path, SETTINGS, false},
    {"cameras", lm_read_cameras, SETTINGS, false},
    {"materials", lm_read_named_materials, SETTINGS, true},
    {"objects", lm_read_objects, OBJECTS, true},
    {"post", lm_read_post, OBJECTS, false},
    {"overrides", read_overrides, OBJECTS, true},
    {"overlays", lm_read_overlays, OBJECTS, false},
    {"animation", lm_read_animation, CHOICES, true},
    {"zones", lm_read_zones, CHOICES, true},
    {"viewports", lm_read_viewports, CHOICES, false},
    {"probes", lm_read_probes, CHOICES, false},
    {"phases", lm_read_phases, CHOICES, false},
    {"ignoreWarnings", lm_read_ignored_warnings, LAST, true},
};

typedef struct {
    LM_LIST(lm_cursor) roots; /* the extending file first */
    lm_scene_file import;     /* the file of another format that the last one extends */
    lm_cursor imported_at;
} chain;

/* Before anything is read, so that a misspelt key is reported rather than what follows from it. */
static bool check_keys(lm_cursor root, lm_error *err)
{
    lm_fields fields;
    if (!lm_fields_open(&fields, root, err) || !lm_fields_check_version(&fields))
        return false;
    lm_fields_get(&fields, "extends");
    for (size_t i = 0; i < LM_COUNT(sections); i++)
        lm_fields_get(&fields, sections[i].key);
    return lm_fields_close(&fields);
}

static bool follow_extends(lm_reader *reader, const lm_document *document, chain *files)
{
    for (;;) {
        const lm_cursor root = lm_cursor_root(document), extends = lm_cursor_key(root, "extends");
        *LM_PUSH(reader->scratch, files->roots) = root;
        *LM_PUSH(reader->scratch, reader->file_group->identities) =
            lm_resource_identity(reader->scratch, document->path);
        if (!check_keys(root, reader->err))
            return false;
        if (!lm_cursor_given(extends))
            return true;
        if (!lm_open_included(reader, extends, &files->import))
            return false;
        if (files->import.kind != LM_FILE_NATIVE) {
            files->imported_at = extends;
            return true;
        }
        document = files->import.document;
    }
}

/* These add no vertices, and may name what a reader that only counts has not imported. */
static bool is_skipped(const lm_reader *reader, size_t section)
{
    return reader->only_counts && sections[section].stage >= OBJECTS && sections[section].read != lm_read_objects;
}

static bool read_stage(lm_reader *reader, const chain *files, stage now)
{
    const size_t count = files->roots.count;
    const bool extended_first = now == SETTINGS || now == OBJECTS;
    for (size_t file = 0; file < count; file++) {
        const lm_cursor root = files->roots.items[extended_first ? count - 1 - file : file];
        for (size_t i = 0; i < LM_COUNT(sections); i++) {
            const lm_cursor value = lm_cursor_key(root, sections[i].key);
            const bool wanted = sections[i].stage == now && (sections[i].in_models || !reader->file_group->is_model);
            if (wanted && !is_skipped(reader, i) && lm_cursor_given(value) && !sections[i].read(reader, value))
                return false;
        }
    }
    return true;
}

static bool read_import(lm_reader *reader, const chain *files)
{
    const lm_file_group *file_group = reader->file_group;
    const lm_import import = {.scene = reader->scene,
                              .parent = file_group->parent,
                              .mode = file_group->is_model ? LM_IMPORT_MODEL : LM_IMPORT_EXTENDS};
    if (files->imported_at.node && !lm_import_within(reader, &import, &files->import, files->imported_at))
        return false;
    for (size_t i = 0; reader->scene->base.source && i < files->roots.count; i++)
        if (!lm_check_keys_over_base(reader, files->roots.items[i]))
            return false;
    return true;
}

static bool read_file_group(lm_reader *reader, const lm_document *document, lm_node *parent, bool is_model)
{
    lm_file_group file_group = {.parent = parent,
                                .first_node = reader->scene->nodes.count,
                                .first_animation = reader->scene->animations.count,
                                .is_model = is_model,
                                .materials = {.arena = reader->scratch},
                                .taken = {.arena = reader->scratch},
                                .outer = reader->file_group};
    lm_locals *locals = reader->locals;
    reader->file_group = &file_group;
    reader->locals = NULL;
    chain files = {0};
    const bool done = follow_extends(reader, document, &files) && read_stage(reader, &files, NAMES) &&
                      lm_compile_definitions(reader) && read_stage(reader, &files, CURVES) &&
                      read_import(reader, &files) && read_stage(reader, &files, SETTINGS) &&
                      read_stage(reader, &files, OBJECTS) && read_stage(reader, &files, CHOICES) &&
                      read_stage(reader, &files, LAST);
    reader->file_group = file_group.outer;
    reader->locals = locals;
    return done;
}

static bool read_model(lm_reader *reader, const lm_document *document, lm_node *parent)
{
    return read_file_group(reader, document, parent, true);
}

static bool count_vertices(lm_scene *scene, const lm_document *document, lm_error *err);

static bool read_scene(lm_scene *scene, const lm_document *document, bool only_counts, lm_error *err)
{
    lm_arena scratch = {0};
    lm_reader reader = {.arena = scene->arena,
                        .err = err,
                        .scene = scene,
                        .document = document,
                        .only_counts = only_counts,
                        .scratch = &scratch,
                        .models = {.arena = &scratch},
                        .shaders = {.arena = &scratch},
                        .gradients = {.arena = &scratch},
                        .read_model = read_model,
                        .count_vertices = count_vertices};
    reader.scope = lm_reader_scope(&reader);
    const bool done = read_file_group(&reader, document, scene->root, false);
    if (done && !only_counts)
        lm_paint_gradients(&reader);
    lm_arena_release(&scratch);
    return done;
}

static bool count_vertices(lm_scene *scene, const lm_document *document, lm_error *err)
{
    return read_scene(scene, document, true, err);
}

bool lm_native_read(lm_scene *scene, const lm_document *document, lm_error *err)
{
    return read_scene(scene, document, false, err);
}
